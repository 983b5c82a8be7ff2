//! Puts one trial to a backend, and has the judge look at each run before the next is made.

use super::full_tile::fills_a_tile;
use crate::backend::{
    Capabilities, Execution, Executor, Job, LoadedJob, Observation, Reference, Streams,
};
use crate::case::load_all;
use crate::error::{ErrorKind, Result};
use crate::ir::edit::FedGraph;
use crate::judge::{self, Findings, ObservedRun};
use crate::limits::Limits;
use crate::noise::{Method, StandIn};
use crate::outcome::Status;
use crate::panic::catch_panic;
use crate::tensor::{TensorType, memory};
use crate::trial::{Expectation, GraphTrial, Trial, TrialRun, Unchecked};

/// `against` takes the place of the reference interpreter. Fails only if a tensor of the trial cannot be loaded or held, or inference ran out of time.
pub(crate) fn conduct(
    trial: &Trial,
    backend: &dyn Executor,
    against: Option<&dyn Executor>,
    limits: Limits,
    findings: &mut Findings,
) -> Result<()> {
    match trial {
        Trial::Shapes(case) => judge::shapes(case, findings),
        Trial::Graph(trial) => {
            trial.unchecked.iter().cloned().for_each(|unchecked| findings.leave(unchecked));
            catch_panic(|| graph(trial, backend, against, limits.begin_case(), findings))?;
        }
    }
    Ok(())
}

fn graph(
    trial: &GraphTrial,
    backend: &dyn Executor,
    against: Option<&dyn Executor>,
    limits: Limits,
    findings: &mut Findings,
) -> Result<()> {
    let facts = trial.job.facts.as_deref();
    if let Err(error) = facts
        && error.kind() == ErrorKind::Timeout
    {
        return Err(error.clone());
    }
    // This infers the graph again, if it was refused.
    limits.timing(|| {
        findings.evidence.note_graph(&trial.job.graph, facts.ok());
        Ok(())
    })?;
    // A backend is told its deadline when it loads the job, so any wait should come first.
    memory::expect(stream_bytes(trial));
    let limits = limits.begin_case();
    let loaded = backend.load(&trial.job, limits);
    Conductor { trial, loaded, against, limits, can: backend.capabilities(), blame: None }
        .all(findings)
}

/// Has a program run the nodes whose ops the reference interpreter lacks.
pub(crate) fn stand_in(
    program: &dyn Executor,
    limits: Limits,
) -> impl Fn(&FedGraph) -> Result<Streams> + Sync {
    move |it| program.outputs(&Job::new(it.graph.clone(), Default::default()), &it.inputs, limits)
}

/// The bytes that go in and out in the largest run, as far as they are known beforehand.
fn stream_bytes(trial: &GraphTrial) -> usize {
    let add = |total: usize, ty: &TensorType| total.saturating_add(ty.checked_bytes().unwrap_or(0));
    let runs = trial.runs.iter().filter_map(|run| run.feeds.as_deref());
    let fed = runs.map(|feeds| feeds.iter().map(|(_, source)| &source.ty).fold(0, add)).max();
    let (Some(fed), Ok(facts)) = (fed, &trial.job.facts) else { return fed.unwrap_or(0) };
    trial.job.graph.body.outputs.iter().filter_map(|&value| facts.types.get(value)).fold(fed, add)
}

struct Conductor<'a> {
    trial: &'a GraphTrial<'a>,
    loaded: Box<dyn LoadedJob + 'a>,
    against: Option<&'a dyn Executor>,
    limits: Limits,
    can: Capabilities,
    /// The pass that changed a result, in the first run where one did.
    blame: Option<String>,
}

impl Conductor<'_> {
    fn all(mut self, findings: &mut Findings) -> Result<()> {
        let trial = self.trial;
        for run in &trial.runs {
            if matches!(&run.expect, Expectation::Refusal(it) if it.unless_a_tile_fills)
                && fills_a_tile(&trial.job, run, &self.limits)
            {
                findings
                    .leave(Unchecked::new("error", "only the embedded device has tiles that fill"));
                continue;
            }
            // Only the execution that keeps state need make a run that is not judged.
            if self.can.repeats_runs && matches!(run.expect, Expectation::Survival) {
                self.one(run, findings, |loaded, feeds| loaded.repeat(feeds))?;
            } else {
                self.one(run, findings, |loaded, feeds| loaded.observe(feeds))?;
            }
            // The case is lost by now, and waiting again would only cost more time.
            if findings.has(Status::Timeout) {
                return Ok(());
            }
        }
        // A run may spoil something that only an earlier one reads.
        if self.can.repeats_runs && findings.status() == Status::Passed {
            let earlier = &trial.runs[..trial.runs.len().saturating_sub(1)];
            for run in earlier.iter().filter(|run| !matches!(run.expect, Expectation::Survival)) {
                self.one(run, findings, |loaded, feeds| loaded.repeat(feeds))?;
            }
        }
        if !trial.properties.is_empty() {
            let sample = trial.sample.as_deref().map(load_all).transpose()?;
            let description = self.ask(|loaded| loaded.describe(sample.as_ref()));
            judge::program(&trial.properties, &trial.job.graph, &description, findings);
        }
        if let Some(blame) = self.blame {
            findings.add_note(Status::Failed, blame);
        }
        Ok(())
    }

    fn ask<T>(&mut self, question: impl FnOnce(&mut dyn LoadedJob) -> T) -> T {
        let (is_ours, loaded) = (self.can.is_built_in, &mut *self.loaded);
        if is_ours { question(loaded) } else { memory::without_waiting(|| question(loaded)) }
    }

    fn one(
        &mut self,
        run: &TrialRun,
        findings: &mut Findings,
        observe: impl FnOnce(&mut dyn LoadedJob, Option<&Streams>) -> Vec<Observation>,
    ) -> Result<()> {
        let (job, feeds) = (&self.trial.job, run.feeds.as_deref().map(load_all).transpose()?);
        let observations = &self.ask(|loaded| observe(loaded, feeds.as_ref()));
        let among = observations.iter().find(|it| it.execution == Execution::Reference);
        let among = among.filter(|_| self.against.is_none());
        let (against, limits) = (self.against, self.limits);
        let beside = (among.is_none() && run.needs_reference(observations))
            .then(|| against.unwrap_or(&Reference).observe_once(job, feeds.as_ref(), limits));
        let noise = feeds.as_ref().filter(|_| run.needs_noise()).map(|feeds| {
            let stand_in = against.map(|program| stand_in(program, limits));
            let stand_in = stand_in.as_ref().map(|it| it as StandIn);
            Method { stand_in, ..Method::new(limits) }.measure(&job.graph, feeds)
        });
        let seen = ObservedRun {
            run,
            observations,
            reference: beside.as_ref().or(among),
            noise: noise.as_ref(),
        };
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
