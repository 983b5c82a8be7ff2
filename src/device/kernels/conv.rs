//! Conv as a product of matrices: the filters times the patches, a block of places at a time.

use ndarray::{ArrayView2, ArrayViewMut2, s};

use super::Block;
use super::product::{Float, claim_copy, dense, lies_dense, multiply, rounding, sums_in_f64};
use super::window::{Sizes, joined, of_block, tap_ranges};
use crate::device::tile::Target;
use crate::error::Result;
use crate::ops::{Convolution, Slide};
use crate::tensor::{Claim, shape};

/// A block's patches should stay in the cache.
const PATCH_ELEMENTS: usize = 1 << 16;
/// The filters are read anew for each block, which a narrow one would not repay.
const LEAST_PLACES: usize = 256;
/// Unless one patch alone is larger.
const MOST_PATCH_ELEMENTS: usize = 1 << 22;

pub(super) fn run(geometry: &Convolution, block: &Block, target: &mut Target) -> Result<()> {
    let depth = shape::count(&block.operand(1).layout.shape[1..]);
    let convolve = if sums_in_f64(target.dtype, block.whole.len(), depth) {
        convolve::<f64>
    } else {
        convolve::<f32>
    };
    convolve(&of_block(&geometry.axes, block), block, target)
}

fn convolve<T: Float>(axes: &[Slide], block: &Block, target: &mut Target) -> Result<()> {
    let (x, weights, bias) = (block.operand(0), block.operand(1), block.optional_operand(2));
    let channels = weights.layout.shape[1];
    let groups = x.layout.shape[1] / channels;
    let filters = weights.layout.shape[0] / groups;
    let Sizes { plane, taps, places, stride } = Sizes::of(axes);
    let depth = channels * taps;
    let widest = (PATCH_ELEMENTS / depth).max(LEAST_PLACES).min(MOST_PATCH_ELEMENTS / depth).max(1);
    let width = places.div_ceil(places.div_ceil(widest)).next_multiple_of(64).min(widest);
    let _copies = [x, weights].map(|it| claim_copy::<T>(it, lies_dense::<T>(it)));
    let _patches = Claim::of::<T>(depth * width);
    let (x, weights) = (dense::<T>(x)?, dense::<T>(weights)?);
    let bias = bias.map(dense::<T>).transpose()?;

    rounding(target, |results: &mut [T]| {
        let mut patches = Vec::new();
        for first in (0..places).step_by(width) {
            let block = first..places.min(first + width);
            let (tap_ranges, gaps) = joined(tap_ranges(axes, taps, &block), stride, block.len());
            // What no range covers is padding, and stays zero for every image and group.
            patches.clear();
            patches.resize(depth * block.len(), T::zero());
            for (part, made) in results.chunks_mut(filters * places).enumerate() {
                let (group, rows) = (part % groups, patches.chunks_mut(taps * block.len()));
                for (channel, rows) in (part * channels..).zip(rows) {
                    let plane = &x[channel * plane..][..plane];
                    for tap_range in &tap_ranges {
                        tap_range.apply(
                            plane,
                            stride,
                            &mut rows[tap_range.tap * block.len()..],
                            |_, x| x,
                        );
                    }
                    gaps.iter().for_each(|&gap| rows[gap] = T::zero());
                }
                let own = &weights[group * filters * depth..][..filters * depth];
                let mut made = ArrayViewMut2::from_shape((filters, places), made).expect("a group");
                let mut made = made.slice_mut(s![.., block.clone()]);
                multiply(
                    ArrayView2::from_shape((filters, depth), own).expect("a group's filters"),
                    ArrayView2::from_shape((depth, block.len()), &patches).expect("a block"),
                    made.view_mut(),
                );
                for (filter, mut row) in (group * filters..).zip(made.rows_mut()) {
                    if let Some(bias) = &bias {
                        row.map_inplace(|total| *total = *total + bias[filter]);
                    }
                }
            }
        }
    });
    Ok(())
}
