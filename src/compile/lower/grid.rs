//! Chooses the blocks into which a result is cut, so that each fits a tile and little is moved.

use crate::tensor::shape::{self, near_equal_run};
use crate::tensor::{Dims, Region};

/// A result whose blocks together need less than this is cut over a few tiles whatever that moves,
/// so that small cases try the cuts too.
pub(super) const SMALL_BYTES: usize = 64 << 10;

/// Whether blocks that need `total` bytes repeat next to nothing of what the `whole` needs.
pub(super) fn is_cheap(total: usize, whole: usize) -> bool {
    total <= whole + whole / 32
}

/// Near-equal blocks of a result.
#[derive(Clone)]
pub(super) struct Grid<'a> {
    shape: &'a [usize],
    /// For each axis, the multiples at which it may be cut.
    grains: &'a [usize],
    /// For each axis, the number of blocks along it.
    counts: Dims,
}

impl<'a> Grid<'a> {
    pub(super) fn whole(shape: &'a [usize], grains: &'a [usize]) -> Self {
        Self { shape, grains, counts: Dims::from_elem(1, shape.len()) }
    }

    pub(super) fn len(&self) -> usize {
        shape::count(&self.counts)
    }

    /// In row-major order.
    pub(super) fn block(&self, number: usize) -> Region {
        let index = shape::unravel(number, &self.counts);
        (0..self.shape.len()).fold(Region::whole(self.shape), |block, axis| {
            let (run, grain) = (
                near_equal_run(self.units(axis), self.counts[axis], index[axis]),
                self.grains[axis],
            );
            block.with(axis, run.start * grain..run.end * grain)
        })
    }

    /// One as large as any, in the middle, where it has a halo on every side.
    pub(super) fn largest_block(&self) -> Region {
        (0..self.shape.len()).fold(Region::whole(self.shape), |block, axis| {
            let len = self.units(axis).div_ceil(self.counts[axis]);
            let (start, grain) = ((self.units(axis) - len) / 2, self.grains[axis]);
            block.with(axis, start * grain..(start + len) * grain)
        })
    }

    /// Cuts until a block needs at most `budget` bytes on its tile, and then into `wanted` blocks if
    /// that is cheap. `bytes` tells what a block needs.
    pub(super) fn refined(
        mut self,
        budget: usize,
        wanted: usize,
        bytes: impl Fn(&Region) -> usize,
    ) -> Self {
        let (mut each, whole) = (bytes(&self.largest_block()), bytes(&Region::whole(self.shape)));
        while each > budget || self.len() < wanted {
            let is_needed = each > budget;
            let finer = (0..self.shape.len()).filter_map(|axis| self.halved(axis));
            let sized = finer.map(|grid| (bytes(&grid.largest_block()), grid));
            let total = |(each, grid): &(usize, Self)| each.saturating_mul(grid.len());
            // A cut that saves next to nothing would only multiply the tasks.
            let is_worthwhile = |it: &(usize, Self)| match is_needed {
                true => it.0 <= each - each / 8 && it.0 < each,
                false => whole <= SMALL_BYTES || is_cheap(total(it), whole),
            };
            let Some(best) = sized.filter(is_worthwhile).min_by_key(total) else { break };
            (each, self) = best;
        }
        self
    }

    fn halved(&self, axis: usize) -> Option<Self> {
        let mut finer = self.clone();
        finer.counts[axis] = self.units(axis).min(2 * self.counts[axis]);
        (finer.counts[axis] > self.counts[axis]).then_some(finer)
    }

    fn units(&self, axis: usize) -> usize {
        self.shape[axis] / self.grains[axis]
    }
}
