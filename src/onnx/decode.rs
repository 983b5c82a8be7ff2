//! Reads a protobuf file into its message.

use std::io::Read as _;
use std::path::Path;

use prost::Message;
use prost::bytes::Bytes;

use super::census::{self, Kind};
use crate::error::{Error, Result};
use crate::file;

/// Protobuf's own limit, which is why larger models keep their weights in other files.
const MAX_FILE_BYTES: u64 = 2 << 30;

/// `kind` is that of `M`, a model or a tensor. The error leaves out the path.
pub(super) fn read<M: Message + Default>(path: &Path, kind: Kind) -> Result<M> {
    let (file, size) = file::open(path).map_err(Error::invalid)?;
    if size > MAX_FILE_BYTES {
        return Err(Error::limit("the file is over protobuf's limit of 2 GiB"));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(size).read_to_end(&mut bytes).map_err(|e| Error::invalid(file::unreadable(e)))?;
    file::check_present(&bytes).map_err(Error::invalid)?;
    census::check(&bytes, kind)?;
    let what = if matches!(kind, Kind::Model) { "model" } else { "tensor" };
    M::decode(Bytes::from(bytes)).map_err(|error| {
        // prost puts every enclosing field before the cause.
        let text = error.to_string();
        let is_field = |part: &&str| part.contains('.') && !part.contains(' ');
        let cause: Vec<_> = text.split(": ").skip(1).skip_while(is_field).collect();
        let cause = cause.join(": ");
        Error::invalid(format!("the file is truncated, or is not an ONNX {what} ({cause})"))
    })
}

/// Says where an error arose, keeping its kind.
pub(super) fn within(place: impl std::fmt::Display, error: Error) -> Error {
    Error::new(error.kind(), format!("{place}: {error}"))
}
