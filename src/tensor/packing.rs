//! ONNX's layout for elements of under a byte: one stream of bits, the lowest first. A tensor gives
//! each element a byte of its own.

use super::{Bytes, DType, Tensor, TensorType};
use crate::error::Result;

impl DType {
    pub(crate) fn is_packed(self) -> bool {
        self.bits() < 8 && self != DType::Bool
    }
}

impl TensorType {
    /// The bytes that it takes in one of ONNX's files. Its size must have been checked.
    pub(crate) fn packed_bytes(&self) -> usize {
        match self.dtype.is_packed() {
            true => (self.len() * self.dtype.bits() as usize).div_ceil(8),
            false => self.len() * self.dtype.storage_bytes(),
        }
    }
}

impl Tensor {
    /// There must be as many bytes as the type [takes](TensorType::packed_bytes).
    pub(crate) fn from_packed(ty: TensorType, bytes: Bytes) -> Result<Self> {
        if !ty.dtype.is_packed() {
            return Self::from_storage(ty, bytes);
        }
        let (dtype, byte) = (ty.dtype, |at| u64::from(bytes.get(at).copied().unwrap_or(0)));
        Ok(Self::from_bits(dtype, ty.shape, |i| {
            let first = i * dtype.bits() as usize;
            (byte(first / 8) | byte(first / 8 + 1) << 8) >> (first % 8) & dtype.bit_mask()
        }))
    }

    /// Of a tensor whose dtype [is packed](DType::is_packed).
    pub(crate) fn packed(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.ty().packed_bytes() + 1];
        for i in 0..self.len() {
            let first = i * self.dtype().bits() as usize;
            let [low, high] = ((self.bits(i) as u16) << (first % 8)).to_le_bytes();
            bytes[first / 8] |= low;
            bytes[first / 8 + 1] |= high;
        }
        bytes.pop();
        bytes
    }
}
