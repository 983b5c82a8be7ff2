//! Opening and replacing the files that users name, with the mistakes that any format can suffer.

mod text;

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(crate) use text::{Place, TextError, read_text};

/// Changes when a file is written, made or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp(Option<(SystemTime, u64, [i64; 2])>);

impl Stamp {
    pub(crate) fn of(path: &Path) -> Self {
        let stamp = |file: fs::Metadata| Ok((file.modified()?, file.len(), last_change(&file)));
        Self(fs::metadata(path).and_then(stamp).ok())
    }
}

/// Unlike the time of modification, a copy cannot carry this over.
#[cfg(unix)]
fn last_change(file: &fs::Metadata) -> [i64; 2] {
    use std::os::unix::fs::MetadataExt;
    [file.ctime(), file.ctime_nsec()]
}

#[cfg(not(unix))]
fn last_change(_: &fs::Metadata) -> [i64; 2] {
    [0; 2]
}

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

/// Refuses a version of a stored format that this release cannot read. A newer format may have
/// anything in it, so this comes before all other checks.
pub(crate) fn check_format(format: i128, newest: u32) -> Result<(), String> {
    if format < 1 {
        Err("formats count from 1".into())
    } else if format > newest.into() {
        Err(format!("format {format} needs a newer tensorcase; this one reads {newest}"))
    } else {
        Ok(())
    }
}

/// One name for a file however it is reached, even if it does not exist yet.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => real_path(parent).join(name),
        _ => std::env::current_dir().unwrap_or_default().join(path),
    })
}

/// A pipe or a device, such as /dev/stdout, which a rename would replace instead of writing to.
pub(crate) fn is_stream(path: &Path) -> bool {
    let is_special = path.metadata().is_ok_and(|existing| !existing.is_file());
    is_special || path.starts_with("/dev/fd") || path == Path::new("/dev/stdout")
}

pub(crate) fn append(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    OpenOptions::new().append(true).create(true).open(path)?.write_all(contents.as_ref())
}

/// Writes so that a reader finds the old file or the new one, never a part.
pub(crate) fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    if is_stream(path) {
        return append(path, contents);
    }
    let existing = path.metadata().ok();
    // A link stays a link, and its target is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let directory = path.parent().unwrap_or(&path);
    // Opened as any file is, so that its mode follows the umask and is not private.
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let mut file = tempfile::Builder::new().make_in(directory, create)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(contents.as_ref())?;
    file.persist(path)?;
    Ok(())
}
