//! Loads cases without running them, and finds the fixtures that none of them uses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use walkdir::{DirEntry, WalkDir};

use super::record::fixture_name;
use crate::case::{Case, FixtureLog, LoadOptions, Subject, belongs_to_test, is_whole_suite};
use crate::outcome::{Results, Status};
use crate::panic::catch_panic;
use crate::run::{Runner, pool};
use crate::suite::{Search, Selected, Selection, search};
use crate::tensor::npy;
use crate::tensor::safetensors::{Safetensors, is_safetensors};

pub(crate) struct Survey {
    /// The ids of the valid cases, sorted.
    pub(crate) valid: Vec<String>,
    /// The invalid cases alone, as a run would report them.
    pub(crate) invalid: Results,
    /// `None` if a case was left out or not read to its end, so that it may use any fixture.
    log: Option<Arc<FixtureLog>>,
}

impl Survey {
    pub(crate) fn new(paths: &[PathBuf], selection: &Selection, options: &LoadOptions) -> Self {
        let (start, log) = (Instant::now(), Arc::default());
        let runner = Runner { load: options.clone(), include_skipped: true, ..Runner::default() };
        let options = LoadOptions { log: Some(Arc::clone(&log)), ..options.clone() };
        let examine = |Selected { loaded, .. }| match &loaded.case {
            Ok(case) if builds(case) && !runner.has_invalid_control(case) => {
                let read_whole = !matches!(case.subject, Subject::Unsupported(_));
                Ok((loaded.id, read_whole))
            }
            // The runner stops at the same mistake, before it executes anything.
            _ => Err(Box::new(runner.run_case(&loaded, Vec::new))),
        };
        let load = |group: &Vec<_>| selection.load(group, &options);
        let (mut valid, mut outcomes) = (Vec::new(), Vec::new());
        let Search { groups, notes } = search(paths);
        let mut all_read = selection.is_whole(paths);
        for examined in pool::map(pool::default_workers(), &groups, load, examine) {
            all_read &= matches!(examined, Ok((_, true)));
            match examined {
                Ok((id, _)) => valid.push(id),
                Err(outcome) => outcomes.push(*outcome),
            }
        }
        valid.sort();
        outcomes.iter_mut().for_each(|outcome| outcome.rerun = None);
        let empty_shard =
            valid.is_empty() && outcomes.is_empty() && selection.others_have_cases(paths, &options);
        let invalid = Results::empty(runner.backend.identity()).with_outcomes(outcomes);
        let invalid = Results { empty_shard, notes, elapsed: start.elapsed(), ..invalid };
        Self { valid, invalid, log: all_read.then_some(log) }
    }

    /// The names of the unused files and keys, or `None` if that cannot be told.
    pub(crate) fn unused(&self, paths: &[PathBuf], fixtures: Option<&Path>) -> Option<Vec<String>> {
        let mut used: BTreeMap<PathBuf, BTreeSet<String>> = BTreeMap::new();
        for fixture in self.log.as_ref()?.take().into_keys() {
            let real = fixture.path.canonicalize().unwrap_or(fixture.path);
            used.entry(real).or_default().extend(fixture.key);
        }
        let (mut unused, mut seen) = (Vec::new(), BTreeSet::new());
        for path in directories(paths, fixtures).iter().flat_map(|directory| stored(directory)) {
            let real = path.canonicalize().unwrap_or(path.clone());
            match used.get(&real) {
                _ if seen.contains(&real) => {}
                None => unused.push(fixture_name(&path, None)),
                Some(keys) if keys.is_empty() => {}
                Some(keys) => {
                    let all = match is_safetensors(&path) {
                        true => Safetensors::open(&path).map(|file| file.keys()),
                        false => npy::keys(&path),
                    };
                    let spare =
                        all.iter().flatten().filter(|key| !keys.contains(npy::plain_key(key)));
                    unused.extend(spare.map(|key| fixture_name(&path, Some(key))));
                }
            }
            seen.insert(real);
        }
        Some(unused)
    }
}

/// Some mistakes show only when the graph is made. A run never makes a skipped case's.
fn builds(case: &Case) -> bool {
    match &case.subject {
        Subject::Graph(graph) if case.skip.is_none() && case.form.is_none() => {
            catch_panic(|| graph.graph.build())
                .err()
                .is_none_or(|error| Status::of_error(&error) != Status::Invalid)
        }
        _ => true,
    }
}

/// Where the whole suites among `paths` keep their fixtures.
fn directories(paths: &[PathBuf], fixtures: Option<&Path>) -> Vec<PathBuf> {
    let mut directories = Vec::from_iter(fixtures.map(Path::to_owned));
    for suite in paths.iter().filter(|path| is_whole_suite(path)) {
        if fixtures.is_none() && suite.ends_with("cases") {
            directories.push(suite.with_file_name("fixtures"));
        }
        directories.push(suite.clone());
    }
    directories
}

/// The arrays and models under a directory. Those of an ONNX test are no fixtures.
fn stored(directory: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let visible =
        |entry: &DirEntry| entry.depth() == 0 || entry.file_name().as_encoded_bytes()[0] != b'.';
    let is_fixture = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        let fits = ["npy", "npz", "onnx", "safetensors"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known));
        fits && path.is_file() && !belongs_to_test(path)
    };
    let walk = WalkDir::new(directory).sort_by_file_name().into_iter().filter_entry(visible);
    walk.flatten().map(DirEntry::into_path).filter(is_fixture)
}
