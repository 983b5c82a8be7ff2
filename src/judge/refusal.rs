//! Whether an error is the refusal that a case expects, and whether it proves anything.

use super::ObservedRun;
use super::findings::{EXPECTED_ERROR, Findings, Objection, Verdict, require};
use super::outputs::same_names;
use crate::backend::{Job, Observation};
use crate::case::ExpectedError;
use crate::error::{Error, ErrorKind, Stage};
use crate::outcome::Symptom;
use crate::trial::{ExpectedRefusal, Proof, Unchecked};

pub(super) fn of_run(seen: &ObservedRun, want: &ExpectedRefusal, findings: &mut Findings) {
    let about = seen.about(seen.run.at, EXPECTED_ERROR);
    for observation in seen.observations {
        let Some(error) = refusal_in(observation) else {
            let got = observation.error().map_or(Ok("no error".to_owned()), Err);
            findings.add(&about, Some(observation.execution), refusal(got, want.error));
            continue;
        };
        match want.proof {
            Proof::AsWritten => {
                if want.error.stage.is_some() && error.stated_stage().is_none() {
                    findings.leave(Unchecked::new("error.stage", "the backend gives no stage"));
                }
                findings.add(&about, Some(observation.execution), refusal(Err(error), want.error));
            }
            Proof::Control => findings.add(&about, Some(observation.execution), Ok(())),
            Proof::Nothing => findings.leave(Unchecked::new(
                "error",
                "a refusal proves nothing, since the case gives neither wording nor a control",
            )),
        }
    }
}

/// A backend that does not run the control may refuse the case for any reason at all.
pub(super) fn of_control(seen: &ObservedRun, job: &Job, findings: &mut Findings) {
    for observation in seen.observations {
        let why = match (observation.error(), observation.values()) {
            (Some(error), _)
                if matches!(error.kind(), ErrorKind::Internal | ErrorKind::Timeout) =>
            {
                let about = seen.about(seen.run.at, "the control");
                return findings.add(&about, Some(observation.execution), Err(error.into()));
            }
            (Some(error), _) => error.to_string(),
            (_, Some(values)) if same_names(values, job).is_err() => "wrong outputs".to_owned(),
            _ => continue,
        };
        findings
            .leave(Unchecked::new("error", format!("the backend does not run the control: {why}")));
    }
}

/// The reference interpreter may lack an op of a control, but must not refuse it.
pub(super) fn of_control_on_reference(seen: &ObservedRun, findings: &mut Findings) {
    if let Some(error) = seen.observations.iter().find_map(refusal_in) {
        let why = format!("it must be valid, but the reference interpreter refuses it: {error}");
        findings.add(&seen.about(seen.run.at, "the control"), None, Err(Objection::invalid(why)));
    }
}

/// Whether the backend may have refused the zeros that stood in for values, and not the graph.
pub(super) fn is_about_zeros(seen: &ObservedRun) -> bool {
    let Some(error) = seen.observations.iter().find_map(refusal_in) else { return false };
    seen.run.has_zeros
        && match seen.reference.and_then(Observation::error).map(Error::kind) {
            Some(ErrorKind::Rejected(stage)) => stage == Stage::Run,
            Some(_) => error.stated_stage() != Some(Stage::Compile),
            None => false,
        }
}

pub(super) fn refusal_in(observation: &Observation) -> Option<&Error> {
    observation.error().filter(|error| error.stage().is_some())
}

/// `got` is the error, or else says what happened in its place.
pub(super) fn refusal(got: Result<String, &Error>, want: &ExpectedError) -> Verdict {
    let error = match got {
        Ok(instead) => {
            let detail = format!("got  {instead}\nwant {}", describe(want));
            return Err(Objection::failed(Symptom::Accepted, detail));
        }
        Err(error) if error.stage().is_none() => return Err(error.into()),
        Err(error) => error,
    };
    let (message, stage) = (error.to_string(), error.stated_stage());
    let reads_as_wanted = |message: &str| {
        want.equals.as_ref().is_none_or(|text| message == text)
            && want.contains.as_ref().is_none_or(|text| message.contains(text))
            && want.matches.as_ref().is_none_or(|pattern| pattern.is_match(message))
    };
    // What a full tile holds is told in further lines, which a case need not spell out.
    let first_line =
        message.lines().next().filter(|_| matches!(error.kind(), ErrorKind::TileFull(_)));
    let holds = (reads_as_wanted(&message) || first_line.is_some_and(reads_as_wanted))
        && want.stage.zip(stage).is_none_or(|(wanted, stage)| stage == wanted);
    require(holds, Symptom::WrongRefusal, || {
        format!("got  an error that reads \"{message}\"{}\nwant {}", at(stage), describe(want))
    })
}

fn describe(want: &ExpectedError) -> String {
    let wording = [
        want.equals.as_ref().map(|text| format!(" that reads \"{text}\"")),
        want.contains.as_ref().map(|text| format!(" that contains \"{text}\"")),
        want.matches.as_ref().map(|pattern| format!(" that matches /{pattern}/")),
    ];
    let wording: Vec<_> = wording.into_iter().flatten().collect();
    format!("an error{}{}", wording.join(" and"), at(want.stage))
}

fn at(stage: Option<Stage>) -> String {
    stage.map(|stage| format!(" at the {stage} stage")).unwrap_or_default()
}
