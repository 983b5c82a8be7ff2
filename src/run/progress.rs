//! How far a run has come and its outcomes so far, for another thread to read.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};

use crate::baseline::Baseline;
use crate::outcome::{BaselineMatch, Outcome, Status};

/// Files are read as they are reached, so the number of cases is not known until the end.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    files: AtomicUsize,
    opened: AtomicUsize,
    done: AtomicUsize,
    failing: AtomicUsize,
    /// Whether a case has failed in a way that tracing a crash cannot undo.
    has_failure: AtomicBool,
    outcomes: Mutex<Vec<Outcome>>,
    strict: bool,
    baseline: Option<Arc<Baseline>>,
}

impl Progress {
    /// Counts as failing what will fail the run.
    pub(crate) fn new(strict: bool, baseline: Option<Arc<Baseline>>) -> Arc<Self> {
        Arc::new(Self { strict, baseline, ..Self::default() })
    }

    pub(super) fn found(&self, files: usize) {
        self.files.fetch_add(files, Relaxed);
    }

    pub(super) fn opened(&self, files: usize) {
        self.opened.fetch_add(files, Relaxed);
    }

    pub(super) fn finished(&self, outcome: Outcome) {
        self.done.fetch_add(1, Relaxed);
        let matched = self.baseline.as_ref().and_then(|baseline| baseline.compare(&outcome));
        let fails =
            outcome.status.fails_run_with(matched.as_ref(), self.strict || outcome.breaks_claim);
        self.failing.fetch_add(fails.into(), Relaxed);
        // A crash may yet be moved to the case of which the baseline expects it.
        let may_move = matches!(matched, Some(BaselineMatch::Changed { expected, .. }) if [expected, outcome.status].contains(&Status::Crashed));
        self.has_failure.fetch_or(fails && !may_move, Relaxed);
        self.outcomes.lock().unwrap_or_else(PoisonError::into_inner).push(outcome);
    }

    pub(super) fn has_failure(&self) -> bool {
        self.has_failure.load(Relaxed)
    }

    /// Changes the outcomes so far. They stay within reach of an interruption all the while.
    pub(super) fn revise<R>(&self, change: impl FnOnce(&mut Vec<Outcome>) -> R) -> R {
        change(&mut self.outcomes.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Those that have finished since the last call, in no fixed order.
    pub(crate) fn take_outcomes(&self) -> Vec<Outcome> {
        std::mem::take(&mut self.outcomes.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [files, opened, done, failing] =
            [&self.files, &self.opened, &self.done, &self.failing].map(|count| count.load(Relaxed));
        write!(f, "file {opened} of {files}: {done} done, {failing} failing")
    }
}
