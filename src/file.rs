//! Opening the files that users name, with the mistakes that any format can suffer.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Opens a regular file and gives its size. The error is a cause, without the path.
pub(crate) fn open(path: &Path) -> Result<(File, u64), String> {
    // Asked before opening, since opening a FIFO waits for a writer.
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if metadata.is_dir() {
        return Err("it is a directory, not a file".into());
    }
    if !metadata.is_file() {
        return Err("it is not a regular file, but a FIFO, a socket or a device".into());
    }
    Ok((File::open(path).map_err(unreadable)?, metadata.len()))
}

pub(crate) fn unreadable(error: io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "the file does not exist".into(),
        _ => format!("the file cannot be read: {error}"),
    }
}

/// Refuses a file that stands in for its contents, given at least its first 32 bytes.
pub(crate) fn check_present(start: &[u8]) -> Result<(), &'static str> {
    if start.is_empty() {
        Err("the file is empty")
    } else if start.starts_with(b"version https://git-lfs") {
        Err("the file is a Git LFS pointer; run `git lfs pull` to fetch its contents")
    } else {
        Ok(())
    }
}
