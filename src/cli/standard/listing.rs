//! Which files of the source tree travel with the standard suite. build.rs uses this file too.

use std::path::Path;
use std::{fs, io};

/// The suite, and what it takes to run it on onnxruntime or to write an adapter.
pub(super) const PARTS: [&str; 4] =
    ["adapters", "cases", "conformance/cases.onnxruntime.yaml", "fixtures"];

/// Their files, in order, as paths under `root` with slashes.
pub(super) fn files(root: &Path) -> io::Result<Vec<String>> {
    let (mut pending, mut found) = (PARTS.map(String::from).to_vec(), Vec::new());
    while let Some(name) = pending.pop() {
        let path = root.join(&name);
        let named = |error: io::Error| io::Error::new(error.kind(), format!("{name}: {error}"));
        let metadata = fs::metadata(&path).map_err(named)?;
        if metadata.is_dir() {
            for entry in fs::read_dir(&path).map_err(named)? {
                let child = entry.map_err(named)?.file_name().to_string_lossy().into_owned();
                if !child.starts_with('.') && child != "__pycache__" {
                    pending.push(format!("{name}/{child}"));
                }
            }
        } else if metadata.is_file() {
            found.push(name);
        }
    }
    found.sort();
    Ok(found)
}
