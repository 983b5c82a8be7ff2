//! The errors that a correct kernel may make, drawn at random.

use crate::ir::Node;
use crate::ops::{Access, Rounding, Unspecified, registry};
use crate::tensor::random::split_mix;
use crate::tensor::{DType, Tensor, Wide, unit_draw};

/// Rounding to a half loses up to half its epsilon. A little more is needed to move one at all.
const NARROW_EPSILONS: f64 = 0.6;
/// For an op that does not count its terms, and for one that runs a subgraph or that we lack.
const USUAL_TERMS: usize = 64;
const UNKNOWN_TERMS: usize = 4096;
/// A tie may go either way, and fused kernels rescale in their own ways. So one code in this many
/// is moved a step, where the errors of earlier nodes have not moved one already.
const CODES_PER_SLIP: usize = 16;

/// What one node may add. Sizes are in epsilons of the precision that kernels work in.
#[derive(Default)]
pub(super) struct Errors {
    /// A sum is the exact one of terms that are slightly off, which shows where they cancel.
    operands: Option<f64>,
    result: Option<f64>,
    /// The error is at least that of a result of 1.
    is_absolute: bool,
    /// The op rounds correctly or only adds, so whole numbers are exact up to a size that falls
    /// with this count of terms.
    whole_terms: Option<usize>,
    /// The op may work in f32 even on f64.
    works_in_f32: bool,
    /// It keeps a half's partial results as halves.
    works_in_halves: bool,
    gives_codes: bool,
    pub(super) is_random: bool,
}

impl Errors {
    pub(super) fn of(
        node: &Node,
        access: Option<&Access>,
        terms: Option<usize>,
        first_operand: Option<&Tensor>,
        results: &[Tensor],
    ) -> Self {
        let of_sum = |terms: usize| {
            let size = Some(2.0 + (terms as f64).sqrt() / 2.0);
            Self { operands: size, result: size, ..Self::default() }
        };
        let of_result = |size| Self { result: Some(size), ..Self::default() };
        let Some(op) = registry::find(&node.op).filter(|op| op.flow().is_none()) else {
            return of_sum(UNKNOWN_TERMS);
        };
        if op.unspecified.contains(&Unspecified::RandomDraws) {
            // Dropout draws nothing unless it is training.
            return Self { is_random: results.first() != first_operand, ..Self::default() };
        }
        use Rounding::*;
        match (op.rounding, access) {
            (Quantised | Requantised, _) => Self { gives_codes: true, ..Self::default() },
            // Its scale is a float, and its zero point is rounded like its codes.
            (QuantisedByRange, _) => Self { gives_codes: true, ..of_result(1.0) },
            // Models count in floats, and then cast the total to an extent.
            _ if op.only_adds => {
                let terms = terms.unwrap_or(USUAL_TERMS);
                Self { whole_terms: Some(terms), ..of_sum(terms) }
            }
            (Selection(_) | ShapeFromValues, _) | (_, Some(Access::Nothing | Access::Move(_))) => {
                Self::default()
            }
            (Fusable | Addition | Estimated | Dequantised, _) => {
                Self { whole_terms: Some(1), ..of_result(1.0) }
            }
            (Usual, _) if op.exact => Self::default(),
            (ByWayOfOne | Sinusoid, _) => Self { is_absolute: true, ..of_result(2.0) },
            (Gated { f32_constants }, _) => {
                Self { is_absolute: true, works_in_f32: f32_constants, ..of_result(4.0) }
            }
            (Usual, Some(Access::Elementwise)) => of_result(3.0),
            // A coordinate is rounded too, and the weights lose as many digits as it has.
            (Resampled, _) => {
                let longest = first_operand.and_then(|it| it.shape().iter().max().copied());
                let operands = Some(4.0 + longest.unwrap_or(0) as f64);
                Self { operands, works_in_f32: true, ..of_sum(USUAL_TERMS) }
            }
            (StashedInF32, _) => {
                Self { works_in_f32: true, ..of_sum(terms.unwrap_or(USUAL_TERMS)) }
            }
            _ => of_sum(terms.unwrap_or(USUAL_TERMS)),
        }
    }

    pub(super) fn working_in(self, halves: bool, f32: bool) -> Self {
        Self { works_in_halves: halves, works_in_f32: self.works_in_f32 || f32, ..self }
    }

    pub(super) fn are_none(&self) -> bool {
        self.result.is_none() && !self.gives_codes && !self.is_random
    }

    pub(super) fn reach_operands(&self) -> bool {
        self.operands.is_some()
    }

    fn relative(&self, epsilons: f64, dtype: DType) -> f64 {
        let is_in_own = dtype == DType::F64 && !self.works_in_f32 || self.works_in_halves;
        let working = if is_in_own { dtype } else { DType::F32 };
        let narrow = if dtype.is_narrow_float() { NARROW_EPSILONS * epsilon(dtype) } else { 0.0 };
        epsilons * epsilon(working) + narrow
    }

    fn is_exact(&self, dtype: DType) -> impl Fn(f64) -> bool {
        let small = self.whole_terms.map_or(0.0, |terms| 0.25 / epsilon(dtype) / terms as f64);
        move |value| value.abs() < small && value == value as i64 as f64
    }

    /// Halves that `have_errors` already have had their rounding.
    pub(super) fn on_operand(&self, operand: &Tensor, have_errors: bool, seed: u64) -> Tensor {
        let dtype = operand.dtype();
        let is_needed =
            dtype.is_float() && (self.works_in_halves || !(have_errors && dtype.is_narrow_float()));
        let Some(epsilons) = self.operands.filter(|_| is_needed) else {
            return operand.clone();
        };
        let (relative, is_exact) = (self.relative(epsilons, dtype), self.is_exact(dtype));
        shaken(operand, seed, |it| if is_exact(it) { 0.0 } else { relative * it.abs() })
    }

    /// `centre` is the result without errors.
    pub(super) fn on_result(
        &self,
        result: Tensor,
        centre: &Tensor,
        is_first: bool,
        seed: u64,
    ) -> Tensor {
        let dtype = result.dtype();
        match self.result.filter(|_| dtype.is_float()) {
            _ if self.is_random => redrawn(&result, seed),
            _ if self.gives_codes && is_first => slipped(result, centre, seed),
            None => result,
            Some(epsilons) => {
                let relative = self.relative(epsilons, dtype);
                let working = if dtype.is_narrow_float() { DType::F32 } else { dtype };
                let absolute =
                    if self.is_absolute { self.relative(epsilons, working) } else { 0.0 };
                let is_exact = self.is_exact(dtype);
                shaken(&result, seed, |it| {
                    if is_exact(it) { 0.0 } else { relative * it.abs() + absolute }
                })
            }
        }
    }
}

/// The gap between 1 and the next float.
pub(super) fn epsilon(dtype: DType) -> f64 {
    0.5f64.powi(dtype.precision() as i32 - 1)
}

/// Moves each finite element by up to `reach` of its value, either way.
fn shaken(tensor: &Tensor, seed: u64, reach: impl Fn(f64) -> f64) -> Tensor {
    let (values, seed) = (tensor.widen::<f64>(), split_mix(seed, 0));
    Tensor::from_fn(tensor.dtype(), tensor.shape(), |i| match values[i] {
        value if value.is_finite() => value + reach(value) * (2.0 * unit_draw(seed, i) - 1.0),
        value => value,
    })
}

/// What a tensor of halves may have been before it was rounded, as nearly as halves can say.
pub(super) fn unrounded(tensor: &Tensor, seed: u64) -> Tensor {
    let dtype = tensor.dtype();
    let mut shaken = shaken(tensor, seed, |it| {
        NARROW_EPSILONS * (epsilon(dtype) * it.abs() + f64::decode(dtype, 1))
    });
    // An infinity may have been finite. The float before it is the largest.
    let overflowed =
        (0..tensor.len()).filter(|&i| seed.is_multiple_of(2) && tensor.at::<f64>(i).is_infinite());
    overflowed.for_each(|i| shaken.set_bits(i, tensor.bits(i) - 1));
    shaken
}

fn slipped(mut codes: Tensor, centre: &Tensor, seed: u64) -> Tensor {
    let (dtype, len, seed) = (codes.dtype(), codes.len(), split_mix(seed, 0));
    for start in (0..len).step_by(CODES_PER_SLIP) {
        let group = start..len.min(start + CODES_PER_SLIP);
        if group.clone().any(|i| codes.bits(i) != centre.bits(i)) {
            continue;
        }
        let draw = split_mix(seed, start as u64);
        let i = start + (draw >> 1) as usize % group.len();
        // A float's size counts steps as an integer does. Its smallest is left alone, which may be NaN.
        let (code, range, sign) = match dtype.is_float() {
            true => (
                i128::from(codes.bits(i) & !dtype.sign_bit()),
                1..=dtype.largest_bits().into(),
                codes.bits(i) & dtype.sign_bit(),
            ),
            false => (codes.at(i), dtype.integer_range(), 0),
        };
        let step = if draw & 1 == 0 { 1 } else { -1 };
        let moved = if range.contains(&(code + step)) { code + step } else { code - step };
        if range.contains(&code) {
            codes.set_bits(i, sign | moved as u64 & dtype.bit_mask());
        }
    }
    codes
}

/// Stands for another draw. A lone element has no neighbour to trade with.
fn redrawn(drawn: &Tensor, seed: u64) -> Tensor {
    let (dtype, len) = (drawn.dtype(), drawn.len());
    if len < 2 {
        return Tensor::from_fn(dtype, drawn.shape(), |i| {
            1.0 - drawn.at::<f64>(i) * (seed % 3) as f64
        });
    }
    let turn = 1 + split_mix(seed, 0) as usize % (len - 1);
    Tensor::from_bits(dtype, drawn.shape(), |i| drawn.bits((i + turn) % len))
}
