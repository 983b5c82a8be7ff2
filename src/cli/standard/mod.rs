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

fn read(root: &Path) -> io::Result<Files> {
    let with_contents = |name: String| fs::read(root.join(&name)).map(|bytes| (name.into(), bytes));
    listing::files(root)?.into_iter().map(with_contents).collect()
}
