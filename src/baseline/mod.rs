//! A backend's known non-passes, so that only a change fails a run.
//!
//! [`document`] reads and writes the file, this module holds outcomes against it, and [`update`]
//! brings it up to date.

mod comments;
mod document;
mod symptoms;
#[cfg(test)]
mod tests;
mod update;
mod update_symptoms;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use crate::glob::Pattern;
use document::Document;
pub(crate) use update::update;
use update_symptoms::is_outdated;

use crate::case::{Form, Forms};
use crate::error::{Error, Result};
use crate::file::read_text;
use crate::limits::Limits;
use crate::outcome::{BaselineMatch, Outcome, Status, Symptoms};
use crate::yaml;

#[derive(Debug, Default)]
pub(crate) struct Baseline {
    /// The status and the reason of each entry.
    entries: Vec<(Status, String)>,
    /// Where each id is listed.
    ids: HashMap<String, Listing>,
    /// Where each glob is listed, in the order in which they are tried.
    globs: Vec<(Pattern, Listing)>,
}

#[derive(Debug)]
struct Listing {
    entry: usize,
    /// Among the entry's cases.
    position: usize,
    symptoms: Symptoms,
}

impl Baseline {
    pub(crate) fn read(path: &Path, limits: &Limits) -> Result<Self> {
        Ok(Self::of(
            &read_document(path, limits)?.ok_or_else(|| missing(path, "--update-baseline"))?,
        ))
    }

    /// For a run that is about to update the file, which need not exist yet.
    pub(crate) fn read_or_empty(path: &Path, limits: &Limits) -> Result<Self> {
        Ok(Self::of(&read_document(path, limits)?.unwrap_or_default()))
    }

    fn of(document: &Document) -> Self {
        let mut baseline = Self::default();
        for (index, entry) in document.entries.iter().enumerate() {
            baseline.entries.push((entry.status, entry.reason.clone()));
            for (position, listed) in entry.cases.iter().enumerate() {
                let listing = Listing { entry: index, position, symptoms: listed.symptoms.clone() };
                if let Some(id) = listed.pattern.id() {
                    baseline.ids.insert(id, listing);
                } else {
                    baseline.globs.push((listed.pattern.clone(), listing));
                }
            }
        }
        // The sort is stable, so the earlier of two equals wins.
        baseline.globs.sort_by_cached_key(|(glob, _)| Reverse(glob.specificity()));
        baseline
    }

    /// Records in an outcome whether this is what was expected of it.
    pub(crate) fn mark(&self, outcome: &mut Outcome) {
        outcome.baseline = self.compare(outcome);
    }

    pub(crate) fn compare(&self, outcome: &Outcome) -> Option<BaselineMatch> {
        let (expected, reason) = self.expects(&outcome.id);
        let status = recorded_status(outcome, expected)?;
        let reason = reason.to_owned();
        match expected {
            // It does what the case says that it does.
            Status::Passed if status == Status::Xfailed && !outcome.is_excused => None,
            _ if expected != status => Some(BaselineMatch::Changed { expected, reason }),
            Status::Passed => None,
            _ => Some(
                match outcome
                    .symptoms
                    .beyond(&self.listing(&outcome.id)?.symptoms.with_status(status))
                {
                    Some(how) => BaselineMatch::Worse { reason, how },
                    None => BaselineMatch::Known { reason },
                },
            ),
        }
    }

    /// Whether it lists a form that is not among these. A glob that is false of every case of a run
    /// without that form may still be there for its sake.
    pub(crate) fn lists_other_forms(&self, forms: &Forms) -> bool {
        let is_other = |id: &str| Form::split_id(id).is_some_and(|(_, it)| !forms.contains(&it));
        self.ids.keys().any(|id| is_other(id))
            || self.globs.iter().any(|(it, _)| is_other(&it.text()))
    }

    /// Whether an update would record anything of this outcome.
    pub(crate) fn is_outdated_by(&self, outcome: &Outcome) -> bool {
        let is_other = |known: &Listing| is_outdated(&known.symptoms, outcome);
        let (expected, _) = self.expects(&outcome.id);
        recorded_status(outcome, expected).is_some_and(|status| {
            status != expected || self.listing(&outcome.id).is_some_and(is_other)
        })
    }

    fn expects(&self, id: &str) -> (Status, &str) {
        self.entry(self.listing(id))
    }

    fn listing(&self, id: &str) -> Option<&Listing> {
        self.ids.get(id).or_else(|| self.first_glob(id))
    }

    fn first_glob(&self, id: &str) -> Option<&Listing> {
        self.globs.iter().find(|(glob, _)| glob.matches(id)).map(|(_, listing)| listing)
    }

    /// What no entry covers is expected to pass.
    fn entry(&self, listing: Option<&Listing>) -> (Status, &str) {
        let entry = listing.map(|listing| &self.entries[listing.entry]);
        entry.map_or((Status::Passed, ""), |(status, reason)| (*status, reason))
    }
}

/// The status as a baseline that `expects` one sees it; `None` if the backend had no say in it.
fn recorded_status(outcome: &Outcome, expects: Status) -> Option<Status> {
    match outcome.status {
        Status::Skipped | Status::Invalid => None,
        // A run with `--house-rules` records the same failure so.
        _ if outcome.is_excused && expects == Status::Failed => Some(Status::Failed),
        status => Some(status),
    }
}

pub(crate) fn missing(path: &Path, remedy: &str) -> Error {
    Error::invalid(format!("the baseline {} does not exist; {remedy} creates it", path.display()))
}

/// `None` if there is no such file.
fn read_document(path: &Path, limits: &Limits) -> Result<Option<Document>> {
    if let Ok(false) = path.try_exists() {
        return Ok(None);
    }
    let document = read_text(path, limits.max_file_bytes)
        .map_err(yaml::Error::from)
        .and_then(|text| Document::parse(&text, limits));
    document.map(Some).map_err(|error| Error::invalid(format!("{}:{error}", path.display())))
}
