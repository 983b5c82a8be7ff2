//! Holds observations against a trial's expectations, with one function for each kind of
//! expectation. Nothing here executes a graph, or knows which backend did.
//!
//! A case passes only if every expectation was checked and none has a finding.

mod excuses;
mod findings;
mod numeric;
mod observed;
mod outputs;
mod passes;
mod program;
mod refusal;
mod run;
mod shapes;

pub(crate) use excuses::excuse;
pub(crate) use findings::Findings;
pub(crate) use observed::{Estimates, ObservedRun};
pub(crate) use passes::passes;
pub(crate) use program::program;
pub(crate) use run::run;
pub(crate) use shapes::shapes;
