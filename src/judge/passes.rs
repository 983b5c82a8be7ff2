//! No pass may change a bit of any output, expected or not.

use super::ObservedRun;
use super::findings::{Findings, require};
use super::outputs::value;
use crate::backend::Execution;
use crate::compare::{Comparison, Tolerance};
use crate::outcome::Symptom;

/// Whether the optimised executions part from the unoptimised one. False if there is none.
pub(crate) fn passes(seen: &ObservedRun, findings: &mut Findings) -> bool {
    let plain = seen.observations.iter().find(|it| it.execution == Execution::Unoptimised);
    let Some(plain) = plain.filter(|_| seen.run.feeds.is_some()) else { return false };
    let optimised = || seen.observations.iter().filter(|it| it.execution > plain.execution);
    // If only one of them is refused, it or the other has failed the run's own expectation.
    let mut differs = optimised().any(|it| it.result.is_ok() != plain.result.is_ok());
    for (name, want) in plain.values().into_iter().flatten() {
        for observation in optimised().filter(|it| it.result.is_ok()) {
            let verdict = value(observation, name).and_then(|got| {
                let comparison = Comparison::of(got, want, Tolerance::Bits);
                require(comparison.matches(), Symptom::ChangedByPasses, || comparison.to_string())
            });
            if verdict.is_err() {
                let topic = format!("output '{name}' differs from its value with no passes");
                findings.add(
                    &seen.about(seen.run.at, &topic),
                    Some(observation.execution),
                    verdict,
                );
                differs = true;
            }
        }
    }
    differs
}
