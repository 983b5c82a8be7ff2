//! Reads arrays, and remembers what is slower to parse than a small array is to read.

use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::archive::Archive;
use super::header::{Header, ParsedDicts};
use super::{read_error, strings};
use crate::error::{Error, Result};
use crate::file;
use crate::tensor::{Bytes, DType, Layout, Tensor, TensorType};

/// Far below any system's limit on open files.
const MAX_OPEN_ARCHIVES: usize = 16;

/// Where an array is stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    pub(crate) path: &'a Path,
    /// The array's name in an `.npz`, or `None` for an `.npy`.
    pub(crate) key: Option<&'a str>,
    /// The dtype that the caller expects. NumPy has no bf16, so `BF16` reads two-byte void or `u2`
    /// data as that, and likewise a dtype of a byte or less. Any other changes nothing: the caller compares it with what was read.
    pub(crate) dtype: Option<DType>,
}

/// Threads may share one. It keeps archives open, so use a new one once files may have changed.
#[derive(Default)]
pub(crate) struct Reader {
    dicts: ParsedDicts,
    /// Those that no thread is reading, the least recently used first.
    idle_archives: Mutex<Vec<(PathBuf, Archive)>>,
}

impl Reader {
    /// Reads the header only, and checks that the data after it has the right size.
    pub(crate) fn read_type(&self, source: Source<'_>) -> Result<TensorType> {
        self.with_array(source, |header, _| Ok(header.ty))
    }

    /// Reads the tensor, unless it holds more than `max_bytes`.
    pub(crate) fn read(&self, source: Source<'_>, max_bytes: usize) -> Result<Tensor> {
        self.with_array(source, |header, input| {
            if header.ty.checked_bytes().is_none_or(|bytes| bytes > max_bytes) {
                let ty = header.ty;
                return Err(Error::limit(format!(
                    "{ty} is over the limit of {max_bytes} bytes for one tensor (--max-tensor-bytes)"
                )));
            }
            if let Some((room, unit)) = header.text {
                return strings::read(&header, room, unit, input);
            }
            let data = read_data(&header, input).map_err(read_error)?;
            Tensor::from_storage(header.ty, data)
        })
    }

    /// Reads an array whose dtype nobody has stated. Two-byte void data is taken for bf16.
    pub(crate) fn read_untyped(
        &self,
        path: &Path,
        key: Option<&str>,
        max_bytes: usize,
    ) -> Result<Tensor> {
        let read = |dtype| self.read(Source { path, key, dtype }, max_bytes);
        // Asking for bf16 at once would take `u2` data for it too.
        read(None).or_else(|error| read(Some(DType::BF16)).map_err(|_| error))
    }

    /// Calls `then` with the checked header and a reader of the data after it.
    fn with_array<T>(
        &self,
        Source { path, key, dtype }: Source<'_>,
        then: impl FnOnce(Header, &mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        let array = |input: &mut dyn Read, size| {
            then(Header::read(input, size, dtype, &self.dicts)?, input)
        };
        let result = match key {
            Some(key) => self.with_archive(path, |archive| archive.with_member(key, array)),
            None => (file::open(path).map_err(Error::invalid))
                .and_then(|(file, size)| array(&mut BufReader::new(file), size)),
        };
        result.map_err(|error| Error::new(error.kind(), format!("{}: {error}", path.display())))
    }

    fn with_archive<T>(
        &self,
        path: &Path,
        then: impl FnOnce(&mut Archive) -> Result<T>,
    ) -> Result<T> {
        let idle = || self.idle_archives.lock().unwrap_or_else(PoisonError::into_inner);
        let open = idle().extract_if(.., |(own, _)| own.as_os_str() == path).next();
        let (path, mut archive) = match open {
            Some(open) => open,
            None => (path.to_owned(), Archive::open(path)?),
        };
        let found = then(&mut archive)?;
        let mut idle = idle();
        if idle.len() == MAX_OPEN_ARCHIVES {
            idle.remove(0);
        }
        idle.push((path, archive));
        Ok(found)
    }
}

impl std::fmt::Debug for Reader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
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
