//! The bounds of an elementwise op: its values at the corners of its operands' bounds, and its own
//! rounding.

use super::interval::{epsilon, smallest_normal, working};
use super::{BoundedNode, Bounds, Rules, house};
use crate::error::Result;
use crate::ops::Discontinuity::{Equality, Multiples, NonPositiveBase, Pole, RightAngles};
use crate::ops::Rounding;
use crate::tensor::{DType, Layout, Tensor, Wide};

/// The error of an op that is not correctly rounded, in epsilons of the working precision.
const FUNCTION_EPSILONS: f64 = 8.0;

/// An uncertain operand is tried at both ends and nearest zero. This many operands are varied
/// independently, and any more are varied along with them.
const MOST_VARIED: usize = 4;

pub(super) fn bounds(
    bounded: &BoundedNode,
    centre: Tensor,
    second_shape: Option<&[usize]>,
) -> Result<Bounds> {
    let is_uncertain =
        |slot: &usize| bounded.operands[*slot].as_ref().is_some_and(|it| !it.is_exact());
    let uncertain: Vec<_> = (0..bounded.operands.len()).filter(is_uncertain).collect();
    let varied = uncertain.len().min(MOST_VARIED) as u32;
    let mut corners = Vec::new();
    for choice in 0..if varied == 0 { 0 } else { 3usize.pow(varied) } {
        corners.extend(bounded.evaluate(|slot, bounds| {
            let place = uncertain.iter().position(|&it| it == slot).unwrap_or(0) as u32 % varied;
            bounds.corner(|low, high| match choice / 3usize.pow(place) % 3 {
                0 => low,
                1 => high,
                _ if low < high => 0f64.clamp(low, high),
                _ => low,
            })
        })?);
    }

    let walk = |slot: usize, it: &Bounds| {
        let shape = second_shape.filter(|_| slot == 1).unwrap_or(it.centre.shape());
        Layout::row_major(shape).broadcast(centre.shape()).positions()
    };
    let mut walks: Vec<_> =
        bounded.present().enumerate().map(|(slot, it)| (it, walk(slot, it))).collect();
    let dtype = centre.dtype();
    Ok(Bounds::spanning(centre.clone(), |i, value| {
        let spans: Vec<_> = walks.iter_mut().map(|(it, walk)| it.span(walk.next()?)).collect();
        let spans: Vec<_> = spans.into_iter().collect::<Option<_>>()?;
        if jumps(bounded, &spans)
            || bounded.rules == Rules::Onnx && house::decides_element(bounded, dtype, &spans)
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
            let kept = dtype.is_narrow_float() && bounded.is_read && bounded.rules == Rules::Onnx;
            return (!(overflowed && kept)).then_some((low, high));
        }
        let slack = slack(bounded, dtype, low.abs().max(high.abs()), &spans);
        Some((low - slack, high + slack))
    }))
}

/// Whether the op is discontinuous somewhere between the corners.
fn jumps(bounded: &BoundedNode, spans: &[(f64, f64)]) -> bool {
    let uncertain = spans.iter().any(|(low, high)| low < high);
    let straddles = |(low, high): (f64, f64)| low < high && low <= 0.0 && 0.0 <= high;
    match (bounded.op.jumps_at, spans) {
        (Some(Equality), &[a, b]) => uncertain && a.0 <= b.1 && b.0 <= a.1,
        (Some(Multiples), _) => uncertain,
        (Some(RightAngles), &[(low, high)]) => high - low > 1.0 || low.tan() > high.tan(),
        (Some(Pole), &[.., divisor]) => straddles(divisor),
        (Some(NonPositiveBase), &[base, power]) => {
            straddles(base) || base.0 < 0.0 && power.0 < power.1
        }
        _ => false,
    }
}

/// The op's own error, on a result of this size.
fn slack(bounded: &BoundedNode, dtype: DType, size: f64, spans: &[(f64, f64)]) -> f64 {
    let one_step = (size * epsilon(dtype)).max(f64::decode(dtype, 1));
    if bounded.op.exact {
        let is_small_whole =
            |&(low, high): &(f64, f64)| low == high && low % 1.0 == 0.0 && size < 256.0;
        // An operand that was rounded is a result, so this op may be folded into the one before.
        let follows = spans.iter().any(|(low, high)| low < high);
        let rounds = follows || bounded.is_read && !spans.iter().all(is_small_whole);
        return match bounded.op.rounding {
            _ if bounded.rules == Rules::House => 0.0,
            Rounding::Estimated => 2.0 * one_step,
            Rounding::Fusable if rounds => one_step,
            Rounding::Addition if rounds => {
                let terms = spans.iter().map(|(low, high)| low.abs().max(high.abs()));
                // A bias may be where a long sum starts.
                let more = if follows { 2.0 * epsilon(working(dtype)) } else { 0.0 };
                one_step.max(terms.fold(size, f64::max) * (epsilon(dtype) + more))
            }
            _ => 0.0,
        };
    }
    let (low, high) = spans[0];
    let (scale, has_turning_point) = match bounded.op.rounding {
        Rounding::Gated { .. } => (size.max(low.abs()).max(1.0), true),
        Rounding::Sinusoid => (size.max(1.0), true),
        Rounding::ByWayOfOne => (size.max(1.0), false),
        _ => (size, false),
    };
    // The corners can miss a peak that lies between them.
    let turning = if has_turning_point { (high - low).powi(2) } else { 0.0 };
    let coarse = bounded.rules == Rules::Onnx
        && bounded.op.rounding == Rounding::Gated { f32_constants: true };
    let work = if coarse { DType::F32 } else { working(dtype) };
    FUNCTION_EPSILONS * epsilon(work) * scale + smallest_normal(work) + 2.0 * one_step + turning
}
