//! The reductions that are a plain [`Fold`] of each lane.

use super::reduction::{Lane, Reduction};
use crate::ops::extrema::{larger, smaller};
use crate::ops::movement::in_order;
use crate::ops::sum::sum;
use crate::ops::{Call, Fold, OpResult, Prepared, ensure, extents};
use crate::tensor::{DType, Wide, shape, widened};

pub(super) fn reduce(call: &Call, fold: Fold) -> OpResult<Prepared> {
    let reduction = Reduction::read(call)?;
    widened!(call.input(0).dtype, folded(call, reduction, fold))
}

pub(super) fn sum_to(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let target = extents("shape", call.ints("shape").expect("a required attribute"))?;
    let axes = shape::reduction_axes(&target, &x.shape)?;
    let dropped = (0..x.rank() - target.len()).collect();
    widened!(x.dtype, folded(call, Reduction { axes, dropped }, Fold::Sum))
}

fn folded<W: Wide>(call: &Call, reduction: Reduction, fold: Fold) -> OpResult<Prepared> {
    let x = call.input(0);
    if reduction.axes.is_empty() {
        // A copy, because even a sum of one term would turn -0 into +0.
        return in_order(call, x.shape.clone());
    }
    // A float narrows to an integer dtype by saturating, so this finds the ends of any dtype.
    let limit = |infinity: f64| W::decode(x.dtype, infinity.encode(x.dtype));
    let declared = Some(fold);
    match fold {
        Fold::Sum => reduction.prepare::<W>(call, declared, |lane| Ok(sum(lane))),
        Fold::Product => reduction.prepare(call, declared, |lane| Ok(lane.fold(W::ONE, W::times))),
        Fold::Max => {
            // As a bool, any infinity is true.
            let lowest = if x.dtype == DType::Bool { W::ZERO } else { limit(f64::NEG_INFINITY) };
            reduction.prepare(call, declared, move |lane| Ok(lane.fold(lowest, larger)))
        }
        Fold::Min => {
            let highest = limit(f64::INFINITY);
            reduction.prepare(call, declared, move |lane| Ok(lane.fold(highest, smaller)))
        }
        Fold::Mean if x.dtype.is_float() => reduction.prepare(call, declared, float_mean),
        Fold::Mean => reduction.prepare(call, None, integer_mean),
    }
}

/// Unlike [`mean`](crate::ops::sum::mean), this overflows when the sum does, as the device's kernel does.
fn float_mean(lane: Lane<f64>) -> OpResult<f64> {
    let count = lane.len() as f64;
    Ok(sum(lane) / count)
}

/// The sum is exact, so the mean is right even where a sum in the dtype would wrap.
fn integer_mean(lane: Lane<i128>) -> OpResult<i128> {
    let count = lane.len() as i128;
    ensure!(count > 0, "the mean of no integers is a division by zero");
    Ok(sum(lane) / count)
}
