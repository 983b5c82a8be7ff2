//! Stops a kernel whose time is up.
//!
//! A loop reports its work with [`spend`], and the clock is read once enough has added up. The
//! shared loops do so: making a tensor, widening, walking a layout, sums and dot products. An op
//! needs a call of its own only where it can work for long without any of those. Stopping unwinds,
//! so that no loop pays for a `Result`.

use std::cell::Cell;
use std::time::Instant;

use super::memory;
use crate::error::{Error, ErrorKind, Result};
use crate::panic::{catch_stop, stop};

/// In steps of about one element: some milliseconds at most, even in an unoptimised build.
pub(crate) const STEPS_PER_LOOK: usize = 1 << 14;

thread_local! {
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
    static STEPS_LEFT: Cell<usize> = const { Cell::new(STEPS_PER_LOOK) };
}

/// Time spent waiting for memory does not count.
pub(crate) fn check(deadline: Option<Instant>) -> Result<()> {
    match deadline.and_then(|deadline| Instant::now().checked_duration_since(deadline)) {
        Some(late) if late >= memory::waited() => {
            Err(Error::new(ErrorKind::Timeout, "the run passed its time limit"))
        }
        _ => Ok(()),
    }
}

/// Runs `work`, which ends with an error soon after the deadline. With none, an outer one holds.
pub(crate) fn until<T>(deadline: Option<Instant>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    struct Restore(Option<Instant>);
    impl Drop for Restore {
        fn drop(&mut self) {
            DEADLINE.set(self.0);
        }
    }
    let _outer = Restore(DEADLINE.replace(deadline.or(DEADLINE.get())));
    catch_stop(work)
}

/// Call it outside any loop that should vectorise. It does nothing outside [`until`].
#[inline]
pub(crate) fn spend(steps: usize) {
    match STEPS_LEFT.get().checked_sub(steps) {
        Some(left) => STEPS_LEFT.set(left),
        None => look_at_the_clock(),
    }
}

#[cold]
fn look_at_the_clock() {
    STEPS_LEFT.set(STEPS_PER_LOOK);
    check(DEADLINE.get()).unwrap_or_else(stop);
}
