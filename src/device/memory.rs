//! All the tiles' bytes: buffers' lifetimes, host streams, and exchanges between tiles.

use std::ops::Range;

use super::cursor::{Cursor, gather, scatter};
use super::fault;
use super::store::Store;
use crate::error::{Error, Result};
use crate::plan::{Buffer, BufferId, Piece, Plan, View};
use crate::tensor::{Bytes, Tensor, TensorType};

/// An exchange of scattered elements moves this many bytes at a time.
const WIRE_BYTES: usize = 16 << 10;
const MOST_KEPT_BYTES: usize = 1 << 20;

pub(super) struct Memory {
    tiles: Vec<Store>,
    live: Vec<bool>,
    wire: Bytes,
}

/// A view, being walked from piece to piece.
struct Route<'a> {
    buffer: &'a Buffer,
    is_live: bool,
    cursor: Cursor,
}

/// Evenly spaced elements of a view that lie in one piece of its buffer.
struct TileSlice {
    tile: usize,
    /// From the lowest of them to the end of the highest.
    bytes: Range<usize>,
    /// Where the first lies in `bytes`, in elements.
    first: usize,
    count: usize,
}

impl Memory {
    pub(super) fn new(plan: &Plan) -> Result<Self> {
        let tile = |&bytes: &usize| {
            Store::new(bytes.next_multiple_of(8)).ok_or_else(|| {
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
            if self.holds(buffer, piece) {
                self.tiles[piece.tile].poison(buffer.bytes(piece));
            }
        }
    }

    /// Makes the device fit for another run after one that stopped half way.
    pub(super) fn release_all_but_constants(&mut self, plan: &Plan) {
        let mut stale = self.live.clone();
        plan.constants.iter().for_each(|(value, _)| stale[plan.homes[*value].buffer.0] = false);
        (0..stale.len()).filter(|&id| stale[id]).for_each(|id| self.release(plan, BufferId(id)));
    }

    pub(super) fn is_live(&self, buffer: BufferId) -> bool {
        self.live[buffer.0]
    }

    pub(super) fn store(&mut self, tile: usize) -> Result<&mut Store> {
        self.tiles.get_mut(tile).ok_or_else(|| fault("a task is on no tile"))
    }

    /// The piece that holds a position of a buffer that is in use.
    #[inline(always)]
    pub(super) fn piece_at<'a>(
        &self,
        buffer: &'a Buffer,
        is_live: bool,
        position: usize,
    ) -> Result<&'a Piece> {
        match buffer.piece_at(position) {
            None => Err(fault("a view leaves its buffer")),
            Some(_) if !is_live => Err(fault("a buffer was used outside its lifetime")),
            Some(piece) if !self.holds(buffer, piece) => Err(fault("a buffer leaves its tile")),
            Some(piece) => Ok(piece),
        }
    }

    pub(super) fn read_tensor(&mut self, plan: &Plan, view: &View) -> Result<Tensor> {
        self.read_tensor_into(plan, view, None)
    }

    /// Uses `spare` for the tensor's storage, if it has the right size.
    pub(super) fn read_tensor_into(
        &mut self,
        plan: &Plan,
        view: &View,
        spare: Option<Bytes>,
    ) -> Result<Tensor> {
        let ty = TensorType::new(plan.buffer(view.buffer).dtype, &view.layout.shape[..]);
        let len = ty.len() * ty.dtype.storage_bytes();
        let mut bytes =
            spare.filter(|spare| spare.len() == len).unwrap_or_else(|| Bytes::zeroed(len));
        self.read_into(plan, view, &mut bytes)?;
        Tensor::from_storage(ty, bytes).map_err(fault)
    }

    pub(super) fn read_into(&mut self, plan: &Plan, view: &View, bytes: &mut [u8]) -> Result<()> {
        self.read(&mut self.route(plan, view), bytes)
    }

    pub(super) fn write_tensor(&mut self, plan: &Plan, view: &View, tensor: &Tensor) -> Result<()> {
        let dtype = plan.buffer(view.buffer).dtype;
        if dtype != tensor.dtype() || view.layout.shape[..] != *tensor.shape() {
            return Err(fault(format!(
                "{} was written to storage for {dtype}{:?}",
                tensor.ty(),
                view.layout.shape
            )));
        }
        let mut route = self.route(plan, view);
        if route.cursor.stride != 1 {
            return self.write(&mut route, tensor.as_bytes());
        }
        let mut done = 0;
        while done < tensor.len() {
            let TileSlice { tile, bytes, count, .. } = self.take(&mut route, usize::MAX)?;
            self.tiles[tile].copy_in(bytes, tensor, done * dtype.storage_bytes());
            done += count;
        }
        Ok(())
    }

    /// An exchange: the one way for bytes to go from tile to tile.
    pub(super) fn copy(&mut self, plan: &Plan, from: &View, to: &View) -> Result<()> {
        let (mut source, mut target) = (self.route(plan, from), self.route(plan, to));
        let (width, mut left) = (source.buffer.dtype.storage_bytes(), from.layout.len());
        if width != target.buffer.dtype.storage_bytes() {
            return Err(fault("an exchange changes the width of its elements"));
        } else if (source.cursor.stride, target.cursor.stride) != (1, 1) {
            return self.copy_by_wire(source, target, left * width);
        }
        while left > 0 {
            let mut sent = self.take(&mut source, left)?;
            left -= sent.count;
            while sent.count > 0 {
                let arriving = self.take(&mut target, sent.count)?;
                self.copy_slice(sent.tile, sent.bytes.start, &arriving);
                sent.bytes.start += arriving.bytes.len();
                sent.count -= arriving.count;
            }
        }
        Ok(())
    }

    fn copy_slice(&mut self, tile: usize, start: usize, to: &TileSlice) {
        let (source, target) = (start..start + to.bytes.len(), to.bytes.clone());
        if let Ok([from, to]) = self.tiles.get_disjoint_mut([tile, to.tile]) {
            match from.deferred_copy(&source) {
                Some((tensor, offset)) => to.copy_in(target, tensor, offset),
                None => to.overwrite(target).copy_from_slice(from.materialised(source)),
            }
        } else if let Some(host_slice) = self.tiles[tile].host_slice(&source) {
            self.tiles[tile].copy_in(target, &host_slice.tensor, host_slice.offset);
        } else {
            let store = &mut self.tiles[tile];
            store.materialised(source.clone());
            store.overwrite(target.clone());
            store.raw().copy_within(source, target.start);
        }
    }

    fn copy_by_wire(&mut self, mut from: Route, mut to: Route, mut left: usize) -> Result<()> {
        let mut wire = self.take_wire(left.min(WIRE_BYTES));
        while left > 0 {
            let load = &mut wire[..left.min(WIRE_BYTES)];
            self.read(&mut from, load)?;
            self.write(&mut to, load)?;
            left -= load.len();
        }
        self.wire = wire;
        Ok(())
    }

    /// Room for at least this many bytes on their way between tiles.
    pub(super) fn take_wire(&mut self, len: usize) -> Bytes {
        let wire = std::mem::take(&mut self.wire);
        if wire.len() < len { Bytes::zeroed(len) } else { wire }
    }

    /// Fills a view from the start of a wire, which is then kept unless it is large.
    pub(super) fn deliver(&mut self, plan: &Plan, wire: Bytes, to: &View) -> Result<()> {
        let len = to.layout.len() * plan.buffer(to.buffer).dtype.storage_bytes();
        self.write(&mut self.route(plan, to), &wire[..len])?;
        self.wire = if wire.len() <= MOST_KEPT_BYTES { wire } else { Bytes::default() };
        Ok(())
    }

    /// Fills `into` with the route's next elements.
    fn read(&mut self, route: &mut Route, mut into: &mut [u8]) -> Result<()> {
        let (width, stride) = (route.buffer.dtype.storage_bytes(), route.cursor.stride);
        while !into.is_empty() {
            let TileSlice { tile, bytes, first, count } =
                self.take(route, into.len() >> width.trailing_zeros())?;
            let chunk = into.split_off_mut(..count * width).expect("room");
            match self.tiles[tile].host_bytes(&bytes) {
                Some(host_bytes) => gather(host_bytes, width, first, stride, chunk),
                None => gather(self.tiles[tile].materialised(bytes), width, first, stride, chunk),
            }
        }
        Ok(())
    }

    /// The reverse of [`Memory::read`].
    fn write(&mut self, route: &mut Route, mut from: &[u8]) -> Result<()> {
        let (width, stride) = (route.buffer.dtype.storage_bytes(), route.cursor.stride);
        while !from.is_empty() {
            let TileSlice { tile, bytes, first, count } =
                self.take(route, from.len() >> width.trailing_zeros())?;
            let chunk = from.split_off(..count * width).expect("enough");
            scatter(self.tiles[tile].materialised(bytes), width, first, stride, chunk);
        }
        Ok(())
    }

    fn route<'a>(&self, plan: &'a Plan, view: &View) -> Route<'a> {
        let (buffer, is_live) = (plan.buffer(view.buffer), self.is_live(view.buffer));
        Route { buffer, is_live, cursor: Cursor::starting_at(view.layout.offset, &view.layout) }
    }

    /// Moves a route past its next slice, of at most `most` elements.
    #[inline]
    fn take(&self, route: &mut Route, most: usize) -> Result<TileSlice> {
        let Route { buffer, is_live, cursor } = route;
        let (position, in_run) = cursor.peek().ok_or_else(|| fault("a view is too short"))?;
        let piece = self.piece_at(buffer, *is_live, position)?;
        let (offset, spacing) = (position - piece.elements.start, cursor.stride.unsigned_abs());
        let in_piece = match cursor.stride {
            0 => in_run,
            1 => piece.elements.len() - offset,
            2.. => (piece.elements.len() - offset).div_ceil(spacing),
            _ => offset / spacing + 1,
        };
        let count = most.min(in_run).min(in_piece);
        cursor.advance(count);
        let (reach, width) = ((count - 1) * spacing, buffer.dtype.storage_bytes());
        let first = if cursor.stride < 0 { reach } else { 0 };
        let start = piece.address + (offset - first) * width;
        Ok(TileSlice { tile: piece.tile, bytes: start..start + (reach + 1) * width, first, count })
    }

    #[inline]
    fn holds(&self, buffer: &Buffer, piece: &Piece) -> bool {
        let is_aligned = piece.address & (buffer.dtype.storage_bytes() - 1) == 0;
        let fits = |tile: &Store| buffer.bytes(piece).end <= tile.len();
        is_aligned && self.tiles.get(piece.tile).is_some_and(fits)
    }
}
