//! YAML bytes to one located tree. Nothing else in the crate uses serde_yaml.
//!
//! Scalars keep their text and get a type only when asked, so `no`, `-0` and `1.10` survive.
//! Aliases share the node that they name, and its place. A repeated key is kept, so that it need
//! not spoil the whole file: whoever reads a mapping must call [`Node::check_own_keys`] on it.

mod build;
mod cursor;
mod decode;
mod guard;
mod node;
mod number;
mod prefix;
mod quote;
mod syntax;
mod token;

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

pub(crate) use node::{Entry, Node, Place, Value};
pub(crate) use quote::quoted;

use crate::file;

/// The most bytes in one file, unless the user says otherwise.
const MAX_FILE_BYTES: usize = 64 << 20;
/// What `--max-file-bytes` gave. It holds for the whole process.
pub(crate) static CHOSEN_FILE_BYTES: OnceLock<usize> = OnceLock::new();
/// The most lists and mappings inside one another. serde_yaml gives up at 128.
const MAX_DEPTH: usize = 120;
/// About the most keys and values written in one file; each takes some 200 bytes while parsing.
const MAX_WRITTEN_VALUES: usize = 4_000_000;
/// The most keys and values in one file, were its aliases written out.
const MAX_EXPANDED_VALUES: usize = 16_000_000;
/// The most keys that one file brings in with `<<`. Unlike aliased nodes, these are copied.
const MAX_MERGED_KEYS: usize = 2_000_000;

/// A mistake in a file, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Error {
    pub(crate) place: Place,
    pub(crate) message: String,
    /// Other mistakes that were found with this one, and that do not follow from it.
    pub(crate) others: Vec<Error>,
}

impl Error {
    pub(crate) fn new(place: Place, message: impl Into<String>) -> Self {
        Self { place, message: message.into(), others: Vec::new() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.place.line, self.place.column, self.message)
    }
}

/// Reads a file's one document. A fault of the file as a whole is placed at its start.
pub(crate) fn read(path: &Path) -> Result<Node, Error> {
    parse(&read_bytes(path)?)
}

/// A file's text as [`parse`] sees it, whatever its encoding and line endings.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    Ok(decode::text(&read_bytes(path)?)?.into_owned())
}

/// As [`read_text`], but with a stand-in for whatever cannot be decoded.
pub(crate) fn read_for_display(path: &Path) -> String {
    decode::lossy(&read_bytes(path).unwrap_or_default())
}

fn max_file_bytes() -> usize {
    CHOSEN_FILE_BYTES.get().copied().unwrap_or(MAX_FILE_BYTES)
}

/// Grows with the limit on bytes, so that one flag admits a larger file.
fn max_written_values() -> usize {
    let scale = max_file_bytes() as f64 / MAX_FILE_BYTES as f64;
    (MAX_WRITTEN_VALUES as f64 * scale.max(1.0)) as usize
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let at_start = |message| Error::new(Place::START, message);
    let (file, size) = file::open(path).map_err(at_start)?;
    check_size(size)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    let read = file.take((max_file_bytes() as u64).saturating_add(1)).read_to_end(&mut bytes);
    read.map_err(file::unreadable).map_err(at_start)?;
    Ok(bytes)
}

fn check_size(size: u64) -> Result<(), Error> {
    let limit = max_file_bytes();
    if size <= limit as u64 {
        return Ok(());
    }
    let limit = match limit % (1 << 20) {
        0 => format!("{} MiB", limit >> 20),
        _ => format!("{limit} bytes"),
    };
    let message = format!(
        "the file is over the limit of {limit}; put large tensors in .npy, or raise --max-file-bytes"
    );
    Err(Error::new(Place::START, message))
}

/// Parses a file's one document, which is never null.
pub(crate) fn parse(bytes: &[u8]) -> Result<Node, Error> {
    check_size(bytes.len() as u64)?;
    let text = decode::text(bytes)?;
    guard::check(&text)?;
    build::tree(&text)
}

fn too_deep(place: Place) -> Error {
    Error::new(place, format!("lists and mappings are nested past the limit of {MAX_DEPTH} levels"))
}

#[cfg(test)]
mod tests;
