//! Bytes aligned for every dtype, so that they can be read as typed slices without `unsafe`.

use std::ops::{Deref, DerefMut};

use super::Claim;
use crate::error::Error;
use crate::panic::stop;

#[derive(Default)]
pub(crate) struct Bytes {
    words: Vec<u64>,
    len: usize,
    _claim: Claim,
}

impl Bytes {
    pub(crate) fn zeroed(len: usize) -> Self {
        Self::try_zeroed(len).unwrap_or_else(|| {
            let why = format!(
                "the case needs {len} more bytes, which is over the limit of the host's memory; \
                 make its tensors smaller or fewer, or give the process more memory"
            );
            stop(Error::limit(why));
            std::alloc::handle_alloc_error(std::alloc::Layout::new::<u64>())
        })
    }

    /// `None` if the host has no room.
    pub(crate) fn try_zeroed(len: usize) -> Option<Self> {
        let _claim = Claim::of::<u8>(len);
        Some(Self { words: bytemuck::try_zeroed_vec(len.div_ceil(8)).ok()?, len, _claim })
    }

    pub(crate) fn copy_of(bytes: &[u8]) -> Self {
        let mut copy = Self::zeroed(bytes.len());
        copy.copy_from_slice(bytes);
        copy
    }
}

impl Clone for Bytes {
    fn clone(&self) -> Self {
        Self::copy_of(self)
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
