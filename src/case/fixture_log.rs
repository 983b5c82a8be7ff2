//! Which files the cases name, for the commands that look after fixtures.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::file::Stamp;
use crate::tensor::npy;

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
