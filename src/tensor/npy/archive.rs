//! An `.npz`: a zip archive with one `KEY.npy` per array.

use std::error::Error as StdError;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{header, read_error};
use crate::error::{Error, Result};
use crate::file;
use crate::tensor::Tensor;

/// An open archive, with its table of members parsed.
pub(super) struct Archive(ZipArchive<BufReader<File>>);

impl Archive {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let mut input = BufReader::new(file::open(path).map_err(Error::invalid)?.0);
        let start = input.fill_buf().map_err(read_error)?;
        file::check_present(start).map_err(Error::invalid)?;
        if start.starts_with(header::MAGIC) {
            return Err(Error::invalid(
                "it is an .npy file, which has no keys, not an .npz archive",
            ));
        } else if !start.starts_with(b"PK") {
            return Err(Error::invalid("it is not an .npz archive"));
        }
        let archive = ZipArchive::new(input).map_err(|error| {
            Error::invalid(format!("the archive is truncated or damaged: {error}"))
        })?;
        if archive.has_duplicate_names() {
            return Err(Error::invalid("the archive holds two arrays under one key"));
        }
        Ok(Self(archive))
    }

    /// Calls `then` with a reader of one member and the size that it declares.
    pub(super) fn with_member<T>(
        &mut self,
        key: &str,
        then: impl FnOnce(&mut dyn Read, u64) -> Result<T>,
    ) -> Result<T> {
        let (index, key) = (self.index(key), key.escape_debug());
        let Some(index) = index else {
            return Err(Error::invalid(format!("there is no key '{key}'; {}", self.list_keys())));
        };
        let in_key = |error: Error| Error::new(error.kind(), format!("key '{key}': {error}"));
        let mut member =
            self.0.by_index(index).map_err(|error| in_key(Error::invalid(error.to_string())))?;
        let size = member.size();
        then(&mut member, size).map_err(in_key)
    }

    fn index(&self, key: &str) -> Option<usize> {
        self.0.index_for_name(&format!("{key}.npy")).or(self.0.index_for_name(key))
    }

    fn list_keys(&self) -> String {
        const SHOWN: usize = 32;
        let names = self.0.file_names().flatten().take(SHOWN);
        let keys: Vec<_> =
            names.map(|name| format!("'{}'", plain_key(&name).escape_debug())).collect();
        match self.0.len() {
            0 => "the archive is empty".into(),
            1..=SHOWN => format!("the keys are {}", keys.join(", ")),
            count => format!("the keys are {} and {} more", keys.join(", "), count - SHOWN),
        }
    }
}

/// A member answers to its name with or without `.npy`. This is the spelling without.
pub(crate) fn plain_key(name: &str) -> &str {
    name.strip_suffix(".npy").unwrap_or(name)
}

/// The plain keys, in the order stored.
pub(crate) fn keys(path: &Path) -> Result<Vec<String>> {
    naming(path, || {
        Archive::open(path)?.0.file_names().map(|name| Ok(plain_key(&name?).to_owned())).collect()
    })
}

/// The bytes of the archive at `path`, which need not exist, with `tensor` under `key`. Every other
/// member is copied as it is stored.
pub(crate) fn archive_with(path: &Path, key: &str, tensor: &Tensor) -> Result<Vec<u8>> {
    naming(path, || {
        let mut new = ZipWriter::new(Cursor::new(Vec::new()));
        let mut name = format!("{key}.npy");
        if path.try_exists()? {
            let mut old = Archive::open(path)?;
            let replaced = old.index(key);
            for index in 0..old.0.len() {
                let member = old.0.by_index_raw(index)?;
                if replaced == Some(index) {
                    name = member.name()?.into_owned();
                } else {
                    new.raw_copy_file(member)?;
                }
            }
        }
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Stored)
            .large_file(tensor.as_bytes().len() > i32::MAX as usize);
        new.start_file(name, options)?;
        super::write(tensor, &mut new)?;
        Ok(new.finish()?.into_inner())
    })
}

/// Puts the archive's path before any error of `work`.
fn naming<T>(path: &Path, work: impl FnOnce() -> Result<T, Box<dyn StdError>>) -> Result<T> {
    work().map_err(|error| Error::invalid(format!("{}: {error}", path.display())))
}
