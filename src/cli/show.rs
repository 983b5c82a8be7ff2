//! `tensorcase show`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::limits::LimitArguments;
use super::{UNUSABLE, finish};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::onnx;
use crate::report::describe_tensor;
use crate::tensor::safetensors::{Safetensors, is_safetensors};
use crate::tensor::{Tensor, npy};
use crate::text;

/// Print a fixture: its type, range, NaN count and elements
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// An .npy, an .npz, a .safetensors or an ONNX tensor's .pb
    file: PathBuf,
    /// One tensor of an .npz or a .safetensors [default: all of them]
    key: Option<String>,
    /// Print every element, however many there are
    #[arg(long)]
    full: bool,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        let limits = limits.chosen();
        if is_safetensors(&self.file) {
            return match Safetensors::open(&self.file) {
                Ok(file) => self
                    .show_keyed(|| Ok(file.keys()), |key| file.read(key, limits.max_tensor_bytes)),
                Err(error) => finish(Err(error)),
            };
        } else if self.has_extension("npz") {
            return self.show_keyed(|| npy::keys(&self.file), |key| self.read(Some(key), limits));
        }
        self.show(self.read(self.key.as_deref(), limits))
    }

    fn show(&self, tensor: Result<Tensor>) -> ExitCode {
        finish(tensor.map(|tensor| describe_tensor(&tensor, self.full)))
    }

    /// The tensor that was asked for, or else every one.
    fn show_keyed(
        &self,
        keys: impl FnOnce() -> Result<Vec<String>>,
        read: impl Fn(&str) -> Result<Tensor>,
    ) -> ExitCode {
        if let Some(key) = &self.key {
            return self.show(read(key));
        }
        let keys = match keys() {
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
            if finish(read(key).map(keyed)) != ExitCode::SUCCESS {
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
