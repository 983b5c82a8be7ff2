//! Finds cases, selects them, executes them and judges what came of it. The command line and
//! `cargo test` share all of that; nothing here knows about report formats.

pub(crate) mod baseline;
#[cfg(test)]
mod coverage;
mod evidence;
mod explain;
pub(crate) mod export;
mod find;
mod judge;
mod lookup;
mod outcome;
pub(crate) mod pool;
mod progress;
pub(crate) mod record;
mod runner;
mod select;
mod shard;
mod shelf;
mod suite;
mod survey;
pub(crate) mod text;
mod watch;

pub(crate) use evidence::Evidence;
pub(crate) use explain::explain;
pub(crate) use lookup::find_case;
pub(crate) use outcome::{Conclusion, Outcome, Results, Standing, Status};
pub(crate) use progress::Progress;
pub(crate) use runner::Runner;
pub(crate) use select::Selection;
pub(crate) use shard::Shard;
pub use suite::{Suite, standard_suite};
pub(crate) use survey::Survey;
pub(crate) use watch::Watch;
