//! An ONNX model as a case uses it. Large weights are read when the case runs.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashSet;

use super::TensorSource;
use crate::error::Result;
use crate::ir::{Graph, InputType};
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
        suffices.then(|| ModelFile { path: self.path.clone(), outputs: own.clone() })
    }

    /// The model with its own outputs, and with no default overridden.
    pub(in crate::case) fn read(path: PathBuf, limits: Limits) -> Result<Self> {
        let outline = Arc::new(Model::read(&path, limits)?.outline()?);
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

    pub(in crate::case) fn build(&self) -> Result<Graph> {
        let Outline { graph, outputs, is_whole, .. } = &*self.outline;
        let streams = self.streams.iter().map(|(name, ty)| (&**name, ty));
        if *is_whole && *outputs == self.outputs && graph.inputs().eq(streams) {
            return Ok(graph.clone());
        }
        Model::read(&self.path, self.limits)?.graph(&self.streams, &self.outputs)
    }
}
