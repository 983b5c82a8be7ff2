//! `tensorcase init`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::finish;
use crate::error::{Error, Result};
use crate::run::text;
use crate::tensor::{Tensor, npy};

/// Write a small suite to start from; no file is overwritten
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Where to put cases/ and fixtures/
    #[arg(value_name = "DIR")]
    directory: PathBuf,
}

impl Arguments {
    pub(super) fn run(self) -> ExitCode {
        finish(self.write())
    }

    fn write(&self) -> Result<String> {
        let cases = self.directory.join("cases");
        let case_file = cases.join("starter.yaml");
        let fixture = self.directory.join("fixtures").join("starter").join("relu.npy");
        if let Some(taken) = [&case_file, &fixture].iter().find(|p| p.symlink_metadata().is_ok()) {
            let taken = taken.display();
            return Err(Error::invalid(format!("{taken} exists already, so nothing was written")));
        }
        let relu = Tensor::new([2, 2], &[0.0f32, 0.5, 2.0, 0.0])?;
        create(&fixture, |file| npy::write(&relu, file))?;
        create(&case_file, |mut file| file.write_all(include_bytes!("starter.yaml")))?;

        let cases = cases.to_string_lossy();
        // A word that starts with a hyphen would be read as an option.
        let prefix = if cases.starts_with('-') { "./" } else { "" };
        let cases = shlex::try_quote(&cases).unwrap_or_default();
        Ok(text::printable(&format!(
            "wrote {}\nwrote {}\nnext, run: tensorcase run {prefix}{cases}\n",
            case_file.display(),
            fixture.display()
        )))
    }
}

fn create(path: &Path, fill: impl FnOnce(File) -> io::Result<()>) -> Result<()> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| fill(File::create_new(path)?))
        .map_err(|error| Error::invalid(format!("cannot write {}: {error}", path.display())))
}
