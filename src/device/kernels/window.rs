//! Where the taps of a sliding window fall, as ranges that a loop can vectorise.

use std::ops::Range;

use super::Block;
use crate::ops::Slide;
use crate::tensor::work;

/// The window as a block sees it, whose first operand starts at the first element that it reads.
pub(super) fn of_block(axes: &[Slide], block: &Block) -> Vec<Slide> {
    let own = |(axis, slide): (usize, &Slide)| Slide {
        extent: block.operand(0).layout.shape[axis],
        places: block.region.range(axis).len(),
        pad: slide.pad.saturating_sub(block.region.lower[axis] * slide.stride),
        ..*slide
    };
    (2..).zip(axes).map(own).collect()
}

/// Over all the spatial axes.
pub(super) struct Sizes {
    /// The elements in a channel of the operand.
    pub(super) plane: usize,
    pub(super) taps: usize,
    pub(super) places: usize,
    /// Along the last axis.
    pub(super) stride: usize,
}

impl Sizes {
    pub(super) fn of(axes: &[Slide]) -> Self {
        let product = |of: fn(&Slide) -> usize| axes.iter().map(of).product();
        Self {
            plane: product(|axis| axis.extent),
            taps: product(|axis| axis.taps),
            places: product(|axis| axis.places),
            stride: axes[axes.len() - 1].stride,
        }
    }
}

/// Places along the last axis at which one tap falls inside the operand.
pub(super) struct TapRange {
    pub(super) tap: usize,
    /// Counted from the start of the block.
    pub(super) places: Range<usize>,
    /// The first one's element, in a channel of the operand.
    from: usize,
}

impl TapRange {
    /// Joins to each of its places in `block` the element under the tap.
    #[inline(always)]
    pub(super) fn apply<T: Copy, A: Copy>(
        &self,
        plane: &[T],
        stride: usize,
        block: &mut [A],
        join: impl Fn(A, T) -> A,
    ) {
        let (from, to) = (&plane[self.from..], &mut block[self.places.clone()]);
        let put = |(place, x): (&mut A, T)| *place = join(*place, x);
        match (stride, to) {
            (1, to) => to.iter_mut().zip(from.iter().copied()).for_each(put),
            // The commonest other stride vectorises if it is known. The last may lack its partner.
            (2, [to @ .., last]) => {
                put((last, from[2 * to.len()]));
                to.iter_mut().zip(from.as_chunks::<2>().0.iter().map(|pair| pair[0])).for_each(put);
            }
            (_, to) => to.iter_mut().zip(from.iter().copied().step_by(stride)).for_each(put),
        }
    }
}

/// The ranges within a block of row-major places, tap by tap.
pub(super) fn tap_ranges(axes: &[Slide], taps: usize, block: &Range<usize>) -> Vec<TapRange> {
    let (last, outer) = axes.split_last().expect("a spatial axis");
    let mut tap_ranges = Vec::new();
    for tap in 0..taps {
        work::spend(block.len());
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
                let places = start - block.start..end - block.start;
                tap_ranges.push(TapRange { tap, places, from: row * last.extent + column });
            }
        }
    }
    tap_ranges
}

/// Joins the ranges of a tap that run on across a little padding, since one long copy is quicker
/// than many short ones. Also gives those gaps, as positions in a row of `width` for each tap.
pub(super) fn joined(
    mut ranges: Vec<TapRange>,
    stride: usize,
    width: usize,
) -> (Vec<TapRange>, Vec<usize>) {
    const WIDEST_GAP: usize = 4;
    let mut gaps = Vec::new();
    ranges.dedup_by(|next, last| {
        let gap = last.places.end..next.places.start;
        let runs_on = (stride, next.tap) == (1, last.tap)
            && next.from + last.places.start == last.from + next.places.start
            && gap.len() <= WIDEST_GAP;
        if runs_on {
            gaps.extend(gap.map(|place| last.tap * width + place));
            last.places.end = next.places.end;
        }
        runs_on
    });
    (ranges, gaps)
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
