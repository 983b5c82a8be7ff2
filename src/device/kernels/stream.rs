//! Reads an operand a chunk at a time: where it lies if it can, and otherwise through a register.

use crate::device::cursor::Cursor;
use crate::device::tile::Operand;
use crate::tensor::{Bytes, DType, work};

/// A kernel holds this many elements of each operand at a time.
pub(super) const CHUNK: usize = 1024;

pub(super) struct Stream<'a> {
    pub(super) dtype: DType,
    /// `None` if the operand lies in the target's bytes.
    bytes: Option<&'a [u8]>,
    cursor: Cursor,
    register: Bytes,
}

impl<'a> Stream<'a> {
    /// The operand's elements in row-major order, once broadcast to `shape`.
    pub(super) fn new(operand: &'a Operand, shape: &[usize]) -> Self {
        let Operand { layout, first, .. } = *operand;
        let cursor = match layout.shape[..] == *shape {
            true => Cursor::starting_at(first, layout),
            false => Cursor::starting_at(first, &layout.broadcast(shape)),
        };
        let (dtype, bytes) = (operand.dtype, operand.own_bytes());
        Self { dtype, bytes, cursor, register: Bytes::default() }
    }

    #[inline]
    pub(super) fn take(&mut self, count: usize, target: &[u8]) -> &[u8] {
        work::spend(count);
        let width = self.dtype.storage_bytes();
        if let (Some(bytes), Some((first, in_run))) = (self.bytes, self.cursor.peek())
            && (count == 1 || self.cursor.stride == 1 && in_run >= count)
        {
            self.cursor.advance(count);
            return &bytes[first * width..][..count * width];
        }
        if self.register.len() < count * width {
            self.register = Bytes::zeroed(count * width);
        }
        let register = &mut self.register[..count * width];
        self.cursor.read(self.bytes.unwrap_or(target), width, register);
        register
    }
}
