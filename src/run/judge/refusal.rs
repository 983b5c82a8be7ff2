//! Whether an error is the refusal that a case expects.

use super::Findings;
use super::findings::{Fault, Verdict, require};
use crate::case::ExpectedError;
use crate::error::Error;

/// `got` is the error, or else says what happened in its place.
pub(super) fn refusal(got: Result<String, &Error>, want: &ExpectedError) -> Verdict {
    let error = match got {
        Ok(instead) => return Err(Fault::failed(format!("{instead}\nwant {}", describe(want)))),
        Err(error) => error,
    };
    let Some(stage) = error.stage() else { return Err(error.into()) };
    let message = error.to_string();
    let holds = want.equals.as_ref().is_none_or(|text| message == *text)
        && want.contains.as_ref().is_none_or(|text| message.contains(text))
        && want.matches.as_ref().is_none_or(|pattern| pattern.is_match(&message))
        && want.stage.is_none_or(|wanted| stage == wanted);
    require(holds, || {
        format!(
            "got  an error that reads \"{message}\" at the {stage} stage\nwant {}",
            describe(want)
        )
    })
}

/// Any refusal will do from a foreign backend, which has its own words and its own stages.
pub(super) fn foreign_refusal(
    got: Result<String, &Error>,
    want: &ExpectedError,
    findings: &mut Findings,
) -> Verdict {
    if got.as_ref().err().is_none_or(|error| error.stage().is_none()) {
        return refusal(got, want);
    }
    if want.equals.is_some() || want.contains.is_some() || want.matches.is_some() {
        findings.leave_unchecked("error.wording", "the backend has its own words");
    }
    if want.stage.is_some() {
        findings.leave_unchecked("error.stage", "the backend has its own stages");
    }
    Ok(())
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
