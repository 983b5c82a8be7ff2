//! The causes of some of a run's outcomes.

use std::collections::HashMap;

use super::{Cause, Failing, Kind, Passes, Trait, Traits, causes};
use crate::case::{Form, SEPARATOR};
use crate::outcome::{Outcome, Status, Symptom};

/// Groups the outcomes that are `chosen`. Each cause's members are positions among all of them.
pub(crate) fn causes_among(outcomes: &[Outcome], chosen: impl Fn(&Outcome) -> bool) -> Vec<Cause> {
    let positions: Vec<_> = (0..outcomes.len()).filter(|&at| chosen(&outcomes[at])).collect();
    if positions.is_empty() {
        return Vec::new();
    }
    let (mut passes, mut kinds) = (Passes::default(), HashMap::new());
    for outcome in outcomes {
        match outcome.status {
            Status::Passed => passes.add(traits(outcome)),
            _ => _ = kinds.insert(&*outcome.id, kind(outcome)),
        }
    }
    let failing = |&at: &usize| {
        let outcome = &outcomes[at];
        let (kind, mut traits) = (kind(outcome), traits(outcome));
        // A form is not to blame for what the case does as it is written.
        if Form::split_id(&outcome.id).is_some_and(|(written, _)| kinds.get(written) == Some(&kind))
        {
            traits.retain(|it| !matches!(it, Trait::Form(_)));
        }
        let given = outcome.evidence.given.as_ref();
        let size = given.map_or((outcome.ops.len(), 0), |given| given.size());
        Failing { kind, traits, said: said(outcome), family: family(outcome), size }
    };
    let mut causes = causes(&Vec::from_iter(positions.iter().map(failing)), &passes);
    causes.iter_mut().flat_map(|cause| &mut cause.members).for_each(|at| *at = positions[*at]);
    causes
}

fn kind(outcome: &Outcome) -> Kind {
    match (outcome.status, outcome.symptoms.kinds.first()) {
        (Status::Crashed, _) => Kind::Symptom(Symptom::Crashed),
        (Status::Timeout, _) => Kind::Symptom(Symptom::TimedOut),
        (Status::Failed, Some(&symptom)) => Kind::Symptom(symptom),
        // A report of release 0.1.0 has no symptoms.
        (Status::Failed, None) if !outcome.evidence.mismatches.is_empty() => {
            Kind::Symptom(Symptom::WrongValues)
        }
        (status, _) => Kind::Status(status),
    }
}

fn traits(outcome: &Outcome) -> Traits {
    let form = Form::split_id(&outcome.id).map(|(_, form)| Trait::Form(form));
    let dtypes = outcome.evidence.data_dtypes().map(|dtype| Trait::DType(dtype.to_owned()));
    outcome.ops.iter().cloned().map(Trait::Op).chain(dtypes).chain(form).collect()
}

/// Without a traceback or the end of standard error, which differ where the cause does not.
fn said(outcome: &Outcome) -> Vec<&str> {
    let mut lines = outcome.detail();
    let is_appendix =
        |line: &&str| line.starts_with("its standard error ends") || line.starts_with("Traceback");
    let end = match outcome.status {
        Status::Xfailed => Some(1),
        _ => lines.iter().position(|line| is_appendix(line) || line.starts_with("unchecked: ")),
    };
    lines.truncate(end.unwrap_or(lines.len()).max(1));
    lines
}

/// The id of the case's file.
fn family(outcome: &Outcome) -> String {
    let stem = outcome.file.file_stem().unwrap_or_default();
    let parts: Vec<_> = outcome.id.split(SEPARATOR).collect();
    let end = parts.iter().position(|part| *part == stem).unwrap_or(parts.len() - 1);
    parts[..=end].join(SEPARATOR)
}
