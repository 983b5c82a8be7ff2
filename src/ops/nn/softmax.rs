//! Ops that normalise each lane by its exponentials.

use crate::ops::elementwise::larger;
use crate::ops::reduce::{map_lanes, sum};
use crate::ops::{Call, OpResult, Prepared, axis};

pub(super) fn softmax(call: &Call) -> OpResult<Prepared> {
    let axes = normalised_axes(call)?;
    Prepared::single(call.input(0).clone(), move |operands| {
        Ok(map_lanes(&operands[0], &axes, |lane: &mut [f64]| {
            // With the largest taken off, no exponential overflows and one of them is 1.
            let largest = lane.iter().copied().fold(f64::NEG_INFINITY, larger);
            lane.iter_mut().for_each(|x| *x = (*x - largest).exp());
            let total = sum(lane.iter().copied());
            lane.iter_mut().for_each(|x| *x /= total);
        }))
    })
}

/// Before opset 13, a lane spans `axis` and every axis after it.
fn normalised_axes(call: &Call) -> OpResult<Vec<usize>> {
    let rank = call.input(0).rank();
    Ok(if call.version() < 13 {
        (axis(call.int("axis").unwrap_or(1), rank)?..rank).collect()
    } else {
        vec![axis(call.int("axis").unwrap_or(-1), rank)?]
    })
}
