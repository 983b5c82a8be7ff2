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
    /// Piece `t` lies on tile `t`.
    pub(crate) spread: bool,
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

    #[inline]
    pub(crate) fn piece_at(&self, position: usize) -> Option<&Piece> {
        self.pieces.get(self.pieces.partition_point(|piece| piece.elements.end <= position))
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
