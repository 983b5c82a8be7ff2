//! Geometry of strided layouts: reshaping them, cutting them at tile edges, and finding overlaps.
//!
//! Every layout here comes from a row-major one by slicing, permuting, reshaping and repeating. So,
//! leaving out axes that repeat, each stride is longer than the whole span of the shorter ones, and
//! positions ascend in the row-major order of the axes sorted by stride.

use std::ops::Range;

use smallvec::SmallVec;

use crate::ops::Part;
use crate::plan::{Buffer, View};
use crate::tensor::{Dims, Layout, Region, Strides};

/// The layout of a movement op's part as a view of its operand, if strides can express it.
pub(super) fn through(part: &Part, operand: &Layout) -> Option<Layout> {
    part.walked(operand).or_else(|| reshaped(operand, &part.target.shape()))
}

fn reshaped(layout: &Layout, shape: &[usize]) -> Option<Layout> {
    if layout.len() == 0 {
        return Some(Layout::row_major(shape));
    }
    // From the inside out, each new axis takes a factor of the current run of evenly spaced elements.
    let mut axes =
        layout.shape.iter().zip(&layout.strides).rev().filter(|(extent, _)| **extent != 1);
    let (mut run, mut stride) = (1, 1);
    let mut strides = Strides::from_elem(0, shape.len());
    for (slot, &extent) in strides.iter_mut().zip(shape).rev() {
        while run % extent != 0 {
            let (&outer, &outer_stride) = axes.next()?;
            if run == 1 {
                stride = outer_stride;
            } else if outer_stride != stride * run as isize {
                return None;
            }
            run *= outer;
        }
        *slot = stride;
        (run, stride) = (run / extent, stride * extent as isize);
    }
    Some(Layout { offset: layout.offset, shape: Dims::from_slice(shape), strides })
}

/// Whether two layouts of one shape put every index at the same position.
pub(super) fn same_order(a: &Layout, b: &Layout) -> bool {
    let same_stride = |axis: usize| a.shape[axis] == 1 || a.strides[axis] == b.strides[axis];
    a.len() == 0 || a.offset == b.offset && (0..a.shape.len()).all(same_stride)
}

pub(super) fn repeats(layout: &Layout) -> bool {
    layout.len() > 0
        && layout
            .shape
            .iter()
            .zip(&layout.strides)
            .any(|(&extent, &stride)| extent > 1 && stride == 0)
}

/// The axes that advance, longest stride first.
fn advancing_axes(layout: &Layout) -> Dims {
    let advances = |&axis: &usize| layout.shape[axis] > 1 && layout.strides[axis] != 0;
    let mut axes: Dims = (0..layout.shape.len()).filter(advances).collect();
    axes.sort_by_key(|&axis| std::cmp::Reverse(layout.strides[axis].unsigned_abs()));
    axes
}

/// The set of positions of a layout that is not empty, as `(extent, stride)` from the outside in.
/// Equal sets have equal footprints.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Footprint {
    lowest: usize,
    axes: SmallVec<[(usize, usize); 4]>,
}

impl Footprint {
    pub(super) fn of(layout: &Layout) -> Option<Self> {
        let mut axes = SmallVec::<[(usize, usize); 4]>::new();
        for axis in advancing_axes(layout) {
            let (extent, stride) = (layout.shape[axis], layout.strides[axis].unsigned_abs());
            match axes.last_mut() {
                Some(outer) if outer.1 == extent * stride => *outer = (outer.0 * extent, stride),
                _ => axes.push((extent, stride)),
            }
        }
        (layout.len() > 0).then(|| Self { lowest: layout.span().start, axes })
    }

    pub(super) fn len(&self) -> usize {
        self.axes.iter().map(|axis| axis.0).product()
    }

    pub(super) fn span(&self) -> Range<usize> {
        let reach: usize = self.axes.iter().map(|(extent, stride)| (extent - 1) * stride).sum();
        self.lowest..self.lowest + reach + 1
    }

    fn count_below(&self, position: usize) -> usize {
        let (mut left, mut block, mut count) =
            (position.saturating_sub(self.lowest), self.len(), 0);
        for &(extent, stride) in &self.axes {
            block /= extent;
            if left / stride >= extent {
                return count + extent * block;
            }
            count += left / stride * block;
            left %= stride;
        }
        count + usize::from(left > 0)
    }

    fn count_in(&self, positions: &Range<usize>) -> usize {
        self.count_below(positions.end) - self.count_below(positions.start)
    }

    /// Whether the two share an element, not merely a range.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let (own_span, other_span) = (self.span(), other.span());
        if self.count_in(&other_span) == 0 || other.count_in(&own_span) == 0 {
            return false;
        } else if self.lowest == other.lowest
            || own_span.len() == self.len()
            || other_span.len() == other.len()
        {
            return true;
        }
        let (coarse, fine) =
            if self.axes[0].1 >= other.axes[0].1 { (self, other) } else { (other, self) };
        let (extent, stride) = coarse.axes[0];
        let index_at = |position: usize| position.saturating_sub(coarse.lowest) / stride;
        let within = index_at(fine.lowest)..extent.min(index_at(fine.span().end) + 1);
        within.into_iter().any(|index| {
            Self { lowest: coarse.lowest + index * stride, axes: coarse.axes[1..].into() }
                .overlaps(fine)
        })
    }
}

/// The boxes of indices that a layout puts within a range of positions.
pub(super) fn boxes_within(layout: &Layout, positions: &Range<usize>) -> Vec<Region> {
    // The usual layout needs no sorting.
    if layout.is_row_major() {
        let within = |position: usize| position.saturating_sub(layout.offset).min(layout.len());
        return Region::of_run(&layout.shape, within(positions.start)..within(positions.end));
    }
    let Some(footprint) = Footprint::of(layout) else { return Vec::new() };
    let axes = advancing_axes(layout);
    let sorted_shape: Dims = axes.iter().map(|&axis| layout.shape[axis]).collect();
    let run = footprint.count_below(positions.start)..footprint.count_below(positions.end);
    let unsort = |sorted: Region| {
        axes.iter().enumerate().fold(Region::whole(&layout.shape), |region, (place, &axis)| {
            let (Range { start, end }, extent) = (sorted.range(place), layout.shape[axis]);
            region.with(
                axis,
                if layout.strides[axis] < 0 { extent - end..extent - start } else { start..end },
            )
        })
    };
    Region::of_run(&sorted_shape, run).into_iter().map(unsort).collect()
}

/// How many indices a layout puts within a range of positions, counting repeats.
pub(super) fn count_within(layout: &Layout, positions: &Range<usize>) -> usize {
    Footprint::of(layout).map_or(0, |set| set.count_in(positions) * (layout.len() / set.len()))
}

/// The tiles that hold an element of a view, ascending.
pub(crate) fn tiles_of(view: &View, buffer: &Buffer) -> Vec<usize> {
    let holding =
        buffer.pieces.iter().filter(|piece| count_within(&view.layout, &piece.elements) > 0);
    let mut tiles: Vec<_> = holding.map(|piece| piece.tile).collect();
    tiles.sort_unstable();
    tiles.dedup();
    tiles
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Every slice of a 4 by 6 tensor with a few starts and steps, transposed or not.
    fn views() -> Vec<Layout> {
        let walks = |extent: isize| {
            let counted = move |(start, step): (isize, isize)| {
                (
                    start,
                    step,
                    (0..extent).take_while(|i| (0..extent).contains(&(start + i * step))).count(),
                )
            };
            [(0, 1), (1, 1), (0, 2), (1, 2), (2, 3), (extent - 1, -1), (extent - 1, -2), (1, 9)]
                .map(counted)
        };
        let mut views = Vec::new();
        for (row, down, rows) in walks(4) {
            for (column, across, columns) in walks(6) {
                let (shape, strides) = ([rows, columns][..].into(), [down * 6, across][..].into());
                let view = Layout { offset: (row * 6 + column) as usize, shape, strides };
                views.extend([view.permuted(&[1, 0]), view]);
            }
        }
        views
    }

    #[test]
    fn overlap_agrees_with_listing_the_elements() {
        let sets: Vec<_> = views()
            .iter()
            .map(|view| (Footprint::of(view).unwrap(), view.positions().collect::<BTreeSet<_>>()))
            .collect();
        for (a, a_elements) in &sets {
            for (b, b_elements) in &sets {
                assert_eq!(a.overlaps(b), !a_elements.is_disjoint(b_elements));
            }
        }
    }

    #[test]
    fn boxes_within_a_range_hold_exactly_its_elements() {
        for view in views() {
            for range in [0..24, 0..7, 5..6, 3..20, 11..24, 9..9] {
                let boxes = boxes_within(&view, &range);
                let mut got: Vec<_> =
                    boxes.iter().flat_map(|region| view.window(region).positions()).collect();
                let mut want: Vec<_> = view.positions().filter(|at| range.contains(at)).collect();
                got.sort_unstable();
                want.sort_unstable();
                assert_eq!(count_within(&view, &range), want.len());
                assert_eq!(got, want);
            }
        }
    }

    #[test]
    fn a_reshape_keeps_the_order_or_is_declined() {
        for view in views() {
            for rows in (1..=view.len()).filter(|&rows| view.len().is_multiple_of(rows)) {
                match reshaped(&view, &[rows, 1, view.len() / rows]) {
                    Some(layout) => assert!(layout.positions().eq(view.positions())),
                    None => assert_ne!(rows, view.shape[0], "adding an axis needs no copy"),
                }
            }
        }
    }
}
