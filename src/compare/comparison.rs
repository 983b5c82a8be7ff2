//! One pass over two tensors, which keeps a count, the worst few elements and a small map.

use std::fmt;

use super::error_map::ErrorMap;
use super::tolerance::ulp_distance;
use super::{Extent, Tolerance};
use crate::tensor::{DType, Tensor, TensorType, shape};

/// How many differing elements a comparison keeps.
const KEPT: usize = 5;

/// How a tensor stands against the expected one. It displays as the reason for a mismatch.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Comparison {
    got: TensorType,
    want: TensorType,
    tolerance: Tolerance,
    atols: Option<Tensor>,
    pub(crate) extent: Extent,
    /// The furthest wrong elements first; among equals, the earliest.
    worst: Vec<Difference>,
    /// Made when the first element differs.
    map: Option<ErrorMap>,
    /// The greatest distance between two finite floats, inside the tolerance or not. `None` for
    /// integers and bools, and if the types differ.
    pub(crate) worst_ulp: Option<u64>,
    /// The greatest of their absolute differences; 0 where there are none.
    pub(crate) worst_abs_error: f64,
    /// The greatest of those differences in proportion to its expected value.
    worst_relative_error: f64,
    /// The greatest distance between two integers.
    worst_steps: u128,
}

/// What a report keeps of a tensor with wrong elements.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mismatch {
    pub(crate) dtype: String,
    pub(crate) shape: Vec<usize>,
    pub(crate) differing: usize,
    pub(crate) worst: Vec<Difference>,
    /// Rows of digits, each the ninths of its part of the tensor that differ.
    pub(crate) map: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Difference {
    pub(crate) index: Vec<usize>,
    pub(crate) got: String,
    pub(crate) want: String,
    /// `None` unless both are finite floats.
    pub(crate) ulp: Option<u64>,
}

/// Ordered from near to far.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Distance {
    Integer(u128),
    /// `excess` is the error as a multiple of the tolerance; 0 where that counts steps alone.
    Float {
        excess: f64,
        steps: u64,
    },
    /// A NaN or an infinity stands against something else.
    Unbounded,
}

impl Comparison {
    pub(crate) fn of(got: &Tensor, want: &Tensor, tolerance: Tolerance) -> Self {
        Self::with_atols(got, want, tolerance, None)
    }

    /// `atols`, of the expected tensor's shape, take the place of the tolerance's `atol`.
    pub(crate) fn with_atols(
        got: &Tensor,
        want: &Tensor,
        tolerance: Tolerance,
        atols: Option<Tensor>,
    ) -> Self {
        let mut comparison = Self {
            got: got.ty().clone(),
            want: want.ty().clone(),
            tolerance,
            atols,
            extent: Extent::default(),
            worst: Vec::new(),
            map: None,
            worst_ulp: (got.ty() == want.ty() && want.dtype().is_float()).then_some(0),
            worst_abs_error: 0.0,
            worst_relative_error: 0.0,
            worst_steps: 0,
        };
        if got.ty() == want.ty() && got != want {
            comparison.scan(got, want);
        }
        comparison
    }

    pub(crate) fn matches(&self) -> bool {
        self.got == self.want && self.extent.elements == 0
    }

    pub(crate) fn wanted_type(&self) -> &TensorType {
        &self.want
    }

    /// For a comparison that overlooked some elements, whose errors reports should still give.
    pub(crate) fn with_worst_errors_of(self, whole: &Self) -> Self {
        let Self { worst_ulp, worst_abs_error, worst_relative_error, worst_steps, .. } = *whole;
        Self { worst_ulp, worst_abs_error, worst_relative_error, worst_steps, ..self }
    }

    pub(crate) fn dtype(&self) -> DType {
        self.want.dtype
    }

    /// `None` if no element differs, or the types do.
    pub(crate) fn mismatch(&self) -> Option<Mismatch> {
        self.map.as_ref().map(|map| Mismatch {
            dtype: self.want.dtype.to_string(),
            shape: self.want.shape.clone(),
            differing: self.extent.elements,
            worst: self.worst.clone(),
            map: map.digits(),
        })
    }

    fn scan(&mut self, got: &Tensor, want: &Tensor) {
        let mut worst: Vec<(Distance, usize)> = Vec::new();
        for position in (0..want.len()).filter(|&i| got.bits(i) != want.bits(i)) {
            let Some(distance) = self.measure(got, want, position) else { continue };
            self.extent.elements += 1;
            self.map.get_or_insert_with(|| ErrorMap::new(want.shape())).mark(position);
            let place = worst.partition_point(|(kept, _)| *kept >= distance);
            if place < KEPT {
                worst.insert(place, (distance, position));
                worst.truncate(KEPT);
            }
        }
        let describe = |(distance, position)| Difference {
            index: shape::unravel(position, want.shape()),
            got: got.element_text(position),
            want: want.element_text(position),
            ulp: if let Distance::Float { steps, .. } = distance { Some(steps) } else { None },
        };
        self.worst = worst.into_iter().map(describe).collect();
    }

    /// The distance between two elements whose bits differ, unless the tolerance admits it.
    fn measure(&mut self, got: &Tensor, want: &Tensor, i: usize) -> Option<Distance> {
        let dtype = want.dtype();
        if !dtype.is_float() {
            // One string is no nearer than another.
            let distance =
                if dtype.is_integer() { got.at::<i128>(i).abs_diff(want.at(i)) } else { 1 };
            self.worst_steps = self.worst_steps.max(distance);
            let own = self.atols.as_ref().map(|atols| atols.at::<f64>(i) as u64);
            let allowed = own.unwrap_or(self.tolerance.integer_steps());
            if distance <= allowed.into() {
                return None;
            }
            self.extent.worst = self.extent.worst.max(distance as f64 / allowed.max(1) as f64);
            self.extent.is_discrete = true;
            return Some(Distance::Integer(distance));
        }
        let (a, b): (f64, f64) = (got.at(i), want.at(i));
        if !(a.is_finite() && b.is_finite()) {
            let differs = !(a.is_nan() && b.is_nan());
            self.extent.not_finite += usize::from(differs);
            return differs.then_some(Distance::Unbounded);
        }
        let steps = ulp_distance(dtype, got.bits(i), want.bits(i));
        self.worst_ulp = self.worst_ulp.max(Some(steps));
        // Reports are JSON, which has no infinity.
        self.worst_abs_error = self.worst_abs_error.max((a - b).abs().min(f64::MAX));
        if a != b {
            self.worst_relative_error = self.worst_relative_error.max((a - b).abs() / b.abs());
        }
        let tolerance = self
            .atols
            .as_ref()
            .map_or(self.tolerance, |atols| self.tolerance.with_atol(atols.at(i)));
        if tolerance.admits(dtype, a, b, steps) {
            return None;
        }
        let excess = (a - b).abs() / tolerance.width_at(dtype, b);
        self.extent.worst = self.extent.worst.max(excess);
        let is_by_size =
            matches!(tolerance, Tolerance::Within { rtol, atol, .. } if rtol + atol > 0.0);
        Some(Distance::Float { excess: if is_by_size { excess } else { 0.0 }, steps })
    }

    /// The smallest tolerance of each kind that would admit every element, and could still fail.
    fn sufficient_tolerances(&self) -> Vec<String> {
        let dtype = self.want.dtype;
        let within = |ulp, rtol, atol| Tolerance::Within { ulp, rtol, atol };
        let [atol, rtol] = [self.worst_abs_error, self.worst_relative_error].map(rounded_up);
        let candidates = match (self.worst_ulp, u64::try_from(self.worst_steps)) {
            _ if self.extent.not_finite > 0 || !(dtype.is_float() || dtype.is_integer()) => {
                Vec::new()
            }
            (Some(0), _) => vec![(Tolerance::Exact, "exact".to_owned())],
            (Some(ulp), _) => vec![
                (within(Some(ulp), 0.0, 0.0), format!("{{ulp: {ulp}}}")),
                (within(None, rtol, 0.0), format!("{{rtol: {rtol:e}}}")),
                (within(None, 0.0, atol), format!("{{atol: {atol:e}}}")),
            ],
            (None, Ok(steps)) => vec![(Tolerance::Steps(steps), format!("{{steps: {steps}}}"))],
            (None, Err(_)) => Vec::new(),
        };
        let usable = candidates.into_iter().filter(|(it, _)| it.check_can_fail(dtype).is_ok());
        usable.map(|(_, text)| text).collect()
    }
}

/// The least number of two digits that is no smaller.
fn rounded_up(value: f64) -> f64 {
    let two_digits = |value: f64| format!("{value:.1e}").parse().unwrap_or(f64::INFINITY);
    let (nearest, last_digit) = (two_digits(value), 10f64.powf(value.log10().floor() - 1.0));
    if nearest >= value { nearest } else { two_digits(nearest + last_digit) }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.got != self.want {
            return write!(f, "got {}, want {}", self.got, self.want);
        }
        let (differing, total) = (self.extent.elements, self.want.len());
        let verb = if differing == 1 { "differs" } else { "differ" };
        let noun = if total == 1 { "element" } else { "elements" };
        let mut tolerance = self.tolerance.describe(self.want.dtype);
        if self.atols.is_some() {
            tolerance = tolerance.replace(", atol 0.0", "") + ", with an atol for each element";
        }
        write!(f, "{differing} of {total} {noun} {verb} ({}, tolerance: {tolerance})", self.want)?;
        for Difference { index, got, want, ulp } in &self.worst {
            write!(f, "\n  at {index:?}: got {got}, want {want}")?;
            if let Some(ulp) = ulp {
                write!(f, " ({ulp} ULP)")?;
            }
        }
        if differing > self.worst.len() {
            write!(f, "\n  and {} more", differing - self.worst.len())?;
        }
        match &self.sufficient_tolerances()[..] {
            [] => Ok(()),
            all => write!(f, "\n  the least tolerance that would pass: {}", all.join(" or ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tensor::DType::*;

    fn matches(dtype: DType, got: f64, want: f64, tolerance: Tolerance) -> bool {
        let (got, want) = (Tensor::scalar(dtype, got), Tensor::scalar(dtype, want));
        Comparison::of(&got, &want, tolerance).matches()
    }

    fn within(ulp: Option<u64>, rtol: f64, atol: f64) -> Tolerance {
        Tolerance::Within { ulp, rtol, atol }
    }

    #[test]
    fn the_default_ends_at_its_last_step_and_is_measured_on_a_pass() {
        for (dtype, allowed) in [(F16, 1), (BF16, 1), (F32, 4), (F64, 4)] {
            let one = Tensor::scalar(dtype, 1.0);
            for steps in 0..=allowed + 1 {
                let got = Tensor::from_bits(dtype, [], |_| one.bits(0) - steps);
                let comparison = Comparison::of(&got, &one, Tolerance::Default);
                assert_eq!(comparison.matches(), steps <= allowed, "{dtype}, {steps} steps");
                assert_eq!(comparison.worst_ulp, Some(steps));
            }
        }
    }

    #[test]
    fn steps_are_counted_through_one_zero() {
        assert_eq!(ulp_distance(F16, 0x8001, 0x0001), 2);
        assert_eq!(
            ulp_distance(F64, f64::MIN.to_bits(), f64::MAX.to_bits()),
            0xffdf_ffff_ffff_fffe
        );
        assert!(matches(F32, 0.0, -0.0, Tolerance::Exact));
        assert!(!matches(F32, 0.0, -0.0, Tolerance::Bits));
    }

    #[test]
    fn no_tolerance_bridges_nan_or_infinity() {
        let (nan, inf) = (f64::NAN, f64::INFINITY);
        for tolerance in [Tolerance::Bits, within(Some(u64::MAX), f64::MAX, f64::MAX)] {
            for (a, b) in [(nan, 1.0), (nan, inf), (inf, -inf), (inf, f64::MAX)] {
                assert!(!matches(F64, a, b, tolerance) && !matches(F64, b, a, tolerance));
            }
            assert!(matches(F64, nan, -nan, tolerance) && matches(F64, inf, inf, tolerance));
        }
    }

    #[test]
    fn numpys_rule_adds_its_terms_and_scales_by_the_wanted_value() {
        assert!(matches(F64, 1.15, 1.0, within(None, 0.1, 0.1)));
        assert!(!matches(F64, 1.105, 1.0, within(None, 0.1, 0.0)));
        assert!(matches(F64, 1.0, 1.105, within(None, 0.1, 0.0)));
        assert!(!matches(F64, f64::MIN, f64::MAX, within(None, 1.5, 0.0)));
        assert!(matches(F64, f64::MIN, f64::MAX, within(None, 2.0, 0.0)));
        assert!(!matches(I32, 1000.0, 1001.0, within(Some(9), 0.5, 9.0)));
    }

    #[test]
    fn either_of_two_bounds_suffices() {
        let either = within(Some(1), 0.0, 1e-3);
        assert!(matches(F16, 2050.0, 2048.0, either) && matches(F16, 5e-4, 0.0, either));
        assert!(!matches(F16, 2052.0, 2048.0, either));
    }

    #[test]
    fn elements_rank_by_how_far_they_exceed_the_tolerance() {
        let tensor = |values: [f64; 2]| Tensor::from_fn(F16, [2], |i| values[i]);
        let (got, want) = (tensor([0.25, 1088.0]), tensor([0.0, 1024.0]));
        // 64 / 1024 is 0.0625, but no rtol reaches from 0. A quarter is 13 * 1024 steps from 0.
        assert_eq!(
            Comparison::of(&got, &want, within(None, 0.0, 0.125)).to_string(),
            "2 of 2 elements differ (f16[2], tolerance: rtol 0.0, atol 0.125)
  at [1]: got 1088.0, want 1024.0 (64 ULP)
  at [0]: got 0.25, want 0.0 (13312 ULP)
  the least tolerance that would pass: {ulp: 13312} or {atol: 6.4e1}"
        );
        assert_eq!([0.0625, 0.0631, 0.995].map(rounded_up), [0.063, 0.064, 1.0]);
    }

    #[test]
    fn a_mismatch_lists_the_worst_first() {
        let got = [1.0, 1025.0, 1027.0, 1026.0, f64::NAN, 1024.0, 1025.0, 1025.0];
        let got = Tensor::from_fn(F16, [2, 4], |i| got[i]);
        let want = Tensor::from_fn(F16, [2, 4], |i| if i == 0 { 1.0 } else { 1024.0 });
        assert_eq!(
            Comparison::of(&got, &want, Tolerance::Exact).to_string(),
            "6 of 8 elements differ (f16[2, 4], tolerance: exact)
  at [1, 0]: got NaN, want 1024.0
  at [0, 2]: got 1027.0, want 1024.0 (3 ULP)
  at [0, 3]: got 1026.0, want 1024.0 (2 ULP)
  at [0, 1]: got 1025.0, want 1024.0 (1 ULP)
  at [1, 2]: got 1025.0, want 1024.0 (1 ULP)
  and 1 more"
        );
    }
}
