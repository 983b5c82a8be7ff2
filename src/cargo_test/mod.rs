//! Runs cases under `cargo test`, one test each.

mod baseline;
mod case_cache;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use libtest_mimic::{Arguments, Completion, Conclusion, Failed, Trial as Test};

use crate::backend::{Backend, Foreign};
use crate::outcome::{Outcome, Status};
use crate::run::{Runner, pool};
use crate::suite::{Selection, find, find_near};
use crate::text;
use baseline::PerTest;
use case_cache::{CaseCache, TestName};

/// The test that fails when there is nothing to test.
const NO_CASES: &str = "no_cases_found";
/// The test that fails when the baseline cannot be read.
const BAD_BASELINE: &str = "baseline_is_unusable";

/// The directory of the cases that come with tensorcase, for [`Suite::new`].
///
/// It is in cargo's copy of the crate's source, so it exists where the test was built. For a test
/// that runs on another machine, write the suite out with `tensorcase init --standard DIR`.
///
/// ```
/// assert!(tensorcase::standard_suite().join("ops/greater.yaml").is_file());
/// ```
pub fn standard_suite() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "cases"].iter().collect()
}

/// A directory of case files, run as the tests of a `harness = false` test target.
///
/// Each case is one test, named by its id. The files are read when the tests run, so a new or
/// edited case needs no rebuild. An invalid case fails, and so does finding no cases. An
/// unsupported one fails too, unless the [backend](Self::backend) is your own. A case that says
/// `skip` is ignored, and `--ignored` runs it.
///
/// ```toml
/// [[test]]
/// name = "cases"
/// harness = false
/// ```
///
/// ```
/// fn main() -> std::process::ExitCode {
///     tensorcase::Suite::new("cases/shapes").main()
/// }
/// ```
#[must_use = "a suite does nothing until `main` is called"]
pub struct Suite {
    path: PathBuf,
    runner: Runner,
    baseline: Option<PathBuf>,
}

impl Suite {
    /// The cases in a file, or under a directory. Cargo runs tests in the package's root, so a
    /// relative path starts there.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let runner = Runner { strict: true, ..Runner::default() };
        Self { path: path.into(), runner, baseline: None }
    }

    /// Looks for fixtures here, instead of in `fixtures/` beside `cases/`.
    pub fn fixtures(mut self, directory: impl Into<PathBuf>) -> Self {
        self.runner.load.fixtures = Some(directory.into());
        self
    }

    /// Runs the cases on this backend, instead of on the embedded one.
    ///
    /// A case that it does not support is then shown as ignored, with the reason. If that leaves
    /// nothing checked, the run fails.
    pub fn backend(mut self, backend: impl Backend + 'static) -> Self {
        self.runner.backend = Box::new(Foreign::in_process(backend));
        self.runner.strict = false;
        self
    }

    /// How long one case may take; two minutes by default. A backend of your own learns of it
    /// from [`Request::deadline`](crate::Request::deadline).
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.runner.timeout = timeout;
        self
    }

    /// Fails a test only if its status differs from what this file expects: a known failure is
    /// fine, while a new one, a newly unsupported case or a known failure that passes is not.
    ///
    /// With `TENSORCASE_UPDATE_BASELINE=1` in the environment, the file is created or updated.
    pub fn baseline(mut self, file: impl Into<PathBuf>) -> Self {
        self.baseline = Some(file.into());
        self
    }

    /// Lists or runs the tests, as the process's arguments ask. Return the result from `main`.
    #[must_use = "the tests cannot fail unless `main` returns this"]
    pub fn main(self) -> ExitCode {
        let may_ignore = !self.runner.strict || self.baseline.is_some();
        let arguments = Arguments::from_args();
        let end = libtest_mimic::run(&arguments, self.tests(&arguments));
        if may_ignore && checked_nothing(&end) {
            eprintln!("error: nothing was checked: every case is skipped or unsupported");
            return ExitCode::FAILURE;
        }
        end.exit_code()
    }

    fn tests(self, arguments: &Arguments) -> Vec<Test> {
        let Self { path, mut runner, baseline } = self;
        let baseline =
            match baseline.map(|path| PerTest::open(path, runner.load.limits)).transpose() {
                Ok(baseline) => Arc::new(baseline),
                Err(error) => return failing(BAD_BASELINE, &error.to_string(), arguments),
            };
        runner.include_skipped = arguments.ignored || arguments.include_ignored;
        // nextest starts a process for each test, so each must read its own file only. Any other
        // filter is left to the test harness, which counts what it leaves out.
        let exact = arguments.filter.clone().filter(|id| arguments.exact && id != NO_CASES);
        let paths = std::slice::from_ref(&path);
        let groups = exact.as_ref().map_or_else(|| find(paths), |id| find_near(paths, id));
        let needs_a_case = exact.is_none() || groups.is_empty();
        let selection =
            Selection { filters: Vec::from_iter(exact), exact: true, ..Selection::default() };
        let cases = CaseCache::new(groups, selection, runner.load.clone());

        let test_names = cases.test_names();
        if test_names.is_empty() && needs_a_case {
            let message = format!("no cases were found in {}", path.display());
            return failing(NO_CASES, &message, arguments);
        }
        let (runner, cases) = (Arc::new(runner), Arc::new(cases));
        let to_test = |test: TestName| {
            let name =
                if test.is_spoilt_file { unfiltered(&test.id, arguments) } else { test.id.clone() };
            // nextest takes a test that ignores itself as it runs for a pass. It learns which to
            // leave out from `--list --ignored`, so that is when they must be found.
            // Under a baseline none is left out, since becoming unsupported is a change.
            let asked = arguments.ignored && !runner.strict && baseline.is_none();
            let is_unsupported = |outcome: Outcome| outcome.status == Status::Unsupported;
            let ignored = test.is_skipped
                || (asked && outcome(&runner, &cases, &test).is_some_and(is_unsupported));
            let (runner, cases, baseline) = (runner.clone(), cases.clone(), baseline.clone());
            let body = move || {
                let outcome = outcome(&runner, &cases, &test)
                    .ok_or("the case's file changed while the tests were running")?;
                conclude(outcome, runner.strict, Option::as_ref(&baseline))
            };
            Test::ignorable_test(name, body).with_ignored_flag(ignored)
        };
        test_names.into_iter().map(to_test).collect()
    }
}

/// One test that stands for the whole suite, and fails.
fn failing(name: &str, message: &str, arguments: &Arguments) -> Vec<Test> {
    let message = text::printable(message);
    vec![Test::test(unfiltered(name, arguments), || Err(message.into()))]
}

/// A name that the filter lets through. A broken file may hold the very case that was asked for,
/// and running no tests would then look like success.
fn unfiltered(name: &str, arguments: &Arguments) -> String {
    match &arguments.filter {
        Some(filter) if arguments.exact => filter.clone(),
        Some(filter) if !name.contains(filter) => format!("{name} (looking for {filter})"),
        _ => name.to_owned(),
    }
}

fn checked_nothing(end: &Conclusion) -> bool {
    end.num_ignored > 0 && end.num_passed + end.num_failed == 0
}

fn outcome(runner: &Runner, cases: &CaseCache, test: &TestName) -> Option<Outcome> {
    let rerun = || {
        let mut words = vec!["cargo", "test", "--", "--exact"];
        words.extend(runner.include_skipped.then_some("--include-ignored"));
        words.extend(test.id.starts_with('-').then_some("--"));
        words.push(&test.id);
        words.into_iter().map(str::to_owned).collect()
    };
    // The test harness's own threads have small stacks.
    pool::on_workers(NonZeroUsize::MIN, || {
        cases.with_case(test, |loaded| runner.run_case(loaded, rerun))
    })
    .remove(0)
}

fn conclude(
    mut outcome: Outcome,
    strict: bool,
    baseline: Option<&PerTest>,
) -> Result<Completion, Failed> {
    if let Some(baseline) = baseline {
        baseline.mark(&mut outcome).map_err(|error| text::printable(&error.to_string()))?;
    }
    let fails = outcome.fails_run(strict);
    // Alone in nextest's process, an ignored case would look like a run that checked nothing.
    let known_alone = outcome.baseline.is_some() && std::env::var_os("NEXTEST").is_some();
    if outcome.status == Status::Unsupported && !fails && !known_alone {
        let reason = text::one_line(&outcome.headline());
        return Ok(Completion::ignored_with(text::inert(&format!("unsupported: {reason}"))));
    } else if !fails {
        return Ok(Completion::Completed);
    }
    let (status, place) = (outcome.status.name(), outcome.place());
    Err(text::inert(&text::printable(&format!("{status} at {place}\n{}", outcome.explanation())))
        .into())
}

#[cfg(test)]
mod tests {
    use super::*;

    const CASES: &str = "
defaults: {broadcast: {shapes: [[2], [1]]}, expect: {shape: [2]}}
cases:
  - {name: good}
  - {name: known, xfail: it is wrong, expect: {shape: [3]}}
  - {name: later, skip: not yet, expect: {shape: [3]}}
";

    /// Counts the tests that passed, failed and were ignored, and gives the harness's output.
    fn cargo_test(files: &[(&str, &str)], words: &[&str]) -> ([u64; 3], String) {
        let directory = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::write(directory.path().join(name), text).unwrap();
        }
        let mut suite = Suite::new(directory.path());
        if files.iter().any(|(name, _)| *name == ".baseline") {
            suite = suite.baseline(directory.path().join(".baseline"));
        }
        let log = directory.path().join("log");
        let mut arguments = Arguments::from_iter(["cases"].iter().chain(words));
        arguments.logfile = Some(log.to_str().unwrap().to_owned());
        let end = libtest_mimic::run(&arguments, suite.tests(&arguments));
        ([end.num_passed, end.num_failed, end.num_ignored], std::fs::read_to_string(log).unwrap())
    }

    #[test]
    fn each_case_is_a_test_and_skipped_ones_run_when_asked_for() {
        let files = [("a.yaml", CASES)];
        assert_eq!(cargo_test(&files, &[]).0, [2, 0, 1]);
        assert_eq!(cargo_test(&files, &["goo"]).0, [1, 0, 0]);
        let (counts, output) = cargo_test(&files, &["--ignored"]);
        assert_eq!(counts, [0, 1, 0]);
        assert!(output.contains("a.yaml:6"), "{output}");
        assert!(output.contains("cargo test -- --exact --include-ignored a::later"), "{output}");
    }

    #[test]
    fn under_a_baseline_only_a_change_fails() {
        let cases = CASES.replace("xfail: it is wrong, ", "");
        let run = |baseline: &str, words: &[&str]| {
            cargo_test(&[("a.yaml", &cases), (".baseline", baseline)], words)
        };
        let known =
            |id| format!("{{format: 1, known: [{{status: failed, reason: r, cases: {id}}}]}}");
        assert_eq!(run(&known("a::known"), &[]).0, [2, 0, 1]);
        assert_eq!(run(&known("a::good"), &[]).0, [0, 2, 1]);
        let (counts, output) = run("format: 2", &["a::good", "--exact"]);
        assert!(counts == [0, 1, 0] && output.contains("needs a newer"), "{output}");
    }

    #[test]
    fn finding_no_cases_fails_under_any_filter() {
        for words in [&[][..], &["x"], &["x", "--exact"]] {
            assert_eq!(cargo_test(&[], words).0, [0, 1, 0]);
        }
    }

    #[test]
    fn a_broken_file_fails_unless_it_cannot_hold_the_case_asked_for() {
        let files = [("a.yaml", CASES), ("b.yaml", "cases: [")];
        assert_eq!(cargo_test(&files, &[]).0, [2, 1, 1]);
        assert_eq!(cargo_test(&files, &["good"]).0, [1, 1, 0]);
        assert_eq!(cargo_test(&files, &["b::good", "--exact"]).0, [0, 1, 0]);
        assert_eq!(cargo_test(&files, &["a::good", "--exact"]).0, [1, 0, 0]);
    }

    #[test]
    fn an_unsupported_case_fails() {
        let case = "
cases:
  - name: foreign
    inputs: {a: {dtype: f32, data: [1]}}
    graph: [{op: com.example.Gelu, in: a, out: y}]
    expect: {outputs: {y: {dtype: f32, shape: [1]}}}
";
        let (counts, output) = cargo_test(&[("a.yaml", case)], &[]);
        assert_eq!(counts, [0, 1, 0]);
        assert!(output.contains("unsupported at"), "{output}");
    }
}
