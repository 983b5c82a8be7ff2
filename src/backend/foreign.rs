//! Executes jobs on someone else's backend, one request per run.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{
    Backend, Capabilities, Execution, Executor, Identity, Job, LoadedJob, Observation, Outputs,
    Processes, Reply, Request, Streams,
};
use crate::error::{Error, ErrorKind, Result};
use crate::gradient::gradient_name;
use crate::limits::Limits;
use crate::panic::catch_panic;
use crate::plan::Description;
use crate::tensor::{DType, Tensor};

/// Answers the requests of one job.
pub(super) type Connection<'a> = Box<dyn FnMut(&Request<'_>) -> Result<Reply> + 'a>;

/// A backend that may keep something, such as a process, for all the runs of a job.
pub(super) trait Connect: Send + Sync {
    fn connect(&self) -> Connection<'_>;

    /// Of a dtype that is not classic.
    fn accepts(&self, dtype: DType) -> bool;

    fn differentiates(&self) -> bool;

    fn processes(&self) -> Option<&dyn Processes> {
        None
    }
}

impl<B: Backend> Connect for B {
    fn connect(&self) -> Connection<'_> {
        Box::new(|request| self.run(request))
    }

    fn accepts(&self, dtype: DType) -> bool {
        Backend::accepts(self, dtype)
    }

    fn differentiates(&self) -> bool {
        Backend::differentiates(self)
    }
}

pub(crate) struct Foreign<B> {
    pub(super) backend: B,
    pub(super) identity: Identity,
    pub(super) jobs_loaded: AtomicU64,
}

impl<B: Backend> Foreign<B> {
    pub(crate) fn in_process(backend: B) -> Self {
        let name = std::any::type_name::<B>().to_owned();
        let identity = Identity { name, version: String::new() };
        Self { backend, identity, jobs_loaded: AtomicU64::new(0) }
    }
}

impl<B: Connect> Executor for Foreign<B> {
    fn identity(&self) -> Identity {
        self.identity.clone()
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities {
            compiles_without_running: false,
            has_shape_functions: false,
            is_built_in: false,
            describes_program: true,
            has_tiles: false,
            differentiates: self.backend.differentiates(),
            repeats_runs: false,
            computes_apart_from_reference: true,
        }
    }

    fn load<'a>(&'a self, job: &'a Job, limits: Limits) -> Box<dyn LoadedJob + 'a> {
        let (onnx, latest) = Default::default();
        Box::new(Requests {
            backend: &self.backend,
            connection: self.backend.connect(),
            graph_id: self.jobs_loaded.fetch_add(1, Ordering::Relaxed),
            job,
            limits,
            onnx,
            latest,
        })
    }

    fn processes(&self) -> Option<&dyn Processes> {
        self.backend.processes()
    }
}

/// The requests of one job.
struct Requests<'a> {
    backend: &'a dyn Connect,
    connection: Connection<'a>,
    graph_id: u64,
    job: &'a Job,
    limits: Limits,
    onnx: OnceLock<Result<Vec<u8>>>,
    /// What the last reply said of the program.
    latest: Description,
}

impl Requests<'_> {
    fn ask(&mut self, feeds: &Streams) -> Result<Streams> {
        let (inputs, seeds) = &self.job.backward.split(feeds);
        // A program that stands in for the reference may be asked what it never announced.
        let (gradients, backward) = match self.backend.differentiates() {
            true => (&self.job.backward.wanted[..], seeds),
            false => (&[][..], &Streams::new()),
        };
        if let Some(name) = self.job.backward.seeded.iter().find(|it| !seeds.contains_key(*it)) {
            let why =
                self.job.facts.as_ref().err().map(|it| format!(" ({it})")).unwrap_or_default();
            return Err(Error::unsupported(format!(
                "the shape of '{name}' is not known{why}, so give what arrives there under 'backward'"
            )));
        }
        let mut dtypes =
            inputs.values().map(Tensor::dtype).chain(self.job.output_dtypes().map(|(_, it)| it));
        if let Some(dtype) = dtypes.find(|&it| !it.is_classic() && !self.backend.accepts(it)) {
            return Err(Error::unsupported(format!(
                "the backend has not announced that it takes {dtype}"
            )));
        }
        let request = Request {
            job: self.job,
            graph_id: self.graph_id,
            inputs,
            gradients,
            backward,
            limits: self.limits,
            onnx: &self.onnx,
        };
        let Reply { mut outputs, gradients, description } =
            catch_panic(|| (self.connection)(&request)).map_err(as_the_backends)?;
        self.latest = description;
        outputs.retain(|name, _| !is_spare(self.job, name));
        outputs.extend(gradients.into_iter().map(|(name, it)| (gradient_name(&name), it)));
        Ok(outputs)
    }
}

impl LoadedJob for Requests<'_> {
    fn observe(&mut self, feeds: Option<&Streams>) -> Vec<Observation> {
        let feeds = feeds.ok_or_else(|| Error::unsupported("it cannot compile without running"));
        let result = feeds.and_then(|feeds| self.ask(feeds)).map(Outputs::Values);
        vec![Observation { execution: Execution::Foreign, result }]
    }

    fn describe(&mut self, sample: Option<&Streams>) -> Result<Description> {
        match sample.map(|sample| self.ask(sample)) {
            // Most programs describe nothing, so there may have been nothing to check.
            Some(Err(error)) if self.backend.processes().is_some() && error.stage().is_some() => {
                Ok(Description::default())
            }
            Some(Err(error)) => Err(error),
            _ => Ok(self.latest.clone()),
        }
    }

    fn is_unsendable(&self) -> bool {
        self.onnx.get().is_some_and(Result::is_err)
    }
}

/// An output of the model file that the case leaves out of its graph.
fn is_spare(job: &Job, name: &str) -> bool {
    job.model_file.as_ref().is_some_and(|file| file.outputs.iter().any(|own| own == name))
        && job.graph.output_names().all(|output| output != name)
}

/// Whatever a backend says, it cannot make the case invalid.
fn as_the_backends(error: Error) -> Error {
    let kind = match error.kind() {
        ErrorKind::Rejected(stage) | ErrorKind::TileFull(stage) => ErrorKind::Rejected(stage),
        ErrorKind::Unsupported | ErrorKind::Limit => ErrorKind::Unsupported,
        ErrorKind::Timeout => ErrorKind::Timeout,
        ErrorKind::Invalid | ErrorKind::Internal => ErrorKind::Internal,
    };
    error.with_kind(kind)
}
