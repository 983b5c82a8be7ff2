//! `tensorcase show`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::limits::LimitArguments;
use super::{UNUSABLE, finish};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::onnx;
use crate::report::describe_tensor;
use crate::tensor::{Tensor, npy};
use crate::text;

/// Print a fixture: its type, range, NaN count and elements
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// An .npy, an .npz or an ONNX tensor's .pb
    file: PathBuf,
    /// One array of an .npz [default: all of them]
    key: Option<String>,
    /// Print every element, however many there are
    #[arg(long)]
    full: bool,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        let limits = limits.chosen();
        if self.key.is_some() || !self.has_extension("npz") {
            return finish(
                self.read(self.key.as_deref(), limits)
                    .map(|tensor| describe_tensor(&tensor, self.full)),
            );
        }
        let keys = match npy::keys(&self.file) {
            Ok(keys) if keys.is_empty() => return finish(Ok("the archive is empty\n".into())),
            Ok(keys) => keys,
            Err(error) => return finish(Err(error)),
        };
        // One member that cannot be read does not hide the others.
        let mut status = ExitCode::SUCCESS;
        for key in &keys {
            let keyed = |tensor| {
                format!("{}: {}", text::one_line(key), describe_tensor(&tensor, self.full))
            };
            if finish(self.read(Some(key), limits).map(keyed)) != ExitCode::SUCCESS {
                status = UNUSABLE.into();
            }
        }
        status
    }

    fn has_extension(&self, extension: &str) -> bool {
        self.file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    fn read(&self, key: Option<&str>, limits: Limits) -> Result<Tensor> {
        let path = self.file.as_path();
        match key {
            None if self.has_extension("pb") => onnx::read_tensor(path, limits),
            Some(_) if self.has_extension("pb") => {
                Err(Error::invalid(format!("{} holds one tensor, and no keys", path.display())))
            }
            _ => npy::Reader::default().read_untyped(path, key, limits.max_tensor_bytes),
        }
    }
}
