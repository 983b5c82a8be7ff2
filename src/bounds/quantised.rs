//! The bounds of ops that make or read quantised codes.

use super::interval::{epsilon, smallest_normal, working};
use super::{BoundedNode, Bounds, Rules};
use crate::error::Result;
use crate::tensor::{DType, Tensor, Wide};

const SCALE: usize = 1;

/// The least and the greatest result for each element. The op is monotonic in each operand, so they
/// lie at corners. `stretch` is a relative error in the first operand.
fn extremes(bounded: &BoundedNode, stretch: f64) -> Result<Vec<(f64, f64)>> {
    let varies =
        |slot: usize| slot == 0 || bounded.operands[slot].as_ref().is_some_and(|it| !it.is_exact());
    let slots = bounded.operands.len();
    let is_needed = |corner: &usize| (0..slots).all(|slot| corner >> slot & 1 == 0 || varies(slot));
    let mut extremes = Vec::new();
    for corner in (0..1 << slots).filter(is_needed) {
        let results = bounded.evaluate(|slot, bounds| {
            let (end, away) = if corner >> slot & 1 == 0 {
                (&bounds.low, -stretch)
            } else {
                (&bounds.high, stretch)
            };
            if slot > 0 || !end.dtype().is_float() {
                return end.clone();
            }
            let stretched = |x: f64| if x.is_finite() { x + x.abs() * away } else { x };
            Tensor::from_fn(end.dtype(), end.shape(), |i| stretched(end.at(i)))
        })?;
        extremes.resize(results[0].len(), (f64::INFINITY, f64::NEG_INFINITY));
        for (i, (low, high)) in extremes.iter_mut().enumerate() {
            let value: f64 = results[0].at(i);
            (*low, *high) = (low.min(value), high.max(value));
        }
    }
    Ok(extremes)
}

/// Whether no scale is open, or near enough to zero that its reciprocal overflows.
fn has_usable_scales(bounded: &BoundedNode) -> bool {
    let least = smallest_normal(DType::F32);
    let is_usable = |(low, high): (f64, f64)| (low > least || high < -least) && low.is_finite();
    let scales = bounded.operands[SCALE].as_ref();
    scales.is_some_and(|it| (0..it.centre.len()).all(|i| it.span(i).is_some_and(is_usable)))
}

pub(super) fn quantised(bounded: &BoundedNode, centre: Tensor) -> Result<Bounds> {
    let [Some(x), Some(scale), ..] = &bounded.operands[..] else { return Ok(Bounds::open(centre)) };
    let by_onnx = bounded.rules == Rules::Onnx;
    // ONNX does not say how integers are divided.
    if !has_usable_scales(bounded) || !x.centre.dtype().is_float() && (by_onnx || !x.is_exact()) {
        return Ok(Bounds::open(centre));
    }
    let floats = [x, scale].map(|it| it.centre.dtype()).into_iter().filter(|it| it.is_float());
    let extremes = extremes(bounded, 2.0 * floats.map(epsilon).fold(0.0, f64::max))?;
    // A kernel that is fused with what computed the operand rescales in its own way.
    let steps = f64::from(u8::from(by_onnx && !x.is_exact()));
    Ok(Bounds::of_codes(centre, |i, _| {
        x.span(i).filter(|(low, _)| low.is_finite() || !by_onnx)?;
        Some((extremes[i].0 - steps, extremes[i].1 + steps))
    }))
}

pub(super) fn dequantised(bounded: &BoundedNode, centre: Tensor) -> Result<Bounds> {
    // ONNX supposes that the zero point of i32 is 0, and so a kernel need not look at it.
    let is_ignorable = |it: &Bounds| {
        it.centre.dtype() == DType::I32 && (0..it.centre.len()).any(|i| it.centre.bits(i) != 0)
    };
    if bounded.rules == Rules::Onnx && bounded.operands.iter().skip(2).flatten().any(is_ignorable) {
        return Err(super::unstable(bounded.node));
    } else if !has_usable_scales(bounded) {
        return Ok(Bounds::open(centre));
    }
    let (extremes, dtype) = (extremes(bounded, 0.0)?, centre.dtype());
    Ok(Bounds::spanning(centre, |i, _| {
        let (low, high) = extremes[i];
        let size = low.abs().max(high.abs());
        let slack = size * (epsilon(dtype) + epsilon(working(dtype))) + f64::decode(dtype, 1);
        Some((low - slack, high + slack))
    }))
}

/// For an op that computes on codes, and rescales its result to other codes.
pub(super) fn requantised(bounded: &BoundedNode, centre: Tensor) -> Bounds {
    Bounds::of_codes(centre, |_, code| bounded.is_exact().then_some((code - 1.0, code + 1.0)))
}
