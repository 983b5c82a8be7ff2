//! Reads one case file into entries.

use std::path::{Path, PathBuf};

use super::{Diagnostic, Entry, Location, file_id};
use crate::limits::Limits;

#[derive(Clone, Debug, Default)]
pub(crate) struct LoadOptions {
    /// Overrides the fixtures directory.
    pub(crate) fixtures: Option<PathBuf>,
    pub(crate) limits: Limits,
}

/// The entries of a file in the order written. `root` is as for [`file_id`].
///
/// A case whose id is not `wanted` is neither validated nor returned. A mistake that spoils the
/// whole file is always returned, as one entry with the file's id.
pub(crate) fn load_file(
    path: &Path,
    root: Option<&Path>,
    _options: &LoadOptions,
    _wanted: &dyn Fn(&str) -> bool,
) -> Vec<Entry> {
    let message = "reading case files is not implemented".to_owned();
    let case = Err(Diagnostic::new(path.into(), Location { line: 1, column: 1 }, message, ""));
    vec![Entry { id: file_id(path, root), file: path.into(), line: 1, tags: Vec::new(), case }]
}
