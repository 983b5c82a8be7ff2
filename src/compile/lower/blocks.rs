//! Work in blocks. Each block goes to a tile, which is sent what the block reads and, unless it
//! holds that part of the result, sends the block home.

use super::compute::{MAX_TASKS, Needs};
use super::exchange::{first_tile, only_tile, take_relays};
use super::grid::{Grid, SMALL_BYTES, is_cheap};
use super::{Lowering, Thrift};
use crate::error::Result;
use crate::ir::{Node, ValueId};
use crate::ops::{Idiom, Link, Links};
use crate::plan::{Action, Kernel, Piece, Task, View};
use crate::tensor::{Region, shape};

/// Work that fits one tile is still cut over this many, where that is cheap.
const FEW_TILES: usize = 4;

/// By slot, the box of a value that a task reads or writes.
type Boxes = Vec<Option<(ValueId, Region)>>;

impl Lowering<'_> {
    pub(super) fn by_idiom(&mut self, node: &Node, idiom: &Idiom) -> Result<()> {
        let types = &self.unit.facts.types;
        let [first, result] =
            [node.input(0), node.output(0)].map(|it| &types[it.expect("a value")].shape[..]);
        let linked = |(slot, input): (usize, &Option<ValueId>)| {
            let value = (*input)?;
            Some((value, idiom.links(slot, &types[value].shape, first, result)?))
        };
        let operands = Vec::from_iter(node.inputs.iter().enumerate().map(linked));
        let needs = |block: &Region| {
            let behind = |(value, links): &(ValueId, Links)| {
                let extents = &types[*value].shape;
                let follow = |read: Region, (axis, link): (usize, &Link)| match link.axis() {
                    Some(followed) => {
                        read.with(axis, link.span(block.range(followed), extents[axis]))
                    }
                    None => read,
                };
                (*value, links.iter().enumerate().fold(Region::whole(extents), follow))
            };
            operands.iter().map(|slot| slot.as_ref().map(behind)).collect()
        };
        self.in_blocks(node, &Kernel::Block, &idiom.grains(result), &needs)
    }

    /// `grains` has, for each axis of the result, the multiples at which it may be cut.
    pub(super) fn in_blocks(
        &mut self,
        node: &Node,
        kernel: &Kernel,
        grains: &[usize],
        needs: Needs,
    ) -> Result<()> {
        let (types, device) = (&self.unit.facts.types, self.options.device);
        let result = node.output(0).expect("one result");
        let with_result =
            |block: &Region| [needs(block), vec![Some((result, block.clone()))]].concat();
        let bytes = |block: &Region| {
            let boxes = with_result(block).into_iter().flatten();
            boxes
                .map(|(value, region)| {
                    shape::count(&region.shape()) * types[value].dtype.storage_bytes()
                })
                .sum()
        };
        if let Some(blocks) = self.blocks_at_home(result, grains, &bytes) {
            let task = |(tile, block): (usize, Region)| {
                (tile, needs(&block), vec![Some((result, block.clone()))], block)
            };
            self.away_from_home(node, kernel, blocks.into_iter().map(task).collect());
            return Ok(());
        }
        let mut grid = Grid::whole(&types[result].shape, grains);
        let only = only_tile(&self.homes[result], &self.buffers);
        if only.is_none_or(|tile| self.staged_bytes(&with_result(&grid.block(0)), tile) > 0) {
            let wanted = if only.is_some() { 1 } else { FEW_TILES.min(device.tiles()) };
            grid = grid.refined(self.thrift.block_bytes(&device), wanted, bytes);
            self.could_be_thriftier |=
                bytes(&grid.largest_block()) > Thrift::Frugal.block_bytes(&device);
        }
        if grid.len() > MAX_TASKS {
            return Err(self.too_many_tasks(node));
        }
        for first in (0..grid.len()).step_by(device.tiles()) {
            self.options.limits.check_deadline()?;
            let (mut is_busy, mut spare) = (vec![false; device.tiles()], 0);
            let mut place = |number| {
                let block = grid.block(number);
                let home = first_tile(&self.window(result, &block), &self.buffers);
                // A large program keeps its staging to the first tiles, so that the host need not
                // find memory for that on all of them.
                let mut tile = home.filter(|_| !self.has_long_runs).unwrap_or(0);
                while is_busy[tile] {
                    (tile, spare) = (spare, spare + 1);
                }
                is_busy[tile] = true;
                (tile, needs(&block), vec![Some((result, block.clone()))], block)
            };
            let round =
                Vec::from_iter((first..grid.len().min(first + device.tiles())).map(&mut place));
            self.away_from_home(node, kernel, round);
        }
        Ok(())
    }

    /// The boxes that each tile holds of a large result, if computing them there is cheap and
    /// takes little room. Then the result need not be staged.
    fn blocks_at_home(
        &self,
        result: ValueId,
        grains: &[usize],
        bytes: &dyn Fn(&Region) -> usize,
    ) -> Option<Vec<(usize, Region)>> {
        let (View { buffer, layout }, device) = (&self.homes[result], &self.options.device);
        let (pieces, whole) =
            (&self.buffers[buffer.0].pieces, bytes(&Region::whole(&layout.shape)));
        if whole <= SMALL_BYTES || whole / pieces.len() > Thrift::Frugal.block_bytes(device) {
            return None;
        }
        let boxes = |piece: &Piece| {
            let tile = piece.tile;
            Region::of_run(&layout.shape, piece.elements.clone())
                .into_iter()
                .map(move |it| (tile, it))
        };
        let blocks = Vec::from_iter(pieces.iter().flat_map(boxes));
        let is_aligned = |(_, block): &(usize, Region)| {
            let ends = block.lower.iter().zip(&block.upper);
            ends.zip(grains).all(|((start, end), grain)| start % grain == 0 && end % grain == 0)
        };
        let total = || blocks.iter().map(|(_, block)| bytes(block)).sum();
        (blocks.iter().all(is_aligned) && is_cheap(total(), whole)).then_some(blocks)
    }

    /// An op that is not split: all its operands are gathered on one tile.
    pub(super) fn on_one_tile(&mut self, node: &Node) {
        let mut holders = node.results().chain(node.operands());
        let tile =
            holders.find_map(|value| first_tile(&self.homes[value], &self.buffers)).unwrap_or(0);
        let types = &self.unit.facts.types;
        let whole =
            |slot: &Option<ValueId>| slot.map(|value| (value, Region::whole(&types[value].shape)));
        let [reads, writes] =
            [&node.inputs, &node.outputs].map(|slots| slots.iter().map(whole).collect());
        self.away_from_home(node, &Kernel::Whole, vec![(tile, reads, writes, Region::whole(&[]))]);
    }

    /// One round of tasks, each with its tile, what it reads, what it writes, and its region.
    fn away_from_home(
        &mut self,
        node: &Node,
        kernel: &Kernel,
        round: Vec<(usize, Boxes, Boxes, Region)>,
    ) {
        let (mut fetches, mut returns) = (Vec::new(), Vec::new());
        let mut fetched = |tile, reads: &Boxes| {
            Vec::from_iter(reads.iter().map(|it| Some(self.fetch(it.clone()?, tile, &mut fetches))))
        };
        let operands = Vec::from_iter(round.iter().map(|(tile, reads, ..)| fetched(*tile, reads)));
        let relays = take_relays(&mut fetches);
        self.exchange(node, fetches);
        self.exchange(node, relays);
        // A result's way home is a fetch in reverse.
        let task = |((tile, _, writes, region), operands): ((_, _, Boxes, _), _)| {
            let results =
                writes.into_iter().map(|it| Some(self.fetch(it?, tile, &mut returns))).collect();
            Task { tile, region, operands, results }
        };
        let tasks = round.into_iter().zip(operands).map(task).collect();
        returns
            .iter_mut()
            .for_each(|transfer| std::mem::swap(&mut transfer.from, &mut transfer.to));
        self.emit(Some(node), Action::Compute { kernel: kernel.clone(), tasks });
        self.exchange(node, returns);
    }
}
