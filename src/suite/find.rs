//! Finds the case files and ONNX tests under the paths that a user names.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::misnamed::is_misnamed;
use crate::case::{
    Form, MODEL_FILE, SEPARATOR, directory_id, file_id, is_archived_data_set, is_case_file,
    is_data_set, is_model, is_other_archive, is_test_part,
};

const CASE_FILE_NAMES: &str = "a case file's name ends in .yaml or .yml";

/// A case file, an ONNX test, or a place where cases may be hidden from us.
#[derive(Debug)]
pub(crate) struct Found {
    pub(crate) path: PathBuf,
    /// The path that the user named.
    pub(crate) named: Arc<Path>,
    /// What the ids of its cases start with.
    pub(crate) id: String,
    /// Why it cannot be read.
    pub(crate) problem: Option<String>,
    /// For an ONNX test, its models and the entries of its directory that say what is to be checked.
    pub(crate) test_parts: Option<Vec<PathBuf>>,
}

impl Found {
    fn new(path: PathBuf, named: &Arc<Path>, problem: Option<String>) -> Self {
        Self { problem, ..Self::with_id(path, named, file_id) }
    }

    fn onnx_test(directory: PathBuf, parts: Vec<PathBuf>, named: &Arc<Path>) -> Self {
        Self { test_parts: Some(parts), ..Self::with_id(directory, named, directory_id) }
    }

    fn with_id(path: PathBuf, named: &Arc<Path>, id: fn(&Path, Option<&Path>) -> String) -> Self {
        let (named, problem) = (named.clone(), None);
        let found = Self { path, named, id: String::new(), problem, test_parts: None };
        Self { id: id(&found.path, found.root()), ..found }
    }

    /// The directory being run, or `None` for a file that was named directly.
    pub(crate) fn root(&self) -> Option<&Path> {
        (*self.named != self.path).then_some(&self.named)
    }
}

/// All that lies under the paths that a user names.
pub(crate) struct Search {
    /// As [`find`] gives them.
    pub(crate) groups: Vec<Vec<Found>>,
    /// A line about each file that was passed over, though it looks like a case file.
    pub(crate) notes: Vec<String>,
}

pub(crate) fn search(paths: &[PathBuf]) -> Search {
    find_among(paths, &|_| true)
}

/// Whether `id` is `prefix` or lies under it.
pub(crate) fn is_under(id: &str, prefix: &str) -> bool {
    id.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with(SEPARATOR))
}

/// The files in order of id, grouped so that two cases with one id are always in one group.
/// `a.yaml`, `a.yml` and `a/b.yaml` could each hold `a::b::c`; most groups are a single file.
pub(crate) fn find(paths: &[PathBuf]) -> Vec<Vec<Found>> {
    search(paths).groups
}

/// As [`find`], for a process that wants one case: it enters only what the id names, unless that
/// leads nowhere, as when ids start again at a `cases/` further down.
pub(crate) fn find_near(paths: &[PathBuf], id: &str) -> Vec<Vec<Found>> {
    let id = Form::split_id(id).map_or(id, |(written, _)| written);
    let in_id = |name: &OsStr| id.split(SEPARATOR).any(|part| name == part);
    let named = |path: &Path| {
        let is_stem = is_case_file(path) && path.file_stem().is_some_and(in_id);
        is_stem || path.file_name().is_some_and(in_id) || is_test_part(path)
    };
    let near = find_among(paths, &named).groups;
    if near.iter().flatten().any(|file| is_under(id, &file.id)) { near } else { find(paths) }
}

fn find_among(paths: &[PathBuf], wanted: &dyn Fn(&Path) -> bool) -> Search {
    let (mut files, mut misnamed) = (Vec::new(), BTreeSet::new());
    let mut seen = BTreeSet::new();
    for path in paths {
        let mut under = walk(path, wanted, &mut misnamed);
        if paths.len() > 1 {
            // The cases of the other paths would hide that this one has none.
            if under.is_empty() {
                let problem = "there is no case file or ONNX test here".to_owned();
                under.push(Found::new(path.clone(), &Arc::from(&**path), Some(problem)));
            }
            // Overlapping paths reach a file once, but links within one path keep their own ids.
            let real = |file: &Found| file.path.canonicalize().unwrap_or(file.path.clone());
            under.retain(|file| !seen.contains(&real(file)));
            seen.extend(under.iter().map(real));
        }
        files.append(&mut under);
    }
    files.sort_by(|a, b| a.id.split(SEPARATOR).cmp(b.id.split(SEPARATOR)));

    let mut groups: Vec<Vec<Found>> = Vec::new();
    for file in files {
        match groups.last_mut() {
            Some(group) if is_under(&file.id, &group[0].id) => group.push(file),
            _ => groups.push(vec![file]),
        }
    }
    let note = |path: PathBuf| format!("{} is not run, because {CASE_FILE_NAMES}", path.display());
    Search { groups, notes: misnamed.into_iter().map(note).collect() }
}

fn walk(
    path: &Path,
    wanted: &dyn Fn(&Path) -> bool,
    misnamed: &mut BTreeSet<PathBuf>,
) -> Vec<Found> {
    let named = Arc::from(path);
    // Editors' lock files, `.git` and macOS's `._` files are not cases.
    let hidden = |path: &Path| path.file_name().is_some_and(|n| n.as_encoded_bytes()[0] == b'.');
    let visible =
        |entry: &DirEntry| entry.depth() == 0 || !hidden(entry.path()) && wanted(entry.path());
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();

    let mut files = Vec::new();
    let mut tests = BTreeMap::<OsString, Vec<PathBuf>>::new();
    let mut entries = walk.into_iter().filter_entry(visible);
    while let Some(entry) = entries.next() {
        if let Ok(entry) = &entry
            && let Some(parent) = entry.path().parent().filter(|_| entry.depth() > 0)
            && is_test_part(entry.path())
        {
            tests.entry(parent.into()).or_default().push(entry.path().to_owned());
            // A data set holds tensors only, and listing it would double the cost of a search.
            if entry.file_type().is_dir() && is_data_set(entry.path()) {
                entries.skip_current_dir();
            }
        }
        let (path, problem) = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) if is_case_file(entry.path()) => (entry.into_path(), None),
            Ok(entry) if entry.depth() > 0 => {
                misnamed.extend(Some(entry.into_path()).filter(|path| is_misnamed(path)));
                continue;
            }
            Ok(entry) => (entry.into_path(), Some(why_no_case_file(path).to_owned())),
            Err(error) => {
                let place = error.path().unwrap_or(path);
                if error.depth() > 0 && place != path && hidden(place) {
                    continue;
                }
                (place.to_owned(), Some(describe(&error)))
            }
        };
        files.push(Found::new(path, &named, problem));
    }
    // A model alone may serve a case. With no case files about, it is a test that lost its data.
    let models_count = files.is_empty();
    for (directory, parts) in tests {
        let has_model = parts.iter().any(|part| is_model(part));
        let makes_a_test = |part: &PathBuf| {
            is_data_set(part)
                || models_count && part.ends_with(MODEL_FILE)
                || has_model
                    && is_archived_data_set(part)
                    && (models_count || !is_other_archive(part))
        };
        if parts.iter().any(makes_a_test) {
            files.push(Found::onnx_test(directory.into(), parts, &named));
        }
    }
    files
}

fn why_no_case_file(file: &Path) -> &'static str {
    match file.extension() {
        Some(extension) if extension == "onnx" => {
            "a model expects nothing by itself; name its test directory, or use 'model' in a case"
        }
        _ => CASE_FILE_NAMES,
    }
}

fn describe(error: &walkdir::Error) -> String {
    match (error.loop_ancestor(), error.io_error()) {
        (Some(ancestor), _) => format!("this link loops back to {}", ancestor.display()),
        (None, Some(error)) => format!("cannot read this path: {error}"),
        (None, None) => error.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_for_one_id_finds_only_the_files_that_could_hold_it() {
        let root = tempfile::tempdir().unwrap();
        for file in ["a.yaml", "a/b.YML", "a/other.yaml", "z/b.yaml", "deep/cases/x.yaml"] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        let ids = |id| -> Vec<_> {
            let found = find_near(&[root.path().to_owned()], id);
            found.into_iter().flatten().map(|file| file.id).collect()
        };
        assert_eq!(ids("a::b::c"), ["a", "a::b"]);
        assert!(ids("x::y").contains(&"x".to_owned()));
    }
}
