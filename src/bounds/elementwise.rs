//! The bounds of an elementwise op: its values at the corners of its operands' bounds, and its own
//! rounding.

use super::interval::{epsilon, smallest_normal, working};
use super::{Bounds, Rules, Step, house};
use crate::error::Result;
use crate::tensor::{DType, Layout, Tensor, Wide};

/// Of the working precision, for an op that is not correctly rounded.
const FUNCTION_EPSILONS: f64 = 8.0;

/// Ops that kernels compute by way of a value near 1, so that their error is absolute.
const BY_WAY_OF_ONE: &str =
    "Sigmoid Tanh Erf Elu Selu Celu Softplus Mish Gelu HardSigmoid HardSwish Swish Sin Cos";

/// Ops with a smooth turning point away from zero, which the corners can miss.
const TURNING: &str = "Sin Cos Gelu Mish HardSwish Swish";

/// Three corners for each uncertain operand, up to this many, and then they move together.
const MOST_VARIED: usize = 4;

pub(super) fn bounds(step: &Step, centre: Tensor) -> Result<Bounds> {
    let is_uncertain =
        |slot: &usize| step.operands[*slot].as_ref().is_some_and(|it| !it.is_exact());
    let uncertain: Vec<_> = (0..step.operands.len()).filter(is_uncertain).collect();
    let varied = uncertain.len().min(MOST_VARIED) as u32;
    let mut corners = Vec::new();
    for choice in 0..if varied == 0 { 0 } else { 3usize.pow(varied) } {
        corners.extend(step.evaluate(|slot, bounds| {
            let place = uncertain.iter().position(|&it| it == slot).unwrap_or(0) as u32 % varied;
            bounds.corner(|low, high| match choice / 3usize.pow(place) % 3 {
                0 => low,
                1 => high,
                _ if low < high => 0f64.clamp(low, high),
                _ => low,
            })
        })?);
    }

    let walk =
        |it: &Bounds| Layout::row_major(it.centre.shape()).broadcast(centre.shape()).positions();
    let mut walks: Vec<_> = step.present().map(|it| (it, walk(it))).collect();
    let dtype = centre.dtype();
    Ok(Bounds::spanning(centre.clone(), |i, value| {
        let spans: Vec<_> = walks.iter_mut().map(|(it, walk)| it.span(walk.next()?)).collect();
        let spans: Vec<_> = spans.into_iter().collect::<Option<_>>()?;
        if jumps(step, &spans)
            || step.rules == Rules::Onnx && house::decides_element(step, dtype, &spans)
        {
            return None;
        }
        let (mut low, mut high) = (value, value);
        for corner in corners.iter().filter(|corner| corner.bits(i) != centre.bits(i)) {
            let other: f64 = corner.at(i);
            if !dtype.is_float() || other.is_nan() != value.is_nan() {
                return None;
            }
            (low, high) = (low.min(other), high.max(other));
        }
        if !dtype.is_float() || !value.is_finite() {
            // A half that is kept in f32 for the next op does not overflow.
            let overflowed = spans.iter().all(|(low, _)| low.is_finite()) && value.is_infinite();
            let kept = dtype.width() == 2 && step.is_read && step.rules == Rules::Onnx;
            return (!(overflowed && kept)).then_some((low, high));
        }
        let slack = slack(step, dtype, low.abs().max(high.abs()), &spans);
        Some((low - slack, high + slack))
    }))
}

/// Whether the op is discontinuous somewhere between the corners.
fn jumps(step: &Step, spans: &[(f64, f64)]) -> bool {
    let uncertain = spans.iter().any(|(low, high)| low < high);
    let straddles = |(low, high): (f64, f64)| low < high && low <= 0.0 && 0.0 <= high;
    match (step.node.op.as_str(), spans) {
        ("Equal", &[a, b]) => uncertain && a.0 <= b.1 && b.0 <= a.1,
        ("Mod", _) => uncertain,
        ("Tan", &[(low, high)]) => high - low > 1.0 || low.tan() > high.tan(),
        ("Div", &[_, pole]) | ("Reciprocal", &[pole]) => straddles(pole),
        ("Pow", &[base, power]) => straddles(base) || base.0 < 0.0 && power.0 < power.1,
        _ => false,
    }
}

/// The op's own error, on a result of this size.
fn slack(step: &Step, dtype: DType, size: f64, spans: &[(f64, f64)]) -> f64 {
    let one_step = (size * epsilon(dtype)).max(f64::decode(dtype, 1));
    if step.op.exact {
        let is_small_whole =
            |&(low, high): &(f64, f64)| low == high && low % 1.0 == 0.0 && size < 256.0;
        return match step.node.op.as_str() {
            _ if step.rules == Rules::House => 0.0,
            // A product with the reciprocal, or a refined estimate.
            "Div" | "Reciprocal" | "Sqrt" => 2.0 * one_step,
            "Add" | "Sub" | "Mul" | "Cast" if step.is_read && !spans.iter().all(is_small_whole) => {
                one_step
            }
            _ => 0.0,
        };
    }
    let (low, high) = spans[0];
    let scale = match step.node.op.as_str() {
        "Gelu" | "Mish" | "HardSwish" | "Swish" => size.max(low.abs()).max(1.0),
        _ if step.is(BY_WAY_OF_ONE) => size.max(1.0),
        _ => size,
    };
    let turning = if step.is(TURNING) { (high - low).powi(2) } else { 0.0 };
    // ONNX's function bodies for these hold f32 constants, whatever the operand's dtype.
    let coarse = step.rules == Rules::Onnx && step.is("Gelu HardSwish");
    let work = if coarse { DType::F32 } else { working(dtype) };
    FUNCTION_EPSILONS * epsilon(work) * scale + smallest_normal(work) + 2.0 * one_step + turning
}
