//! Where ONNX is silent, so that another backend may differ from the reference and be right.

use super::interval::{largest, smallest_normal, working};
use super::{BoundedNode, Bounds, Rules};
use crate::ir::Attr;
use crate::ops::Unspecified::*;
use crate::tensor::{DType, Tensor};

fn any(bounds: &Bounds, test: impl Fn(f64) -> bool) -> bool {
    (0..bounds.centre.len()).any(|i| test(bounds.centre.at(i)))
}

/// Whether a correct backend might stop with an error or give another shape, where the reference
/// does not.
pub(super) fn may_trap(bounded: &BoundedNode, results: &[Tensor]) -> bool {
    let Some(x) = bounded.present().next() else { return false };
    let (dtype, shape) = (x.centre.dtype(), x.centre.shape());
    let divides = bounded.leaves_unspecified(IntegerDivision) && !dtype.is_float();
    // A negative power of an integer is a division too.
    let raises = bounded.leaves_unspecified(ExtremePower) && !dtype.is_float();
    if (divides || raises) && !bounded.is_exact() {
        return true;
    }
    match &bounded.operands[..] {
        _ if bounded.rules == Rules::House => false,
        [_, Some(ratio), ..] if bounded.leaves_unspecified(UnusedRatio) => {
            any(ratio, |ratio| !(0.0..1.0).contains(&ratio))
        }
        [_, Some(divisor)] if divides => {
            let lowest = *dtype.integer_range().start() as f64;
            any(divisor, |y| y == 0.0) || any(x, |x| x == lowest) && any(divisor, |y| y == -1.0)
        }
        _ if bounded.leaves_unspecified(StrayWindows) => {
            let has_no_windows = results[0].shape().iter().skip(2).any(|&extent| extent == 0);
            shape.len() < 3
                || shape[1..].contains(&0)
                || has_no_windows
                || has_stray_windows(bounded, &shape[2..])
        }
        _ => bounded.leaves_unspecified(IntegerLogarithm) && !dtype.is_float(),
    }
}

/// Whether `auto_pad` calls for negative padding, or `ceil_mode` makes a window that starts past the
/// operand, which ONNX's shape inference drops only from opset 22.
fn has_stray_windows(bounded: &BoundedNode, space: &[usize]) -> bool {
    let attr = |name: &str| bounded.node.attrs.get(name);
    let entry = |name: &str, position: usize, default| match attr(name) {
        Some(Attr::Ints(list)) => list.get(position).copied().unwrap_or(default),
        _ => default,
    };
    let same = matches!(attr("auto_pad"), Some(Attr::String(mode)) if mode.starts_with("SAME"));
    let ceil = matches!(attr("ceil_mode"), Some(Attr::Int(1))) && bounded.node.opset < 22;
    space.iter().enumerate().any(|(axis, &extent)| {
        let reach = (entry("kernel_shape", axis, 1) - 1) * entry("dilations", axis, 1) + 1;
        let (end, stride) = (extent as i64 + entry("pads", axis, 0), entry("strides", axis, 1));
        let room = end + entry("pads", space.len() + axis, 0) - reach;
        same && (end - 1) / stride * stride + reach < end
            || ceil && (room + stride - 1) / stride * stride >= end
    })
}

/// Whether it is a Dropout that is not training and has no mask.
fn only_copies(bounded: &BoundedNode) -> bool {
    let trains = |mode: &Bounds| !mode.is_exact() || any(mode, |mode| mode != 0.0);
    let is_test = matches!(bounded.node.attrs.get("is_test"), Some(Attr::Int(flag)) if *flag != 0);
    bounded.leaves_unspecified(UnusedRatio)
        && (bounded.node.opset >= 7 || is_test)
        && bounded.node.outputs.len() == 1
        && !bounded.operands.iter().skip(2).flatten().any(trains)
}

/// Whether a house rule bears on the node's results, in a way that is not traced to elements.
pub(super) fn decides_node(bounded: &BoundedNode) -> bool {
    let Some(x) = bounded.present().next() else { return bounded.leaves_unspecified(RandomDraws) };
    let dtype = x.centre.dtype();
    let holds = |test: &dyn Fn(f64) -> bool| bounded.present().any(|it| any(it, test));
    let (most, least) = (largest(working(dtype)), smallest_normal(working(dtype)));
    let square_escapes = |x: f64| !(x * x * 1e4 < most && (x == 0.0 || x * x > least));
    bounded.op.unspecified.iter().any(|what| match what {
        RandomDraws => !only_copies(bounded),
        RankOfNan => holds(&f64::is_nan),
        EmptyMean => x.centre.len() == 0,
        IntegerOperands => !dtype.is_float(),
        SquareOutOfRange => holds(&square_escapes),
        FormulaOverflow => holds(&|x| x.is_nan() || x.abs() > most / 1e4),
        NonFiniteOperands => holds(&|x| !x.is_finite()),
        // `may_trap` has seen to these.
        IntegerDivision | IntegerLogarithm | StrayWindows | UnusedRatio => false,
        // `variance` sees to this.
        CancellingVariance => false,
        // These are left to `decides_element`.
        ComparedNan | DefaultLimits | CastOutOfRange | LongShift | ExtremePower | ZeroDivisor
        | HugeOperand => false,
    })
}

/// Whether a house rule gives one element of an elementwise op, from these operand elements.
pub(super) fn decides_element(
    bounded: &BoundedNode,
    result: DType,
    operands: &[(f64, f64)],
) -> bool {
    let dtype = bounded.present().next().map_or(result, |x| x.centre.dtype());
    let holds_zero = |(low, high): (f64, f64)| low <= 0.0 && 0.0 <= high;
    bounded.op.unspecified.iter().any(|what| match (what, operands) {
        (DefaultLimits, [_] | [_, _]) => operands.iter().any(|(x, _)| x.is_infinite()),
        (ComparedNan, _) => operands.iter().any(|(low, _)| low.is_nan()),
        (CastOutOfRange, &[(low, high), ..]) if dtype.is_float() => {
            let fits = || low >= *result.integer_range().start() as f64 && high < largest(result);
            !result.is_float() && result != DType::Bool && !fits()
        }
        (LongShift, &[_, (by, _)]) => by >= f64::from(dtype.bits()),
        (ExtremePower, &[(base, _), (power, _)]) if !dtype.is_float() => {
            let exact = largest(dtype).min(largest_whole_float());
            !(power >= 0.0 && power.fract() == 0.0 && base.abs().powf(power) < exact)
        }
        (ExtremePower, &[base, (power, _)]) => {
            holds_zero(base) && power < 0.0 || power.is_finite() && power.abs() > 16_777_216.0
        }
        (ZeroDivisor, &[.., divisor]) => holds_zero(divisor),
        (HugeOperand, &[(x, _)]) => x.abs() > largest(dtype).cbrt(),
        _ => false,
    })
}

fn largest_whole_float() -> f64 {
    2f64.powi(f64::MANTISSA_DIGITS as i32)
}
