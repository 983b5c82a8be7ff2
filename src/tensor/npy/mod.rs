//! NumPy's `.npy` and `.npz` files.
//!
//! Every error starts with the file's path. Nothing is allocated on a header's word alone.

use std::io::{self, Write};
use std::path::Path;

use super::{DType, Tensor, TensorType};
use crate::error::{Error, Result};

/// Where an array is stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    pub(crate) path: &'a Path,
    /// The array's name in an `.npz`, or `None` for an `.npy`.
    pub(crate) key: Option<&'a str>,
    /// The dtype that the caller expects. NumPy has no bf16, so `BF16` reads two-byte void or `u2`
    /// data as that. Any other changes nothing: the caller compares it with what was read.
    pub(crate) dtype: Option<DType>,
}

/// Reads the header only, and checks that the data after it has the right size.
pub(crate) fn read_type(source: Source<'_>) -> Result<TensorType> {
    Err(Error::internal(format!("{source:?}: the reader is not written yet")))
}

/// Reads the tensor, unless it holds more than `max_bytes`.
pub(crate) fn read(source: Source<'_>, _max_bytes: usize) -> Result<Tensor> {
    Err(Error::internal(format!("{source:?}: the reader is not written yet")))
}

/// Writes a tensor as an `.npy`; bf16 as two-byte void data.
pub(crate) fn write(_tensor: &Tensor, _out: impl Write) -> io::Result<()> {
    Err(io::Error::other("the writer is not written yet"))
}
