//! `tensorcase init`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::finish;
use super::standard::{self, Files};
use crate::error::{Error, Result};
use crate::interrupt;
use crate::tensor::{Tensor, npy};
use crate::text;

/// Write a small suite to start from, or the standard suite; no file is overwritten
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Where to put cases/ and fixtures/
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    /// Write the standard suite instead, with the Python adapters and onnxruntime's baseline
    #[arg(long)]
    standard: bool,
}

impl Arguments {
    pub(super) fn run(self) -> ExitCode {
        finish(self.write())
    }

    fn write(&self) -> Result<String> {
        let files = if self.standard { standard::files()? } else { starter()? };
        let paths: Vec<_> = files.iter().map(|(name, _)| self.directory.join(name)).collect();
        if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            let taken = taken.display();
            return Err(Error::invalid(format!("{taken} exists already, so nothing was written")));
        }
        interrupt::finish(|| create_all(&paths, &files))?;
        let wrote = match self.standard {
            true => format!("wrote {} files under {}\n", paths.len(), self.directory.display()),
            false => paths.iter().map(|path| format!("wrote {}\n", path.display())).collect(),
        };

        let cases = self.directory.join("cases");
        let cases = cases.to_string_lossy();
        // A word that starts with a hyphen would be read as an option.
        let prefix = if cases.starts_with('-') { "./" } else { "" };
        let cases = shlex::try_quote(&cases).unwrap_or_default();
        Ok(text::printable(&format!("{wrote}next, run: tensorcase run {prefix}{cases}\n")))
    }
}

fn starter() -> Result<Files> {
    let mut relu = Vec::new();
    npy::write(&Tensor::new([2, 2], &[0.0f32, 0.5, 2.0, 0.0])?, &mut relu)
        .map_err(|error| Error::internal(error.to_string()))?;
    Ok(vec![
        ("cases/starter.yaml".into(), include_bytes!("starter.yaml").to_vec()),
        ("fixtures/starter/relu.npy".into(), relu),
    ])
}

/// Half a suite would stand in the way of a second try, so a failure takes back what was written.
fn create_all(paths: &[PathBuf], files: &Files) -> Result<()> {
    for (done, (path, (_, contents))) in paths.iter().zip(files).enumerate() {
        if let Err(error) = create(path, contents) {
            let is_ours = error.kind() != io::ErrorKind::AlreadyExists;
            paths[..done + usize::from(is_ours)].iter().for_each(|path| _ = fs::remove_file(path));
            return Err(Error::invalid(format!("cannot write {}: {error}", path.display())));
        }
    }
    Ok(())
}

fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(contents)
}
