//! A strided map from the indices of a shape to positions in a run of elements.

use smallvec::SmallVec;

use super::{Region, shape};

pub(crate) type Dims = SmallVec<[usize; 4]>;
pub(crate) type Strides = SmallVec<[isize; 4]>;

/// Index `i` lies at `offset + i · strides`, counted in elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) offset: usize,
    pub(crate) shape: Dims,
    pub(crate) strides: Strides,
}

impl Layout {
    pub(crate) fn row_major(shape: &[usize]) -> Self {
        let mut strides = Strides::from_elem(1, shape.len());
        for axis in (1..shape.len()).rev() {
            strides[axis - 1] = strides[axis] * shape[axis] as isize;
        }
        Self { offset: 0, shape: Dims::from_slice(shape), strides }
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
        let strides = (0..shape.len()).map(stride).collect();
        Self { offset: self.offset, shape: Dims::from_slice(shape), strides }
    }

    /// The part inside a box.
    pub(crate) fn window(&self, region: &Region) -> Self {
        let shift = region.lower.iter().zip(&self.strides).map(|(&i, s)| i as isize * s).sum();
        Self {
            offset: self.offset.wrapping_add_signed(shift),
            shape: region.shape(),
            strides: self.strides.clone(),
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

    /// The position of every index, in row-major order of the indices.
    pub(crate) fn positions(&self) -> Positions {
        Positions {
            index: Dims::from_elem(0, self.shape.len()),
            left: self.len(),
            layout: self.clone(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Positions {
    /// Its offset is the next position.
    layout: Layout,
    index: Dims,
    left: usize,
}

impl Iterator for Positions {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.left = self.left.checked_sub(1)?;
        let Layout { offset, shape, strides } = &mut self.layout;
        let position = *offset;
        for ((index, &extent), &stride) in self.index.iter_mut().zip(&*shape).zip(&*strides).rev() {
            *index += 1;
            *offset = offset.wrapping_add_signed(stride);
            if *index < extent {
                break;
            }
            *index = 0;
            *offset = offset.wrapping_add_signed(-stride * extent as isize);
        }
        Some(position)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}
