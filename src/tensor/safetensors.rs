//! `.safetensors` files: the length of a header, the header in JSON, and then the tensors' bytes.
//!
//! The safetensors crate parses and checks the header. Its own reader wants the whole file in
//! memory, so the one tensor that is asked for is read here. Every error starts with the file's path.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};

use super::shape::MAX_RANK;
use super::{Bytes, DType, Tensor, TensorType};
use crate::error::{Error, Result};
use crate::file::{self, Stamp};

/// F4 is packed as in ONNX. The format does not say how F6 is, so that is left out.
const DTYPES: &[(Dtype, DType)] = &[
    (Dtype::BOOL, DType::Bool),
    (Dtype::I8, DType::I8),
    (Dtype::I16, DType::I16),
    (Dtype::I32, DType::I32),
    (Dtype::I64, DType::I64),
    (Dtype::U8, DType::U8),
    (Dtype::U16, DType::U16),
    (Dtype::U32, DType::U32),
    (Dtype::U64, DType::U64),
    (Dtype::F16, DType::F16),
    (Dtype::BF16, DType::BF16),
    (Dtype::F32, DType::F32),
    (Dtype::F64, DType::F64),
    (Dtype::F8_E4M3, DType::F8E4M3FN),
    (Dtype::F8_E4M3FNUZ, DType::F8E4M3FNUZ),
    (Dtype::F8_E5M2, DType::F8E5M2),
    (Dtype::F8_E5M2FNUZ, DType::F8E5M2FNUZ),
    (Dtype::F8_E8M0, DType::F8E8M0),
    (Dtype::F4, DType::F4E2M1),
];

/// Room for over 100,000 tensors. Parsing takes many times a header's size in memory.
const MAX_HEADER_BYTES: u64 = 16 << 20;
const LENGTH_BYTES: u64 = 8;

pub(crate) fn is_safetensors(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("safetensors"))
}

/// A file whose header has been checked against its size. It is not kept open.
#[derive(Debug)]
pub(crate) struct Safetensors {
    path: PathBuf,
    stamp: Stamp,
    header: Metadata,
    data_start: u64,
}

impl Safetensors {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let stamp = Stamp::of(path);
        let (header, data_start) = read_header(path)
            .map_err(|error| Error::new(error.kind(), format!("{}: {error}", path.display())))?;
        Ok(Self { path: path.to_owned(), stamp, header, data_start })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Sorted.
    pub(crate) fn keys(&self) -> Vec<String> {
        let mut keys = self.header.offset_keys();
        keys.sort();
        keys
    }

    pub(crate) fn read_type(&self, key: &str) -> Result<TensorType> {
        self.with_tensor(key, |ty, _| Ok(ty))
    }

    /// Reads the tensor, unless it holds more than `max_bytes`.
    pub(crate) fn read(&self, key: &str, max_bytes: usize) -> Result<Tensor> {
        self.with_tensor(key, |ty, &TensorInfo { data_offsets: (start, end), .. }| {
            if ty.checked_bytes().is_none_or(|bytes| bytes > max_bytes) {
                return Err(Error::limit(format!(
                    "{ty} is over the limit of {max_bytes} bytes for one tensor (--max-tensor-bytes)"
                )));
            }
            let (mut input, _) = file::open(&self.path).map_err(Error::invalid)?;
            if Stamp::of(&self.path) != self.stamp {
                return Err(Error::invalid("the file changed after its header was read"));
            }
            let mut data = Bytes::zeroed(end - start);
            input.seek(SeekFrom::Start(self.data_start + start as u64)).map_err(unreadable)?;
            input.read_exact(&mut data).map_err(unreadable)?;
            Tensor::from_packed(ty, data)
        })
    }

    fn with_tensor<T>(
        &self,
        key: &str,
        then: impl FnOnce(TensorType, &TensorInfo) -> Result<T>,
    ) -> Result<T> {
        let (path, shown) = (self.path.display(), key.escape_debug());
        let Some(info) = self.header.info(key) else {
            let keys = self.list_keys();
            return Err(Error::invalid(format!("{path}: there is no key '{shown}'; {keys}")));
        };
        (tensor_type(info).and_then(|ty| then(ty, info)))
            .map_err(|error| Error::new(error.kind(), format!("{path}: key '{shown}': {error}")))
    }

    fn list_keys(&self) -> String {
        const SHOWN: usize = 32;
        let keys = self.keys();
        let quoted = keys.iter().take(SHOWN).map(|key| format!("'{}'", key.escape_debug()));
        let listed = Vec::from_iter(quoted).join(", ");
        match keys.len() {
            0 => "the file holds no tensors".into(),
            1..=SHOWN => format!("the keys are {listed}"),
            count => format!("the keys are {listed} and {} more", count - SHOWN),
        }
    }
}

fn tensor_type(info: &TensorInfo) -> Result<TensorType> {
    let Some(&(_, dtype)) = DTYPES.iter().find(|(stored, _)| *stored == info.dtype) else {
        return Err(Error::invalid(format!("its dtype, {}, is not supported", info.dtype)));
    };
    if info.shape.len() > MAX_RANK {
        return Err(Error::limit(format!("its rank is over the limit of {MAX_RANK}")));
    }
    let ty = TensorType::new(dtype, info.shape.clone());
    match ty.checked_bytes() {
        Some(_) => Ok(ty),
        None => Err(Error::limit(format!("{ty} is over the limit of what can be addressed"))),
    }
}

/// Also gives where the data starts.
fn read_header(path: &Path) -> Result<(Metadata, u64)> {
    let (mut input, size) = file::open(path).map_err(Error::invalid)?;
    let mut start = Vec::new();
    input.by_ref().take(32).read_to_end(&mut start).map_err(unreadable)?;
    file::check_present(&start).map_err(Error::invalid)?;
    let length = match start.split_first_chunk::<{ LENGTH_BYTES as usize }>() {
        // JSON may start with a space. No text has a length's zeros.
        Some((length, [b'{', ..]) | (length @ [.., 0], [b' ' | b'\n' | b'\r' | b'\t', ..])) => {
            u64::from_le_bytes(*length)
        }
        None | Some((_, [])) => return Err(Error::invalid("the file is truncated")),
        Some(_) => return Err(Error::invalid(other_format(&start))),
    };
    let Some(held) = size.saturating_sub(LENGTH_BYTES).checked_sub(length) else {
        return Err(Error::invalid(format!(
            "the file is truncated: its header needs {length} bytes, and the file has {size}"
        )));
    };
    if length > MAX_HEADER_BYTES {
        return Err(Error::limit(format!(
            "its header of {length} bytes is over the limit of {MAX_HEADER_BYTES}"
        )));
    }
    let mut json = vec![0; length as usize];
    input.seek(SeekFrom::Start(LENGTH_BYTES)).map_err(unreadable)?;
    input.read_exact(&mut json).map_err(unreadable)?;
    let header: Metadata = serde_json::from_slice(&json).map_err(|error| {
        let cause = error.to_string();
        Error::invalid(format!("the header is malformed: {}", cause.escape_debug()))
    })?;
    match header.data_len() as u64 {
        needed if needed > held => Err(Error::invalid(format!(
            "the file is truncated: its tensors need {needed} bytes of data, and it has {held}"
        ))),
        needed if needed < held => Err(Error::invalid(format!(
            "the file has {} trailing bytes after its tensors",
            held - needed
        ))),
        _ => Ok((header, LENGTH_BYTES + length)),
    }
}

fn other_format(start: &[u8]) -> &'static str {
    match start {
        [b'P', b'K', ..] => "it is a zip archive, such as an .npz or a PyTorch checkpoint",
        [0x93, b'N', b'U', b'M', ..] => "it is an .npy file, not a .safetensors file",
        [0x80, 2..=5, ..] => "it is a Python pickle, not a .safetensors file",
        [b'{', ..] => "it is JSON, not a .safetensors file; in place of an index, name its shard",
        _ => "it is not a .safetensors file",
    }
}

fn unreadable(error: io::Error) -> Error {
    Error::invalid(file::unreadable(error))
}
