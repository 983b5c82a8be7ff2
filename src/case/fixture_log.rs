//! Which files the cases name, for the commands that look after fixtures.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::file::Stamp;
use crate::tensor::{DType, npy};

/// A fixture or a model that a case reads, whether or not it exists.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FixtureUse {
    pub(crate) case_file: PathBuf,
    pub(crate) path: PathBuf,
    /// The array's plain key in an `.npz`.
    pub(crate) key: Option<String>,
}

/// Filled while cases load. Each stamp is from before the file was first read.
#[derive(Debug, Default)]
pub(crate) struct FixtureLog(Mutex<BTreeMap<FixtureUse, Stamp>>);

impl FixtureLog {
    pub(super) fn note(&self, case_file: &Path, path: &Path, key: Option<&str>) {
        let key = key.map(|key| npy::plain_key(key).to_owned());
        let used = FixtureUse { case_file: case_file.to_owned(), path: path.to_owned(), key };
        let mut uses = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        uses.entry(used).or_insert_with(|| Stamp::of(path));
    }

    pub(crate) fn take(&self) -> BTreeMap<FixtureUse, Stamp> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Where an expected tensor is kept, and what the case writes beside the path.
#[derive(Debug)]
pub(crate) struct Destination {
    pub(crate) path: PathBuf,
    pub(crate) key: Option<String>,
    pub(crate) dtype: Option<DType>,
    pub(crate) shape: Option<Vec<usize>>,
}

impl Destination {
    pub(crate) fn source(&self) -> npy::Source<'_> {
        npy::Source { path: &self.path, key: self.key.as_deref(), dtype: self.dtype }
    }

    /// Whether the file or the key is absent, rather than present and broken.
    pub(crate) fn is_missing(&self) -> bool {
        let lacks = |key: &str| {
            let is_it = |other: &String| other == key || other == npy::plain_key(key);
            npy::keys(&self.path).is_ok_and(|keys| !keys.iter().any(is_it))
        };
        matches!(self.path.try_exists(), Ok(false)) || self.key.as_deref().is_some_and(lacks)
    }
}
