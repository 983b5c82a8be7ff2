//! Tries many random graphs, and keeps one failure of each kind.

use std::num::NonZeroUsize;

use super::failure::Failure;
use super::probe::{Attempt, Probe};
use super::shrink::Shrinker;
use super::specimen::Specimen;
use crate::compile::CompileOptions;
use crate::error::Result;
use crate::generate::{self, Palette, Sample};
use crate::panic::catch_panic;
use crate::plan::DeviceSpec;
use crate::run::{Runner, pool};
use crate::tensor::Rng;
use crate::tensor::random::split_mix;

/// Findings are handed over after each round, so a run that is stopped keeps those that it has.
const ROUND: u64 = 500;

pub(crate) struct Campaign<'a> {
    pub(crate) runner: &'a Runner,
    pub(crate) palette: Palette,
    pub(crate) seed: u64,
    /// Holds a foreign backend to the embedded backend's rules too.
    pub(crate) house_rules: bool,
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
        let workers = self.runner.jobs.unwrap_or_else(pool::default_workers);
        for start in (0..count).step_by(ROUND as usize) {
            let numbers = Vec::from_iter(start..count.min(start.saturating_add(ROUND)));
            let mut fresh = Vec::new();
            for (number, verdict) in
                in_order(workers, &numbers, |&it| (it, self.attempt(probe, it)))
            {
                match verdict {
                    Attempt::Agreed { judged, open } => {
                        tally.judged_elements += judged;
                        tally.open_elements += open;
                        let blind = judged == 0 && open > 0;
                        *if blind { &mut tally.unjudged } else { &mut tally.agreed } += 1;
                    }
                    Attempt::Unjudged(_) => tally.unjudged += 1,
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
                    found(number, failure)?;
                }
            }
        }
        Ok(tally)
    }

    fn attempt(&self, probe: Probe, number: u64) -> Attempt {
        match catch_panic(|| self.specimen(number)).map(|specimen| probe.attempt(specimen)) {
            Ok(Attempt::Failed(failure)) => {
                Attempt::Failed(Box::new(Shrinker::new(probe, *failure).fewest_nodes()))
            }
            verdict => verdict.unwrap_or_else(Attempt::Unjudged),
        }
    }

    /// It follows from the seed, the palette and its number alone.
    fn specimen(&self, number: u64) -> Result<Specimen> {
        let rng = &mut Rng::new(split_mix(self.seed, number));
        let aliasing = !self.palette.is_narrowed() && rng.one_in(4);
        let Sample { graph, inputs } =
            if aliasing { generate::sample(rng) } else { self.palette.sample(rng) }?;
        let mut options = CompileOptions::default();
        if self.runner.backend.capabilities().has_tiles {
            let tiles = *rng.pick(&[1, 2, 3, 4, 4, 7]);
            options.device = DeviceSpec::new(tiles, options.device.tile_memory())?;
        }
        Ok(Specimen { graph, inputs, options }.pruned())
    }
}

fn is_new(seen: &mut Vec<String>, failure: &Failure) -> bool {
    let signature = failure.signature();
    let new = !seen.contains(&signature);
    seen.extend(new.then_some(signature));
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
