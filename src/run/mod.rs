//! Finds cases, selects them, executes them and judges what came of it. The command line and
//! `cargo test` share all of that; nothing here knows about report formats.

mod explain;
pub(crate) mod export;
mod find;
mod judge;
mod lookup;
mod outcome;
mod pool;
mod runner;
mod select;
mod suite;
pub(crate) mod text;

pub(crate) use explain::explain;
pub(crate) use lookup::find_case;
pub(crate) use outcome::{Conclusion, Outcome, Results, Status};
pub(crate) use runner::Runner;
pub(crate) use select::Selection;
pub use suite::Suite;
