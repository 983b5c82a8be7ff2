//! What a backend is given, and what is seen of it in return.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use crate::compile::CompileOptions;
use crate::error::{Error, Result};
use crate::gradient::{Backward, differentiated, gradient_name};
use crate::infer::Facts;
use crate::ir::Graph;
use crate::onnx::ModelFile;
use crate::onnx::export::{StreamTypes, Typing};
use crate::panic::catch_panic;
use crate::tensor::{DType, Tensor, TensorType};

/// Tensors by stream name.
pub(crate) type Streams = BTreeMap<String, Tensor>;

/// One graph to compile once and run any number of times.
pub(crate) struct Job {
    pub(crate) graph: Graph,
    /// What inference makes of the graph. Every execution and the report share this.
    pub(crate) facts: Result<Arc<Facts>>,
    /// The gradients that each run must also give. Its feeds then hold the ones that arrive.
    pub(crate) backward: Backward,
    /// The file that the graph was read from, which a foreign backend is sent in its place.
    pub(crate) model_file: Option<ModelFile>,
    /// How a graph without a file is exported for a foreign backend.
    pub(crate) typing: Typing,
    /// Gives an exported model the ranks of outputs whose shapes wait for a run.
    pub(crate) sample_types: StreamTypes,
    pub(crate) options: CompileOptions,
    /// If so, a backend may free its memory before the run is judged.
    pub(crate) is_run_once: bool,
    /// The values whose storage and tiles a description should give.
    pub(crate) described_values: Vec<String>,
    /// Whether anything is expected of the compiled program, which may cost a backend time to tell.
    pub(crate) is_described: bool,
    /// The id of its case, by which a crash is traced to the case before. Empty if it has none.
    pub(crate) case: String,
}

impl Job {
    /// A job that is run once.
    pub(crate) fn new(graph: Graph, options: CompileOptions) -> Self {
        Self {
            facts: catch_panic(|| Facts::of_graph(&graph).map(Arc::new)),
            graph,
            backward: Backward::default(),
            model_file: None,
            typing: Typing::Inferred,
            sample_types: StreamTypes::new(),
            options,
            is_run_once: true,
            described_values: Vec::new(),
            is_described: false,
            case: String::new(),
        }
    }

    /// The graph with its backward pass, and what inference makes of that. It may be right only for
    /// these `feeds`.
    pub(crate) fn whole(&self, feeds: Option<&Streams>) -> Result<(Graph, Arc<Facts>)> {
        let facts = self.facts.clone()?;
        if !self.backward.changes(&self.graph) {
            return Ok((self.graph.clone(), facts));
        }
        let graph = differentiated(&self.graph, &self.backward, feeds)?;
        Facts::of_graph(&graph).map(|facts| (graph, Arc::new(facts)))
    }

    /// As [`Self::whole`], for a use that gets by without inference.
    pub(crate) fn whole_graph(&self, feeds: &Streams) -> Result<Graph> {
        differentiated(self.readable_graph()?, &self.backward, Some(feeds))
    }

    /// What each run must give: the graph's outputs, and the gradients.
    pub(crate) fn result_names(&self) -> BTreeSet<String> {
        let gradients = self.backward.wanted.iter().map(|name| gradient_name(name));
        self.graph.output_names().map(str::to_owned).chain(gradients).collect()
    }

    /// Of each output for which inference or a sample run can tell.
    pub(crate) fn output_dtypes(&self) -> impl Iterator<Item = (&str, DType)> {
        self.graph.body.outputs.iter().filter_map(|&value| {
            let name = &self.graph.names[value];
            let inferred =
                self.facts.as_ref().ok().and_then(|facts| facts.dtypes.get(value).copied());
            Some((name, inferred.or_else(|| Some(self.sample_types.get(name)?.dtype))?))
        })
    }

    pub(crate) fn with_file(mut self, file: Option<ModelFile>) -> Self {
        self.model_file = file;
        Self { facts: self.readable_graph().and(self.facts.clone()), ..self }
    }

    /// Fails with `Unsupported` if the graph is only a placeholder for the file.
    pub(crate) fn readable_graph(&self) -> Result<&Graph> {
        self.model_file.as_ref().and_then(|file| file.obstacle.clone()).map_or(Ok(&self.graph), Err)
    }
}

/// One way of compiling and running a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Execution {
    Reference,
    /// No passes, and no limit on tile memory.
    Unoptimised,
    /// As the case configures it.
    Configured,
    /// The same run once more, in the same session.
    Repeated,
    /// Someone else's backend.
    Foreign,
}

impl fmt::Display for Execution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Execution::Reference => "the reference interpreter",
            Execution::Unoptimised => "the device with no passes",
            Execution::Configured => "the device with the case's passes",
            Execution::Repeated => "the device with the case's passes, when run again",
            Execution::Foreign => "the backend",
        })
    }
}

/// What one execution gave for one run.
pub(crate) struct Observation {
    pub(crate) execution: Execution,
    pub(crate) result: Result<Outputs>,
}

pub(crate) enum Outputs {
    Values(Streams),
    /// Of a graph that was only compiled. It lacks any output whose shape depends on fed values.
    Types(BTreeMap<String, TensorType>),
}

impl Observation {
    /// `None` if the execution ended in an error, or was not run.
    pub(crate) fn values(&self) -> Option<&Streams> {
        if let Ok(Outputs::Values(values)) = &self.result { Some(values) } else { None }
    }

    pub(crate) fn error(&self) -> Option<&Error> {
        self.result.as_ref().err()
    }
}
