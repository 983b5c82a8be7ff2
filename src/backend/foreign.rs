//! Executes jobs on someone else's backend, one request per run.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::{
    Backend, Compiled, Execution, Executor, Identity, Job, Kind, Observed, Reply, Request, Streams,
    Way, catch_panic, reference,
};
use crate::error::{Error, ErrorKind, Result};

pub(crate) struct Foreign<B> {
    pub(super) backend: B,
    pub(super) identity: Identity,
    /// Whether its replies can say anything of the compiled program.
    pub(super) describes: bool,
}

impl<B: Backend> Foreign<B> {
    pub(crate) fn in_process(backend: B) -> Self {
        let name = std::any::type_name::<B>().to_owned();
        Self { backend, identity: Identity { name, version: String::new() }, describes: true }
    }
}

impl<B: Backend> Executor for Foreign<B> {
    fn identity(&self) -> Identity {
        self.identity.clone()
    }

    fn kind(&self) -> Kind {
        Kind::Foreign
    }

    fn execute(&self, job: &Job) -> Observed {
        let mut executions = Vec::from_iter(job.wants_reference.then(|| reference::execution(job)));
        let onnx = OnceLock::new();
        let ask = |inputs: &Streams| {
            catch_panic(|| self.backend.run(&Request { job, inputs, onnx: &onnx }))
                .map_err(as_the_backends)
        };

        let (mut runs, mut described) = (Vec::<Result<Streams>>::new(), None);
        for inputs in &job.runs {
            // The case is lost by now, and waiting again would only cost more time.
            if let Some(Err(error)) = runs.last().filter(|last| is_timeout(last)) {
                runs.push(Err(error.clone()));
                continue;
            }
            runs.push(ask(inputs).map(|Reply { mut outputs, described: latest }| {
                described = Some(Ok(latest));
                outputs.retain(|name, _| !is_spare(job, name));
                outputs
            }));
        }
        if let Some(sample) = job.sample.as_ref().filter(|_| job.wants_summary && self.describes) {
            described = Some(ask(sample).map(|reply| reply.described));
        }
        let compiled = Ok(Compiled { types: BTreeMap::new(), runs });
        executions.push(Execution { way: Way::Foreign, compiled });
        Observed { executions, summary: None, described, facts: None }
    }
}

fn is_timeout(run: &Result<Streams>) -> bool {
    matches!(run, Err(error) if error.kind() == ErrorKind::Timeout)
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
    Error::new(kind, error.to_string())
}
