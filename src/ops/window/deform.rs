//! Deformable convolution: each tap is moved by an offset of its own, and read by interpolation.

use super::conv::{Convolution, biased};
use crate::ops::image::{Filter, Taps};
use crate::ops::{Call, OpResult, Prepared, ensure, refuse};
use crate::tensor::shape;

pub(super) fn deform_conv(call: &Call) -> OpResult<Prepared> {
    let (x, w) = (call.input(0), call.input(1));
    let conv = Convolution::read(call, w, x.dtype)?;
    let (channels, kernel) = (x.shape[1], w.shape[2..].to_vec());
    let written = call.int("offset_group").unwrap_or(1);
    ensure!(
        written >= 1 && channels.is_multiple_of(written as usize),
        "offset_group {written} does not divide the {channels} channels"
    );
    let (groups, taps, rank) = (written as usize, shape::count(&kernel), kernel.len());
    let Some(offsets) = shape::checked_count(&[groups, taps, rank]) else {
        refuse!("offset_group {groups} is too large for the kernel {kernel:?}")
    };
    let per_place = |count| [&[x.shape[0], count], &conv.window.places[..]].concat();
    call.expect_shape(2, &per_place(offsets))?;
    call.expect_shape(3, &[conv.filters()])?;
    call.expect_shape(4, &per_place(groups * taps))?;

    Prepared::single(conv.output.clone(), move |operands| {
        let (x, offset, mask) = (&operands[0], &operands[2], operands.get(4));
        let (window, kernel, extents) = (&conv.window, &kernel, &x.shape()[2..]);
        let (plane, places) = (shape::count(extents), shape::count(&window.places));
        let patch_at = |place: usize| {
            let index = shape::unravel(place, &window.places);
            move |channel: usize, patch: &mut Vec<f64>| {
                // Like the channel, the group is numbered across the whole batch.
                let group = channel / (channels / groups);
                patch.extend((0..taps).map(|tap| {
                    let (entry, tap) = (group * taps + tap, shape::unravel(tap, kernel));
                    let along = |axis: usize| {
                        let shift: f64 = offset.at((entry * rank + axis) * places + place);
                        let at = window.coordinate(axis, index[axis], tap[axis]) as f64 + shift;
                        Taps::inside(Filter::Linear, at, extents[axis])
                    };
                    let value = Taps::across(extents, along).read(|at| x.at(channel * plane + at));
                    mask.map_or(value, |mask| value * mask.at::<f64>(entry * places + place))
                }));
            }
        };
        Ok(conv.convolve(&operands[1].widen(), patch_at, biased(operands.get(3))))
    })
}
