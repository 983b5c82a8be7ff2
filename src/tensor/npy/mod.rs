//! NumPy's `.npy` and `.npz` files.
//!
//! Every error starts with the file's path. Nothing is allocated on a header's word alone.

mod archive;
mod header;
mod reader;
mod strings;

use std::io::{self, Write};

use super::{DType, Tensor};
use crate::error::Error;
use crate::file;
pub(crate) use archive::{archive_with, keys, plain_key};
pub(crate) use reader::{Reader, Source};

/// Writes a tensor as an `.npy`; a dtype that NumPy lacks as void data.
pub(crate) fn write(tensor: &Tensor, mut out: impl Write) -> io::Result<()> {
    match tensor.dtype() {
        DType::String => strings::write(tensor, &mut out)?,
        DType::Container(_) => {
            return Err(io::Error::other(format!("an .npy cannot hold {}", tensor.ty())));
        }
        dtype => {
            out.write_all(&header::encode(tensor.ty(), dtype.numpy_descr())?)?;
            out.write_all(tensor.as_bytes())?;
        }
    }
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
