//! An ONNX model as a case uses it. Large weights are read when the case runs.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashSet;

use super::TensorSource;
use crate::error::{Error, Result};
use crate::ir::{Dim, Graph, InputType};
use crate::limits::Limits;
use crate::onnx::{Model, ModelFile, Outline};

#[derive(Clone, Debug)]
pub(crate) struct ModelSource {
    path: PathBuf,
    limits: Limits,
    pub(in crate::case) outline: Arc<Outline>,
    /// The inputs that are fed on every run.
    pub(in crate::case) streams: Vec<(String, InputType)>,
    pub(in crate::case) outputs: Vec<String>,
}

impl ModelSource {
    /// `None` if the case asks for a value that the file does not give as an output.
    pub(in crate::case) fn file(&self) -> Option<ModelFile> {
        let own = &self.outline.outputs;
        let suffices = self.outputs.iter().all(|name| own.contains(name));
        let obstacle = self.outline.opaque.as_ref().map(|opaque| opaque.reason.clone());
        suffices.then(|| ModelFile { path: self.path.clone(), outputs: own.clone(), obstacle })
    }

    /// The graph that goes with the file, if the model is opaque and the file will do.
    pub(in crate::case) fn placeholder(&self) -> Option<Result<Graph>> {
        let opaque = self.outline.opaque.as_ref().filter(|_| self.file().is_some())?;
        Some(opaque.placeholder(&self.streams, &self.outputs))
    }

    /// The model with its own outputs, and with no default overridden.
    pub(in crate::case) fn read(path: PathBuf, limits: Limits) -> Result<Self> {
        let outline = Arc::new(Model::read(&path, limits)?.outline_even_if_opaque()?);
        let streams = outline.graph.inputs().map(|(name, ty)| (name.to_owned(), ty.clone()));
        let (streams, outputs) = (streams.collect(), outline.outputs.clone());
        Ok(Self { path, limits, outline, streams, outputs })
    }

    /// Makes a stream of each input with a default that `is_fed` by some run. Gives those
    /// defaults, for the other runs to feed.
    pub(in crate::case) fn override_defaults(
        &mut self,
        is_fed: impl Fn(&str) -> bool,
    ) -> Result<BTreeMap<String, TensorSource>> {
        let inputs = self.outline.inputs.iter();
        let streams = inputs.filter(|input| !input.has_default || is_fed(&input.name));
        self.streams =
            streams.clone().map(|input| (input.name.clone(), input.ty.clone())).collect();
        let overridden: HashSet<_> =
            streams.filter(|input| input.has_default).map(|input| &*input.name).collect();
        if overridden.is_empty() {
            return Ok(BTreeMap::new());
        }
        let defaults = Model::read(&self.path, self.limits)?.defaults(&overridden)?;
        Ok(defaults.into_iter().map(|(name, tensor)| (name, tensor.into())).collect())
    }

    /// Lets each symbolic extent of the inputs differ from the others of its name.
    pub(in crate::case) fn untie_symbols(&mut self) {
        for dim in self.streams.iter_mut().flat_map(|(_, ty)| &mut ty.dims).flatten() {
            if let Dim::Symbol(name) = dim {
                name.clear();
            }
        }
    }

    pub(in crate::case) fn build(&self) -> Result<Graph> {
        let Outline { graph, outputs, is_whole, opaque, .. } = &*self.outline;
        if let Some(opaque) = opaque {
            return Err(Error::unsupported(format!(
                "the model can only be sent as it is, since its graph cannot be read: {}",
                opaque.reason
            )));
        }
        let streams = self.streams.iter().map(|(name, ty)| (&**name, ty));
        if *is_whole && *outputs == self.outputs && graph.inputs().eq(streams) {
            return Ok(graph.clone());
        }
        Model::read(&self.path, self.limits)?.graph(&self.streams, &self.outputs)
    }
}
