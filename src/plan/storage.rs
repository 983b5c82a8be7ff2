//! Where elements lie: buffers, their pieces on tiles, and strided views of them.

use std::ops::Range;

use smallvec::SmallVec;

use crate::tensor::{DType, Layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BufferId(pub(crate) usize);

impl From<BufferId> for usize {
    fn from(id: BufferId) -> usize {
        id.0
    }
}

/// A run of elements, numbered from 0 and cut into pieces.
#[derive(Clone, Debug)]
pub(crate) struct Buffer {
    pub(crate) dtype: DType,
    /// In order, with no gaps and none empty.
    pub(crate) pieces: SmallVec<[Piece; 4]>,
    /// Each piece lies on the tile after that of the piece before.
    pub(crate) is_spread: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) elements: Range<usize>,
    pub(crate) tile: usize,
    /// The byte of the tile's memory at which the piece starts.
    pub(crate) address: usize,
}

impl Buffer {
    pub(crate) fn len(&self) -> usize {
        self.pieces.last().map_or(0, |piece| piece.elements.end)
    }

    pub(crate) fn total_bytes(&self) -> usize {
        self.len() * self.dtype.storage_bytes()
    }

    #[inline]
    pub(crate) fn piece_at(&self, position: usize) -> Option<&Piece> {
        self.pieces.get(self.pieces.partition_point(|piece| piece.elements.end <= position))
    }

    pub(crate) fn pieces_on(&self, tile: usize) -> impl Iterator<Item = &Piece> {
        // This saves a search on large devices.
        let first = self.pieces.first().filter(|_| self.is_spread);
        let position = first.map(|first| tile.wrapping_sub(first.tile).min(self.pieces.len()));
        let candidates =
            position.map_or(&self.pieces[..], |at| &self.pieces[at..self.pieces.len().min(at + 1)]);
        candidates.iter().filter(move |piece| piece.tile == tile)
    }

    /// The bytes of its tile that a piece takes.
    pub(crate) fn bytes(&self, piece: &Piece) -> Range<usize> {
        piece.address..piece.address + piece.elements.len() * self.dtype.storage_bytes()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub(crate) buffer: BufferId,
    pub(crate) layout: Layout,
}
