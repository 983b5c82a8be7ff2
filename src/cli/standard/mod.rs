//! The files of the standard suite, from the checkout that built the program or from inside it.
//! build.rs says which builds have which.

mod listing;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::print_remark;
use crate::error::{Error, Result};

const CHECKOUT: Option<&str> = option_env!("TENSORCASE_CHECKOUT");
static INDEX: &[(&str, Range<usize>)] = include!(concat!(env!("OUT_DIR"), "/standard.rs"));
static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/standard.bin"));

/// Each file's relative path, and its contents.
pub(super) type Files = Vec<(PathBuf, Vec<u8>)>;

pub(super) fn files() -> Result<Files> {
    if let Some(checkout) = CHECKOUT {
        let root = Path::new(checkout);
        if root.join("cases").is_dir() {
            return read(root).map_err(|error| {
                Error::invalid(format!("cannot read the suite in {checkout}: {error}"))
            });
        } else if INDEX.is_empty() {
            return Err(Error::invalid(format!(
                "this build takes the standard suite from {checkout}, which no longer has it; \
                 a program from `cargo install --git` carries its own"
            )));
        }
        let age = "as it was when this program was compiled";
        print_remark("note", &format!("{checkout} is gone, so this is its suite {age}"));
    }
    Ok(INDEX.iter().map(|(name, range)| (name.into(), PACKED[range.clone()].to_vec())).collect())
}

/// Calls `work` with a directory of the suite, which may be a copy that lasts only so long.
pub(super) fn with_cases<R>(directory: &str, work: impl FnOnce(&Path) -> Result<R>) -> Result<R> {
    if let Some(own) = CHECKOUT.map(|root| Path::new(root).join(directory)).filter(|it| it.is_dir())
    {
        return work(&own);
    }
    let mut files = files()?;
    files.retain(|(name, _)| name.starts_with(directory) || name.starts_with("fixtures"));
    let unpack = || -> io::Result<_> {
        let copy = tempfile::tempdir()?;
        for (name, bytes) in &files {
            let path = copy.path().join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, bytes)?;
        }
        Ok(copy)
    };
    let copy = unpack().map_err(|error| {
        Error::invalid(format!("cannot unpack the suite in a temporary directory: {error}"))
    })?;
    work(&copy.path().join(directory))
}

fn read(root: &Path) -> io::Result<Files> {
    let with_contents = |name: String| fs::read(root.join(&name)).map(|bytes| (name.into(), bytes));
    listing::files(root)?.into_iter().map(with_contents).collect()
}
