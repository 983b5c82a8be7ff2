//! Whether a report may be written where it was asked for.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::case::{MODEL_FILE, belongs_to_test, is_case_file};
use crate::error::{Error, Result};
use crate::file::{self, is_stream, real_path};

/// How much of a file is read to tell whether it is text.
const SAMPLE_BYTES: u64 = 64 << 10;
const FIXTURE_EXTENSIONS: [&str; 5] = ["npy", "npz", "onnx", "pb", "safetensors"];

/// Adds the file to those that reports have `taken`, unless it cannot or must not be written.
/// `inputs` are the files that the command line gives to be read.
pub(super) fn claim(path: &Path, inputs: &[PathBuf], taken: &mut Vec<PathBuf>) -> Result<()> {
    if is_stream(path) && !path.is_dir() {
        return Ok(());
    }
    let real = real_path(path);
    let why = if taken.contains(&real) {
        "another report is to be written there".to_owned()
    } else if let Some(why) = objection(path).or_else(|| objection(&real)) {
        why.to_owned()
    } else if inputs.iter().any(|input| real_path(input) == real) {
        "this command reads that file".to_owned()
    } else if let Some(why) = unwritable(&real) {
        why
    } else {
        taken.push(real);
        return Ok(());
    };
    Err(Error::invalid(format!("cannot write a report to {}: {why}", path.display())))
}

/// `run --json cases/a.yaml` reads like a switch and a PATH, and must not cost the user that file.
fn objection(path: &Path) -> Option<&'static str> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let is_fixture_name =
        FIXTURE_EXTENSIONS.iter().any(|known| name.ends_with(&format!(".{known}")));
    // A model's external data is usually named after it.
    let is_model_data = name.ends_with(".onnx.data") || name.ends_with(".onnx_data");
    let is_test_settings =
        name == "data.json" && (belongs_to_test(path) || path.with_file_name(MODEL_FILE).exists());
    if path.is_dir() {
        Some("it is a directory")
    } else if is_case_file(path) {
        Some("it would replace a YAML file")
    } else if is_fixture_name || is_model_data || is_test_settings || is_binary(path) {
        Some("it would replace a fixture, or a part of an ONNX model or test")
    } else {
        None
    }
}

/// No report is, while fixtures and a model's weights may go by any name.
fn is_binary(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = |(file, _): (File, _)| file.take(SAMPLE_BYTES).read_to_end(&mut start).is_ok();
    // The sample may end inside a character.
    let is_not_text = |bytes| str::from_utf8(bytes).is_err_and(|it| it.error_len().is_some());
    file::open(path).is_ok_and(read) && (start.contains(&0) || is_not_text(&start))
}

pub(super) fn unwritable(path: &Path) -> Option<String> {
    let directory = path.parent()?;
    if !fs::metadata(directory).is_ok_and(|metadata| metadata.is_dir()) {
        return Some("its directory does not exist".to_owned());
    }
    let error = match is_step_summary(path) {
        true => File::options().append(true).create(true).open(path).err(),
        false => tempfile::tempfile_in(directory).err(),
    };
    error.map(|error| error.to_string())
}

/// GitHub gives a step one file for its summary, to which each command of the step adds.
pub(super) fn is_step_summary(path: &Path) -> bool {
    let summary = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|summary| !summary.is_empty());
    summary.is_some_and(|summary| real_path(summary.as_ref()) == real_path(path))
}
