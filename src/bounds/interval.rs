//! What a correct backend might hold in place of one tensor.

use super::Rules;
use crate::compare::Tolerance;
use crate::tensor::{DType, Tensor, Wide};

/// Each element lies between its `low` and its `high`. If they span the whole dtype it is *open*:
/// it may be anything, even NaN. An integer is exact or open, unless it is a quantised code.
#[derive(Clone)]
pub(crate) struct Bounds {
    /// The reference's value.
    pub(crate) centre: Tensor,
    pub(super) low: Tensor,
    pub(super) high: Tensor,
}

/// The bounds of one element. `None` is open.
pub(super) type Span = Option<(f64, f64)>;

/// The gap between 1 and the next float.
pub(super) fn epsilon(dtype: DType) -> f64 {
    2f64.powi(1 - dtype.precision() as i32)
}

pub(super) fn largest(dtype: DType) -> f64 {
    match dtype.is_float() {
        true => f64::decode(dtype, f64::INFINITY.encode(dtype) - 1),
        false => *dtype.integer_range().end() as f64,
    }
}

/// The least precision in which a kernel may work.
pub(super) fn working(dtype: DType) -> DType {
    if dtype == DType::F64 { dtype } else { DType::F32 }
}

pub(super) fn smallest_normal(dtype: DType) -> f64 {
    f64::decode(dtype, 1) / epsilon(dtype)
}

/// Whether integers of this dtype may be quantised codes, whose bounds are ranges.
fn holds_codes(dtype: DType) -> bool {
    !dtype.is_float() && dtype != DType::Bool && dtype.bits() <= 16
}

impl Bounds {
    pub(super) fn exact(centre: Tensor) -> Self {
        Self { low: centre.clone(), high: centre.clone(), centre }
    }

    pub(super) fn open(centre: Tensor) -> Self {
        Self::spanning(centre, |_, _| None)
    }

    /// `span` is given each position and its centre.
    pub(super) fn spanning(centre: Tensor, mut span: impl FnMut(usize, f64) -> Span) -> Self {
        let (dtype, mut bounds) = (centre.dtype(), Self::exact(centre));
        for i in 0..bounds.centre.len() {
            let value: f64 = bounds.centre.at(i);
            let same = |other: f64| other == value || other.is_nan() && value.is_nan();
            let ends = match span(i, value) {
                Some((low, high)) if same(low) && same(high) => continue,
                Some((low, high)) if dtype.is_float() && value.is_finite() => {
                    Some([low, high]).filter(|it| it.iter().all(|x| x.rounded(dtype).is_finite()))
                }
                _ => None,
            };
            let [low, high] = ends.unwrap_or(match dtype {
                DType::Bool => [0.0, 1.0],
                _ => [f64::NEG_INFINITY, f64::INFINITY],
            });
            bounds.low.set_bits(i, low.encode(dtype));
            bounds.high.set_bits(i, high.encode(dtype));
        }
        bounds
    }

    /// As [`Self::spanning`], but an integer keeps its range, which saturates.
    pub(super) fn of_codes(centre: Tensor, span: impl Fn(usize, f64) -> Span) -> Self {
        let (dtype, shape) = (centre.dtype(), centre.shape());
        if !holds_codes(dtype) {
            return Self::spanning(centre, span);
        }
        let ends = |i| span(i, centre.at(i)).unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
        let low = Tensor::from_fn(dtype, shape, |i| ends(i).0);
        Self { low, high: Tensor::from_fn(dtype, shape, |i| ends(i).1), centre }
    }

    /// For an op whose rule knows only exact and open integers.
    pub(super) fn open_ranges_of_codes(&mut self) {
        if holds_codes(self.centre.dtype()) && !self.is_exact() {
            *self = Self::spanning(self.centre.clone(), |i, _| self.span(i));
        }
    }

    /// Bounds that were moved or selected along with their centre.
    pub(super) fn between(centre: Tensor, low: &Tensor, high: &Tensor) -> Self {
        let has_ranges = centre.dtype().is_float() || holds_codes(centre.dtype());
        Self::of_codes(centre, |i, _| {
            (has_ranges || low.bits(i) == high.bits(i)).then(|| (low.at(i), high.at(i)))
        })
    }

    pub(super) fn is_exact(&self) -> bool {
        self.low == self.high
    }

    pub(super) fn span(&self, i: usize) -> Span {
        let (low, high): (f64, f64) = (self.low.at(i), self.high.at(i));
        let dtype = self.centre.dtype();
        let bounded = match holds_codes(dtype) {
            true => low > *dtype.integer_range().start() as f64 || high < largest(dtype),
            false => dtype.is_float() && low.is_finite() && high.is_finite(),
        };
        (bounded || self.low.bits(i) == self.high.bits(i)).then_some((low, high))
    }

    /// How far an element may lie from its centre; `None` if it is open.
    pub(crate) fn radius(&self, i: usize) -> Option<f64> {
        let ((low, high), centre) = (self.span(i)?, self.centre.at::<f64>(i));
        Some(if low < high { (high - centre).max(centre - low).min(f64::MAX) } else { 0.0 })
    }

    /// Around another correct backend's value, which may itself lie at either end of these.
    pub(crate) fn around(&self, centre: Tensor) -> Self {
        Self::spanning(centre, |i, it| {
            self.radius(i).map(|radius| (it - 2.0 * radius, it + 2.0 * radius))
        })
    }

    pub(crate) fn open_count(&self) -> usize {
        (0..self.centre.len()).filter(|&i| self.span(i).is_none()).count()
    }

    /// The tolerance that admits the bounds, with an `atol` for each element unless all are exact.
    /// It is for a tensor that has been [`Self::masked`].
    pub(crate) fn tolerance(&self, rules: Rules) -> (Tolerance, Option<Tensor>) {
        let radius = |i| self.radius(i).unwrap_or(0.0);
        if !self.centre.dtype().is_float() || (0..self.centre.len()).all(|i| radius(i) == 0.0) {
            return (if rules == Rules::House { Tolerance::Bits } else { Tolerance::Exact }, None);
        }
        let radii = Tensor::from_fn(DType::F64, self.centre.shape(), radius);
        (Tolerance::Within { ulp: None, rtol: 0.0, atol: 0.0 }, Some(radii))
    }

    /// `got`, with the centre in place of each open element and of each code that is within its
    /// radius, so that a comparison skips those.
    pub(crate) fn masked(&self, got: &Tensor) -> Tensor {
        let is_code = holds_codes(got.dtype());
        let source = |i| match self.span(i) {
            Some(_)
                if !is_code
                    || self.radius(i)
                        < Some((got.at::<f64>(i) - self.centre.at::<f64>(i)).abs()) =>
            {
                got
            }
            _ => &self.centre,
        };
        Tensor::from_bits(got.dtype(), got.shape(), |i| source(i).bits(i))
    }

    /// A value that a backend might hold, with `choose` picking within each span. Open elements
    /// and integers keep their centre.
    pub(super) fn corner(&self, mut choose: impl FnMut(f64, f64) -> f64) -> Tensor {
        let dtype = self.centre.dtype();
        Tensor::from_bits(dtype, self.centre.shape(), |i| match self.span(i) {
            Some((low, high)) if dtype.is_float() && low.is_finite() => {
                choose(low, high).encode(dtype)
            }
            _ => self.centre.bits(i),
        })
    }
}
