//! A model file: its inputs and outputs, and the graph that it holds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::census::Kind;
use super::decode::{self, within};
use super::import::Importer;
use super::opaque::Opaque;
use super::proto::{FunctionProto, GraphProto, ModelProto};
use super::scope::{self, Opsets};
use super::tensor::{SMALL_BYTES, TensorReader};
use super::{order, quirks, types};
use crate::error::{Error, ErrorKind, Result};
use crate::ir::{Graph, InputType};
use crate::limits::Limits;
use crate::tensor::{DType, Tensor};

/// A model as it is on disk.
#[derive(Clone, Debug)]
pub(crate) struct ModelFile {
    pub(crate) path: PathBuf,
    pub(crate) outputs: Vec<String>,
    /// Why the file could not be imported, if the graph that goes with it is only a placeholder.
    pub(crate) obstacle: Option<Error>,
}

/// A decoded file.
pub(crate) struct Model {
    path: PathBuf,
    limits: Limits,
    opsets: Opsets,
    functions: Vec<FunctionProto>,
    graph: GraphProto,
}

/// All of a model but any large weights, which is enough to validate a case against.
#[derive(Debug)]
pub(crate) struct Outline {
    pub(crate) inputs: Vec<Input>,
    /// As written, so a name may repeat.
    pub(crate) outputs: Vec<String>,
    /// The dtype of each output, if it declares one.
    pub(crate) output_dtypes: Vec<Option<DType>>,
    /// It feeds the inputs that have no default, and gives the model's own outputs.
    pub(crate) graph: Graph,
    /// If not, some of the graph's tensors are left empty, so it must not be run.
    pub(crate) is_whole: bool,
    /// If set, the graph is only its placeholder.
    pub(crate) opaque: Option<Opaque>,
}

#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) ty: InputType,
    /// An initializer gives its value unless it is fed.
    pub(crate) has_default: bool,
}

impl Graph {
    /// Reads an ONNX model, with its external data. An input that has an initializer is a constant.
    ///
    /// ```
    /// use tensorcase::{CompileOptions, Graph, Program, Session, Tensor};
    ///
    /// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/fuzz/onnx/seed.onnx");
    /// // The model adds 1 to `x` if `cond` is true, and otherwise 2.
    /// let program = Program::compile(&Graph::read_onnx(path)?, &CompileOptions::default())?;
    /// let inputs = [("cond", Tensor::new([], &[false])?), ("x", Tensor::new([1], &[5.0f32])?)];
    /// assert_eq!(Session::open(&program).run(inputs)?["y"].to_vec::<f32>()?, [7.0]);
    /// # Ok::<(), tensorcase::Error>(())
    /// ```
    pub fn read_onnx(path: impl AsRef<Path>) -> Result<Self> {
        let model = Model::read(path.as_ref(), Limits::affordable())?;
        let Outline { graph, outputs, is_whole, .. } = model.outline()?;
        if is_whole {
            return Ok(graph);
        }
        let streams = graph.inputs().map(|(name, ty)| (name.to_owned(), ty.clone()));
        model.graph(&streams.collect::<Vec<_>>(), &outputs)
    }
}

impl Model {
    pub(crate) fn read(path: &Path, limits: Limits) -> Result<Self> {
        let read = || {
            let mut model = super::old_ir::upgraded(decode::read(path, Kind::Model)?);
            quirks::mend(&mut model);
            let ModelProto { graph, opset_import, functions, .. } = model;
            let lacks = |part| {
                Error::invalid(format!("the file is truncated, or is not an ONNX model ({part})"))
            };
            let graph = graph.ok_or_else(|| lacks("it has no graph"))?;
            if opset_import.is_empty() {
                return Err(lacks("it imports no opset"));
            }
            let opsets = scope::opsets(&opset_import);
            Ok(Self { path: path.to_owned(), limits, opsets, functions, graph })
        };
        read().map_err(|error| within(path.display(), error))
    }

    /// Checks the whole model, and copies its weights only if they are few.
    pub(crate) fn outline(&self) -> Result<Outline> {
        match self.outline_even_if_opaque()? {
            Outline { opaque: Some(opaque), .. } => Err(opaque.reason),
            outline => Ok(outline),
        }
    }

    /// As [`Self::outline`], but fails for what we lack only if that is an input's or output's type.
    pub(crate) fn outline_even_if_opaque(&self) -> Result<Outline> {
        let outline = || {
            let (inputs, output_dtypes) = (self.inputs()?, self.output_dtypes()?);
            let outputs = Vec::from_iter(self.graph.output.iter().map(|info| info.name.clone()));
            let fed = inputs.iter().filter(|input| !input.has_default);
            let streams: Vec<_> = fed.map(|input| (input.name.clone(), input.ty.clone())).collect();
            let imported = self.importer(SMALL_BYTES)?.graph(&self.graph, &streams, &outputs);
            let ((graph, is_whole), opaque) = match imported {
                Err(reason) if reason.kind() == ErrorKind::Unsupported => {
                    let opaque = self.opaque(reason)?;
                    ((opaque.placeholder(&streams, &outputs)?, false), Some(opaque))
                }
                imported => (imported?, None),
            };
            Ok(Outline { inputs, outputs, output_dtypes, graph, is_whole, opaque })
        };
        self.placed(outline())
    }

    /// The importer stopped early, and a backend must not be blamed for weights that are missing.
    fn opaque(&self, reason: Error) -> Result<Opaque> {
        let mut reader = self.tensors();
        let graphs = std::iter::once(&self.graph).chain(order::subgraphs(&self.graph.node));
        for proto in graphs.flat_map(|graph| &graph.initializer) {
            if let Err(error) = reader.check(proto)
                && error.kind() == ErrorKind::Invalid
            {
                return Err(within(format_args!("the initializer '{}'", proto.name), error));
            }
        }
        Ok(Opaque::new(reason, &self.graph, &self.functions, self.opsets.clone()))
    }

    /// `streams` are the inputs to be fed; any other takes its default, as a constant. `outputs`
    /// may name any top-level values.
    pub(crate) fn graph(
        &self,
        streams: &[(String, InputType)],
        outputs: &[String],
    ) -> Result<Graph> {
        let imported =
            self.importer(usize::MAX).and_then(|it| it.graph(&self.graph, streams, outputs));
        self.placed(imported.map(|(graph, _)| graph))
    }

    /// The initializers that have these names.
    pub(crate) fn defaults(&self, names: &HashSet<&str>) -> Result<BTreeMap<String, Tensor>> {
        let mut reader = self.tensors();
        let wanted = self.graph.initializer.iter().filter(|proto| names.contains(&*proto.name));
        self.placed(wanted.map(|proto| Ok((proto.name.clone(), reader.read(proto)?))).collect())
    }

    fn inputs(&self) -> Result<Vec<Input>> {
        let defaults: HashMap<_, _> =
            self.graph.initializer.iter().map(|proto| (&proto.name, proto)).collect();
        // Old models list every initializer as an input. One that we cannot hold cannot be fed.
        let sparse: HashSet<_> = order::sparse(&self.graph).collect();
        let mut inputs = Vec::new();
        for info in self.graph.input.iter().filter(|info| !sparse.contains(&*info.name)) {
            let (name, default) = (info.name.clone(), defaults.get(&info.name));
            let declared = match types::declared(info, "input") {
                Err(why) if why.kind() == ErrorKind::Unsupported && default.is_some() => continue,
                declared => declared?,
            };
            let ty = match (declared, default) {
                (Some(ty), _) => ty,
                (None, Some(default)) => self.tensors().check(default)?.into(),
                (None, None) => {
                    return Err(Error::invalid(format!("the input '{name}' has no type")));
                }
            };
            inputs.push(Input { name, ty, has_default: default.is_some() });
        }
        Ok(inputs)
    }

    fn output_dtypes(&self) -> Result<Vec<Option<DType>>> {
        if self.graph.output.is_empty() {
            return Err(Error::invalid("the model has no outputs, so it computes nothing"));
        }
        let outputs = self.graph.output.iter();
        outputs.map(|info| Ok(types::declared(info, "output")?.map(|ty| ty.dtype))).collect()
    }

    fn tensors(&self) -> TensorReader {
        TensorReader::new(&self.path, self.limits)
    }

    fn importer(&self, allowance: usize) -> Result<Importer<'_>> {
        Importer::new(&self.opsets, &self.functions, self.tensors(), allowance)
    }

    /// What we lack is no fault of the file, and reads the same wherever the file is.
    fn placed<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| match error.kind() {
            ErrorKind::Unsupported => error,
            _ => within(self.path.display(), error),
        })
    }
}
