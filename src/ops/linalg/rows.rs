//! The dot products of one operand's rows with another's, with few of either widened at a time.

use crate::ops::sum::dots;
use crate::tensor::{Claim, Layout, Tensor, Wide};

/// About how many elements of each operand are held widened.
const WIDENED_ELEMENTS: usize = 1 << 18;
/// And how many rows at most, so that their products stay in the cache.
const MOST_ROWS: usize = 384;

/// Rows of a tensor, which run along the layout's last axis.
pub(super) struct Rows<'a>(pub(super) &'a Tensor, pub(super) Layout);

impl Rows<'_> {
    fn starts(&self) -> impl Iterator<Item = usize> {
        self.1.leading(self.1.shape.len() - 1).positions()
    }

    /// Fills `block` with the rows at these starts, and counts them.
    fn widen<W: Wide>(&self, starts: impl Iterator<Item = usize>, block: &mut Vec<W>) -> usize {
        let Self(tensor, Layout { shape, strides, .. }) = self;
        let (depth, stride) = (shape[shape.len() - 1], strides[shape.len() - 1] as usize);
        block.clear();
        starts.map(|start| tensor.widen_run(start, stride, depth, block)).count()
    }

    /// Calls `put` with the number of one of these rows, that of the first of some of the others,
    /// and its dot products with those.
    pub(super) fn dots<W: Wide>(&self, others: &Self, mut put: impl FnMut(usize, usize, &[W])) {
        let depth = self.1.shape[self.1.shape.len() - 1];
        // Each block of the others widens all these rows again, so it should not be too narrow.
        let at_once = (WIDENED_ELEMENTS / depth.max(1)).clamp(8, MOST_ROWS);
        let _scratch =
            Claim::of::<W>([self, others].map(|it| it.1.len().min(at_once * depth)).iter().sum());
        let [mut own, mut block, mut products]: [Vec<W>; 3] = Default::default();
        let mut other_starts = others.starts();
        for first in (0..).step_by(at_once) {
            let held @ 1.. = others.widen(other_starts.by_ref().take(at_once), &mut block) else {
                return;
            };
            let mut starts = self.starts();
            for row in (0..).step_by(at_once) {
                let rows @ 1.. = self.widen(starts.by_ref().take(at_once), &mut own) else { break };
                products.resize(rows * held, W::ZERO);
                dots(self.0.dtype(), &own, &block, depth, &mut products);
                (row..)
                    .zip(products.chunks(held))
                    .for_each(|(row, products)| put(row, first, products));
            }
        }
    }
}
