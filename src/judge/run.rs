//! Sends a run to the judge of its kind of expectation.

use super::{Findings, ObservedRun, outputs, refusal};
use crate::backend::Job;
use crate::error::Result;
use crate::trial::{Expectation, Unchecked};

/// Judges a run's outputs or its error. Fails only if an expected tensor cannot be loaded.
pub(crate) fn run(seen: &ObservedRun, job: &Job, findings: &mut Findings) -> Result<()> {
    if matches!(seen.run.expect, Expectation::Outputs(_) | Expectation::Refusal(_)) {
        findings.note_refusal(seen.observations.iter().find_map(refusal::refusal_in));
    }
    match &seen.run.expect {
        Expectation::Control => refusal::of_control(seen, job, findings),
        Expectation::Survival => outputs::survival(seen, findings),
        Expectation::ValidControl => refusal::of_control_on_reference(seen, findings),
        expect if refusal::is_about_zeros(seen) => {
            let key = if matches!(expect, Expectation::Refusal(_)) { "error" } else { "outputs" };
            let why = "the backend must run the graph, and may be refusing the zeros that it was \
                       fed; give the inputs values";
            findings.leave(Unchecked::new(key, why));
        }
        Expectation::Refusal(wanted) => refusal::of_run(seen, wanted, findings),
        Expectation::Outputs(wanted) => {
            outputs::completion(seen, job, findings);
            wanted.iter().try_for_each(|output| outputs::output(seen, output, findings))?;
        }
    }
    Ok(())
}
