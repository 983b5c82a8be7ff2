//! Puts one trial to a backend, and has the judge look at each run before the next is made.

use super::full_tile::fills_a_tile;
use super::witness::{Bench, Testimony, Witness};
use crate::backend::{Capabilities, Execution, LoadedJob, Observation, Streams};
use crate::case::load_all;
use crate::error::{ErrorKind, Result};
use crate::judge::{self, Findings, ObservedRun};
use crate::limits::Limits;
use crate::outcome::{Given, Status};
use crate::panic::catch_panic;
use crate::tensor::{TensorType, memory};
use crate::trial::{Expectation, GraphTrial, Trial, TrialRun, Unchecked, backward};

/// Fails only if a tensor of the trial cannot be loaded or held, or inference ran out of time.
pub(crate) fn conduct(
    trial: &Trial,
    bench: Bench,
    limits: Limits,
    findings: &mut Findings,
) -> Result<()> {
    match trial {
        Trial::Shapes(case) => judge::shapes(case, findings),
        Trial::Graph(trial) => {
            trial.unchecked.iter().cloned().for_each(|unchecked| findings.leave(unchecked));
            catch_panic(|| graph(trial, bench, limits.begin_case(), findings))?;
        }
    }
    Ok(())
}

fn graph(trial: &GraphTrial, bench: Bench, limits: Limits, findings: &mut Findings) -> Result<()> {
    let facts = trial.job.facts.as_deref();
    if let Err(error) = facts
        && error.kind() == ErrorKind::Timeout
    {
        return Err(error.clone());
    }
    // This infers the graph again, if it was refused.
    limits.timing(|| {
        if let Ok(graph) = trial.job.readable_graph() {
            findings.evidence.note_graph(graph, facts.ok());
        }
        Ok(())
    })?;
    // A backend is told its deadline when it loads the job, so any wait should come first.
    memory::expect(stream_bytes(trial));
    let limits = limits.begin_case();
    let loaded = bench.backend.load(&trial.job, limits);
    Conductor {
        trial,
        loaded,
        witness: Witness::new(trial, bench, limits),
        limits,
        can: bench.backend.capabilities(),
        blame: None,
        before: Streams::new(),
    }
    .all(findings)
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
    witness: Witness<'a>,
    limits: Limits,
    can: Capabilities,
    /// The pass that changed a result, in the first run where one did.
    blame: Option<String>,
    /// What the last run gave, in its most optimised execution, if any run is fed from it.
    before: Streams,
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
        let (job, before) = (&self.trial.job, std::mem::take(&mut self.before));
        if let Some(mistake) = run.misfit(job) {
            findings.add_mistake("what is carried", mistake);
            return Ok(());
        }
        let mut feeds = match run.written.map(|it| it.load(&before)) {
            // The run before has its finding already.
            Some(None) => return Ok(()),
            Some(Some(inputs)) => Some(inputs?),
            None => run.feeds.as_deref().map(load_all).transpose()?,
        };
        if let Some((written, feeds)) = run.written.zip(feeds.as_mut())
            && let Err(mistake) = backward::add_seeds(feeds, written, job, &self.limits)?
        {
            findings.add_mistake("the gradient that arrives", mistake);
            return Ok(());
        }
        let observations = &self.ask(|loaded| observe(loaded, feeds.as_ref()));
        if self.trial.is_chained() {
            self.before =
                observations.last().and_then(Observation::values).cloned().unwrap_or_default();
        }
        let Testimony { reference, noise, leeways, estimates } =
            self.witness.testify(run, feeds.as_ref(), observations);
        let among = observations.iter().find(|it| it.execution == Execution::Reference);
        let seen = ObservedRun {
            run,
            observations,
            reference: reference.as_ref().or(among),
            noise: noise.as_ref(),
            leeways: leeways.as_ref().and_then(|it| it.as_ref().ok()),
            estimates: &estimates,
        };
        let wants_outputs = matches!(run.expect, Expectation::Outputs(_));
        let had_failed = findings.has(Status::Failed);
        judge::run(&seen, job, findings)?;
        if let Some(Err(why)) = &leeways
            && !had_failed
            && findings.has(Status::Failed)
        {
            let note = format!("the profile's precision could not be allowed for: {why}");
            findings.add_note(Status::Failed, note);
        }
        let is_lacking =
            |it: &Observation| it.error().is_some_and(|it| it.kind() == ErrorKind::Unsupported);
        findings.lacks_a_feature |=
            wants_outputs && observations.iter().any(is_lacking) && !self.loaded.is_unsendable();
        if findings.evidence.given.is_none() && findings.status().is_failure() {
            findings.evidence.given = Some(Given::new(&job.graph, feeds.as_ref()));
        }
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
