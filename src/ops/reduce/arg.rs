//! Where in each lane the extreme element lies.

use std::cmp::Ordering;

use super::reduction::{Lane, Reduction};
use crate::ops::{Call, OpResult, Prepared, axis, ensure};
use crate::tensor::{DType, Wide};

/// The index of the element that compares as `wanted` with the others. As in NumPy, NaN beats
/// every number in both directions.
pub(super) fn extreme<W: Wide>(call: &Call, wanted: Ordering) -> OpResult<Prepared> {
    let x = call.input(0);
    let axis = axis(call.int("axis").unwrap_or(0), x.rank())?;
    ensure!(x.shape[axis] > 0, "axis {axis} of {x} has no element to choose");
    let last = call.flag("select_last_index", false)?;
    let replaces = move |best: W, next: W| match next.partial_cmp(&best) {
        Some(order) => order == wanted || (last && order.is_eq()),
        None => next.is_nan() && (last || !best.is_nan()),
    };
    Reduction::along(call, vec![axis])?.prepare_as(call, DType::I64, None, move |lane: Lane<W>| {
        let best = (0i128..).zip(lane).reduce(|a, b| if replaces(a.1, b.1) { b } else { a });
        Ok(best.expect("a lane that is not empty").0)
    })
}
