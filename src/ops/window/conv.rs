//! Convolution: each result element is the dot product of a filter and the patch under it.

use super::geometry::Window;
use crate::ops::reduce::dot;
use crate::ops::{Call, OpResult, Operands, Prepared, ensure, extents};
use crate::tensor::{Tensor, TensorType, Wide, shape};

/// How many patches meet a filter while it is in the cache.
const PATCHES_AT_ONCE: usize = 8;

pub(super) fn conv(call: &Call) -> OpResult<Prepared> {
    let (x, w) = (call.input(0), call.input(1));
    ensure!(x.rank() >= 3, "X must have batch, channel and spatial axes, but is {x}");
    ensure!(w.rank() == x.rank(), "X is {x}, so W must have rank {}, but is {w}", x.rank());
    let (filters, kernel) = (w.shape[0], &w.shape[2..]);

    let group = call.int("group").unwrap_or(1);
    ensure!(group >= 1, "group must be at least 1, not {group}");
    let groups = group as usize;
    ensure!(
        w.shape[1].checked_mul(groups) == Some(x.shape[1]),
        "X is {x}, but W is {w}, which with group {group} does not fit its channels"
    );
    ensure!(filters.is_multiple_of(groups), "group {group} does not divide the {filters} filters");
    if let Some(bias) = call.optional_input(2) {
        ensure!(bias.shape == [filters], "B must have shape [{filters}], but is {bias}");
    }
    if let Some(written) = call.ints("kernel_shape") {
        let agrees = extents("kernel_shape", written)? == kernel;
        ensure!(agrees, "kernel_shape is {written:?}, but W is {w}");
    }

    let window = Window::read(call, &x.shape[2..], kernel)?;
    let output = TensorType::new(x.dtype, [&[x.shape[0], filters], &window.places[..]].concat());
    Prepared::single(output.clone(), move |operands| {
        Ok(convolve(operands, &window, groups, &output))
    })
}

fn convolve(operands: &Operands, window: &Window, groups: usize, output: &TensorType) -> Tensor {
    let (x, w, dtype) = (&operands[0], &operands[1], output.dtype);
    let (images, filters, channels) = (x.shape()[0], w.shape()[0], w.shape()[1]);
    let (plane, places) = (shape::count(&x.shape()[2..]), shape::count(&window.places));
    let bias = |filter: usize| operands.get(2).map_or(0.0, |bias| bias.at::<f64>(filter));
    if output.len() == 0 || channels == 0 {
        return Tensor::from_fn(dtype, &output.shape[..], |i| bias(i / places % filters));
    }

    let mut result = Tensor::zeros(dtype, &output.shape[..]);
    let weights = w.widen::<f64>();
    let (patch_len, per_group) = (weights.len() / filters, filters / groups);
    let mut patches = Vec::new();
    for first in (0..places).step_by(PATCHES_AT_ONCE) {
        let block = first..places.min(first + PATCHES_AT_ONCE);
        let taps: Vec<_> = block.clone().map(|place| window.taps(place)).collect();
        for (image, group) in (0..images * groups).map(|i| (i / groups, i % groups)) {
            patches.clear();
            for taps in &taps {
                for channel in 0..channels {
                    let start = ((image * groups + group) * channels + channel) * plane;
                    patches.extend(taps.iter().map(|tap| tap.map_or(0.0, |at| x.at(start + at))));
                }
            }
            for filter in group * per_group..(group + 1) * per_group {
                let (weights, bias) = (&weights[filter * patch_len..][..patch_len], bias(filter));
                for (place, patch) in block.clone().zip(patches.chunks(patch_len)) {
                    let value = dot(dtype, weights, patch) + bias;
                    result
                        .set_bits((image * filters + filter) * places + place, value.encode(dtype));
                }
            }
        }
    }
    result
}
