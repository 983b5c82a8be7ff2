//! What executes a graph. A backend is told what to run and says what happened; it never sees what
//! a case expects, and knows nothing of verdicts or reports.

mod embedded;
mod guard;

use std::collections::BTreeMap;
use std::fmt;

pub(crate) use embedded::Embedded;
pub(crate) use guard::catch_panic;

use crate::compile::CompileOptions;
use crate::error::{Error, Result};
use crate::ir::Graph;
use crate::limits::Limits;
use crate::session::Summary;
use crate::tensor::{Tensor, TensorType};

/// Tensors by stream name.
pub(crate) type Streams = BTreeMap<String, Tensor>;

pub(crate) trait Backend: Send + Sync {
    fn identity(&self) -> Identity;

    fn execute(&self, job: &Job) -> Observed;

    /// Says where the optimised and unoptimised executions of one run part.
    fn blame(&self, _job: &Job, _run: usize) -> Option<String> {
        None
    }
}

/// How reports name a backend.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub(crate) name: String,
    pub(crate) version: String,
}

/// One graph to compile once and run any number of times.
pub(crate) struct Job<'a> {
    pub(crate) graph: Graph,
    pub(crate) options: &'a CompileOptions,
    /// What to feed on each run.
    pub(crate) runs: Vec<Streams>,
    /// What to feed if there are no runs, and yet the program cannot be described without one.
    pub(crate) sample: Option<Streams>,
    /// Whether anything is expected of the graph's outputs or errors.
    pub(crate) wants_results: bool,
    /// Whether anything is expected of the compiled program.
    pub(crate) wants_summary: bool,
    pub(crate) limits: Limits,
}

/// Everything that came of a job.
pub(crate) struct Observed {
    /// Never empty, and in the order of their [`Way`]s.
    pub(crate) executions: Vec<Execution>,
    /// The program as the case configures it, if that was wanted and the backend can tell.
    pub(crate) summary: Option<Result<Summary>>,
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
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Way::Reference => "the reference interpreter",
            Way::Unoptimised => "the device with no passes",
            Way::Configured => "the device with the case's passes",
            Way::Repeated => "the device with the case's passes, when run again",
        })
    }
}

impl Execution {
    /// The outputs of a run, or the error that stopped it or the compilation.
    pub(crate) fn answer(&self, run: usize) -> Result<&Streams, &Error> {
        self.compiled.as_ref()?.runs[run].as_ref()
    }
}
