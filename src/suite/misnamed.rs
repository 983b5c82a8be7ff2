//! Files that a search passes over, though they were probably meant as case files.

use std::path::Path;

use crate::file::read_text;

/// What editors and merges add to the name of a copy.
const BACKUP_ENDINGS: [&str; 4] = ["~", ".bak", ".orig", ".rej"];
/// A case file that has lost its extension is looked into only up to this size.
const MAX_BYTES: usize = 4 << 20;

/// `path` does not end in `.yaml` or `.yml`.
pub(super) fn is_misnamed(path: &Path) -> bool {
    let Some(name) = path.file_name().and_then(|name| name.to_str()) else { return false };
    let is_copy =
        |ending| name.strip_suffix(ending).is_some_and(|of| path.with_file_name(of).exists());
    let lower = name.to_lowercase();
    let extensions: Vec<_> = lower.split('.').skip(1).collect();
    let is_yaml = |part: &&str| {
        part.starts_with('y')
            && ["yaml", "yml"].iter().any(|it| strsim::osa_distance(part, it) <= 1)
    };
    match extensions.last() {
        Some(&("npy" | "npz" | "onnx" | "pb" | "safetensors")) => false,
        _ if BACKUP_ENDINGS.into_iter().any(is_copy) => false,
        _ if extensions.iter().any(is_yaml) => true,
        None | Some(&"txt") => read_text(path, MAX_BYTES)
            .is_ok_and(|text| text.lines().any(|line| line.starts_with("cases:"))),
        Some(_) => false,
    }
}
