//! How the rest of the crate drives any backend.

use super::{Job, Observation, Outputs, Streams};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::plan::Description;

pub(crate) trait Executor: Send + Sync {
    fn identity(&self) -> Identity;

    fn capabilities(&self) -> Capabilities;

    /// A failure to compile shows in what is then observed or described.
    fn load<'a>(&'a self, job: &'a Job, limits: Limits) -> Box<dyn LoadedJob + 'a>;

    /// `None` if the backend runs in this process.
    fn processes(&self) -> Option<&dyn Processes> {
        None
    }
}

/// The copies of a backend program, each of which serves one case after another.
pub(crate) trait Processes {
    /// The case that the process had served before this one crashed it. `None` if it was fresh.
    fn served_before_crash(&self, case: &str) -> Option<String>;

    /// Each that has died since its last answer: the case that it answered, and how it died.
    fn died_after_answering(&self) -> Vec<(String, String)>;

    /// Ends them all, so that the next case gets a fresh one.
    fn retire(&self);
}

impl dyn Executor + '_ {
    /// Compiles a job afresh and runs it. Of several executions, this is the most optimised.
    pub(crate) fn observe_once(
        &self,
        job: &Job,
        feeds: Option<&Streams>,
        limits: Limits,
    ) -> Observation {
        self.load(job, limits).observe(feeds).pop().expect("at least one observation")
    }

    pub(crate) fn outputs(&self, job: &Job, feeds: &Streams, limits: Limits) -> Result<Streams> {
        match self.observe_once(job, Some(feeds), limits).result? {
            Outputs::Values(values) => Ok(values),
            Outputs::Types(_) => Err(Error::internal("a graph that was fed gave no values")),
        }
    }
}

/// A job's graph on a backend, compiled once for all its runs.
pub(crate) trait LoadedJob {
    /// Runs the graph, or with no `feeds` only compiles it. Gives at least one observation, in the
    /// order of their executions.
    fn observe(&mut self, feeds: Option<&Streams>) -> Vec<Observation>;

    /// Does an earlier run again, in the executions that keep state between runs.
    fn repeat(&mut self, _feeds: Option<&Streams>) -> Vec<Observation> {
        Vec::new()
    }

    /// What the backend says of the compiled program. It runs `sample` if it cannot tell otherwise.
    fn describe(&mut self, _sample: Option<&Streams>) -> Result<Description> {
        Ok(Description::default())
    }

    /// Whether the job never reached the backend, since it has no ONNX form.
    fn is_unsendable(&self) -> bool {
        false
    }

    /// Says where the optimised and unoptimised executions of these feeds part.
    fn blame(&self, _feeds: &Streams) -> Option<String> {
        None
    }
}

/// What can be asked of a backend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capabilities {
    /// It can infer the outputs' types, or refuse a graph, without being fed.
    pub(crate) compiles_without_running: bool,
    /// It infers shapes with the functions that shape cases call.
    pub(crate) has_shape_functions: bool,
    /// It is this project's own, so it keeps the house rules, refuses in this project's words, and
    /// has its memory counted.
    pub(crate) is_built_in: bool,
    /// It may say where values are stored, count its ops, and give its peak memory.
    pub(crate) describes_program: bool,
    /// It runs on the simulated device, so it has tiles, region maps and memory that can fill.
    pub(crate) has_tiles: bool,
    /// It gives gradients.
    pub(crate) differentiates: bool,
    /// It does a job's earlier runs once more after the last, with [`LoadedJob::repeat`].
    pub(crate) repeats_runs: bool,
    /// It has an execution other than the reference interpreter, to compare with that.
    pub(crate) computes_apart_from_reference: bool,
}

/// How reports name a backend.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub(crate) name: String,
    pub(crate) version: String,
}

impl Identity {
    pub(super) fn built_in(name: &str) -> Self {
        Self { name: name.to_owned(), version: env!("CARGO_PKG_VERSION").to_owned() }
    }
}
