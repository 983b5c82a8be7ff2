//! A strided map from the indices of a shape to positions in a run of elements.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Region, shape, work};

pub(crate) type Dims = SmallVec<[usize; 4]>;
pub(crate) type Strides = SmallVec<[isize; 4]>;

/// As `SmallVec::from_slice`, without its call to `memcpy`. Layouts are made by the million.
#[inline]
pub(super) fn small<T: Copy + Default>(items: &[T]) -> SmallVec<[T; 4]> {
    if items.len() > 4 {
        return SmallVec::from_slice(items);
    }
    let padded = std::array::from_fn(|i| items.get(i).copied().unwrap_or_default());
    SmallVec::from_buf_and_len(padded, items.len())
}

/// Index `i` lies at `offset + i · strides`, counted in elements.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) offset: usize,
    pub(crate) shape: Dims,
    pub(crate) strides: Strides,
}

// A derived clone would push the elements one by one.
impl Clone for Layout {
    fn clone(&self) -> Self {
        self.leading(self.shape.len())
    }
}

impl Layout {
    pub(crate) fn row_major(shape: &[usize]) -> Self {
        let mut strides = Strides::from_elem(1, shape.len());
        for axis in (1..shape.len()).rev() {
            strides[axis - 1] = strides[axis] * shape[axis] as isize;
        }
        Self { offset: 0, shape: small(shape), strides }
    }

    pub(crate) fn len(&self) -> usize {
        shape::count(&self.shape)
    }

    /// Repeats elements as NumPy's broadcast does. The shape must stretch to `shape`.
    pub(crate) fn broadcast(&self, shape: &[usize]) -> Self {
        let missing = shape.len() - self.shape.len();
        let stride = |axis: usize| match axis.checked_sub(missing) {
            Some(own) if self.shape[own] != 1 => self.strides[own],
            _ => 0,
        };
        let mut strides = Strides::from_elem(0, shape.len());
        strides.iter_mut().enumerate().for_each(|(axis, slot)| *slot = stride(axis));
        Self { offset: self.offset, shape: small(shape), strides }
    }

    /// The part inside a box.
    pub(crate) fn window(&self, region: &Region) -> Self {
        let shift = region.lower.iter().zip(&self.strides).map(|(&i, s)| i as isize * s).sum();
        Self {
            offset: self.offset.wrapping_add_signed(shift),
            shape: region.shape(),
            strides: small(&self.strides),
        }
    }

    /// Axis `i` of the result is axis `axes[i]` of this layout.
    pub(crate) fn permuted(&self, axes: &[usize]) -> Self {
        Self {
            offset: self.offset,
            shape: axes.iter().map(|&axis| self.shape[axis]).collect(),
            strides: axes.iter().map(|&axis| self.strides[axis]).collect(),
        }
    }

    /// Whether the elements are neighbours, in the order of their indices.
    pub(crate) fn is_row_major(&self) -> bool {
        let mut inner = 1;
        self.shape.iter().zip(&self.strides).rev().all(|(&extent, &stride)| {
            let fits = extent == 1 || stride == inner;
            inner *= extent as isize;
            fits
        })
    }

    /// The first `rank` axes, with the others at index 0.
    pub(crate) fn leading(&self, rank: usize) -> Self {
        let (shape, strides) = (&self.shape[..rank], &self.strides[..rank]);
        let (shape, strides) = (small(shape), small(strides));
        Self { offset: self.offset, shape, strides }
    }

    /// From the lowest position to just past the highest.
    pub(crate) fn span(&self) -> Range<usize> {
        let (mut low, mut high) = (self.offset, self.offset);
        for (&extent, &stride) in self.shape.iter().zip(&self.strides) {
            let Some(steps) = extent.checked_sub(1) else { return 0..0 };
            let reach = steps * stride.unsigned_abs();
            if stride < 0 { low = low.wrapping_sub(reach) } else { high += reach }
        }
        low..high + 1
    }

    /// The position of every index, in row-major order of the indices.
    pub(crate) fn positions(&self) -> Positions {
        let outer = self.shape.len().saturating_sub(1);
        let row_len = self.shape.get(outer).copied().unwrap_or(1);
        Positions {
            next: self.offset,
            stride: self.strides.get(outer).copied().unwrap_or(0),
            left: self.len(),
            left_in_row: row_len,
            row_len,
            rows: self.leading(outer),
            row: Dims::from_elem(0, outer),
        }
    }
}

pub(crate) struct Positions {
    next: usize,
    /// Along the last axis.
    stride: isize,
    left: usize,
    left_in_row: usize,
    row_len: usize,
    /// The other axes. Its offset is the start of the current row, whose index is `row`.
    rows: Layout,
    row: Dims,
}

impl Positions {
    /// What is left of these, each further on by `distance`.
    pub(crate) fn shifted(&self, distance: usize) -> Self {
        work::spend(self.left_in_row + 1);
        let mut rows = self.rows.clone();
        rows.offset = rows.offset.wrapping_add(distance);
        Self { next: self.next.wrapping_add(distance), rows, row: small(&self.row), ..*self }
    }

    fn start_next_row(&mut self) {
        work::spend(self.row_len);
        let Layout { offset, shape, strides } = &mut self.rows;
        for ((index, &extent), &stride) in self.row.iter_mut().zip(&*shape).zip(&*strides).rev() {
            *index += 1;
            *offset = offset.wrapping_add_signed(stride);
            if *index < extent {
                break;
            }
            *index = 0;
            *offset = offset.wrapping_add_signed(-stride * extent as isize);
        }
        (self.next, self.left_in_row) = (*offset, self.row_len);
    }
}

impl Clone for Positions {
    fn clone(&self) -> Self {
        self.shifted(0)
    }
}

impl Iterator for Positions {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.left = self.left.checked_sub(1)?;
        if self.left_in_row == 0 {
            self.start_next_row();
        }
        let position = self.next;
        self.next = position.wrapping_add_signed(self.stride);
        self.left_in_row -= 1;
        Some(position)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}
