//! Puts one trial to a backend, and has the judge look at each run before the next is made.

use crate::backend::{Execution, Executor, LoadedJob, Reference};
use crate::case::load_all;
use crate::error::Result;
use crate::judge::{self, Findings, ObservedRun};
use crate::limits::Limits;
use crate::outcome::Status;
use crate::panic::catch_panic;
use crate::trial::{GraphTrial, Trial, TrialRun};

/// Fails only if a tensor of the trial cannot be loaded.
pub(crate) fn conduct(
    trial: &Trial,
    backend: &dyn Executor,
    limits: Limits,
    findings: &mut Findings,
) -> Result<()> {
    match trial {
        Trial::Shapes(case) => judge::shapes(case, findings),
        Trial::Graph(trial) => {
            trial.unchecked.iter().cloned().for_each(|unchecked| findings.leave(unchecked));
            findings.evidence.note_graph(&trial.job.graph, trial.job.facts.as_deref().ok());
            let loaded = backend.load(&trial.job, limits);
            let needs_reference = !backend.capabilities().runs_reference;
            Conductor { trial, loaded, limits, needs_reference, blame: None }.all(findings)?;
        }
    }
    Ok(())
}

struct Conductor<'a> {
    trial: &'a GraphTrial<'a>,
    loaded: Box<dyn LoadedJob + 'a>,
    limits: Limits,
    /// Whether values of the reference interpreter must be computed beside the backend's.
    needs_reference: bool,
    /// The pass that changed a result, in the first run where one did.
    blame: Option<String>,
}

impl Conductor<'_> {
    fn all(mut self, findings: &mut Findings) -> Result<()> {
        let trial = self.trial;
        for run in &trial.runs {
            self.one(run, findings)?;
            // The case is lost by now, and waiting again would only cost more time.
            if findings.has(Status::Timeout) {
                return Ok(());
            }
        }
        if !trial.properties.is_empty() {
            let sample = trial.sample.as_deref().map(load_all).transpose()?;
            let description = self.loaded.describe(sample.as_ref());
            judge::program(&trial.properties, &trial.job.graph, &description, findings);
        }
        if let Some(blame) = self.blame {
            findings.add_note(Status::Failed, blame);
        }
        Ok(())
    }

    fn one(&mut self, run: &TrialRun, findings: &mut Findings) -> Result<()> {
        let (job, feeds) = (&self.trial.job, run.feeds.as_deref().map(load_all).transpose()?);
        let beside = (self.needs_reference && run.needs_reference())
            .then(|| Reference::observe(job, feeds.as_ref(), &self.limits));
        let observations = &self.loaded.observe(feeds.as_ref());
        let among = observations.iter().find(|it| it.execution == Execution::Reference);
        let seen = ObservedRun { run, observations, reference: beside.as_ref().or(among) };
        judge::run(&seen, &job.graph, findings)?;
        if judge::passes(&seen, findings)
            && self.blame.is_none()
            && let Some(feeds) = &feeds
        {
            // The finding stands even if the search for its cause breaks down.
            self.blame = catch_panic(|| Ok(self.loaded.blame(feeds))).ok().flatten();
        }
        Ok(())
    }
}
