//! NumPy's `.npy` and `.npz` files.
//!
//! Every error starts with the file's path. Nothing is allocated on a header's word alone.

mod archive;
mod header;
mod members;

use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use super::{Bytes, DType, Layout, Tensor, TensorType};
use crate::error::{Error, Result};
use crate::file;
use header::Header;
pub(crate) use members::{archive_with, keys, plain_key};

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
    with_array(source, |header, _| Ok(header.ty))
}

/// Reads the tensor, unless it holds more than `max_bytes`.
pub(crate) fn read(source: Source<'_>, max_bytes: usize) -> Result<Tensor> {
    with_array(source, |header, input| {
        if header.data_bytes > max_bytes {
            let ty = header.ty;
            let message = format!(
                "{ty} is over the limit of {max_bytes} bytes for one tensor (--max-tensor-bytes)"
            );
            return Err(Error::limit(message));
        }
        let data = read_data(&header, input).map_err(read_error)?;
        Tensor::from_storage(header.ty, data)
    })
}

/// Reads an array whose dtype nobody has stated. Two-byte void data is taken for bf16.
pub(crate) fn read_untyped(path: &Path, key: Option<&str>, max_bytes: usize) -> Result<Tensor> {
    let read = |dtype| read(Source { path, key, dtype }, max_bytes);
    // Asking for bf16 at once would take `u2` data for it too.
    read(None).or_else(|error| read(Some(DType::BF16)).map_err(|_| error))
}

/// Writes a tensor as an `.npy`; bf16 as two-byte void data.
pub(crate) fn write(tensor: &Tensor, mut out: impl Write) -> io::Result<()> {
    out.write_all(&header::encode(tensor.ty())?)?;
    out.write_all(tensor.as_bytes())?;
    out.flush()
}

/// Calls `then` with the checked header and a reader of the data after it.
fn with_array<T>(
    source: Source<'_>,
    then: impl Fn(Header, &mut dyn Read) -> Result<T>,
) -> Result<T> {
    let array = |input: &mut dyn Read, size| then(Header::read(input, size, source.dtype)?, input);
    let result = match source.key {
        Some(key) => archive::with_member(source.path, key, &array),
        None => (file::open(source.path).map_err(Error::invalid))
            .and_then(|(file, size)| array(&mut BufReader::new(file), size)),
    };
    result.map_err(|error| Error::new(error.kind(), format!("{}: {error}", source.path.display())))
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

/// Reads into the tensor's own storage, as little-endian and row-major.
fn read_data(header: &Header, input: &mut dyn Read) -> io::Result<Bytes> {
    let (mut data, width) = (Bytes::zeroed(header.data_bytes), header.ty.dtype.storage_bytes());
    if header.fortran_order && header.ty.rank() > 1 {
        read_transposed(&header.ty, input, &mut data)?;
    } else {
        input.read_exact(&mut data)?;
    }
    // An archive checks its checksum only at the end, and may have understated its size.
    if input.read(&mut [0])? > 0 {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "it is longer than it declares"));
    }
    if header.big_endian {
        data.chunks_exact_mut(width).for_each(<[u8]>::reverse);
    }
    Ok(data)
}

/// Scatters a block at a time, so that a large file is never held twice.
fn read_transposed(ty: &TensorType, input: &mut dyn Read, data: &mut [u8]) -> io::Result<()> {
    const BLOCK_BYTES: usize = 1 << 16;
    let reversed: Vec<usize> = (0..ty.rank()).rev().collect();
    let mut positions = Layout::row_major(&ty.shape).permuted(&reversed).positions();
    let (width, mut left) = (ty.dtype.storage_bytes(), data.len());
    let mut block = vec![0; left.min(BLOCK_BYTES)];
    while left > 0 {
        block.truncate(left);
        input.read_exact(&mut block)?;
        for (element, position) in block.chunks_exact(width).zip(&mut positions) {
            data[position * width..][..width].copy_from_slice(element);
        }
        left -= block.len();
    }
    Ok(())
}

#[cfg(test)]
mod tests;
