//! The project's own compiler and device, with the reference interpreter beside them.
//!
//! A graph is executed in every [`Way`], so that a folded constant cannot hide a broken kernel and
//! a clobbered constant shows when the runs are repeated.

use super::{
    Compiled, Execution, Executor, Identity, Job, Kind, Observed, Streams, Way, catch_panic,
};
use crate::compile::CompileOptions;
use crate::error::{ErrorKind, Result};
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
        let mut log = Log { job, executions: Vec::new() };
        let mut summary = None;
        let configured = catch_panic(|| {
            let (program, mut session) = open(job, job.options)?;
            for way in [Way::Configured, Way::Repeated] {
                let run = |feeds: &Streams| session.run_within(feeds, &job.limits);
                log.record(way, |name| program.output_type(name), run);
            }
            summary = job.wants_summary.then(|| catch_panic(|| summarise(job, &mut session)));
            Ok(())
        });
        // A full tile concerns the case's own configuration only.
        let tile_full = matches!(&configured, Err(e) if matches!(e.kind(), ErrorKind::TileFull(_)));
        log.record_failure(Way::Configured, configured);

        if job.wants_results && !tile_full {
            let unoptimised = catch_panic(|| {
                let (program, mut session) = open(job, &job.options.unoptimised())?;
                let run = |feeds: &Streams| session.run_within(feeds, &job.limits);
                log.record(Way::Unoptimised, |name| program.output_type(name), run);
                Ok(())
            });
            log.record_failure(Way::Unoptimised, unoptimised);

            let reference = catch_panic(|| {
                let interpreter = Interpreter::new(&job.graph)?;
                let run = |feeds: &Streams| interpreter.run(feeds, &job.limits);
                log.record(Way::Reference, |name| interpreter.output_type(name), run);
                Ok(())
            });
            log.record_failure(Way::Reference, reference);
        }
        log.executions.sort_by_key(|execution| execution.way);
        Observed { executions: log.executions, summary, described: None }
    }

    fn blame(&self, job: &Job, run: usize) -> Option<String> {
        session::blame(&job.graph, job.options, &job.runs[run], &job.limits)
    }
}

fn open(job: &Job, options: &CompileOptions) -> Result<(Program, Session)> {
    let program =
        Program::compile(&job.graph, &CompileOptions { limits: job.limits, ..options.clone() })?;
    let session = Session::open(&program);
    Ok((program, session))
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
    executions: Vec<Execution>,
}

impl Log<'_> {
    fn record(
        &mut self,
        way: Way,
        output_type: impl Fn(&str) -> Option<TensorType>,
        mut run: impl FnMut(&Streams) -> Result<Streams>,
    ) {
        let names = self.job.graph.output_names();
        let types = names.filter_map(|name| Some((name.to_owned(), output_type(name)?))).collect();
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
