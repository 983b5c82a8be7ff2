//! Holds what happened against what a case expects. Nothing here executes a graph.
//!
//! A case passes only if it has no findings, so whatever cannot be checked must leave one.

mod findings;
mod program;
mod refusal;
mod results;
mod shapes;

pub(super) use findings::Findings;
pub(super) use program::program;
pub(super) use results::{passes, results};
pub(super) use shapes::{broadcast, reduction_axes};
