//! The reference interpreter alone, as a backend.

use super::{
    Capabilities, Execution, Executor, Identity, Job, LoadedJob, Observation, Outputs, Streams,
};
use crate::limits::Limits;
use crate::panic::catch_panic;
use crate::reference::Interpreter;

pub(crate) struct Reference;

impl Reference {
    pub(crate) fn observe(job: &Job, feeds: Option<&Streams>, limits: &Limits) -> Observation {
        let result = catch_panic(|| {
            let (graph, facts) = job.whole(feeds)?;
            let interpreter = Interpreter::of_inferred(&graph, facts);
            match feeds {
                Some(feeds) => interpreter.run(feeds, limits).map(Outputs::Values),
                None => Ok(Outputs::Types(interpreter.output_types())),
            }
        });
        Observation { execution: Execution::Reference, result }
    }
}

impl Executor for Reference {
    fn identity(&self) -> Identity {
        Identity::built_in("reference")
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities {
            compiles_without_running: true,
            has_shape_functions: true,
            is_built_in: true,
            describes_program: false,
            has_tiles: false,
            differentiates: true,
            repeats_runs: false,
            computes_apart_from_reference: false,
        }
    }

    fn load<'a>(&'a self, job: &'a Job, limits: Limits) -> Box<dyn LoadedJob + 'a> {
        Box::new(Interpreted { job, limits })
    }
}

struct Interpreted<'a> {
    job: &'a Job,
    limits: Limits,
}

impl LoadedJob for Interpreted<'_> {
    fn observe(&mut self, feeds: Option<&Streams>) -> Vec<Observation> {
        vec![Reference::observe(self.job, feeds, &self.limits)]
    }
}
