//! Where ONNX is silent, so that another backend may differ from the reference and be right.

use super::interval::{largest, smallest_normal, working};
use super::{Bounds, Rules, Step};
use crate::ir::Attr;
use crate::tensor::DType;

/// Ops that compare the elements of a lane, and so must choose a rank for NaN.
pub(super) const ORDERINGS: &str =
    "ReduceMax ReduceMin MaxPool GlobalMaxPool ArgMax ArgMin TopK Hardmax";

/// Elementwise ops that are defined by comparisons.
const PIECEWISE: &str = "Max Min Clip Relu Sign Shrink ThresholdedRelu HardSigmoid Celu";

fn any(bounds: &Bounds, test: impl Fn(f64) -> bool) -> bool {
    (0..bounds.centre.len()).any(|i| test(bounds.centre.at(i)))
}

/// Whether a correct backend might stop with an error or give another shape, where the reference
/// does not.
pub(super) fn may_trap(step: &Step) -> bool {
    let Some(x) = step.present().next() else { return false };
    let (dtype, shape) = (x.centre.dtype(), x.centre.shape());
    let divides = step.is("Div Mod Pow") && !dtype.is_float();
    if divides && !step.is_exact() {
        return true;
    }
    match &step.operands[..] {
        _ if step.rules == Rules::House => false,
        [_, Some(divisor)] if divides && !step.is("Pow") => {
            let lowest = *dtype.integer_range().start() as f64;
            any(divisor, |y| y == 0.0) || any(x, |x| x == lowest) && any(divisor, |y| y == -1.0)
        }
        _ if step.node.op.ends_with("Pool") || step.is("Conv") => {
            shape.len() < 3 || shape[1..].contains(&0) || has_stray_windows(step, &shape[2..])
        }
        // Their definitions take the logarithm of an integer, which no op can.
        _ => step.is("ReduceLogSum ReduceLogSumExp") && !dtype.is_float(),
    }
}

/// Whether `auto_pad` calls for negative padding, or `ceil_mode` makes a window that starts past the
/// operand, which ONNX's shape inference drops only from opset 22.
fn has_stray_windows(step: &Step, space: &[usize]) -> bool {
    let attr = |name: &str| step.node.attrs.get(name);
    let entry = |name: &str, position: usize, default| match attr(name) {
        Some(Attr::Ints(list)) => list.get(position).copied().unwrap_or(default),
        _ => default,
    };
    let same = matches!(attr("auto_pad"), Some(Attr::String(mode)) if mode.starts_with("SAME"));
    let ceil = matches!(attr("ceil_mode"), Some(Attr::Int(1))) && step.node.opset < 22;
    space.iter().enumerate().any(|(axis, &extent)| {
        let reach = (entry("kernel_shape", axis, 1) - 1) * entry("dilations", axis, 1) + 1;
        let (end, stride) = (extent as i64 + entry("pads", axis, 0), entry("strides", axis, 1));
        let room = end + entry("pads", space.len() + axis, 0) - reach;
        same && (end - 1) / stride * stride + reach < end
            || ceil && (room + stride - 1) / stride * stride >= end
    })
}

/// Whether a house rule bears on the node's results, in a way that is not traced to elements.
pub(super) fn decides_node(step: &Step) -> bool {
    let is_random = step.op.pinned && !step.is("Copy");
    let Some(x) = step.present().next() else { return is_random };
    let dtype = x.centre.dtype();
    let holds = |test: &dyn Fn(f64) -> bool| step.present().any(|it| any(it, test));
    // ONNX gives these as formulas, whose squares and exponentials may leave the dtype's range.
    let (most, least) = (largest(working(dtype)), smallest_normal(working(dtype)));
    let square_escapes = |x: f64| !(x * x * 1e4 < most && (x == 0.0 || x * x > least));
    match step.node.op.as_str() {
        _ if step.is(ORDERINGS) => holds(&f64::is_nan),
        "ReduceMean" => x.centre.len() == 0,
        "ReduceL2" | "Shrink" if !dtype.is_float() => true,
        "ReduceL2" | "LayerNormalization" => holds(&square_escapes),
        "Softmax" | "LogSoftmax" | "ReduceLogSumExp" | "ReduceLogSum" => {
            holds(&|x| x.is_nan() || x.abs() > most / 1e4)
        }
        "Conv" | "ConvTranspose" => holds(&|x| !x.is_finite()),
        _ => is_random,
    }
}

/// Whether a house rule gives one element of an elementwise op, from these operand elements.
pub(super) fn decides_element(step: &Step, result: DType, operands: &[(f64, f64)]) -> bool {
    let dtype = step.present().next().map_or(result, |x| x.centre.dtype());
    let holds_zero = |(low, high): (f64, f64)| low <= 0.0 && 0.0 <= high;
    match (step.node.op.as_str(), operands) {
        // ONNX's default bounds are the largest finite values.
        ("Clip", [_] | [_, _]) if operands.iter().any(|(x, _)| x.is_infinite()) => true,
        _ if step.is(PIECEWISE) => operands.iter().any(|(low, _)| low.is_nan()),
        ("Cast" | "CastLike", &[(low, high), ..]) if dtype.is_float() => {
            let fits = || low >= *result.integer_range().start() as f64 && high < largest(result);
            !result.is_float() && result != DType::Bool && !fits()
        }
        ("BitShift", &[_, (by, _)]) => by >= 8.0 * dtype.width() as f64,
        ("Pow", &[(base, _), (power, _)]) if !dtype.is_float() => {
            let exact = largest(dtype).min(largest_whole_float());
            !(power >= 0.0 && power.fract() == 0.0 && base.abs().powf(power) < exact)
        }
        ("Pow", &[base, (power, _)]) => {
            holds_zero(base) && power < 0.0 || power.is_finite() && power.abs() > 16_777_216.0
        }
        // The sign of a zero is not judged, so neither is the infinity that it gives.
        ("Div", &[_, divisor]) | ("Reciprocal", &[divisor]) => holds_zero(divisor),
        // The formula multiplies an infinity by zero, or overflows on the way.
        ("Gelu" | "Mish" | "HardSwish", &[(x, _)]) => x.abs() > largest(dtype).cbrt(),
        _ => false,
    }
}

fn largest_whole_float() -> f64 {
    2f64.powi(f64::MANTISSA_DIGITS as i32)
}
