//! The project's own compiler and device, with the reference interpreter beside them.
//!
//! A graph is executed in every [`Way`], so that a folded constant cannot hide a broken kernel and
//! a clobbered constant shows when the runs are repeated.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{
    Compiled, Execution, Executor, Identity, Job, Kind, Observed, Streams, Way, catch_panic,
};
use crate::compile::CompileOptions;
use crate::error::{ErrorKind, Result};
use crate::infer::Facts;
use crate::reference::Interpreter;
use crate::session::{self, Program, Session, Summary};
use crate::tensor::TensorType;

pub(crate) struct Embedded;

impl Executor for Embedded {
    fn identity(&self) -> Identity {
        Identity::ours("embedded")
    }

    fn kind(&self) -> Kind {
        Kind::Embedded
    }

    fn execute(&self, job: &Job) -> Observed {
        let facts = catch_panic(|| Facts::of_graph(&job.graph).map(Arc::new));
        let types = facts.as_ref().map(|facts| facts.output_types(&job.graph)).unwrap_or_default();
        let (mut log, mut summary) = (Log { job, types, executions: Vec::new() }, None);
        let configured = catch_panic(|| {
            let mut session = open(job, facts.clone()?, job.options.clone())?;
            for way in [Way::Configured, Way::Repeated] {
                let run = |feeds: &Streams| session.run_within(feeds, &job.limits);
                log.record(way, run);
            }
            summary = job.wants_summary.then(|| catch_panic(|| summarise(job, &mut session)));
            Ok(())
        });
        // A full tile concerns the case's own configuration only.
        let tile_full = matches!(&configured, Err(e) if matches!(e.kind(), ErrorKind::TileFull(_)));
        log.record_failure(Way::Configured, configured);

        if job.wants_results && !tile_full {
            let unoptimised = catch_panic(|| {
                let mut session = open(job, facts.clone()?, job.options.unoptimised())?;
                let run = |feeds: &Streams| session.run_within(feeds, &job.limits);
                log.record(Way::Unoptimised, run);
                Ok(())
            });
            log.record_failure(Way::Unoptimised, unoptimised);

            let reference = catch_panic(|| {
                let interpreter = Interpreter::of_inferred(&job.graph, facts.clone()?);
                let run = |feeds: &Streams| interpreter.run(feeds, &job.limits);
                log.record(Way::Reference, run);
                Ok(())
            });
            log.record_failure(Way::Reference, reference);
        }
        log.executions.sort_by_key(|execution| execution.way);
        Observed { executions: log.executions, summary, described: None, facts: facts.ok() }
    }

    fn blame(&self, job: &Job, run: usize) -> Option<String> {
        session::blame(&job.graph, job.options, &job.runs[run], &job.limits)
    }
}

fn open(job: &Job, facts: Arc<Facts>, options: CompileOptions) -> Result<Session> {
    let options = CompileOptions { limits: job.limits, ..options };
    Ok(Session::open(&Program::of_inferred(&job.graph, facts, &options)?))
}

fn summarise(job: &Job, session: &mut Session) -> Result<Summary> {
    match (session.summary(), &job.sample) {
        (Err(error), Some(sample)) if error.kind() == ErrorKind::Unsupported => {
            session.run_within(sample, &job.limits)?;
            session.summary()
        }
        (summary, _) => summary,
    }
}

/// The executions of one job so far.
struct Log<'a> {
    job: &'a Job<'a>,
    types: BTreeMap<String, TensorType>,
    executions: Vec<Execution>,
}

impl Log<'_> {
    fn record(&mut self, way: Way, mut run: impl FnMut(&Streams) -> Result<Streams>) {
        let types = self.types.clone();
        let runs = (self.job.runs.iter().enumerate())
            .map(|(index, feeds)| catch_panic(|| Ok(self.shared(index, run(feeds)?))))
            .collect();
        self.executions.push(Execution { way, compiled: Ok(Compiled { types, runs }) });
    }

    fn record_failure(&mut self, way: Way, result: Result<()>) {
        if let Err(error) = result {
            self.executions.push(Execution { way, compiled: Err(error) });
        }
    }

    /// Swaps each output for an earlier one with the same bits, so agreement takes no memory.
    fn shared(&self, run: usize, mut outputs: Streams) -> Streams {
        for (name, tensor) in &mut outputs {
            let mut earlier = self.executions.iter().filter_map(|e| e.answer(run).ok()?.get(name));
            if let Some(same) = earlier.find(|earlier| *earlier == tensor) {
                *tensor = same.clone();
            }
        }
        outputs
    }
}
