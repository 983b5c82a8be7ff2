//! The cases behind `cargo test`'s tests. Every test must be named before any runs, but only the
//! last few files stay loaded, so that memory follows the cases being run.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::find::Found;
use super::{Selection, pool};
use crate::case::{Entry, LoadOptions};

/// The entries of one group of files, which the first thread to need them loads.
type Opened = Arc<OnceLock<Vec<Entry>>>;

pub(super) struct Shelf {
    groups: Vec<Vec<Found>>,
    selection: Selection,
    options: LoadOptions,
    /// By the group's number, the oldest first.
    opened: Mutex<VecDeque<(usize, Opened)>>,
}

/// What a test must know of its entry before it runs.
pub(super) struct Label {
    pub(super) id: String,
    pub(super) is_skipped: bool,
    /// It stands for a whole file, which cannot be read.
    pub(super) is_spoilt_file: bool,
    group: usize,
    position: usize,
}

impl Shelf {
    pub(super) fn new(groups: Vec<Vec<Found>>, selection: Selection, options: LoadOptions) -> Self {
        Self { groups, selection, options, opened: Mutex::default() }
    }

    /// In order of id.
    pub(super) fn labels(&self) -> Vec<Label> {
        let labels_of = |&group: &usize| {
            let label = |(position, entry): (usize, &Entry)| Label {
                id: entry.id.clone(),
                is_skipped: entry.case.as_ref().is_ok_and(|case| case.skip.is_some()),
                is_spoilt_file: entry.case.is_err()
                    && self.groups[group].iter().any(|file| file.id == entry.id),
                group,
                position,
            };
            self.with_group(group, |entries| entries.iter().enumerate().map(label).collect())
        };
        let groups = Vec::from_iter(0..self.groups.len());
        let mut labels = pool::map(pool::default_workers(), &groups, labels_of, |label| label);
        labels.sort_by(|a, b| a.id.cmp(&b.id));
        labels
    }

    /// `None` if an edit to its file has since moved the entry.
    pub(super) fn with_entry<R>(&self, label: &Label, then: impl FnOnce(&Entry) -> R) -> Option<R> {
        self.with_group(label.group, |entries| {
            entries.get(label.position).filter(|entry| entry.id == label.id).map(then)
        })
    }

    fn with_group<R>(&self, group: usize, then: impl FnOnce(&[Entry]) -> R) -> R {
        const KEPT: usize = 4;
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = opened.iter().find(|(number, _)| *number == group);
        let entries = kept.map(|(_, entries)| entries.clone()).unwrap_or_else(|| {
            if opened.len() == KEPT {
                opened.pop_front();
            }
            let fresh = Opened::default();
            opened.push_back((group, fresh.clone()));
            fresh
        });
        drop(opened);
        then(entries.get_or_init(|| {
            let selected = self.selection.load(&self.groups[group], &self.options);
            selected.into_iter().map(|chosen| chosen.entry).collect()
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::find::find;

    #[test]
    fn a_file_that_was_put_away_is_read_again_and_never_mistaken() {
        let directory = tempfile::tempdir().unwrap();
        let write = |file: usize, name: &str| {
            let case = format!(
                "{{name: {name}, broadcast: {{shapes: [[1], [1]]}}, expect: {{shape: [1]}}}}"
            );
            std::fs::write(
                directory.path().join(format!("{file}.yaml")),
                format!("cases: [{case}]"),
            )
        };
        (10..99).for_each(|file| write(file, "first").unwrap());
        let groups = find(&[directory.path().to_owned()]);
        let shelf = Shelf::new(groups, Selection::default(), LoadOptions::default());
        let labels = shelf.labels();
        let ids = || labels.iter().filter_map(|it| shelf.with_entry(it, |entry| entry.id.clone()));
        assert!(ids().eq((10..99).map(|file| format!("{file}::first"))));
        write(10, "renamed").unwrap();
        assert!(ids().eq((11..99).map(|file| format!("{file}::first"))));
    }
}
