//! What executes a graph. A backend is told what to run and says what happened; it never sees what
//! a case expects, and knows nothing of verdicts or reports.
//!
//! The rest of the crate drives any backend as an [`Executor`]. Users implement the much smaller
//! [`Backend`], as does the client of the protocol, and [`Foreign`] makes an executor of either.

mod api;
mod command;
mod embedded;
mod foreign;
mod guard;
mod reference;
mod serve;
mod view;
mod wire;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub(crate) use api::Described;
pub use api::{Backend, Placement, Reply, Request};
pub(crate) use command::Command;
#[cfg(any(test, fuzzing))]
pub(crate) use command::read_reply;
pub(crate) use embedded::Embedded;
pub(crate) use foreign::Foreign;
pub(crate) use guard::catch_panic;
pub(crate) use reference::Reference;
pub(crate) use serve::serve;
pub use view::{AttributeView, GraphView, NodeView};

use crate::case::ModelFile;
use crate::compile::CompileOptions;
use crate::error::{Error, Result};
use crate::infer::Facts;
use crate::ir::Graph;
use crate::limits::Limits;
use crate::onnx::export::Typing;
use crate::session::Summary;
use crate::tensor::{Tensor, TensorType};

/// Tensors by stream name.
pub(crate) type Streams = BTreeMap<String, Tensor>;

pub(crate) trait Executor: Send + Sync {
    fn identity(&self) -> Identity;

    fn kind(&self) -> Kind;

    fn execute(&self, job: &Job) -> Observed;

    /// Says where the optimised and unoptimised executions of one run part.
    fn blame(&self, _job: &Job, _run: usize) -> Option<String> {
        None
    }
}

/// What can be asked of a backend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Everything.
    Embedded,
    /// Types, values and errors, but nothing of a compiled program.
    Reference,
    /// Only to run a graph. Its errors have their own wording, and its device is not ours.
    Foreign,
}

/// How reports name a backend.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub(crate) name: String,
    pub(crate) version: String,
}

impl Identity {
    fn ours(name: &str) -> Self {
        Self { name: name.to_owned(), version: env!("CARGO_PKG_VERSION").to_owned() }
    }
}

/// One graph to compile once and run any number of times.
#[derive(Clone)]
pub(crate) struct Job<'a> {
    pub(crate) graph: Graph,
    /// The file that the graph was read from, which a foreign backend is sent in its place.
    pub(crate) model_file: Option<ModelFile>,
    /// How a graph without a file is exported for a foreign backend.
    pub(crate) typing: Typing,
    pub(crate) options: &'a CompileOptions,
    /// What to feed on each run.
    pub(crate) runs: Vec<Streams>,
    /// What to feed if there are no runs, and yet the program cannot be described without one.
    pub(crate) sample: Option<Streams>,
    /// Whether anything is expected of the graph's outputs or errors.
    pub(crate) wants_results: bool,
    /// Whether anything is expected of the compiled program.
    pub(crate) wants_summary: bool,
    /// Whether the reference interpreter must run beside a foreign backend.
    pub(crate) wants_reference: bool,
    pub(crate) limits: Limits,
}

impl<'a> Job<'a> {
    /// A job that asks for the results of these runs, and nothing else.
    pub(crate) fn new(
        graph: Graph,
        options: &'a CompileOptions,
        runs: Vec<Streams>,
        limits: Limits,
    ) -> Self {
        Self {
            graph,
            model_file: None,
            typing: Typing::Inferred,
            options,
            runs,
            sample: None,
            wants_results: true,
            wants_summary: false,
            wants_reference: false,
            limits,
        }
    }
}

/// Everything that came of a job.
pub(crate) struct Observed {
    /// Never empty, and in the order of their [`Way`]s.
    pub(crate) executions: Vec<Execution>,
    /// The program as the case configures it, if that was wanted and the backend can tell.
    pub(crate) summary: Option<Result<Summary>>,
    /// What a foreign backend said of its program, if it ran one.
    pub(crate) described: Option<Result<Described>>,
    /// What was inferred of the job's graph, which saves the report from inferring it again.
    pub(crate) facts: Option<Arc<Facts>>,
}

/// One way of compiling and running a job.
pub(crate) struct Execution {
    pub(crate) way: Way,
    pub(crate) compiled: Result<Compiled>,
}

pub(crate) struct Compiled {
    /// The outputs' types, where they are known without running.
    pub(crate) types: BTreeMap<String, TensorType>,
    /// One per run of the job.
    pub(crate) runs: Vec<Result<Streams>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Way {
    Reference,
    /// No passes, and no limit on tile memory.
    Unoptimised,
    /// As the case configures it.
    Configured,
    /// Every run once more, in the session that has already done them all.
    Repeated,
    /// Someone else's backend.
    Foreign,
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Way::Reference => "the reference interpreter",
            Way::Unoptimised => "the device with no passes",
            Way::Configured => "the device with the case's passes",
            Way::Repeated => "the device with the case's passes, when run again",
            Way::Foreign => "the backend",
        })
    }
}

impl Execution {
    /// The outputs of a run, or the error that stopped it or the compilation.
    pub(crate) fn answer(&self, run: usize) -> Result<&Streams, &Error> {
        self.compiled.as_ref()?.runs[run].as_ref()
    }
}
