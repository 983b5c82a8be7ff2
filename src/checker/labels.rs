//! Names for elements: the value that first made an element, and a number.

use smallvec::SmallVec;

use super::{Proof, require};
use crate::ir::ValueId;
use crate::ops::Part;
use crate::tensor::{Layout, Region};

/// The label of the element at index `i` is `value` and the number that `layout` gives `i`.
#[derive(Clone, Debug)]
pub(super) struct Labels {
    pub(super) value: ValueId,
    pub(super) layout: Layout,
}

impl Labels {
    /// Any numbering will do that gives no two elements one number. Taking the one that the plan
    /// claims for the value's storage makes neighbours in memory form long runs.
    pub(super) fn numbered_by(value: ValueId, layout: &Layout) -> Proof<Self> {
        if layout.is_row_major() {
            return Ok(Self { value, layout: layout.clone() });
        }
        let mut sorted = SmallVec::<[_; 6]>::new();
        axes(layout).for_each(|(extent, stride)| sorted.push((stride.unsigned_abs(), extent)));
        sorted.sort_unstable();
        let mut reach = 0;
        for &(stride, extent) in if layout.len() > 0 { &sorted[..] } else { &[] } {
            require(stride > reach, "two elements of a result share one place")?;
            reach += stride * (extent - 1);
        }
        Ok(Self { value, layout: layout.clone() })
    }

    pub(super) fn within(&self, region: &Region) -> Proof<Self> {
        require(region.fits(&self.layout.shape), "a box leaves its value")?;
        Ok(Self { value: self.value, layout: self.layout.window(region) })
    }

    /// The labels that a part draws from these, unless it draws them all in order.
    pub(super) fn walked(&self, part: &Part) -> Option<Self> {
        Some(Self { value: self.value, layout: part.walked(&self.layout)? })
    }

    /// The labels that a part draws from these. `claimed` says how they lie after a reshape.
    pub(super) fn moved(&self, part: &Part, claimed: &Layout) -> Proof<Self> {
        self.walked(part).map_or_else(|| self.in_shape(claimed), Ok)
    }

    /// These labels under another shape, if `claimed` lists the same ones in the same order.
    pub(super) fn in_shape(&self, claimed: &Layout) -> Proof<Self> {
        let empty = self.layout.len() == 0 && claimed.len() == 0;
        require(
            empty || same_sequence(&self.layout, claimed),
            "a reshape changes the order of the elements",
        )?;
        Ok(Self { value: self.value, layout: claimed.clone() })
    }
}

/// The extent and stride of each axis that has more than one index.
fn axes(layout: &Layout) -> impl Iterator<Item = (usize, isize)> {
    layout
        .shape
        .iter()
        .copied()
        .zip(layout.strides.iter().copied())
        .filter(|(extent, _)| *extent != 1)
}

/// Whether two layouts, read in row-major order, visit the same positions.
pub(super) fn same_sequence(a: &Layout, b: &Layout) -> bool {
    let merged = |layout| {
        let mut merged = SmallVec::<[(usize, isize); 6]>::new();
        for (extent, stride) in axes(layout) {
            match merged.last_mut() {
                Some(outer) if outer.1 == stride * extent as isize => {
                    *outer = (outer.0 * extent, stride)
                }
                _ => merged.push((extent, stride)),
            }
        }
        merged
    };
    a.offset == b.offset && merged(a) == merged(b)
}
