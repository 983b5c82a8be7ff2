//! What each entry of a test's directory is, going by its name.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::case::paths::{MODEL_FILE, is_case_file};
use crate::error::{Error, Result};

pub(super) const NUMBERED_DATA_SET: &str = "test_data_set_";
pub(super) const ARCHIVED_DATA_SET: &str = "test_data_";
pub(super) const SETTINGS_FILE: &str = "data.json";

/// A directory of `.pb` files.
pub(crate) fn is_data_set(path: &Path) -> bool {
    // ONNX's runner takes any ending. Away from a model, `test_data_sets/` may well hold tests.
    let is_beside_model = || !is_case_file(path) && siblings(path).any(|it| is_model(&it));
    let letters = || name(path).to_ascii_lowercase().replace(['_', '-', ' '], "");
    number(path, NUMBERED_DATA_SET, "").is_some()
        || !is_archived_data_set(path) && letters().starts_with("testdataset") && is_beside_model()
}

pub(crate) fn is_archived_data_set(path: &Path) -> bool {
    name(path).starts_with(ARCHIVED_DATA_SET) && name(path).ends_with(".npz")
}

pub(crate) fn is_model(path: &Path) -> bool {
    let is_named_so = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("onnx"));
    is_named_so && !name(path).starts_with('.') && !path.is_dir()
}

pub(super) fn is_named_like_a_tensor(path: &Path) -> bool {
    let name = name(path).to_ascii_lowercase();
    let mut endings = ["input", "output"].into_iter().filter_map(|side| name.strip_prefix(side));
    endings.any(|ending| ending.starts_with('_') || ending.ends_with(".pb"))
}

/// Beside a model, a file with another extension may be its external data.
pub(super) fn is_misplaced_tensor(path: &Path) -> bool {
    name(path).ends_with(".pb") && is_named_like_a_tensor(path)
}

/// Whether an entry of a test's directory is its model, or says what is to be checked.
pub(crate) fn is_test_part(path: &Path) -> bool {
    is_model(path)
        || is_data_set(path)
        || is_archived_data_set(path)
        || is_misplaced_tensor(path)
        || path.ends_with(SETTINGS_FILE)
}

/// Whether this is a part of a test, with a model and data in its directory.
pub(crate) fn belongs_to_test(path: &Path) -> bool {
    is_test_part(path)
        && siblings(path).any(|it| is_model(&it))
        && siblings(path).any(|it| is_data_set(&it) || is_archived_data_set(&it))
}

/// `model.onnx`, or else the only model among the directory's `parts`.
pub(super) fn model_among(directory: &Path, parts: &[PathBuf]) -> Result<PathBuf> {
    let (usual, models) = (directory.join(MODEL_FILE), parts.iter().filter(|it| is_model(it)));
    match &Vec::from_iter(models)[..] {
        // A broken link is not among the parts, but is still the model that is meant.
        _ if usual.symlink_metadata().is_ok() => Ok(usual),
        [] => Err(Error::invalid(format!("there is no {MODEL_FILE}, nor any other .onnx file"))),
        [only] => Ok(only.to_path_buf()),
        several => Err(Error::invalid(format!(
            "the data sets could belong to any of {}; name that one {MODEL_FILE}, or give each \
             model a directory",
            Vec::from_iter(several.iter().map(|path| name(path))).join(", ")
        ))),
    }
}

fn siblings(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    path.with_file_name(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

pub(super) fn name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

pub(super) fn number(path: &Path, prefix: &str, suffix: &str) -> Option<usize> {
    path.file_name()?.to_str()?.strip_prefix(prefix)?.strip_suffix(suffix)?.parse().ok()
}
