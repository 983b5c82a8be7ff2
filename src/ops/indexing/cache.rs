//! TensorScatter: writes new steps into a key or value cache, at one offset for each sample.

use super::scatter::Scatter;
use crate::ops::{Call, OpResult, Prepared, axis, ensure, refuse};
use crate::tensor::{Claim, shape};

pub(super) fn tensor_scatter(call: &Call) -> OpResult<Prepared> {
    let (cache, update) = (call.input(0), call.input(1));
    let axis = axis(call.int("axis").unwrap_or(-2), cache.rank())?;
    ensure!(axis > 0, "axis 0 of {cache} is the batch, so it cannot be the sequence");
    let circular = match call.string("mode").unwrap_or("linear") {
        "linear" => false,
        "circular" => true,
        other => refuse!("mode must be linear or circular, not '{other}'"),
    };
    ensure!(
        update.rank() == cache.rank()
            && shape::without(&update.shape, &[axis]) == shape::without(&cache.shape, &[axis]),
        "{cache} and {update} must agree on every axis but {axis}"
    );
    let (batch, room, steps) = (cache.shape[0], cache.shape[axis], update.shape[axis]);
    ensure!(steps <= room, "update {update} is longer than past_cache {cache} on axis {axis}");
    if let Some(offsets) = call.optional_input(2) {
        ensure!(
            offsets.shape == [batch],
            "write_indices must have the shape [{batch}], but is {offsets}"
        );
    }
    let per_sample = shape::count(&cache.shape[1..axis]);
    let run = shape::count(&cache.shape[axis + 1..]);
    // An empty update may have a vast number of empty slices.
    let slices = update.len() / run.max(1);

    Scatter { updates: 1, run, fold: None }.prepared(cache, move |operands| {
        let offsets = operands.get(2).map(|offsets| offsets.widen::<i128>()).unwrap_or_default();
        for offset in &offsets {
            ensure!(
                circular || (0..=(room - steps) as i128).contains(offset),
                "{steps} steps from write index {offset} do not fit a cache of {room}"
            );
        }
        let start = |slice: usize| {
            let (sequence, step) = (slice / steps, slice % steps);
            let offset = offsets.get(sequence / per_sample).unwrap_or(&0);
            (sequence * room + (offset + step as i128).rem_euclid(room as i128) as usize) * run
        };
        let _scratch = Claim::of::<usize>(slices);
        Ok((0..slices).map(start).collect())
    })
}
