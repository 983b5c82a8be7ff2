//! The cases behind `cargo test`'s tests. Every test must be named before any runs, but only the
//! last few files stay loaded, so that memory follows the cases being run.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::case::{LoadOptions, LoadedCase};
use crate::run::pool;
use crate::suite::{Found, Selection};

/// The cases of one group of files, which the first thread to need them loads.
type Opened = Arc<OnceLock<Vec<LoadedCase>>>;

pub(super) struct CaseCache {
    groups: Vec<Vec<Found>>,
    selection: Selection,
    options: LoadOptions,
    /// By the group's number, the oldest first.
    opened: Mutex<VecDeque<(usize, Opened)>>,
}

/// What a test must know of its case before it runs.
pub(super) struct TestName {
    pub(super) id: String,
    pub(super) is_skipped: bool,
    /// It stands for a whole file, which cannot be read.
    pub(super) is_spoilt_file: bool,
    group: usize,
    position: usize,
}

impl CaseCache {
    pub(super) fn new(groups: Vec<Vec<Found>>, selection: Selection, options: LoadOptions) -> Self {
        Self { groups, selection, options, opened: Mutex::default() }
    }

    /// In order of id.
    pub(super) fn test_names(&self) -> Vec<TestName> {
        let names_of = |&group: &usize| {
            let test = |(position, loaded): (usize, &LoadedCase)| TestName {
                id: loaded.id.clone(),
                is_skipped: loaded.case.as_ref().is_ok_and(|case| case.skip.is_some()),
                is_spoilt_file: loaded.case.is_err()
                    && self.groups[group].iter().any(|file| file.id == loaded.id),
                group,
                position,
            };
            self.with_group(group, |cases| cases.iter().enumerate().map(test).collect())
        };
        let groups = Vec::from_iter(0..self.groups.len());
        let mut test_names = pool::map(pool::default_workers(), &groups, names_of, |test| test);
        test_names.sort_by(|a, b| a.id.cmp(&b.id));
        test_names
    }

    /// `None` if an edit to its file has since moved the case.
    pub(super) fn with_case<R>(
        &self,
        test: &TestName,
        then: impl FnOnce(&LoadedCase) -> R,
    ) -> Option<R> {
        self.with_group(test.group, |cases| {
            cases.get(test.position).filter(|loaded| loaded.id == test.id).map(then)
        })
    }

    fn with_group<R>(&self, group: usize, then: impl FnOnce(&[LoadedCase]) -> R) -> R {
        const KEPT: usize = 4;
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = opened.iter().find(|(number, _)| *number == group);
        let cases = kept.map(|(_, cases)| cases.clone()).unwrap_or_else(|| {
            if opened.len() == KEPT {
                opened.pop_front();
            }
            let fresh = Opened::default();
            opened.push_back((group, fresh.clone()));
            fresh
        });
        drop(opened);
        then(cases.get_or_init(|| {
            let selected = self.selection.load(&self.groups[group], &self.options);
            selected.into_iter().map(|chosen| chosen.loaded).collect()
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::find;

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
        let cases = CaseCache::new(groups, Selection::default(), LoadOptions::default());
        let test_names = cases.test_names();
        let ids =
            || test_names.iter().filter_map(|it| cases.with_case(it, |loaded| loaded.id.clone()));
        assert!(ids().eq((10..99).map(|file| format!("{file}::first"))));
        write(10, "renamed").unwrap();
        assert!(ids().eq((11..99).map(|file| format!("{file}::first"))));
    }
}
