//! Tells an expected error that is about the simulated device from one that is about the graph.

use crate::backend::Job;
use crate::case::load_all;
use crate::compile::CompileOptions;
use crate::error::{ErrorKind, Result};
use crate::limits::Limits;
use crate::panic::catch_panic;
use crate::session::{Program, Session};
use crate::trial::TrialRun;

/// Whether this run overfills a tile of the case's device. A case does not say so, since it gives
/// only an error's words. A graph that inference refuses, as most do, is never planned.
pub(super) fn fills_a_tile(job: &Job, run: &TrialRun, limits: &Limits) -> bool {
    let attempt = || -> Result<()> {
        let options = CompileOptions { limits: *limits, ..job.options.clone() };
        let program = Program::of_inferred(&job.graph, job.facts.clone()?, &options)?;
        if let Some(feeds) = run.feeds.as_ref().filter(|_| !run.has_zeros) {
            Session::open(&program).run_within(&load_all(feeds)?, limits)?;
        }
        Ok(())
    };
    catch_panic(attempt).is_err_and(|error| matches!(error.kind(), ErrorKind::TileFull(_)))
}
