//! Writes a report so that a reader finds the old one or the new one, never a part.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

pub(crate) fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    let existing = path.metadata().ok();
    // A rename would replace a pipe or a device, such as /dev/stdout, instead of writing to it.
    let is_stream = existing.as_ref().is_some_and(|existing| !existing.is_file());
    if is_stream || path.starts_with("/dev/fd") || path == Path::new("/dev/stdout") {
        return OpenOptions::new().append(true).open(path)?.write_all(text.as_bytes());
    }
    // A link stays a link, and its target is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let directory = path.parent().unwrap_or(&path);
    // Opened as any file is, so that its mode follows the umask and is not private.
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let mut file = tempfile::Builder::new().make_in(directory, create)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}
