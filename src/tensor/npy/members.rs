//! An `.npz` as a whole: its keys, and a copy with one array put in.

use std::error::Error as StdError;
use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::error::{Error, Result};
use crate::file;
use crate::tensor::Tensor;

type Outcome<T> = Result<T, Box<dyn StdError>>;

/// A member answers to its name with or without `.npy`. This is the spelling without.
pub(crate) fn plain_key(name: &str) -> &str {
    name.strip_suffix(".npy").unwrap_or(name)
}

/// The plain keys, in the order stored.
pub(crate) fn keys(path: &Path) -> Result<Vec<String>> {
    let list = || -> Outcome<_> {
        open(path)?.file_names().map(|name| Ok(plain_key(&name?).to_owned())).collect()
    };
    list().map_err(|error| Error::invalid(format!("{}: {error}", path.display())))
}

/// The bytes of the archive at `path`, which need not exist, with `tensor` under `key`. Every other
/// member is copied as it is stored.
pub(crate) fn archive_with(path: &Path, key: &str, tensor: &Tensor) -> Result<Vec<u8>> {
    let build = || -> Outcome<_> {
        let mut new = ZipWriter::new(Cursor::new(Vec::new()));
        let mut name = format!("{key}.npy");
        if path.try_exists()? {
            let mut old = open(path)?;
            let replaced = old.index_for_name(&name).or(old.index_for_name(key));
            for index in 0..old.len() {
                let member = old.by_index_raw(index)?;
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
    };
    build().map_err(|error| Error::invalid(format!("{}: {error}", path.display())))
}

fn open(path: &Path) -> Outcome<ZipArchive<BufReader<File>>> {
    let archive = ZipArchive::new(BufReader::new(file::open(path)?.0))
        .map_err(|error| format!("it cannot be read as an .npz archive: {error}"))?;
    if archive.has_duplicate_names() {
        return Err("two of its arrays share a key".into());
    }
    Ok(archive)
}
