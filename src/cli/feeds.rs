//! The arguments that say what to feed a model.

use std::path::Path;

use super::print_remark;
use crate::diagnose::{FedModel, Given};
use crate::error::Result;
use crate::limits::Limits;
use crate::onnx;
use crate::tensor::npy;
use crate::tensor::safetensors::Safetensors;

#[derive(clap::Args)]
pub(super) struct FeedArguments {
    /// Feed this input from an .npy, a .pb or that key of an .npz or .safetensors; the others are made up
    #[arg(long, value_name = "NAME=FILE", value_parser = named::<String>)]
    input: Vec<(String, String)>,
    /// The extent of a symbolic dimension [default: 1 for a batch, else 16]
    #[arg(long, value_name = "NAME=N", value_parser = named::<usize>)]
    dim: Vec<(String, usize)>,
}

impl FeedArguments {
    pub(super) fn given(&self, limits: Limits) -> Result<Given> {
        let read = |(name, file): &(String, String)| {
            let path = Path::new(file);
            let is =
                |extension| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
            let tensor = match is("pb") {
                true => onnx::read_tensor(path, limits)?,
                false if is("safetensors") => {
                    Safetensors::open(path)?.read(name, limits.max_tensor_bytes)?
                }
                false => npy::Reader::default().read_untyped(
                    path,
                    is("npz").then_some(name),
                    limits.max_tensor_bytes,
                )?,
            };
            Ok((name.clone(), tensor))
        };
        let tensors = self.input.iter().map(read).collect::<Result<_>>()?;
        Ok(Given { tensors, extents: self.dim.iter().cloned().collect() })
    }

    /// Says which inputs were made up.
    pub(super) fn model(&self, path: &Path, limits: Limits) -> Result<FedModel> {
        let (model, made) = FedModel::read(path, &self.given(limits)?, limits)?;
        for name in made {
            print_remark(
                "note",
                &format!("made up the input '{name}', as {}", model.inputs[&name].ty()),
            );
        }
        Ok(model)
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.input.iter().map(|(_, file)| Path::new(file))
    }
}

fn named<T: std::str::FromStr>(text: &str) -> Result<(String, T), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name, then = and its value")?;
    Ok((name.to_owned(), value.parse().map_err(|_| "expected a whole number after the =")?))
}
