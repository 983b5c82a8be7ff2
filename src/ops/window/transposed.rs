//! Ops that spread each element over a window and add up the overlaps. Each result element gathers
//! its own terms, so that it is rounded once.

use super::conv::{biased, read_groups};
use super::geometry::Window;
use super::gradient::Sliding;
use crate::ops::sum::{dot, sum};
use crate::ops::{Call, OpResult, Operands, Prepared, ensure, extents};
use crate::tensor::{Claim, DType, Tensor, TensorType, Wide, shape, widened};

pub(super) fn conv_transpose(call: &Call) -> OpResult<Prepared> {
    let (x, w) = (call.input(0), call.input(1));
    let groups = read_groups(call, x, w)?;
    let channels = x.shape[1];
    ensure!(w.shape[0] == channels, "X is {x}, but W is {w}, which does not fit its channels");
    ensure!(
        channels.is_multiple_of(groups),
        "group {groups} does not divide the {channels} channels"
    );
    let filters = w.shape[1].saturating_mul(groups);
    call.expect_shape(2, &[filters])?;
    let window = Window::read_transposed(call, &x.shape[2..], &w.shape[2..])?;
    let output = TensorType::new(x.dtype, [&[x.shape[0], filters], &window.extents()[..]].concat());
    let products = channels / groups * shape::count(&w.shape[2..]);
    let sliding = window.slides().map(|axes| Sliding { groups, axes });
    let terms = products + call.optional_input(2).map_or(0, |_| 1);
    let prepared = Prepared::single(output.clone(), move |operands| {
        Ok(spread(operands, &window, groups, &output))
    })?;
    Ok(prepared.with_terms(terms).with_rule_of(sliding, Sliding::conv_transpose))
}

fn spread(operands: &Operands, window: &Window, groups: usize, output: &TensorType) -> Tensor {
    let (x, w, dtype) = (&operands[0], &operands[1], output.dtype);
    let (images, filters, plane) =
        (output.shape[0], output.shape[1], shape::count(&output.shape[2..]));
    let add_bias = biased::<f64>(operands.get(2));
    if output.len() == 0 || x.len() == 0 {
        return Tensor::from_fn(dtype, &output.shape[..], |i| add_bias(i / plane % filters, 0.0));
    }
    let (channels, per_group) = (x.shape()[1] / groups, w.shape()[1]);
    let (places, taps) = (shape::count(&window.places), shape::count(&w.shape()[2..]));
    // With the channels innermost, each tap's terms are one run of the weights.
    let reordered = |i: usize| {
        let (filter, tap, channel) = (i / channels / taps, i / channels % taps, i % channels);
        let channel = filter / per_group * channels + channel;
        w.at::<f64>((channel * per_group + filter % per_group) * taps + tap)
    };
    let _scratch = Claim::of::<f64>(w.len() + 2 * (channels + 1) * taps.min(places));
    let weights: Vec<_> = (0..w.len()).map(reordered).collect();

    let mut result = Tensor::zeros(dtype, &output.shape[..]);
    let (mut patch, mut factors) = (Vec::new(), Vec::new());
    for position in 0..plane {
        let terms = window.falling_on(position);
        for (image, group) in (0..images * groups).map(|i| (i / groups, i % groups)) {
            let first = (image * groups + group) * channels;
            patch.clear();
            for (_, place) in &terms {
                patch.extend((first..first + channels).map(|c| x.at::<f64>(c * places + place)));
            }
            for filter in group * per_group..(group + 1) * per_group {
                factors.clear();
                for (tap, _) in &terms {
                    factors.extend(&weights[(filter * taps + tap) * channels..][..channels]);
                }
                let bits = add_bias(filter, dot(dtype, &factors, &patch)).encode(dtype);
                result.set_bits((image * filters + filter) * plane + position, bits);
            }
        }
    }
    result
}

pub(super) fn col_to_im(call: &Call) -> OpResult<Prepared> {
    ensure!(call.input(0).dtype != DType::String, "strings have no sum");
    let x = call.input(0);
    ensure!(x.rank() == 3, "input must have rank 3, but is {x}");
    let listed = |slot| extents(call.input_name(slot), &call.int_list(slot)?.unwrap_or_default());
    let (image, block) = (listed(1)?, listed(2)?);
    ensure!(
        !image.is_empty() && image.len() == block.len(),
        "image_shape {image:?} and block_shape {block:?} must each have an entry per spatial axis"
    );
    let window = Window::read(call, &image, &block)?;
    let taps = shape::checked_count(&block).unwrap_or(usize::MAX);
    ensure!(
        x.shape[1].is_multiple_of(taps),
        "input is {x}, whose axis 1 is not a whole number of blocks of {block:?}"
    );
    ensure!(
        shape::checked_count(&window.places) == Some(x.shape[2]),
        "input is {x}, but the image holds {:?} blocks",
        window.places
    );
    let output = TensorType::new(x.dtype, [&[x.shape[0], x.shape[1] / taps], &image[..]].concat());
    Prepared::single(output.clone(), move |operands| {
        Ok(widened!(output.dtype, overlay(&operands[0], &window, taps, &output)))
    })
}

fn overlay<W: Wide>(x: &Tensor, window: &Window, taps: usize, output: &TensorType) -> Tensor {
    let (plane, places) = (shape::count(&output.shape[2..]), x.shape()[2]);
    Tensor::from_fn(output.dtype, &output.shape[..], |i| {
        let term = |(tap, place)| x.at::<W>((i / plane * taps + tap) * places + place);
        sum(window.falling_on(i % plane).into_iter().map(term))
    })
}
