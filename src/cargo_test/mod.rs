//! Runs cases under `cargo test`, one test each.

mod arguments;
mod baseline;
mod case_cache;
mod listing;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use libtest_mimic::{Completion, Failed, Trial as Test};

use crate::backend::{Backend, Foreign};
use crate::case::{Form, LoadOptions};
use crate::outcome::{Outcome, Status};
use crate::profile::Profile;
use crate::run::{Runner, pool};
use crate::suite::{Found, Search, Selection, find_near, search};
use crate::tensor::DType;
use crate::text;
use arguments::Asked;
use baseline::PerTest;
use case_cache::{CaseCache, TestName};

/// The test that fails when there is nothing to test.
const NO_CASES: &str = "no_cases_found";
/// The test that fails when the baseline cannot be read.
const BAD_BASELINE: &str = "baseline_is_unusable";
/// The test that fails when the profile cannot be read.
const BAD_PROFILE: &str = "profile_is_unusable";
/// The test that fails when a form has no such name.
const BAD_FORMS: &str = "forms_are_unknown";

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
/// `skip` is ignored, and `--ignored` runs it. A run in which every case crashed, timed out or went
/// unchecked fails, even if a [baseline](Self::baseline) knows each.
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
    profile: Option<PathBuf>,
    selection: Selection,
    /// Why the list of forms cannot be used.
    bad_forms: Option<String>,
}

impl Suite {
    /// The cases in a file, or under a directory. Cargo runs tests in the package's root, so a
    /// relative path starts there.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let runner = Runner { strict: true, ..Runner::default() };
        Self {
            path: path.into(),
            runner,
            baseline: None,
            profile: None,
            selection: Selection::default(),
            bad_forms: None,
        }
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

    /// Adds other forms of each case, as tests named `ID@FORM`. The list is written as for
    /// `--forms`: `"all"`, or some such as `"constants,dynamic"`. An unknown name fails the run.
    pub fn forms(mut self, list: &str) -> Self {
        let forms = Form::parse_list(list);
        self.bad_forms = forms.as_ref().err().cloned();
        self.selection.forms = forms.unwrap_or_default();
        self
    }

    /// Takes only the cases whose id contains this, or matches it as a glob. As with the next
    /// methods that take cases, calling it again takes more, and a call that takes none fails the run.
    pub fn filter(mut self, text: &str) -> Self {
        self.selection.filters.push(text.to_owned());
        self
    }

    /// Takes only the cases that have this tag.
    pub fn tag(mut self, tag: &str) -> Self {
        self.selection.tags.push(tag.to_owned());
        self
    }

    /// Takes only the cases whose graph has this op.
    pub fn op(mut self, op: &str) -> Self {
        self.selection.ops.push(op.to_owned());
        self
    }

    /// Takes only the cases that compute on this dtype.
    pub fn dtype(mut self, dtype: DType) -> Self {
        self.selection.dtypes.push(dtype);
        self
    }

    /// Leaves out the cases that [`filter`](Self::filter) would take.
    pub fn skip(mut self, text: &str) -> Self {
        self.selection.skips.push(text.to_owned());
        self
    }

    /// Leaves out the cases that have this tag.
    pub fn skip_tag(mut self, tag: &str) -> Self {
        self.selection.skip_tags.push(tag.to_owned());
        self
    }

    /// Lowers each case to the newest opset up to this one in which it means the same.
    pub fn opset(mut self, newest: u32) -> Self {
        self.runner.opset = Some(newest);
        self
    }

    /// Reads what the backend claims from this file. A case outside the claims is ignored, with the
    /// claim as its reason, and one inside them fails if the backend does not support it.
    pub fn profile(mut self, file: impl Into<PathBuf>) -> Self {
        self.profile = Some(file.into());
        self
    }

    /// Holds your backend to the embedded one's rules where ONNX is silent. Without this, it may
    /// choose otherwise in a case that is tagged `house-rule`.
    pub fn house_rules(mut self) -> Self {
        self.runner.house_rules = true;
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
        self.run(&Asked::parse(std::env::args_os()).unwrap_or_else(|error| error.exit()))
    }

    fn run(self, asked: &Asked) -> ExitCode {
        let (harness, any_checked) = (&asked.harness, Arc::new(AtomicBool::new(false)));
        if harness.list && harness.logfile.is_none() {
            return match listing::print(harness, || self.tests(asked, &any_checked)) {
                Ok(()) => ExitCode::SUCCESS,
                Err(error) => cannot_tell(&format!("cannot list the tests: {error}")),
            };
        }
        let end = libtest_mimic::run(harness, self.tests(asked, &any_checked));
        let looks_fine = !end.has_failed() && end.num_passed + end.num_ignored > 0;
        // `--bench` asks for no test to run.
        if looks_fine && !harness.bench && !any_checked.load(Ordering::Relaxed) {
            return cannot_tell(
                "nothing was checked: every case crashed, timed out, or is skipped or unsupported",
            );
        }
        end.exit_code()
    }

    /// A test sets `any_checked` if its case comes to a verdict.
    fn tests(self, asked: &Asked, any_checked: &Arc<AtomicBool>) -> Vec<Test> {
        let Self { path, mut runner, baseline, profile, selection, bad_forms } = self;
        if let Some(why) = bad_forms {
            return failing(BAD_FORMS, &why, asked);
        }
        match profile.map(|path| Profile::read(&path, &runner.load.limits)).transpose() {
            Ok(profile) => runner.profile = profile,
            Err(error) => return failing(BAD_PROFILE, &error.to_string(), asked),
        }
        // nextest asks for each test by name, once the whole list has been checked.
        if (!asked.harness.exact || asked.filters.contains(&NO_CASES.to_owned()))
            && let Err(error) =
                selection.check_each_selects(std::slice::from_ref(&path), &runner.load)
        {
            return failing(NO_CASES, &error.to_string(), asked);
        }
        let harness = &asked.harness;
        let baseline =
            match baseline.map(|path| PerTest::open(path, runner.load.limits)).transpose() {
                Ok(baseline) => Arc::new(baseline),
                Err(error) => return failing(BAD_BASELINE, &error.to_string(), asked),
            };
        runner.include_skipped = harness.ignored || harness.include_ignored;
        let Some(mut named) = named_cases(&path, &selection, &runner.load, asked) else {
            return failing(NO_CASES, &format!("no cases were found in {}", path.display()), asked);
        };
        // A single filter is left to the test harness, which counts what it leaves out.
        named.retain(|(name, ..)| harness.filter.is_some() || asked.wants(name));

        runner.fail_fast = asked.fail_fast;
        let (runner, has_failed) = (Arc::new(runner), Arc::new(AtomicBool::new(false)));
        let to_test = |(name, cases, test): NamedCase| {
            // nextest takes a test that ignores itself as it runs for a pass. It learns which to
            // leave out from `--list --ignored`, so that is when they must be found.
            // Under a baseline none is left out, since becoming unsupported is a change.
            let may_be_left = runner.profile.is_some() || !runner.strict && baseline.is_none();
            let must_try = harness.ignored && may_be_left && asked.wants(&name);
            let is_left = |it: Outcome| match it.status {
                Status::Unsupported => baseline.is_none() && !it.fails_run(runner.strict),
                status => status == Status::Skipped,
            };
            let ignored = test.is_skipped
                || (must_try && outcome(&runner, &cases, &test).is_some_and(is_left));
            let (runner, baseline, any_checked, has_failed) =
                (runner.clone(), baseline.clone(), any_checked.clone(), has_failed.clone());
            let body = move || {
                if runner.fail_fast && has_failed.load(Ordering::Relaxed) {
                    return Ok(Completion::ignored_with("an earlier test failed"));
                }
                let outcome = outcome(&runner, &cases, &test)
                    .ok_or("the case's file changed while the tests were running")?;
                conclude(outcome, runner.strict, Option::as_ref(&baseline), &any_checked)
                    .inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
            };
            Test::ignorable_test(name, body).with_ignored_flag(ignored)
        };
        named.into_iter().map(to_test).collect()
    }
}

/// A test's name, and where its case is.
type NamedCase = (String, Arc<CaseCache>, TestName);

/// `None` if the path has no cases at all.
fn named_cases(
    path: &PathBuf,
    selection: &Selection,
    options: &LoadOptions,
    asked: &Asked,
) -> Option<Vec<NamedCase>> {
    // nextest starts a process for each test, so an exact id must lead to its own file only.
    let ids: Vec<_> = match asked.harness.exact && !asked.filters.is_empty() {
        true => asked.filters.iter().map(|id| (id != NO_CASES).then_some(id)).collect(),
        false => vec![None],
    };
    let (paths, mut named) = (std::slice::from_ref(path), Vec::new());
    for id in ids {
        let groups = id.map_or_else(|| find_aloud(paths), |id| find_near(paths, id));
        let needs_a_case = id.is_none() || groups.is_empty();
        let selection = id.map_or_else(|| selection.clone(), |id| selection.narrowed_to(id));
        let cases = Arc::new(CaseCache::new(groups, selection, options.clone()));
        let tests = cases.test_names();
        if tests.is_empty() && needs_a_case {
            return None;
        }
        named.extend(tests.into_iter().map(|test| {
            let name = match test.is_spoilt_file {
                true => id.cloned().unwrap_or_else(|| asked.unfiltered(&test.id)),
                false => test.id.clone(),
            };
            (name, cases.clone(), test)
        }));
    }
    Some(named)
}

fn find_aloud(paths: &[PathBuf]) -> Vec<Vec<Found>> {
    let Search { groups, notes } = search(paths);
    notes.iter().for_each(|note| eprintln!("note: {}", text::inert(&text::one_line(note))));
    groups
}

/// One test that stands for the whole suite, and fails.
fn failing(name: &str, message: &str, asked: &Asked) -> Vec<Test> {
    let message = text::printable(message);
    vec![Test::test(asked.unfiltered(name), || Err(message.into()))]
}

/// Ends a run that has no verdict, with the command line's exit code for that.
fn cannot_tell(why: &str) -> ExitCode {
    eprintln!("error: {why}");
    ExitCode::from(2)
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
    any_checked: &AtomicBool,
) -> Result<Completion, Failed> {
    if let Some(baseline) = baseline {
        baseline.mark(&mut outcome).map_err(|error| text::printable(&error.to_string()))?;
    }
    let fails = outcome.fails_run(strict);
    // Alone in nextest's process, a known case would look like a run that checked nothing.
    let known_alone = outcome.baseline.is_some() && std::env::var_os("NEXTEST").is_some();
    any_checked.fetch_or(outcome.status.was_checked() || known_alone, Ordering::Relaxed);
    if matches!(outcome.status, Status::Unsupported | Status::Skipped) && !fails && !known_alone {
        let reason = format!("{}: {}", outcome.status.name(), text::one_line(&outcome.headline()));
        return Ok(Completion::ignored_with(text::inert(&reason)));
    } else if !fails {
        return Ok(Completion::Completed);
    }
    let (status, place) = (outcome.status.name(), outcome.place());
    Err(text::inert(&text::printable(&format!("{status} at {place}\n{}", outcome.explanation())))
        .into())
}
