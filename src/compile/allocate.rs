//! Static memory planning: gives every piece an address on its tile, reusing dead storage.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::CompileOptions;
use crate::plan::{Buffer, BufferId, Plan, Step};

/// Returns the most tensor bytes that are live at once. A tile may get more than it has.
pub(super) fn allocate(plan: &mut Plan, options: &CompileOptions) -> usize {
    let tiles = (0..options.device.tiles()).map(|_| Arena::default()).collect();
    let mut planner = Planner { buffers: &mut plan.buffers, tiles, live: 0, peak: 0 };
    plan.constants.iter().for_each(|(value, _)| planner.acquire(plan.homes[*value].buffer));
    planner.steps(&plan.steps);

    plan.tile_bytes = planner.tiles.iter().map(|arena| arena.high_water).collect();
    planner.peak
}

struct Planner<'a> {
    buffers: &'a mut [Buffer],
    tiles: Vec<Arena>,
    live: usize,
    peak: usize,
}

impl Planner<'_> {
    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            step.acquire.iter().for_each(|&buffer| self.acquire(buffer));
            step.action.bodies().iter().for_each(|body| self.steps(body));
            for buffer in step.release.iter().map(|buffer| &self.buffers[buffer.0]) {
                buffer
                    .pieces
                    .iter()
                    .for_each(|piece| self.tiles[piece.tile].give_back(buffer.bytes(piece)));
                self.live -= buffer.total_bytes();
            }
        }
    }

    fn acquire(&mut self, id: BufferId) {
        let buffer = &mut self.buffers[id.0];
        let width = buffer.dtype.storage_bytes();
        for piece in &mut buffer.pieces {
            piece.address = self.tiles[piece.tile].take(piece.elements.len() * width, width);
        }
        self.live += buffer.len() * width;
        self.peak = self.peak.max(self.live);
    }
}

/// One tile's memory, handed out best fit first.
#[derive(Default)]
struct Arena {
    /// Everything from here up is free.
    top: usize,
    high_water: usize,
    /// The free runs below `top`, none touching another: their ends by start, and `(length, start)`.
    holes: BTreeMap<usize, usize>,
    by_length: BTreeSet<(usize, usize)>,
}

impl Arena {
    fn take(&mut self, bytes: usize, alignment: usize) -> usize {
        let aligned = |address: usize| (address + alignment - 1) & !(alignment - 1);
        let fits = |&&(length, start): &&(usize, usize)| aligned(start) + bytes <= start + length;
        let free = match self.by_length.range((bytes, 0)..).find(fits) {
            Some(&(_, start)) => self.remove_hole(start),
            None => {
                let start = self.top;
                self.top = aligned(start) + bytes;
                self.high_water = self.high_water.max(self.top);
                start..self.top
            }
        };
        let address = aligned(free.start);
        self.give_back(free.start..address);
        self.give_back(address + bytes..free.end);
        address
    }

    fn give_back(&mut self, mut bytes: Range<usize>) {
        if bytes.is_empty() {
            return;
        }
        if let Some((&start, _)) =
            self.holes.range(..bytes.start).next_back().filter(|hole| *hole.1 == bytes.start)
        {
            bytes.start = self.remove_hole(start).start;
        }
        if self.holes.contains_key(&bytes.end) {
            bytes.end = self.remove_hole(bytes.end).end;
        }
        if bytes.end == self.top {
            self.top = bytes.start;
        } else {
            self.holes.insert(bytes.start, bytes.end);
            self.by_length.insert((bytes.len(), bytes.start));
        }
    }

    fn remove_hole(&mut self, start: usize) -> Range<usize> {
        let end = self.holes.remove(&start).expect("a hole");
        self.by_length.remove(&(end - start, start));
        start..end
    }
}
