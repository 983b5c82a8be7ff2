//! NumPy's `.npy` and `.npz` files.
//!
//! Every error starts with the file's path. Nothing is allocated on a header's word alone.

mod archive;
mod header;
mod reader;

use std::io::{self, Write};

use super::Tensor;
use crate::error::Error;
use crate::file;
pub(crate) use archive::{archive_with, keys, plain_key};
pub(crate) use reader::{Reader, Source};

/// Writes a tensor as an `.npy`; bf16 as two-byte void data.
pub(crate) fn write(tensor: &Tensor, mut out: impl Write) -> io::Result<()> {
    out.write_all(&header::encode(tensor.ty())?)?;
    out.write_all(tensor.as_bytes())?;
    out.flush()
}

fn read_error(error: io::Error) -> Error {
    Error::invalid(match error.kind() {
        io::ErrorKind::UnexpectedEof => "the file is truncated".into(),
        io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput => {
            format!("the file is damaged: {error}")
        }
        _ => file::unreadable(error),
    })
}

#[cfg(test)]
mod tests;
