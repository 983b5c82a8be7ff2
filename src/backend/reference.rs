//! The reference interpreter alone, as a backend.

use super::{Compiled, Execution, Executor, Identity, Job, Kind, Observed, Way, catch_panic};
use crate::reference::Interpreter;

pub(crate) struct Reference;

impl Executor for Reference {
    fn identity(&self) -> Identity {
        Identity::ours("reference")
    }

    fn kind(&self) -> Kind {
        Kind::Reference
    }

    fn execute(&self, job: &Job) -> Observed {
        Observed { executions: vec![execution(job)], summary: None, described: None, facts: None }
    }
}

pub(super) fn execution(job: &Job) -> Execution {
    let compiled = catch_panic(|| {
        let interpreter = Interpreter::new(&job.graph)?;

        let run = |feeds| catch_panic(|| interpreter.run(feeds, &job.limits));
        let types = interpreter.output_types();
        Ok(Compiled { types, runs: job.runs.iter().map(run).collect() })
    });
    Execution { way: Way::Reference, compiled }
}
