//! Sends a run to the judge of its kind of expectation.

use super::{Findings, ObservedRun, outputs, refusal};
use crate::error::Result;
use crate::ir::Graph;
use crate::trial::Expectation;

/// Judges a run's outputs or its error. Fails only if an expected tensor cannot be loaded.
pub(crate) fn run(seen: &ObservedRun, graph: &Graph, findings: &mut Findings) -> Result<()> {
    match &seen.run.expect {
        Expectation::Outputs(wanted) => {
            outputs::completion(seen, graph, findings);
            wanted.iter().try_for_each(|output| outputs::output(seen, output, findings))
        }
        Expectation::Refusal(wanted) => {
            refusal::of_run(seen, wanted, findings);
            Ok(())
        }
    }
}
