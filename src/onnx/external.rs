//! Tensor data that is kept in another file, which must lie inside the model's directory.

use std::collections::HashMap;
use std::io::{Read as _, Seek as _, SeekFrom};
use std::path::{Component, Path, PathBuf};

use super::decode::within;
use super::proto::StringStringEntryProto;
use crate::error::{Error, Result};
use crate::file;
use crate::tensor::{Bytes, Tensor, TensorType};

/// How many times over the tensors of a model may cover one file. More would let a small model
/// fill the memory from a single file.
const MAX_COVER: u64 = 2;

pub(super) struct ExternalData {
    directory: PathBuf,
    /// Tied weights name the same bytes, and are read once.
    tensors: HashMap<Extent, Option<Tensor>>,
    claimed: HashMap<PathBuf, u64>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Extent {
    file: PathBuf,
    offset: u64,
    ty: TensorType,
}

impl ExternalData {
    pub(super) fn beside(file: &Path) -> Self {
        let directory = Path::new(".").join(file.parent().unwrap_or(Path::new("")));
        Self { directory, tensors: HashMap::new(), claimed: HashMap::new() }
    }

    /// Finds the bytes of a tensor, whose type has been checked against the limits.
    pub(super) fn locate(
        &mut self,
        entries: &[StringStringEntryProto],
        ty: &TensorType,
    ) -> Result<Extent> {
        let get = |key| entries.iter().rfind(|entry| entry.key == key).map(|entry| &*entry.value);
        let Some(location) = get("location") else {
            return Err(Error::invalid("its external data has no location"));
        };
        let number = |key| {
            let bad = |text| Error::invalid(format!("the {key} '{text}' is not a number of bytes"));
            get(key).map(|text| text.parse::<u64>().map_err(|_| bad(text))).transpose()
        };
        let mut locate = || self.claim(location, number("offset")?, number("length")?, ty);
        locate().map_err(|error| within(format_args!("its external data '{location}'"), error))
    }

    fn claim(
        &mut self,
        location: &str,
        offset: Option<u64>,
        length: Option<u64>,
        ty: &TensorType,
    ) -> Result<Extent> {
        let file = self.confined(location)?;
        let (mut opened, size) = file::open(&file).map_err(Error::invalid)?;
        let (offset, needed) = (offset.unwrap_or(0), ty.packed_bytes() as u64);
        if let Some(length) = length.filter(|&length| length != needed) {
            return Err(Error::invalid(format!("{length} bytes do not fill {ty}")));
        }
        if needed > 0 {
            // Checked first, since a pointer is long enough to pass for a small tensor.
            let mut start = Vec::new();
            opened.by_ref().take(32).read_to_end(&mut start).map_err(unreadable)?;
            file::check_present(&start).map_err(Error::invalid)?;
        }
        if offset.checked_add(needed).is_none_or(|end| end > size) {
            return Err(Error::invalid(format!(
                "{ty} needs {needed} bytes from offset {offset}, but the file has {size}"
            )));
        }
        let extent = Extent { file, offset, ty: ty.clone() };
        if !self.tensors.contains_key(&extent) {
            let claimed = self.claimed.entry(extent.file.clone()).or_default();
            *claimed += needed;
            if *claimed > size.saturating_mul(MAX_COVER) {
                return Err(Error::limit(format!(
                    "tensors overlap, covering the file more than {MAX_COVER} times"
                )));
            }
            self.tensors.insert(extent.clone(), None);
        }
        Ok(extent)
    }

    fn confined(&self, location: &str) -> Result<PathBuf> {
        let outside = || Error::invalid("it lies outside the model's directory");
        let step = |depth: usize, part| match part {
            Component::Normal(_) => Some(depth + 1),
            Component::CurDir => Some(depth),
            Component::ParentDir => depth.checked_sub(1),
            Component::RootDir | Component::Prefix(_) => None,
        };
        if Path::new(location).components().try_fold(0, step).is_none() {
            return Err(outside());
        }
        let directory = self.directory.canonicalize().map_err(unreadable)?;
        let file = directory.join(location).canonicalize().map_err(unreadable)?;
        if file.starts_with(&directory) { Ok(file) } else { Err(outside()) }
    }

    pub(super) fn read(&mut self, extent: Extent) -> Result<Tensor> {
        if let Some(Some(tensor)) = self.tensors.get(&extent) {
            return Ok(tensor.clone());
        }
        let (mut file, _) = file::open(&extent.file).map_err(Error::invalid)?;
        let mut bytes = Bytes::zeroed(extent.ty.packed_bytes());
        file.seek(SeekFrom::Start(extent.offset)).map_err(unreadable)?;
        file.read_exact(&mut bytes).map_err(unreadable)?;
        let tensor = Tensor::from_packed(extent.ty.clone(), bytes)?;
        self.tensors.insert(extent, Some(tensor.clone()));
        Ok(tensor)
    }
}

fn unreadable(error: std::io::Error) -> Error {
    Error::invalid(file::unreadable(error))
}
