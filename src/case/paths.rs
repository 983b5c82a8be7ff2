//! What a case file's place on disk decides: its id, and where its fixtures are.

use std::path::{Component, Path, PathBuf};

/// Joins the parts of an id.
pub(crate) const SEPARATOR: &str = "::";

/// The usual name of the model in an ONNX test directory.
pub(crate) const MODEL_FILE: &str = "model.onnx";

/// Whether the name ends in `.yaml` or `.yml`, in any letter case.
pub(crate) fn is_case_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("yaml") || extension.eq_ignore_ascii_case("yml")
}

/// The start of the id of every case in a file, and the whole id of a mistake that spoils the file.
/// `root` is the directory being run, or `None` for a file that was named directly.
pub(crate) fn file_id(file: &Path, root: Option<&Path>) -> String {
    id(&relative(file, root).with_extension(""))
}

/// The id of an ONNX test. A dot in a directory's name starts no extension.
pub(crate) fn directory_id(directory: &Path, root: Option<&Path>) -> String {
    // `.` and `..` are no names.
    let plain = directory.file_name().is_none().then(|| without_dots(directory)).flatten();
    id(&relative(plain.as_deref().unwrap_or(directory), root))
}

/// Whether this is a directory that ids start from, rather than a part of a suite.
pub(crate) fn is_whole_suite(path: &Path) -> bool {
    let is_part = under_cases(path).is_some() && !path.ends_with("cases");
    let signs_of_a_test = [MODEL_FILE, "test_data_set_0", "test_data_0.npz"];
    path.is_dir() && !is_part && !signs_of_a_test.iter().any(|name| path.join(name).exists())
}

fn relative(file: &Path, root: Option<&Path>) -> PathBuf {
    match under_cases(file) {
        Some((_, relative)) => relative,
        None => {
            let under_root = root.and_then(|root| file.strip_prefix(root).ok());
            let under_root = under_root.filter(|relative| relative.file_name().is_some());
            under_root.unwrap_or(Path::new(file.file_name().unwrap_or_default())).to_owned()
        }
    }
}

fn id(relative: &Path) -> String {
    let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
    // A control character would break every listing that has one id to a line.
    parts.join(SEPARATOR).replace(char::is_control, "\u{fffd}")
}

/// The nearest `cases/` around a file, and the file's path under it.
fn under_cases(file: &Path) -> Option<(PathBuf, PathBuf)> {
    let split = |file: PathBuf| {
        let cases = file.ancestors().skip(1).find(|directory| directory.ends_with("cases"))?;
        Some((cases.to_owned(), file.strip_prefix(cases).ok()?.to_owned()))
    };
    // Links are followed last, so that one inside `cases/` keeps the name that it has there.
    split(without_dots(file)?).or_else(|| split(file.canonicalize().ok()?))
}

/// The absolute path, with links followed only as far as a `..` needs.
fn without_dots(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for component in std::path::absolute(path).ok()?.components() {
        plain.push(component);
        if component == Component::ParentDir {
            plain = plain.canonicalize().ok()?;
        }
    }
    Some(plain)
}

/// The two directories that a case file's paths are relative to.
pub(super) struct Directories {
    own: PathBuf,
    fixtures: PathBuf,
}

impl Directories {
    pub(super) fn of(file: &Path, fixtures: Option<&Path>) -> Self {
        let own = file.parent().unwrap_or(Path::new("")).to_owned();
        let beside_cases = || Some(under_cases(file)?.0.with_file_name("fixtures"));
        let fixtures = fixtures.map(Path::to_owned).or_else(beside_cases);
        Self { fixtures: fixtures.unwrap_or_else(|| own.clone()), own }
    }

    /// A backslash separates directories too, so that a suite written on Windows runs anywhere.
    pub(super) fn resolve(&self, written: &str) -> PathBuf {
        let written = written.replace('\\', "/");
        match written.strip_prefix("./") {
            Some(rest) => self.own.join(rest.trim_start_matches('/')),
            None if written.starts_with("../") => self.own.join(written),
            None => self.fixtures.join(written),
        }
    }
}
