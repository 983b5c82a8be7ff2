//! Conv as a product of matrices: the filters times the patches, a block of places at a time.

use std::ops::Range;

use ndarray::{ArrayView2, ArrayViewMut2, s};

use super::product::{Float, dense, multiply, rounding, sums_in_f64};
use crate::device::tile::{Operand, Target};
use crate::error::Result;
use crate::ops::{Convolution, Slide};
use crate::tensor::shape;

/// A block's patches should stay in the cache.
const PATCH_ELEMENTS: usize = 1 << 16;
/// The filters are packed anew for each block, which a narrow one would not repay.
const LEAST_PLACES: usize = 256;
/// Unless one patch alone is larger.
const MOST_PATCH_ELEMENTS: usize = 1 << 22;

pub(super) fn run(
    geometry: &Convolution,
    x: &Operand,
    weights: &Operand,
    bias: Option<&Operand>,
    target: &mut Target,
) -> Result<()> {
    let depth = shape::count(&weights.layout.shape[1..]);
    match sums_in_f64(target.dtype, target.layout.len(), depth) {
        true => convolve::<f64>(geometry, x, weights, bias, target),
        false => convolve::<f32>(geometry, x, weights, bias, target),
    }
}

fn convolve<T: Float>(
    Convolution { groups, axes }: &Convolution,
    x: &Operand,
    weights: &Operand,
    bias: Option<&Operand>,
    target: &mut Target,
) -> Result<()> {
    let (filters, channels) = (weights.layout.shape[0] / groups, weights.layout.shape[1]);
    let product = |of: fn(&Slide) -> usize| axes.iter().map(of).product::<usize>();
    let (plane, taps, places) =
        (product(|axis| axis.extent), product(|axis| axis.taps), product(|axis| axis.places));
    let (depth, stride) = (channels * taps, axes[axes.len() - 1].stride);
    let widest = (PATCH_ELEMENTS / depth).max(LEAST_PLACES).min(MOST_PATCH_ELEMENTS / depth).max(1);
    let width = places.div_ceil(places.div_ceil(widest)).next_multiple_of(8).min(widest);
    let (x, weights) = (dense::<T>(x)?, dense::<T>(weights)?);
    let bias = bias.map(dense::<T>).transpose()?;

    rounding(target, |results: &mut [T]| {
        let mut patches = Vec::new();
        for first in (0..places).step_by(width) {
            let block = first..places.min(first + width);
            let runs = runs(axes, taps, &block);
            // What no run covers is padding, and stays zero for every image and group.
            patches.clear();
            patches.resize(depth * block.len(), T::zero());
            let parts = x.chunks(channels * plane).zip(results.chunks_mut(filters * places));
            for (group, (planes, made)) in (0..*groups).cycle().zip(parts) {
                let rows = patches.chunks_mut(taps * block.len());
                for (plane, rows) in planes.chunks(plane).zip(rows) {
                    runs.iter().for_each(|run| run.copy(plane, stride, rows));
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
                    // Starting from zero also turns -0 into +0.
                    let offset = T::zero() + bias.as_ref().map_or(T::zero(), |bias| bias[filter]);
                    row.map_inplace(|total| *total = *total + offset);
                }
            }
        }
    });
    Ok(())
}

/// Places along the last axis at which one tap falls inside the operand.
struct Run {
    /// In a channel of the operand.
    from: usize,
    /// In a channel's patches, which have a row for each tap and a column for each place.
    to: Range<usize>,
}

impl Run {
    #[inline]
    fn copy<T: Copy>(&self, plane: &[T], stride: usize, rows: &mut [T]) {
        let (from, to) = (&plane[self.from..], &mut rows[self.to.clone()]);
        if stride == 1 {
            return to.copy_from_slice(&from[..to.len()]);
        }
        to.iter_mut().enumerate().for_each(|(i, element)| *element = from[i * stride]);
    }
}

fn runs(axes: &[Slide], taps: usize, block: &Range<usize>) -> Vec<Run> {
    let (last, outer) = axes.split_last().expect("a spatial axis");
    let mut runs = Vec::new();
    for tap in 0..taps {
        // Place `p` reads element `p * stride + shift - pad` of its line.
        let shift = tap % last.taps * last.dilation;
        let reaching = |at: usize| (at + last.pad).saturating_sub(shift).div_ceil(last.stride);
        let inside = reaching(0)..reaching(last.extent).min(last.places);
        for line in block.start / last.places..block.end.div_ceil(last.places) {
            let origin = line * last.places;
            let start = block.start.max(origin + inside.start);
            let end = block.end.min(origin + inside.end);
            if let Some(row) = row_under(outer, line, tap / last.taps).filter(|_| start < end) {
                let column = (start - origin) * last.stride + shift - last.pad;
                let to = tap * block.len() + start - block.start;
                runs.push(Run { from: row * last.extent + column, to: to..to + end - start });
            }
        }
    }
    runs
}

/// The row-major position over these axes of a tap at a place, unless it is on the padding.
fn row_under(axes: &[Slide], mut place: usize, mut tap: usize) -> Option<usize> {
    let (mut row, mut step) = (0, 1);
    for axis in axes.iter().rev() {
        let padded = place % axis.places * axis.stride + tap % axis.taps * axis.dilation;
        row += step * padded.checked_sub(axis.pad).filter(|&at| at < axis.extent)?;
        (place, tap, step) = (place / axis.places, tap / axis.taps, step * axis.extent);
    }
    Some(row)
}
