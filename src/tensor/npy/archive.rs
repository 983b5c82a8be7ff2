//! An `.npz`: a zip archive with one `KEY.npy` per array.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zip::ZipArchive;

use super::{header, read_error};
use crate::error::{Error, Result};
use crate::file::{self, Stamp};

/// The file being read, which an archive that outlives it does not keep open.
#[derive(Clone)]
struct Reader(Arc<Mutex<Option<BufReader<File>>>>);

/// An archive's table of members, which takes longer to parse than a member to read.
struct Directory {
    of: (PathBuf, Stamp),
    reader: Reader,
    archive: ZipArchive<Reader>,
}

/// Those that no thread is using, the oldest first.
static RECENT: Mutex<Vec<Directory>> = Mutex::new(Vec::new());

type Visit<'a, T> = &'a dyn Fn(&mut dyn Read, u64) -> Result<T>;

/// Calls `then` with a reader of one member and the size that it declares.
///
/// A recent directory is used again. The data always comes from the file, and is held to the
/// directory's checksum, so a change that the stamp misses gives an error and a fresh attempt.
pub(super) fn with_member<T>(path: &Path, key: &str, then: Visit<T>) -> Result<T> {
    let open = || Ok(BufReader::new(file::open(path).map_err(Error::invalid)?.0));
    let of = (path.to_owned(), Stamp::of(path));
    let recent = lock(&RECENT).extract_if(.., |directory| directory.of == of).next();
    if let Some(mut directory) = recent {
        *lock(&directory.reader.0) = Some(open()?);
        if let Ok(found) = member(&mut directory.archive, key, then) {
            directory.keep();
            return Ok(found);
        }
    }
    let (reader, mut archive) = parse(open()?)?;
    let found = member(&mut archive, key, then);
    Directory { of, reader, archive }.keep();
    found
}

impl Directory {
    fn keep(self) {
        const MOST_KEPT: usize = 16;
        *lock(&self.reader.0) = None;
        let mut recent = lock(&RECENT);
        if recent.len() == MOST_KEPT {
            recent.remove(0);
        }
        recent.push(self);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn parse(mut input: BufReader<File>) -> Result<(Reader, ZipArchive<Reader>)> {
    let start = input.fill_buf().map_err(read_error)?;
    file::check_present(start).map_err(Error::invalid)?;
    if start.starts_with(header::MAGIC) {
        return Err(Error::invalid("it is an .npy file, which has no keys, not an .npz archive"));
    } else if !start.starts_with(b"PK") {
        return Err(Error::invalid("it is not an .npz archive"));
    }
    let reader = Reader(Arc::new(Mutex::new(Some(input))));
    let archive = ZipArchive::new(reader.clone())
        .map_err(|error| Error::invalid(format!("the archive is truncated or damaged: {error}")))?;
    if archive.has_duplicate_names() {
        return Err(Error::invalid("the archive holds two arrays under one key"));
    }
    Ok((reader, archive))
}

fn member<T>(archive: &mut ZipArchive<Reader>, key: &str, then: Visit<T>) -> Result<T> {
    let index = archive.index_for_name(&format!("{key}.npy")).or(archive.index_for_name(key));
    let key = key.escape_debug();
    let Some(index) = index else {
        return Err(Error::invalid(format!("there is no key '{key}'; {}", list_keys(archive))));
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

impl Reader {
    fn with<T>(&self, act: impl FnOnce(&mut BufReader<File>) -> io::Result<T>) -> io::Result<T> {
        act(lock(&self.0).as_mut().expect("an open file"))
    }
}

impl Read for Reader {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.with(|file| file.read(into))
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with(|file| file.seek(to))
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.with(Seek::stream_position)
    }
}
