//! The JSON report. Users store these, so a field may be added but never renamed or reinterpreted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::run::{Outcome, Results, Standing, Status};

const FORMAT: u32 = 1;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Report {
    format: u32,
    backend: Backend,
    /// The count of each status.
    summary: BTreeMap<String, usize>,
    cases: Vec<Case>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Backend {
    name: String,
    version: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Case {
    id: String,
    file: String,
    line: Option<usize>,
    status: String,
    message: Option<String>,
    seconds: f64,
    tags: Vec<String>,
    ops: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    worst_ulp: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    worst_abs_error: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    peak_bytes: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    against_reference: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rerun: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    baseline: Option<Baseline>,
}

/// What a baseline said of a case. The case is known if `expected` is its status.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Baseline {
    expected: String,
    reason: String,
}

pub(crate) fn json(results: &Results) -> String {
    let count = |status: Status| (status.name().to_owned(), results.count(status));
    let backend = results.backend.clone();
    let report = Report {
        format: FORMAT,
        backend: Backend { name: backend.name, version: backend.version },
        summary: Status::ALL.map(count).into(),
        cases: results.outcomes.iter().map(case).collect(),
    };
    serde_json::to_string_pretty(&report).expect("every key is a string") + "\n"
}

fn case(outcome: &Outcome) -> Case {
    Case {
        id: outcome.id.clone(),
        file: outcome.file.to_string_lossy().into_owned(),
        line: outcome.line,
        status: outcome.status.name().to_owned(),
        message: outcome.message.clone(),
        seconds: outcome.elapsed.as_micros() as f64 / 1e6,
        tags: outcome.tags.clone(),
        ops: outcome.ops.clone(),
        worst_ulp: outcome.worst_ulp,
        worst_abs_error: outcome.worst_abs_error,
        peak_bytes: outcome.peak_bytes,
        against_reference: outcome.against_reference.clone(),
        rerun: outcome.rerun.clone(),
        baseline: outcome.baseline.as_ref().map(|standing| {
            let (expected, reason) = match standing {
                Standing::Known { reason } => (outcome.status, reason),
                Standing::Changed { expected, reason } => (*expected, reason),
            };
            Baseline { expected: expected.name().to_owned(), reason: reason.clone() }
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_with_only_the_first_fields_or_with_later_ones_opens() {
        let stored = r#"{"format": 1, "backend": {"name": "embedded", "version": "0.1.0"},
            "summary": {"passed": 1, "failed": 0}, "added_later": true,
            "cases": [{"id": "a::b", "file": "cases/a.yaml", "line": 5, "status": "passed",
                       "message": null, "seconds": 0.0002, "tags": [], "ops": ["Greater"]}]}"#;
        let report: Report = serde_json::from_str(stored).unwrap();
        assert_eq!((report.cases[0].line, report.cases[0].worst_ulp), (Some(5), None));
    }
}
