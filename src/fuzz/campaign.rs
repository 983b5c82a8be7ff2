//! Tries many random graphs, and keeps one failure of each kind.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::failure::{Failure, Fingerprint};
use super::probe::{Attempt, Probe};
use super::shrink::Shrinker;
use super::specimen::Specimen;
use crate::case::Form;
use crate::cause::Passes;
use crate::error::{ErrorKind, Result};
use crate::generate::{self, Palette, Patterns, Sample};
use crate::panic::catch_panic;
use crate::plan::DeviceSpec;
use crate::run::{Runner, pool};
use crate::tensor::Rng;
use crate::tensor::random::split_mix;

/// Findings are handed over after each round, so a run that is stopped keeps those that it has.
const ROUND: u64 = 200;

pub(crate) struct Campaign<'a> {
    pub(crate) runner: &'a Runner,
    pub(crate) palette: Palette,
    pub(crate) patterns: &'a Patterns,
    pub(crate) seed: u64,
    /// Holds a foreign backend to the embedded backend's rules too.
    pub(crate) house_rules: bool,
    /// No graph is started after it. Failures that are in hand by then are still shrunk.
    pub(crate) deadline: Option<Instant>,
    pub(crate) progress: Progress,
}

/// How far a campaign has come, for another thread to read.
#[derive(Default)]
pub(crate) struct Progress {
    tried: AtomicU64,
    failed: AtomicU64,
    distinct: AtomicU64,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [tried, failed, distinct] =
            [&self.tried, &self.failed, &self.distinct].map(|count| count.load(Relaxed));
        write!(f, "{tried} graphs: {failed} failed ({distinct} distinct)")
    }
}

/// What became of the graphs. Each is counted once.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub(crate) agreed: u64,
    pub(crate) failed: u64,
    pub(crate) unsupported: u64,
    /// No element could be judged.
    pub(crate) unjudged: u64,
    /// Among the outputs of graphs that did not fail.
    pub(crate) judged_elements: usize,
    pub(crate) open_elements: usize,
    pub(crate) passes: Passes,
}

impl Campaign<'_> {
    /// Calls `found` with the first graph that shows each distinct failure, and its number.
    pub(crate) fn run(
        &self,
        count: u64,
        mut found: impl FnMut(u64, Failure) -> Result<()>,
    ) -> Result<Tally> {
        let probe = Probe::new(self.runner, self.house_rules);
        let (mut tally, mut seen, mut reported) = (Tally::default(), Vec::new(), Vec::new());
        let workers = self.runner.workers();
        let has_time = || self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        for start in (0..count).step_by(ROUND as usize).take_while(|_| has_time()) {
            let numbers = Vec::from_iter(start..count.min(start.saturating_add(ROUND)));
            let attempt = |&number: &u64| (number, has_time().then(|| self.attempt(probe, number)));
            let attempts = in_order(workers, &numbers, attempt).into_iter();
            let mut fresh = Vec::new();
            // No gap is left, so that `--count` repeats a run that the clock ended.
            for (number, verdict) in attempts.map_while(|(number, it)| Some((number, it?))) {
                match verdict {
                    Attempt::Agreed { judged, open, traits } => {
                        tally.passes.add(traits);
                        tally.judged_elements += judged;
                        tally.open_elements += open;
                        let blind = judged == 0 && open > 0;
                        *if blind { &mut tally.unjudged } else { &mut tally.agreed } += 1;
                    }
                    Attempt::Unjudged => tally.unjudged += 1,
                    Attempt::Unsupported => tally.unsupported += 1,
                    Attempt::Failed(failure) => {
                        tally.failed += 1;
                        if is_new(&mut seen, &failure) {
                            fresh.push((number, *failure));
                        }
                    }
                }
            }
            let shrink = |(number, failure): &(u64, Failure)| {
                (*number, Shrinker::new(probe, failure.clone()).smallest())
            };
            for (number, failure) in in_order(workers, &fresh, shrink) {
                if is_new(&mut reported, &failure) {
                    self.progress.distinct.fetch_add(1, Relaxed);
                    found(number, failure)?;
                }
            }
        }
        Ok(tally)
    }

    fn attempt(&self, probe: Probe, number: u64) -> Attempt {
        let attempt = match catch_panic(|| self.specimen(number)) {
            Ok(specimen) => probe.attempt(specimen),
            Err(error) if error.kind() == ErrorKind::Unsupported => Attempt::Unsupported,
            Err(_) => Attempt::Unjudged,
        };
        self.progress.tried.fetch_add(1, Relaxed);
        let Attempt::Failed(failure) = attempt else { return attempt };
        self.progress.failed.fetch_add(1, Relaxed);
        Attempt::Failed(Box::new(Shrinker::new(probe, *failure).fewest_nodes()))
    }

    /// It follows from the seed, the palette, the patterns, the opset and its number alone.
    fn specimen(&self, number: u64) -> Result<Specimen> {
        let rng = &mut Rng::new(split_mix(self.seed, number));
        let (Runner { opset, .. }, limits) = (self.runner, &self.runner.limits());
        let differentiates = self.palette.is_for_gradients();
        let make = if differentiates { generate::differentiable } else { generate::any };
        let Sample { graph, inputs } = make(rng, &self.palette, self.patterns, *opset)?;
        let mut specimen = Specimen { differentiates, ..Specimen::new(graph, inputs).pruned() };
        if self.runner.backend.capabilities().has_tiles {
            let tiles = *rng.pick(&[1, 2, 3, 4, 4, 7]);
            specimen.options.device =
                DeviceSpec::new(tiles, specimen.options.device.tile_memory())?;
        }
        specimen = specimen.lowered(*opset, limits)?;
        let form = *rng.pick(&Form::ALL);
        let adds_ops = matches!(form, Form::Inside | Form::Nested);
        let moves_leaves = matches!(form, Form::Constants | Form::Folded | Form::Fed);
        match rng.one_in(2)
            || adds_ops && self.palette.is_narrowed()
            || moves_leaves && differentiates
        {
            true => Ok(specimen),
            false => specimen.in_form(form, limits),
        }
    }
}

fn is_new(seen: &mut Vec<Fingerprint>, failure: &Failure) -> bool {
    let fingerprint = failure.fingerprint();
    let new = !seen.iter().any(|earlier| earlier.explains(&fingerprint));
    seen.extend(new.then_some(fingerprint));
    new
}

fn in_order<T: Sync, R: Send>(
    workers: NonZeroUsize,
    items: &[T],
    work: impl Fn(&T) -> (u64, R) + Sync,
) -> Vec<(u64, R)> {
    let mut results = pool::map(workers, &[items], |items| items.iter().collect(), &work);
    results.sort_by_key(|(number, _)| *number);
    results
}
