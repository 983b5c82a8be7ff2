//! Tells which case files have changed since they last ran, by polling.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::Runner;
use crate::case::FixtureLog;
use crate::file::Stamp;
use crate::outcome::Results;
use crate::suite::{Found, Selection, find};

type Stamps = Vec<(PathBuf, Stamp)>;

#[derive(Default)]
pub(crate) struct Watch {
    /// Each case file or ONNX test, as it was just before it last ran.
    files: BTreeMap<PathBuf, Stamps>,
    /// The fixtures and models that each case file named then.
    fixtures: BTreeMap<PathBuf, Stamps>,
}

/// The files that are due to run.
pub(crate) struct Changes {
    groups: Vec<Vec<Found>>,
    pub(crate) removed: Vec<PathBuf>,
}

impl Changes {
    pub(crate) fn is_empty(&self) -> bool {
        self.groups.is_empty() && self.removed.is_empty()
    }
}

impl Watch {
    /// What is new, changed or gone since the last call. Every file is new to the first.
    pub(crate) fn poll(&mut self, paths: &[PathBuf]) -> Changes {
        let mut before = std::mem::take(&mut self.files);
        let mut groups = find(paths);
        groups.retain(|group| {
            // Files that could share an id run together, and depend on each other.
            let stamps: Stamps = group.iter().flat_map(own_stamps).collect();
            let mut changed = false;
            for Found { path, .. } in group {
                let mut fixtures = self.fixtures.get(path).into_iter().flatten();
                changed |= before.remove(path).as_ref() != Some(&stamps)
                    || fixtures.any(|(fixture, stamp)| Stamp::of(fixture) != *stamp);
                self.files.insert(path.clone(), stamps.clone());
            }
            changed
        });
        for path in groups.iter().flatten().map(|file| &file.path).chain(before.keys()) {
            self.fixtures.remove(path);
        }
        let is_gone = |path: &PathBuf| !path.exists();
        Changes { groups, removed: before.into_keys().filter(is_gone).collect() }
    }

    /// Makes a runner ready for one call of [`Self::run`].
    pub(crate) fn prepare(runner: &mut Runner) {
        runner.load.log = Some(Arc::new(FixtureLog::default()));
        runner.load.arrays = Arc::default();
    }

    pub(crate) fn run(
        &mut self,
        runner: &Runner,
        changes: &Changes,
        selection: &Selection,
    ) -> Results {
        let results = runner.run_found(&changes.groups, selection);
        for (used, stamp) in runner.load.log.iter().flat_map(|log| log.take()) {
            self.fixtures.entry(used.case_file).or_default().push((used.path, stamp));
        }
        results
    }
}

fn own_stamps(file: &Found) -> Stamps {
    let stamped = |path: &Path| (path.to_owned(), Stamp::of(path));
    if file.test_parts.is_none() {
        return vec![stamped(&file.path)];
    }
    let inside = WalkDir::new(&file.path).sort_by_file_name().into_iter().flatten();
    inside.map(|entry| stamped(entry.path())).collect()
}
