//! An `.npz`: a zip archive with one `KEY.npy` per array.

use std::io::{BufRead, Read, Seek};

use zip::ZipArchive;

use super::{header, read_error};
use crate::error::{Error, Result};
use crate::file;

/// Calls `then` with a reader of one member and the size that it declares.
pub(super) fn with_member<T>(
    mut input: impl BufRead + Seek,
    key: &str,
    then: impl FnOnce(&mut dyn Read, u64) -> Result<T>,
) -> Result<T> {
    let start = input.fill_buf().map_err(read_error)?;
    file::check_present(start).map_err(Error::invalid)?;
    if start.starts_with(header::MAGIC) {
        return Err(Error::invalid("it is an .npy file, which has no keys, not an .npz archive"));
    } else if !start.starts_with(b"PK") {
        return Err(Error::invalid("it is not an .npz archive"));
    }
    let mut archive = ZipArchive::new(input)
        .map_err(|error| Error::invalid(format!("the archive is truncated or damaged: {error}")))?;
    if archive.has_duplicate_names() {
        return Err(Error::invalid("the archive holds two arrays under one key"));
    }
    let index = archive.index_for_name(&format!("{key}.npy")).or(archive.index_for_name(key));
    let key = key.escape_debug();
    let Some(index) = index else {
        return Err(Error::invalid(format!("there is no key '{key}'; {}", list_keys(&archive))));
    };
    let in_key = |error: Error| Error::new(error.kind(), format!("key '{key}': {error}"));
    let mut member =
        archive.by_index(index).map_err(|error| in_key(Error::invalid(error.to_string())))?;
    let size = member.size();
    then(&mut member, size).map_err(in_key)
}

fn list_keys(archive: &ZipArchive<impl Read + Seek>) -> String {
    const SHOWN: usize = 32;
    let names = archive.file_names().flatten().take(SHOWN);
    let keys: Vec<_> = names
        .map(|name| format!("'{}'", name.strip_suffix(".npy").unwrap_or(&name).escape_debug()))
        .collect();
    match archive.len() {
        0 => "the archive is empty".into(),
        1..=SHOWN => format!("the keys are {}", keys.join(", ")),
        count => format!("the keys are {} and {} more", keys.join(", "), count - SHOWN),
    }
}
