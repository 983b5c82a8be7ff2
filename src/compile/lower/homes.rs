//! Where each value's own storage lies.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Lowering, Thrift, bytes_for_buffer};
use crate::compile::full_tile::tile_full;
use crate::compile::{CompileOptions, Unit};
use crate::error::{Error, Result};
use crate::ir::{Block, ValueId};
use crate::plan::{Buffer, BufferId, Piece, View};
use crate::tensor::shape::near_equal_run;
use crate::tensor::{Layout, TensorType};

/// Planning takes time in proportion to a tensor's size over a tile's, so it needs a bound even
/// for a program that is never run.
const MAX_PLANNED_BYTES: usize = 1 << 38;

/// On more tiles than the first of these, a program whose values would make more runs than the
/// second is given longer runs. Each run costs the simulation a task, however short it is.
const MANY_TILES: usize = 64;
const MANY_RUNS: usize = 1 << 16;
/// A long run takes about this fraction of a tile.
const LONG_RUN_SHARE: usize = 128;

pub(super) fn has_long_runs(unit: &Unit, options: &CompileOptions, thrift: Thrift) -> bool {
    let tiles = options.device.tiles();
    let runs = || {
        let values = unit.block.all_blocks().flat_map(Block::defined);
        values.map(|value| unit.facts.types[value].len().min(tiles)).sum::<usize>()
    };
    // Inplacing works out which tiles hold a mapped view, and takes the usual runs for that.
    thrift == Thrift::Quick
        && tiles > MANY_TILES
        && options.mapping.is_empty()
        && runs() > MANY_RUNS
}

impl Lowering<'_> {
    /// Gives a value storage of its own: on its mapped tile, or in near-equal runs over all.
    pub(super) fn own_home(&mut self, value: ValueId) -> Result<View> {
        let ty = &self.unit.facts.types[value];
        let mapped = self.options.tile_of(&self.unit.names[value]);
        self.check_plannable(value, Some(mapped))?;
        let home = match mapped {
            Some(tile) => self.new_buffer(ty, 1, tile..tile + 1),
            None if self.has_long_runs && ty.len() > 0 => {
                let (row, tiles) = self.long_runs(ty);
                self.new_buffer(ty, row, tiles)
            }
            None => self.new_buffer(ty, 1, 0..self.options.device.tiles().min(ty.len())),
        };
        self.homes.insert(value, home.clone());
        Ok(home)
    }

    /// The multiples at which to cut a value, and its tiles. Values take the tiles in turn.
    fn long_runs(&mut self, ty: &TensorType) -> (usize, Range<usize>) {
        let device = self.options.device;
        let run = (device.tile_memory() / LONG_RUN_SHARE / ty.dtype.storage_bytes()).max(1);
        let count = ty.len().div_ceil(run).min(device.tiles());
        // A run of whole rows is one box, and so one task.
        let row = ty.shape.last().copied().filter(|&row| row <= 2 * run).unwrap_or(1);
        let count = count.min(ty.len() / row);
        let first = self.next_tile.min(device.tiles() - count);
        self.next_tile = (first + count) % device.tiles();
        (row, first..first + count)
    }

    /// `own_storage` gives the tile, if any, that the value's own storage is mapped to.
    pub(super) fn check_plannable(
        &self,
        value: ValueId,
        own_storage: Option<Option<usize>>,
    ) -> Result<()> {
        let (ty, device) = (&self.unit.facts.types[value], &self.options.device);
        if ty.len() * ty.dtype.storage_bytes() <= MAX_PLANNED_BYTES {
            return Ok(());
        }
        if let Some(mapped) = own_storage.filter(|_| !self.options.unlimited_memory) {
            let share =
                ty.len().div_ceil(mapped.map_or(device.tiles(), |_| 1)) * ty.dtype.storage_bytes();
            if share > device.tile_memory() {
                let detail = format!("that is for '{}' alone", &self.unit.names[value]);
                return Err(tile_full(mapped.unwrap_or(0), share, device, &detail));
            }
        }
        let name = &self.unit.names[value];
        Err(Error::limit(format!(
            "'{name}' is {ty}, over the limit of {MAX_PLANNED_BYTES} bytes in a plan"
        )))
    }

    /// A row-major buffer, cut at multiples of `grain` into one near-equal run for each of `tiles`.
    pub(super) fn new_buffer(
        &mut self,
        ty: &TensorType,
        grain: usize,
        tiles: impl ExactSizeIterator<Item = usize>,
    ) -> View {
        let (len, parts) = (ty.len(), tiles.len());
        self.claim.add::<u8>(bytes_for_buffer(parts));
        let mut pieces = SmallVec::<[Piece; 4]>::new();
        for (part, tile) in tiles.enumerate() {
            let Range { start, end } = near_equal_run(len / grain, parts, part);
            let elements = start * grain..end * grain;
            if !elements.is_empty() {
                pieces.push(Piece { elements, tile, address: 0 });
            }
        }
        let buffer = BufferId(self.buffers.len());
        let is_spread = pieces.windows(2).all(|pair| pair[0].tile + 1 == pair[1].tile);
        self.buffers.push(Buffer { dtype: ty.dtype, pieces, is_spread });
        self.fresh.push(buffer);
        View { buffer, layout: Layout::row_major(&ty.shape) }
    }
}
