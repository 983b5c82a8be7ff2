//! YAML text to one located tree. Nothing else in the crate uses serde_yaml.
//!
//! Scalars keep their text and get a type only when asked, so `no`, `-0` and `1.10` survive.
//! Aliases share the node that they name, and its place. A repeated key is kept, so that it need
//! not spoil the whole file: whoever reads a mapping must call [`Node::check_own_keys`] on it.

mod build;
mod cursor;
pub(crate) mod fields;
mod guard;
mod node;
mod number;
mod prefix;
mod quote;
mod surrogate;
mod syntax;
mod tag;
mod token;

use std::fmt;

pub(crate) use node::{Entry, Node, Value};
pub(crate) use quote::quoted;

pub(crate) use crate::file::Place;
use crate::file::TextError;

/// The most lists and mappings inside one another. serde_yaml gives up at 128.
const MAX_DEPTH: usize = 120;
/// About the most keys and values written in one file; each takes some 200 bytes while parsing.
const MAX_WRITTEN_VALUES: usize = 4_000_000;
/// The most bytes in one file, unless the user says otherwise.
pub(crate) const DEFAULT_MAX_FILE_BYTES: usize = 64 << 20;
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

impl From<TextError> for Error {
    fn from(error: TextError) -> Self {
        Self::new(error.place, error.message)
    }
}

/// Parses the one document of a text from [`read_text`](crate::file::read_text). It is never null.
///
/// The limit on values grows with `max_file_bytes`, so that one flag admits a larger file.
pub(crate) fn parse(text: &str, max_file_bytes: usize) -> Result<Node, Error> {
    let scale = max_file_bytes as f64 / DEFAULT_MAX_FILE_BYTES as f64;
    guard::check_characters(text)?;
    let scalars = guard::check(text, (MAX_WRITTEN_VALUES as f64 * scale.max(1.0)) as usize)?;
    build::tree(text, &surrogate::masked(text, &scalars)?)
}

fn too_deep(place: Place) -> Error {
    Error::new(place, format!("lists and mappings are nested past the limit of {MAX_DEPTH} levels"))
}

#[cfg(test)]
mod tests;
