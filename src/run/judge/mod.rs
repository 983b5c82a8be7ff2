//! Holds what happened against what a case expects. Nothing here executes a graph.
//!
//! A case passes only if it has no findings and something was checked. An expectation that is
//! beyond the backend is listed as unchecked; any other that cannot be checked leaves a finding.

mod findings;
mod program;
mod refusal;
mod results;
mod shapes;

pub(super) use findings::Findings;
pub(super) use program::program;
pub(super) use results::{Reach, passes, results};
pub(super) use shapes::{broadcast, reduction_axes, sum};
