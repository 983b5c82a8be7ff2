//! What is wrong with one case, and the message that says so.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::backend::Way;
use crate::case::Location;
use crate::error::Error;
use crate::run::{Evidence, Status, text};

/// How many findings a message spells out.
const SHOWN: usize = 12;

#[derive(Debug, Default)]
pub(in crate::run) struct Findings {
    list: Vec<Finding>,
    /// Whether any expectation has had a verdict.
    checked: bool,
    /// The key of each expectation that is beyond the backend, and why it is.
    pub(in crate::run) unchecked: BTreeMap<String, String>,
    pub(in crate::run) evidence: Evidence,
    pub(in crate::run) worst_ulp: Option<u64>,
    pub(in crate::run) worst_abs_error: f64,
    pub(in crate::run) peak_bytes: Option<usize>,
    pub(in crate::run) against_reference: BTreeSet<String>,
}

#[derive(Debug)]
struct Finding {
    about: Option<About>,
    /// The executions that went wrong in this same way.
    ways: Vec<Way>,
    fault: Fault,
}

/// The expectation that a finding concerns.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct About {
    pub(super) at: Location,
    pub(super) subject: String,
}

/// Why one expectation does not hold, or cannot be checked.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fault {
    status: Status,
    detail: String,
}

/// Whether one expectation holds.
pub(super) type Verdict = Result<(), Fault>;

impl Fault {
    pub(super) fn failed(detail: impl Into<String>) -> Self {
        Self { status: Status::Failed, detail: detail.into() }
    }

    pub(super) fn unsupported(detail: impl Into<String>) -> Self {
        Self { status: Status::Unsupported, detail: detail.into() }
    }
}

/// An error that the case did not expect.
impl From<&Error> for Fault {
    fn from(error: &Error) -> Self {
        let detail = match error.stage() {
            Some(stage) => format!("refused at the {stage} stage: {error}"),
            None => error.to_string(),
        };
        Self { status: Status::of_error(error), detail }
    }
}

/// Holds if `holds`, and otherwise fails with `detail`.
pub(super) fn require(holds: bool, detail: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(Fault::failed(detail())) }
}

impl From<Error> for Findings {
    fn from(error: Error) -> Self {
        let mut findings = Self::default();
        findings.add_note(Status::of_error(&error), error.to_string());
        findings
    }
}

impl Findings {
    /// Adds a finding that belongs to no one expectation.
    pub(in crate::run) fn add_note(&mut self, status: Status, detail: String) {
        self.list.push(Finding { about: None, ways: Vec::new(), fault: Fault { status, detail } });
    }

    pub(super) fn add(&mut self, about: &About, way: Option<Way>, verdict: Verdict) {
        self.checked = true;
        let Err(fault) = verdict else { return };
        let about = Some(about.clone());
        // An expectation's executions are judged together, so a twin is among the latest.
        let mut latest = self.list.iter_mut().rev().take_while(|finding| finding.about == about);
        match latest.find(|finding| finding.fault == fault) {
            Some(twin) if way == Some(Way::Repeated) && twin.ways.contains(&Way::Configured) => {}
            Some(twin) => twin.ways.extend(way),
            None => self.list.push(Finding { about, ways: way.into_iter().collect(), fault }),
        }
    }

    pub(super) fn leave_unchecked(&mut self, key: impl Into<String>, why: impl Into<String>) {
        self.unchecked.insert(key.into(), why.into());
    }

    pub(in crate::run) fn status(&self) -> Status {
        let at_best = if self.checked { Status::Passed } else { Status::Unsupported };
        self.list.iter().map(|finding| finding.fault.status).max().unwrap_or(at_best)
    }

    /// The findings that decide the status come first.
    pub(in crate::run) fn message(&self, file: &Path) -> String {
        if self.list.is_empty() && !self.checked {
            let reasons: BTreeSet<_> = self.unchecked.values().map(String::as_str).collect();
            return format!("nothing can be checked: {}", Vec::from_iter(reasons).join("; "));
        }
        let (mut placed, notes): (Vec<_>, Vec<_>) =
            self.list.iter().partition(|finding| finding.about.is_some());
        placed.sort_by_key(|finding| std::cmp::Reverse(finding.fault.status));
        let mut parts: Vec<_> = placed.iter().take(SHOWN).map(|f| f.describe(file)).collect();
        if placed.len() > SHOWN {
            parts.push(format!("and {} more findings", placed.len() - SHOWN));
        }
        parts.extend(notes.iter().map(|note| note.describe(file)));
        parts.join("\n")
    }
}

impl Finding {
    fn describe(&self, file: &Path) -> String {
        let Some(About { at, subject }) = &self.about else { return self.fault.detail.clone() };
        let ways: Vec<_> = self.ways.iter().map(Way::to_string).collect();
        let ways = match ways.split_last() {
            None => String::new(),
            Some((only, [])) => format!(", on {only}"),
            Some((last, rest)) => format!(", on {} and {last}", rest.join(", ")),
        };
        let detail = text::indented(&self.fault.detail);
        let place = match *at {
            Location::NOWHERE => String::new(),
            Location { line, column } => format!(":{line}:{column}"),
        };
        format!("{}{place}: {subject}{ways}:\n{detail}", file.display())
    }
}
