//! Writes a tensor's elements in any order.

use super::{DType, Wide};

pub(crate) struct Writer<'a> {
    pub(super) dtype: DType,
    pub(super) bytes: &'a mut [u8],
}

impl Writer<'_> {
    /// Rounds each value once, and puts them at `start` and after.
    pub(crate) fn set_run<W: Wide>(&mut self, start: usize, values: &[W]) {
        if let (DType::F32, Some(values)) = (self.dtype, W::floats(values)) {
            let words = &mut self.bytes.as_chunks_mut().0[start..][..values.len()];
            words.iter_mut().zip(values).for_each(|(word, &x)| *word = (x as f32).to_le_bytes());
        } else {
            (start..).zip(values).for_each(|(i, &value)| self.set(i, value));
        }
    }

    /// Rounds once.
    #[inline]
    pub(crate) fn set<W: Wide>(&mut self, i: usize, value: W) {
        match self.dtype {
            DType::F32 => self.put(i, (value.encode(DType::F32) as u32).to_le_bytes()),
            DType::F64 => self.put(i, value.encode(DType::F64).to_le_bytes()),
            _ => self.set_other(i, value),
        }
    }

    #[inline(never)]
    fn set_other<W: Wide>(&mut self, i: usize, value: W) {
        self.set_bits(i, value.encode(self.dtype));
    }

    #[inline]
    pub(crate) fn set_bits(&mut self, i: usize, bits: u64) {
        match self.dtype.storage_bytes() {
            1 => self.bytes[i] = bits as u8,
            2 => self.put(i, (bits as u16).to_le_bytes()),
            4 => self.put(i, (bits as u32).to_le_bytes()),
            _ => self.put(i, bits.to_le_bytes()),
        }
    }

    #[inline]
    fn put<const WIDTH: usize>(&mut self, i: usize, element: [u8; WIDTH]) {
        self.bytes.as_chunks_mut().0[i] = element;
    }
}
