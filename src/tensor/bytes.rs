//! Bytes aligned for every dtype, so that they can be read as typed slices without `unsafe`.

use std::ops::{Deref, DerefMut};

#[derive(Clone, Default)]
pub(crate) struct Bytes {
    words: Vec<u64>,
    len: usize,
}

impl Bytes {
    pub(crate) fn zeroed(len: usize) -> Self {
        Self::filled(len, 0)
    }

    pub(crate) fn filled(len: usize, byte: u8) -> Self {
        Self { words: vec![u64::from_ne_bytes([byte; 8]); len.div_ceil(8)], len }
    }

    pub(crate) fn copy_of(bytes: &[u8]) -> Self {
        let mut copy = Self::zeroed(bytes.len());
        copy.copy_from_slice(bytes);
        copy
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.len]
    }
}

impl DerefMut for Bytes {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.len]
    }
}
