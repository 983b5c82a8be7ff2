//! Convolution: each result element is the dot product of a filter and the patch under it.

use super::geometry::Window;
use super::gradient::Sliding;
use crate::ops::call::spatial;
use crate::ops::sum::dots;
use crate::ops::{self, Call, Idiom, OpResult, Prepared, ensure, extents};
use crate::tensor::{Claim, DType, Tensor, TensorType, Wide, shape};

/// About how many elements of patches and their products are held at a time.
const HELD_ELEMENTS: usize = 1 << 18;
/// Each filter should meet this many patches while it is in the cache.
const LEAST_PATCHES: usize = 8;

/// What the convolutions share: how filters and channels are grouped, and where the window goes.
pub(super) struct Convolution {
    pub(super) window: Window,
    pub(super) output: TensorType,
    groups: usize,
    /// How many channels a filter reads.
    channels: usize,
}

/// Checks W's rank and `kernel_shape`, and gives the number of groups.
pub(super) fn read_groups(call: &Call, x: &TensorType, w: &TensorType) -> OpResult<usize> {
    spatial(x)?;
    ensure!(w.rank() == x.rank(), "X is {x}, so W must have rank {}, but is {w}", x.rank());
    if let Some(written) = call.ints("kernel_shape") {
        let agrees = extents("kernel_shape", written)? == w.shape[2..];
        ensure!(agrees, "kernel_shape is {written:?}, but W is {w}");
    }
    let group = call.int("group").unwrap_or(1);
    ensure!(group >= 1, "group must be at least 1, not {group}");
    Ok(group as usize)
}

impl Convolution {
    /// X is the first operand, and the result is of `dtype`.
    pub(super) fn read(call: &Call, w: &TensorType, dtype: DType) -> OpResult<Self> {
        let x = call.input(0);
        let groups = read_groups(call, x, w)?;
        let (filters, channels) = (w.shape[0], w.shape[1]);
        ensure!(
            channels.checked_mul(groups) == Some(x.shape[1]),
            "X is {x}, but W is {w}, which with group {groups} does not fit its channels"
        );
        ensure!(
            filters.is_multiple_of(groups),
            "group {groups} does not divide the {filters} filters"
        );
        let window = Window::read(call, &x.shape[2..], &w.shape[2..])?;
        let output = TensorType::new(dtype, [&[x.shape[0], filters], &window.places[..]].concat());
        Ok(Self { window, output, groups, channels })
    }

    pub(super) fn filters(&self) -> usize {
        self.output.shape[1]
    }

    /// Convolves the operand that `element` reads, padded with zeros. `finish` makes a result
    /// element of a filter's number and its dot product.
    pub(super) fn slide<W: Wide>(
        &self,
        weights: &[W],
        element: impl Fn(usize) -> W,
        finish: impl Fn(usize, W) -> W,
    ) -> Tensor {
        let plane = shape::count(&self.window.extents());
        let patch_at = |place| {
            let (taps, element) = (self.window.taps(place), &element);
            move |channel: usize, patch: &mut Vec<W>| {
                let read = |at| element(channel * plane + at);
                patch.extend(taps.iter().map(|tap| tap.map_or(W::ZERO, read)));
            }
        };
        self.convolve(weights, patch_at, finish)
    }

    /// As [`Convolution::slide`], for any way of reading a patch. `patch_at` takes a place, and
    /// gives what appends the taps of one channel, which is numbered across the whole batch.
    pub(super) fn convolve<W: Wide, Patch: Fn(usize, &mut Vec<W>)>(
        &self,
        weights: &[W],
        patch_at: impl Fn(usize) -> Patch,
        finish: impl Fn(usize, W) -> W,
    ) -> Tensor {
        let Self { output, groups, channels, .. } = self;
        let (dtype, images, filters) = (output.dtype, output.shape[0], self.filters());
        let places = shape::count(&self.window.places);
        if output.len() == 0 || *channels == 0 {
            let no_terms = |i| finish(i / places % filters, W::ZERO);
            return Tensor::from_fn(dtype, &output.shape[..], no_terms);
        }

        let mut result = Tensor::zeros(dtype, &output.shape[..]);
        let (patch_len, per_group) = (weights.len() / filters, filters / groups);
        // Each patch has its elements, and the positions of one channel's taps.
        let at_once = (HELD_ELEMENTS / (patch_len + per_group)).max(LEAST_PATCHES).min(places);
        let _elements = Claim::of::<W>(weights.len() + at_once * (patch_len + per_group));
        let _taps = Claim::of::<Option<usize>>(at_once * patch_len / channels);
        let (mut patches, mut products, mut writer) = (Vec::new(), Vec::new(), result.writer());
        for first in (0..places).step_by(at_once) {
            let block = first..places.min(first + at_once);
            let readers: Vec<_> = block.clone().map(&patch_at).collect();
            for (image, group) in (0..images * groups).map(|i| (i / groups, i % groups)) {
                patches.clear();
                let start = (image * groups + group) * channels;
                for append in &readers {
                    (start..start + channels).for_each(|channel| append(channel, &mut patches));
                }
                let own = &weights[group * per_group * patch_len..][..per_group * patch_len];
                products.resize(per_group * block.len(), W::ZERO);
                dots(dtype, own, &patches, patch_len, &mut products);
                for (filter, products) in (group * per_group..).zip(products.chunks(block.len())) {
                    for (place, &product) in block.clone().zip(products) {
                        writer.set(
                            (image * filters + filter) * places + place,
                            finish(filter, product),
                        );
                    }
                }
            }
        }
        result
    }
}

/// Adds a filter's entry of an optional bias.
pub(super) fn biased<W: Wide>(bias: Option<&Tensor>) -> impl Fn(usize, W) -> W {
    move |filter, total| bias.map_or(total, |bias| total.plus(bias.at(filter)))
}

pub(super) fn conv(call: &Call) -> OpResult<Prepared> {
    let conv = Convolution::read(call, call.input(1), call.input(0).dtype)?;
    call.expect_shape(2, &[conv.filters()])?;
    let terms = shape::count(&call.input(1).shape[1..]) + call.optional_input(2).map_or(0, |_| 1);
    let idiom = (conv.window.slides())
        .map(|axes| Idiom::Convolution(ops::Convolution { groups: conv.groups, axes }));
    let sliding = conv.window.slides().map(|axes| Sliding { groups: conv.groups, axes });
    let prepared = Prepared::single(conv.output.clone(), move |operands| {
        let x = &operands[0];
        Ok(conv.slide::<f64>(&operands[1].widen(), |i| x.at(i), biased(operands.get(2))))
    })?;
    Ok(prepared.with_idiom(idiom).with_terms(terms).with_rule_of(sliding, Sliding::conv))
}
