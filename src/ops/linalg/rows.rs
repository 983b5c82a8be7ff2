//! The dot products of one operand's rows with another's, with few of either widened at a time.

use crate::ops::sum::dot;
use crate::tensor::{Claim, Layout, Tensor, Wide};

/// About how many elements of the second operand are held widened.
const WIDENED_ELEMENTS: usize = 1 << 16;

/// Rows of a tensor, which run along the layout's last axis.
pub(super) struct Rows<'a>(pub(super) &'a Tensor, pub(super) Layout);

impl Rows<'_> {
    fn starts(&self) -> impl Iterator<Item = usize> {
        self.1.leading(self.1.shape.len() - 1).positions()
    }

    fn widen<W: Wide>(&self, start: usize, into: &mut Vec<W>) {
        let Self(tensor, Layout { shape, strides, .. }) = self;
        let (depth, stride) = (shape[shape.len() - 1], strides[shape.len() - 1] as usize);
        tensor.widen_into((0..depth).map(|k| start + k * stride), into);
    }

    /// Calls `put` with the number of each of these rows, that of each of the others, and their
    /// dot product.
    pub(super) fn dots<W: Wide>(&self, others: &Self, put: &mut dyn FnMut(usize, usize, W)) {
        let depth = self.1.shape[self.1.shape.len() - 1];
        // Each block widens all these rows again, so it should not be too narrow.
        let block_len = (WIDENED_ELEMENTS / depth.max(1)).max(8);
        let (mut row, mut block) = (Vec::new(), Vec::<Vec<W>>::new());
        let rows_held = block_len.min(others.1.len() / depth.max(1)) + 1;
        let _scratch = Claim::of::<W>(rows_held * depth);
        let mut other_starts = others.starts();
        for first in (0..).step_by(block_len) {
            let mut held = 0;
            for start in other_starts.by_ref().take(block_len) {
                block.resize_with(block.len().max(held + 1), Vec::new);
                others.widen(start, &mut block[held]);
                held += 1;
            }
            if held == 0 {
                return;
            }
            for (i, start) in self.starts().enumerate() {
                self.widen(start, &mut row);
                for (j, other) in (first..).zip(&block[..held]) {
                    put(i, j, dot(self.0.dtype(), &row, other));
                }
            }
        }
    }
}
