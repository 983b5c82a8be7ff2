//! The shape that Resize aims at, from its `scales` or its `sizes`.

use crate::ops::{Call, OpResult, axes, ensure, extents, refuse};
use crate::tensor::TensorType;

/// How one axis is resized.
#[derive(Clone, Copy)]
pub(super) struct AxisScale {
    pub(super) axis: usize,
    pub(super) from: usize,
    pub(super) to: usize,
    /// The scale is `over / under`. Kept apart, they put a coordinate exactly on a tie.
    pub(super) over: f64,
    pub(super) under: f64,
}

/// One stretch per entry of `axes`, in that order. An empty operand counts as left out.
pub(super) fn read(call: &Call, scales_slot: usize) -> OpResult<Vec<AxisScale>> {
    let x = call.input(0);
    let axes = match call.ints("axes") {
        Some(written) => axes(written, x.rank())?,
        None => (0..x.rank()).collect(),
    };
    let policy = call.string("keep_aspect_ratio_policy").unwrap_or("stretch");
    ensure!(
        matches!(policy, "stretch" | "not_larger" | "not_smaller"),
        "keep_aspect_ratio_policy must be stretch, not_larger or not_smaller, not '{policy}'"
    );
    let given = |slot| call.optional_input(slot).is_some_and(|ty| ty.len() > 0);
    let mut stretches: Vec<_> = axes.iter().map(|&axis| unchanged(x, axis)).collect();
    match (given(scales_slot), given(scales_slot + 1)) {
        (true, true) => refuse!("scales and sizes cannot both be given"),
        (false, false) => ensure!(axes.is_empty(), "one of scales and sizes must be given"),
        (true, false) => {
            call.expect_shape(scales_slot, &[axes.len()])?;
            by_scales(&mut stretches, &call.value(scales_slot)?.widen())?;
        }
        (false, true) => {
            call.expect_shape(scales_slot + 1, &[axes.len()])?;
            let sizes = extents("sizes", &call.int_list(scales_slot + 1)?.unwrap_or_default())?;
            by_sizes(&mut stretches, &sizes, policy)?;
        }
    }
    Ok(stretches)
}

/// One stretch per axis, each by its own scale.
pub(super) fn scaled(x: &TensorType, scales: &[f64]) -> OpResult<Vec<AxisScale>> {
    let mut stretches: Vec<_> = (0..x.rank()).map(|axis| unchanged(x, axis)).collect();
    by_scales(&mut stretches, scales)?;
    Ok(stretches)
}

fn unchanged(x: &TensorType, axis: usize) -> AxisScale {
    AxisScale { axis, from: x.shape[axis], to: x.shape[axis], over: 1.0, under: 1.0 }
}

fn by_scales(stretches: &mut [AxisScale], scales: &[f64]) -> OpResult<()> {
    for (stretch, &scale) in stretches.iter_mut().zip(scales) {
        ensure!(scale > 0.0 && scale.is_finite(), "scales {scales:?} must be positive and finite");
        stretch.over = scale;
        stretch.to = (stretch.from as f64 * scale) as usize;
    }
    Ok(())
}

fn by_sizes(stretches: &mut [AxisScale], sizes: &[usize], policy: &str) -> OpResult<()> {
    let mut ratios = Vec::new();
    for (AxisScale { axis, from, .. }, &size) in stretches.iter().zip(sizes) {
        ensure!(*from > 0 || size == 0, "axis {axis} is empty, so it cannot be resized to {size}");
        ratios.push((size as u128, *from as u128));
    }
    let defined = ratios.iter().copied().filter(|&(_, under)| under > 0);
    let by_value = |a: &(u128, u128), b: &(u128, u128)| (a.0 * b.1).cmp(&(b.0 * a.1));
    let common = match policy {
        "not_larger" => defined.min_by(by_value),
        "not_smaller" => defined.max_by(by_value),
        _ => None,
    };
    for (stretch, own) in stretches.iter_mut().zip(ratios).filter(|(stretch, _)| stretch.from > 0) {
        let (over, under) = common.unwrap_or(own);
        let rounded = (2 * over * stretch.from as u128 + under) / (2 * under);
        stretch.to = usize::try_from(rounded).unwrap_or(usize::MAX);
        (stretch.over, stretch.under) = (over as f64, under as f64);
    }
    Ok(())
}
