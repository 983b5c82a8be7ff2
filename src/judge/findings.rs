//! What is wrong with one case, and the message that says so.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::backend::Execution;
use crate::case::{Located, Location};
use crate::compare::{Comparison, Extent};
use crate::error::Error;
use crate::outcome::{Evidence, Status, Symptom, Symptoms};
use crate::tensor::Tensor;
use crate::text;
use crate::trial::Unchecked;

/// The topic of a finding about a refusal.
pub(super) const EXPECTED_ERROR: &str = "the expected error";
/// How many findings a message spells out.
const SHOWN: usize = 12;
/// The most that is kept of one finding, which may quote whatever a backend said.
const MAX_DETAIL_BYTES: usize = 12 << 10;

#[derive(Debug, Default)]
pub(crate) struct Findings {
    list: Vec<Finding>,
    /// What the first few expectations that hold are about.
    held: Vec<String>,
    extent: Option<Extent>,
    /// The words of the first refusal.
    pub(crate) refusal: Option<String>,
    /// The key of each expectation that is beyond the backend, and why it is.
    pub(crate) unchecked: BTreeMap<String, String>,
    pub(crate) evidence: Evidence,
    pub(crate) worst_ulp: Option<u64>,
    pub(crate) worst_abs_error: f64,
    pub(crate) peak_bytes: Option<usize>,
    pub(crate) against_reference: BTreeSet<String>,
    /// The first output that was wrong, and what the backend gave for it.
    pub(crate) first_wrong: Option<(String, Tensor)>,
    /// The backend said that it lacks something which a valid graph needs.
    pub(crate) lacks_a_feature: bool,
}

#[derive(Debug)]
struct Finding {
    about: Option<About>,
    /// The executions that went wrong in this same way.
    executions: Vec<Execution>,
    objection: Objection,
}

/// The expectation that a finding concerns.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct About {
    pub(super) at: Location,
    pub(super) topic: String,
}

/// Why one expectation does not hold, or cannot be checked.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Objection {
    status: Status,
    /// `None` if it says nothing against the backend.
    symptom: Option<Symptom>,
    /// A wrong type that has the right dtype.
    is_of_shape: bool,
    detail: String,
}

/// Whether one expectation holds.
pub(super) type Verdict = Result<(), Objection>;

impl Objection {
    pub(super) fn failed(symptom: Symptom, detail: impl Into<String>) -> Self {
        Self {
            status: Status::Failed,
            symptom: Some(symptom),
            is_of_shape: false,
            detail: detail.into(),
        }
    }

    pub(super) fn of_shape_alone(self, is_of_shape: bool) -> Self {
        Self { is_of_shape, ..self }
    }

    pub(super) fn invalid(detail: impl Into<String>) -> Self {
        Self { status: Status::Invalid, symptom: None, is_of_shape: false, detail: detail.into() }
    }

    pub(super) fn unsupported(detail: impl Into<String>) -> Self {
        Self {
            status: Status::Unsupported,
            symptom: None,
            is_of_shape: false,
            detail: detail.into(),
        }
    }
}

/// An error that the case did not expect.
impl From<&Error> for Objection {
    fn from(error: &Error) -> Self {
        let detail = match error.stage() {
            Some(stage) => format!("refused at the {stage} stage: {error}"),
            None => error.to_string(),
        };
        Self {
            status: Status::of_error(error),
            symptom: Symptom::of_error(error),
            is_of_shape: false,
            detail,
        }
    }
}

/// Holds if `holds`, and otherwise fails with `detail`.
pub(super) fn require(holds: bool, symptom: Symptom, detail: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(Objection::failed(symptom, detail())) }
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
    pub(crate) fn add_note(&mut self, status: Status, detail: String) {
        let detail = text::abridged(detail, MAX_DETAIL_BYTES);
        self.list.push(Finding {
            about: None,
            executions: Vec::new(),
            objection: Objection { status, symptom: None, is_of_shape: false, detail },
        });
    }

    /// Adds a mistake in the case that only a run brings to light.
    pub(crate) fn add_mistake(&mut self, topic: &str, Located { at, value: why }: Located<String>) {
        self.add(&About { at, topic: topic.to_owned() }, None, Err(Objection::invalid(why)));
    }

    pub(super) fn add(&mut self, about: &About, execution: Option<Execution>, verdict: Verdict) {
        let Err(mut objection) = verdict else {
            if self.held.len() < SHOWN && !self.held.contains(&about.topic) {
                self.held.push(about.topic.clone());
            }
            return;
        };
        objection.detail = text::abridged(objection.detail, MAX_DETAIL_BYTES);
        let about = Some(about.clone());
        // Executions that fail alike share a finding. Those of one expectation are judged together,
        // so only the latest findings need be searched.
        let mut latest = self.list.iter_mut().rev().take_while(|finding| finding.about == about);
        match latest.find(|finding| finding.objection == objection) {
            Some(same)
                if execution == Some(Execution::Repeated)
                    && same.executions.contains(&Execution::Configured) => {}
            Some(same) => same.executions.extend(execution),
            None => self.list.push(Finding {
                about,
                executions: execution.into_iter().collect(),
                objection,
            }),
        }
    }

    pub(crate) fn leave(&mut self, Unchecked { key, why }: Unchecked) {
        self.unchecked.entry(key).or_insert_with(|| text::abridged(why, MAX_DETAIL_BYTES));
    }

    pub(super) fn note_refusal(&mut self, error: Option<&Error>) {
        let words = || Some(text::abridged(error?.to_string(), MAX_DETAIL_BYTES));
        self.refusal = self.refusal.take().or_else(words);
    }

    /// Adds the wrong elements of one output, in the execution that has the most.
    pub(super) fn note_extent(&mut self, extent: Extent) {
        self.extent = Some(self.extent.unwrap_or_default().and(extent));
    }

    pub(crate) fn symptoms(&self) -> Symptoms {
        let found = self.list.iter().filter_map(|finding| finding.objection.symptom);
        let is_partial = self.status() == Status::Unsupported && self.holds_in_part();
        let kinds = found.chain(is_partial.then_some(Symptom::PartlyChecked)).collect();
        Symptoms { kinds, extent: self.extent.map(Extent::rounded) }
    }

    /// Keeps what reports show of a comparison, whether or not it matched.
    pub(super) fn note_comparison(
        &mut self,
        about: &About,
        name: &str,
        got: &Tensor,
        comparison: &Comparison,
    ) {
        self.worst_ulp = self.worst_ulp.max(comparison.worst_ulp);
        self.worst_abs_error = self.worst_abs_error.max(comparison.worst_abs_error);
        self.evidence.note_comparison(&about.topic, comparison);
        if !comparison.matches() {
            self.first_wrong.get_or_insert_with(|| (name.to_owned(), got.clone()));
        }
    }

    pub(crate) fn has(&self, status: Status) -> bool {
        self.list.iter().any(|finding| finding.objection.status == status)
    }

    /// Each way in which the backend failed, and whether that was by a shape alone.
    pub(super) fn failures(&self) -> impl Iterator<Item = (Option<Symptom>, bool)> {
        let failed =
            self.list.iter().map(|it| &it.objection).filter(|it| it.status == Status::Failed);
        failed.map(|objection| (objection.symptom, objection.is_of_shape))
    }

    /// The first thing that the backend got wrong, and the words for it without a place in a file.
    pub(crate) fn first_symptom(&self) -> Option<(Symptom, String)> {
        self.list.iter().find_map(|finding| {
            let (symptom, heading) = (finding.objection.symptom?, finding.heading()?);
            Some((symptom, format!("{heading}: {}", finding.objection.detail)))
        })
    }

    pub(crate) fn status(&self) -> Status {
        let is_all_checked = !self.held.is_empty() && self.unchecked.is_empty();
        let at_best = if is_all_checked { Status::Passed } else { Status::Unsupported };
        self.list.iter().map(|finding| finding.objection.status).max().unwrap_or(at_best)
    }

    /// The findings that decide the status come first.
    pub(crate) fn message(&self, file: &Path) -> String {
        if self.list.is_empty() {
            return self.what_is_left();
        }
        let (mut placed, notes): (Vec<_>, Vec<_>) =
            self.list.iter().partition(|finding| finding.about.is_some());
        placed.sort_by_key(|finding| std::cmp::Reverse(finding.objection.status));
        let mut parts: Vec<_> = placed.iter().take(SHOWN).map(|f| f.describe(file)).collect();
        if placed.len() > SHOWN {
            parts.push(format!("and {} more findings", placed.len() - SHOWN));
        }
        parts.extend(notes.iter().map(|note| note.describe(file)));
        parts.join("\n")
    }

    /// Whether any expectation holds. A refusal does not count if it proved nothing.
    fn holds_in_part(&self) -> bool {
        let is_unproved = self.unchecked.contains_key("error");
        self.held.iter().any(|topic| !(is_unproved && topic.ends_with(EXPECTED_ERROR)))
    }

    /// The reasons come first, so that reports can group cases by them.
    fn what_is_left(&self) -> String {
        let reasons: BTreeSet<_> = self.unchecked.values().map(String::as_str).collect();
        let reasons = Vec::from_iter(reasons.into_iter().take(SHOWN)).join("; ");
        let keys = Vec::from_iter(self.unchecked.keys().map(String::as_str).take(SHOWN)).join(", ");
        if !self.holds_in_part() {
            return format!("nothing can be checked: {reasons}\nunchecked: {keys}");
        }
        format!("{reasons}\nunchecked: {keys}\nchecked, and right: {}", self.held.join("; "))
    }
}

impl Finding {
    /// What the finding concerns, and on which executions.
    fn heading(&self) -> Option<String> {
        let topic = &self.about.as_ref()?.topic;
        let executions: Vec<_> = self.executions.iter().map(Execution::to_string).collect();
        Some(match executions.split_last() {
            None => topic.clone(),
            Some((only, [])) => format!("{topic}, on {only}"),
            Some((last, rest)) => format!("{topic}, on {} and {last}", rest.join(", ")),
        })
    }

    fn describe(&self, file: &Path) -> String {
        let (Some(about), Some(heading)) = (&self.about, self.heading()) else {
            return self.objection.detail.clone();
        };
        let place = match about.at {
            Location::NOWHERE => String::new(),
            Location { line, column } => format!(":{line}:{column}"),
        };
        format!("{}{place}: {heading}:\n{}", file.display(), text::indented(&self.objection.detail))
    }
}
