//! The bounds of Resize.

use super::interval::epsilon;
use super::{BoundedNode, Bounds, Rules, lanes, unstable};
use crate::error::Result;
use crate::ir::Attr;
use crate::tensor::{DType, Tensor};

pub(super) fn bounds(bounded: &BoundedNode, centres: Vec<Tensor>) -> Result<Vec<Bounds>> {
    let x = bounded.present().next().ok_or_else(|| unstable(bounded.node))?;
    let by_onnx = bounded.rules == Rules::Onnx;
    if bounded.present().skip(1).any(|it| !it.is_exact())
        || by_onnx && (centres[0].len() == 0 || has_broken_extent(bounded, x.centre.shape()))
    {
        return Err(unstable(bounded.node));
    }
    if !matches!(bounded.node.attrs.get("mode"), Some(Attr::String(mode)) if mode != "nearest") {
        return bounded.selected(centres, |slot| slot == 0);
    }
    let values = x.centre.widen::<f64>();
    if by_onnx && (!x.centre.dtype().is_float() || values.iter().any(|it| !(8.0 * it).is_finite()))
    {
        return Ok(centres.into_iter().map(Bounds::open).collect());
    }
    // Coordinates are f32 whatever the dtype. Their error grows along the axis, and is multiplied by
    // the difference between neighbours.
    let peak = values.iter().filter(|it| it.is_finite()).fold(0.0, |peak, it| it.abs().max(peak));
    let length: usize = x.centre.shape().iter().sum();
    let drift = if by_onnx { 4.0 * length as f64 * epsilon(DType::F32) * peak } else { 0.0 };
    let widened = |it: Bounds| {
        Bounds::spanning(it.centre.clone(), |i, _| {
            it.span(i).map(|(low, high)| (low - drift, high + drift))
        })
    };
    Ok(lanes::sampled(bounded, centres, None).into_iter().map(widened).collect())
}

/// Whether a scale gives an extent that is not whole. Engines differ on whether it is rounded before
/// the coordinates are worked out, and a product in f32 may round up to the next.
fn has_broken_extent(bounded: &BoundedNode, shape: &[usize]) -> bool {
    let slot = if bounded.operands.len() == 2 { 1 } else { 2 };
    let Some(Some(scales)) = bounded.operands.get(slot) else { return false };
    let axis = |entry: usize| match bounded.node.attrs.get("axes") {
        Some(Attr::Ints(axes)) => axes[entry].rem_euclid(shape.len() as i64) as usize,
        _ => entry,
    };
    let extent = |entry| shape[axis(entry)] as f64 * scales.centre.at::<f64>(entry);
    (0..scales.centre.len()).any(|entry| extent(entry).fract() != 0.0)
}
