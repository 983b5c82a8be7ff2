//! Whether an error is the refusal that a case expects.

use super::ObservedRun;
use super::findings::{Findings, Objection, Verdict, require};
use crate::case::ExpectedError;
use crate::error::Error;
use crate::outcome::Symptom;
use crate::trial::{ExpectedRefusal, Unchecked};

pub(super) fn of_run(seen: &ObservedRun, want: &ExpectedRefusal, findings: &mut Findings) {
    let about = seen.about(seen.run.at, "the expected error");
    for observation in seen.observations {
        let is_refusal = observation.error().is_some_and(|error| error.stage().is_some());
        let verdict = match &want.undefined_op {
            Some(op) if is_refusal => {
                let why = format!("a refusal proves nothing, since no known opset defines {op}");
                findings.leave(Unchecked::new("error", why));
                continue;
            }
            _ if is_refusal && !want.as_written => {
                leave_wording(want.error, findings);
                Ok(())
            }
            _ => refusal(observation.error().map_or(Ok("no error".to_owned()), Err), want.error),
        };
        findings.add(&about, Some(observation.execution), verdict);
    }
}

fn leave_wording(want: &ExpectedError, findings: &mut Findings) {
    if want.equals.is_some() || want.contains.is_some() || want.matches.is_some() {
        findings.leave(Unchecked::new("error.wording", "the backend has its own words"));
    }
    if want.stage.is_some() {
        findings.leave(Unchecked::new("error.stage", "the backend has its own stages"));
    }
}

/// `got` is the error, or else says what happened in its place.
pub(super) fn refusal(got: Result<String, &Error>, want: &ExpectedError) -> Verdict {
    let error = match got {
        Ok(instead) => {
            return Err(Objection::failed(
                Symptom::Accepted,
                format!("got  {instead}\nwant {}", describe(want)),
            ));
        }
        Err(error) => error,
    };
    let Some(stage) = error.stage() else { return Err(error.into()) };
    let message = error.to_string();
    let holds = want.equals.as_ref().is_none_or(|text| message == *text)
        && want.contains.as_ref().is_none_or(|text| message.contains(text))
        && want.matches.as_ref().is_none_or(|pattern| pattern.is_match(&message))
        && want.stage.is_none_or(|wanted| stage == wanted);
    require(holds, Symptom::WrongRefusal, || {
        format!(
            "got  an error that reads \"{message}\" at the {stage} stage\nwant {}",
            describe(want)
        )
    })
}

fn describe(want: &ExpectedError) -> String {
    let wording = [
        want.equals.as_ref().map(|text| format!(" that reads \"{text}\"")),
        want.contains.as_ref().map(|text| format!(" that contains \"{text}\"")),
        want.matches.as_ref().map(|pattern| format!(" that matches /{pattern}/")),
    ];
    let wording: Vec<_> = wording.into_iter().flatten().collect();
    let stage = want.stage.map(|stage| format!(" at the {stage} stage")).unwrap_or_default();
    format!("an error{}{stage}", wording.join(" and"))
}
