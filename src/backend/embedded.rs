//! The project's own compiler and device, with the reference interpreter beside them.
//!
//! Each run is executed four times, so that a folded constant cannot hide a broken kernel and a
//! clobbered constant shows when the run is repeated.

use std::cell::OnceCell;

use super::{
    Capabilities, Execution, Executor, Identity, Job, LoadedJob, Observation, Outputs, Reference,
    Streams,
};
use crate::compile::CompileOptions;
use crate::error::{ErrorKind, Result};
use crate::limits::Limits;
use crate::panic::catch_panic;
use crate::plan::Description;
use crate::session::{self, Program, Session};

pub(crate) struct Embedded;

impl Executor for Embedded {
    fn identity(&self) -> Identity {
        Identity::built_in("embedded")
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities {
            compiles_without_running: true,
            has_shape_functions: true,
            is_built_in: true,
            describes_program: true,
            has_tiles: true,
            differentiates: true,
            repeats_runs: true,
            computes_apart_from_reference: true,
        }
    }

    fn load<'a>(&'a self, job: &'a Job, limits: Limits) -> Box<dyn LoadedJob + 'a> {
        let configured =
            compile(job, None, job.options.clone(), limits).map(|it| Session::open(&it));
        let waits_for_feeds = job.backward.changes(&job.graph)
            && configured.as_ref().is_err_and(|error| error.kind() == ErrorKind::Unsupported);
        Box::new(OnDevice {
            job,
            limits,
            configured,
            unoptimised: OnceCell::new(),
            waits_for_feeds,
        })
    }
}

fn compile(
    job: &Job,
    feeds: Option<&Streams>,
    options: CompileOptions,
    limits: Limits,
) -> Result<Program> {
    let options = CompileOptions { limits, ..options };
    catch_panic(|| {
        job.whole(feeds).and_then(|(graph, facts)| Program::of_inferred(&graph, facts, &options))
    })
}

struct OnDevice<'a> {
    job: &'a Job,
    limits: Limits,
    /// Serves every run, so that whatever one run leaves behind meets the next.
    configured: Result<Session>,
    /// Compiled at the first run.
    unoptimised: OnceCell<Result<Program>>,
    /// The backward pass needs shapes that only a run's feeds give, so each run compiles its own.
    waits_for_feeds: bool,
}

impl OnDevice<'_> {
    fn prepare_for(&mut self, feeds: Option<&Streams>) {
        if self.waits_for_feeds && feeds.is_some() {
            let program = compile(self.job, feeds, self.job.options.clone(), self.limits);
            (self.configured, self.unoptimised) =
                (program.map(|it| Session::open(&it)), OnceCell::new());
        }
    }
}

impl LoadedJob for OnDevice<'_> {
    fn observe(&mut self, feeds: Option<&Streams>) -> Vec<Observation> {
        self.prepare_for(feeds);
        let (job, limits) = (self.job, &self.limits);
        let mut seen = Vec::with_capacity(4);
        let outputs = |session: &mut Session| outputs(session, job, feeds, limits);
        match &mut self.configured {
            Ok(session) => {
                record(&mut seen, Execution::Configured, outputs(session));
                record(&mut seen, Execution::Repeated, outputs(session));
                if job.is_run_once {
                    session.close_devices();
                }
            }
            Err(error) => record(&mut seen, Execution::Configured, Err(error.clone())),
        }
        // Only the case's own configuration has tiles that can fill.
        if !seen[0].error().is_some_and(|error| matches!(error.kind(), ErrorKind::TileFull(_))) {
            let program = self
                .unoptimised
                .get_or_init(|| compile(job, feeds, job.options.unoptimised(), *limits));
            let result = program.clone().and_then(|it| outputs(&mut Session::open(&it)));
            record(&mut seen, Execution::Unoptimised, result);
            record(&mut seen, Execution::Reference, Reference::observe(job, feeds, limits).result);
        }
        seen.sort_by_key(|observation| observation.execution);
        seen
    }

    fn repeat(&mut self, feeds: Option<&Streams>) -> Vec<Observation> {
        self.prepare_for(feeds);
        let Ok(session) = &mut self.configured else { return Vec::new() };
        let result = outputs(session, self.job, feeds, &self.limits);
        vec![Observation { execution: Execution::Repeated, result }]
    }

    fn describe(&mut self, sample: Option<&Streams>) -> Result<Description> {
        self.prepare_for(sample);
        let session = self.configured.as_mut().map_err(|error| error.clone())?;
        let values = &self.job.described_values;
        let described = catch_panic(|| match (session.describe(values), sample) {
            (Err(error), Some(sample)) if error.kind() == ErrorKind::Unsupported => {
                session.run_within(sample, &self.limits)?;
                session.describe(values)
            }
            (described, _) => described,
        });
        Ok(described
            .unwrap_or_else(|why| Description { obstacle: Some(why), ..Default::default() }))
    }

    fn blame(&self, feeds: &Streams) -> Option<String> {
        session::blame(&self.job.whole_graph(feeds).ok()?, &self.job.options, feeds, &self.limits)
    }
}

fn outputs(
    session: &mut Session,
    job: &Job,
    feeds: Option<&Streams>,
    limits: &Limits,
) -> Result<Outputs> {
    match feeds {
        Some(feeds) => catch_panic(|| session.run_within(feeds, limits).map(Outputs::Values)),
        None => Ok(Outputs::Types(job.facts.clone()?.output_types(&job.graph))),
    }
}

/// Swaps each output for an earlier one with the same bits, so that agreement takes no memory.
fn record(seen: &mut Vec<Observation>, execution: Execution, mut result: Result<Outputs>) {
    if let Ok(Outputs::Values(outputs)) = &mut result {
        for (name, tensor) in outputs {
            let mut earlier = seen.iter().filter_map(|earlier| earlier.values()?.get(name));
            if let Some(same) = earlier.find(|earlier| *earlier == tensor) {
                *tensor = same.clone();
            }
        }
    }
    seen.push(Observation { execution, result });
}
