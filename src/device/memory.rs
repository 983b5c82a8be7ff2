//! The tiles' bytes, and the only ways to reach them.

use super::cursor::Cursor;
use super::fault;
use crate::error::{Error, Result};
use crate::plan::{BufferId, Plan, View};
use crate::tensor::{Bytes, Tensor, TensorType};

/// Huge as any float or integer, and not a bool. All ones would be NaN, which a case may expect.
const POISON: u8 = 0x7b;

/// An exchange moves this many bytes at a time.
const WIRE_BYTES: usize = 16 << 10;

pub(super) struct Memory {
    tiles: Vec<Bytes>,
    live: Vec<bool>,
    wire: Bytes,
}

/// Some of a run's elements, which lie in one piece.
struct Stretch {
    tile: usize,
    /// In elements from the start of the tile.
    first: usize,
    count: usize,
}

impl Memory {
    pub(super) fn new(plan: &Plan) -> Result<Self> {
        let tile = |&bytes: &usize| {
            Bytes::try_filled(bytes.next_multiple_of(8), POISON).ok_or_else(|| {
                Error::limit(format!(
                    "a tile of {bytes} bytes is over the limit of the host's memory"
                ))
            })
        };
        let tiles = plan.tile_bytes.iter().map(tile).collect::<Result<_>>()?;
        Ok(Self { tiles, live: vec![false; plan.buffers.len()], wire: Bytes::default() })
    }

    pub(super) fn acquire(&mut self, buffer: BufferId) {
        self.live[buffer.0] = true;
    }

    pub(super) fn release(&mut self, plan: &Plan, id: BufferId) {
        self.live[id.0] = false;
        let buffer = plan.buffer(id);
        for piece in &buffer.pieces {
            if let Some(bytes) =
                self.tiles.get_mut(piece.tile).and_then(|tile| tile.get_mut(buffer.bytes(piece)))
            {
                bytes.fill(POISON);
            }
        }
    }

    /// Makes the device fit for another run after one that stopped half way.
    pub(super) fn release_all_but_constants(&mut self, plan: &Plan) {
        let mut stale = self.live.clone();
        plan.constants.iter().for_each(|(value, _)| stale[plan.homes[*value].buffer.0] = false);
        (0..stale.len()).filter(|&id| stale[id]).for_each(|id| self.release(plan, BufferId(id)));
    }

    pub(super) fn read_tensor(&self, plan: &Plan, view: &View) -> Result<Tensor> {
        self.read_tensor_on(plan, view, None)
    }

    pub(super) fn read_tensor_on(
        &self,
        plan: &Plan,
        view: &View,
        tile: Option<usize>,
    ) -> Result<Tensor> {
        let ty = TensorType::new(plan.buffer(view.buffer).dtype, &view.layout.shape[..]);
        let mut bytes = Bytes::zeroed(ty.len() * ty.dtype.width());
        self.read(plan, &mut Cursor::new(view), tile, &mut bytes)?;
        Tensor::from_storage(ty, bytes).map_err(fault)
    }

    pub(super) fn write_tensor(&mut self, plan: &Plan, view: &View, tensor: &Tensor) -> Result<()> {
        self.write_tensor_on(plan, view, None, tensor)
    }

    pub(super) fn write_tensor_on(
        &mut self,
        plan: &Plan,
        view: &View,
        tile: Option<usize>,
        tensor: &Tensor,
    ) -> Result<()> {
        let dtype = plan.buffer(view.buffer).dtype;
        if dtype != tensor.dtype() || view.layout.shape[..] != *tensor.shape() {
            return Err(fault(format!(
                "{} was written to storage for {dtype}{:?}",
                tensor.ty(),
                view.layout.shape
            )));
        }
        self.write(plan, &mut Cursor::new(view), tile, tensor.as_bytes())
    }

    /// An exchange: the one way for bytes to go from tile to tile.
    pub(super) fn copy(&mut self, plan: &Plan, from: &View, to: &View) -> Result<()> {
        let mut left = from.layout.len() * plan.buffer(from.buffer).dtype.width();
        let mut wire = std::mem::take(&mut self.wire);
        if wire.len() < left.min(WIRE_BYTES) {
            wire = Bytes::zeroed(left.min(WIRE_BYTES));
        }
        let (mut source, mut target) = (Cursor::new(from), Cursor::new(to));
        while left > 0 {
            let load = &mut wire[..left.min(WIRE_BYTES)];
            self.read(plan, &mut source, None, load)?;
            self.write(plan, &mut target, None, load)?;
            left -= load.len();
        }
        self.wire = wire;
        Ok(())
    }

    /// Fills `into` with the cursor's next elements. A task gives its `tile`, and may reach no other.
    pub(super) fn read(
        &self,
        plan: &Plan,
        cursor: &mut Cursor,
        tile: Option<usize>,
        mut into: &mut [u8],
    ) -> Result<()> {
        let width = plan.buffer(cursor.buffer).dtype.width();
        while !into.is_empty() {
            let Stretch { tile, first, count } =
                self.next_stretch(plan, cursor, tile, into.len() / width)?;
            let (memory, chunk) =
                (&self.tiles[tile][..], into.split_off_mut(..count * width).expect("room"));
            match (cursor.stride, width) {
                (1, _) => chunk.copy_from_slice(&memory[first * width..][..count * width]),
                (stride, 1) => gather::<1>(memory, first, stride, chunk),
                (stride, 2) => gather::<2>(memory, first, stride, chunk),
                (stride, 4) => gather::<4>(memory, first, stride, chunk),
                (stride, _) => gather::<8>(memory, first, stride, chunk),
            }
        }
        Ok(())
    }

    /// The reverse of [`Memory::read`].
    pub(super) fn write(
        &mut self,
        plan: &Plan,
        cursor: &mut Cursor,
        tile: Option<usize>,
        mut from: &[u8],
    ) -> Result<()> {
        let width = plan.buffer(cursor.buffer).dtype.width();
        while !from.is_empty() {
            let Stretch { tile, first, count } =
                self.next_stretch(plan, cursor, tile, from.len() / width)?;
            let (memory, chunk) =
                (&mut self.tiles[tile][..], from.split_off(..count * width).expect("enough"));
            match (cursor.stride, width) {
                (1, _) => memory[first * width..][..count * width].copy_from_slice(chunk),
                (stride, 1) => scatter::<1>(memory, first, stride, chunk),
                (stride, 2) => scatter::<2>(memory, first, stride, chunk),
                (stride, 4) => scatter::<4>(memory, first, stride, chunk),
                (stride, _) => scatter::<8>(memory, first, stride, chunk),
            }
        }
        Ok(())
    }

    #[inline]
    fn next_stretch(
        &self,
        plan: &Plan,
        cursor: &mut Cursor,
        own_tile: Option<usize>,
        most: usize,
    ) -> Result<Stretch> {
        let buffer = plan.buffer(cursor.buffer);
        let (position, in_run) =
            cursor.peek().filter(|_| most > 0).ok_or_else(|| fault("a view is too short"))?;
        let piece = buffer.piece_at(position).ok_or_else(|| fault("a view leaves its buffer"))?;
        if !self.live[cursor.buffer.0] {
            return Err(fault("a buffer was used outside its lifetime"));
        } else if let Some(tile) = own_tile.filter(|&tile| tile != piece.tile) {
            return Err(fault(format!("tile {tile} reached into tile {}", piece.tile)));
        } else if self.tiles.get(piece.tile).is_none_or(|tile| buffer.bytes(piece).end > tile.len())
        {
            return Err(fault("a buffer leaves its tile"));
        }
        let offset = position - piece.elements.start;
        let in_piece = match cursor.stride {
            0 => in_run,
            1 => piece.elements.len() - offset,
            stride if stride > 0 => (piece.elements.len() - offset).div_ceil(stride.unsigned_abs()),
            stride => offset / stride.unsigned_abs() + 1,
        };
        let count = most.min(in_run).min(in_piece);
        cursor.advance(count);
        let first = (piece.address >> buffer.dtype.width().trailing_zeros()) + offset;
        Ok(Stretch { tile: piece.tile, first, count })
    }
}

fn gather<const WIDTH: usize>(memory: &[u8], first: usize, stride: isize, into: &mut [u8]) {
    let (memory, into) = (memory.as_chunks::<WIDTH>().0, into.as_chunks_mut::<WIDTH>().0);
    if stride == 0 {
        return into.fill(memory[first]);
    }
    for (i, element) in into.iter_mut().enumerate() {
        *element = memory[first.wrapping_add_signed(i as isize * stride)];
    }
}

fn scatter<const WIDTH: usize>(memory: &mut [u8], first: usize, stride: isize, from: &[u8]) {
    let memory = memory.as_chunks_mut::<WIDTH>().0;
    for (i, element) in from.as_chunks::<WIDTH>().0.iter().enumerate() {
        memory[first.wrapping_add_signed(i as isize * stride)] = *element;
    }
}
