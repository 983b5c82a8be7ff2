//! The test harness, run in this process on files that each test writes.

use std::io::Write;

use super::*;
use crate::backend::{Reply, Request};
use crate::error::{Error, ErrorKind};

const CASES: &str = "
defaults: {broadcast: {shapes: [[2], [1]]}, expect: {shape: [2]}}
cases:
  - {name: good}
  - {name: known, xfail: it is wrong, expect: {shape: [3]}}
  - {name: later, skip: not yet, expect: {shape: [3]}}
";

/// Counts the tests that passed, failed and were ignored, and gives the harness's output.
fn cargo_test(files: &[(&str, &str)], words: &[&str]) -> ([u64; 3], String) {
    cargo_test_of(|suite| suite, files, words)
}

fn cargo_test_of(
    set_up: impl Fn(Suite) -> Suite,
    files: &[(&str, &str)],
    words: &[&str],
) -> ([u64; 3], String) {
    let directory = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(directory.path().join(name), text).unwrap();
    }
    let mut suite = set_up(Suite::new(directory.path()));
    if files.iter().any(|(name, _)| *name == ".profile") {
        suite = suite.profile(directory.path().join(".profile"));
    }
    if files.iter().any(|(name, _)| *name == ".baseline") {
        suite = suite.baseline(directory.path().join(".baseline"));
    }
    let log = directory.path().join("log");
    let mut arguments = Asked::parse(["cases"].iter().chain(words)).unwrap();
    arguments.harness.logfile = Some(log.to_str().unwrap().to_owned());
    let end = libtest_mimic::run(&arguments.harness, suite.tests(&arguments, &Arc::default()));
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
fn a_suite_chooses_cases_and_ignores_those_outside_its_profile() {
    let cases = CASES.replace("name: good", "name: good, tags: [quick]");
    let files = [("a.yaml", &*cases)];
    assert_eq!(cargo_test_of(|it| it.tag("quick"), &files, &[]).0, [1, 0, 0]);
    assert_eq!(cargo_test_of(|it| it.skip("*later").skip_tag("quick"), &files, &[]).0, [1, 0, 0]);
    assert_eq!(cargo_test_of(|it| it.filter("goo"), &files, &["--exact", "a::good"]).0, [1, 0, 0]);
    assert_eq!(cargo_test_of(|it| it.filter("goo"), &files, &["--exact", "a::known"]).0, [0; 3]);
    assert_eq!(cargo_test_of(|it| it.tag("quick").tag("quack"), &files, &[]).0, [0, 1, 0]);
    let (counts, output) = cargo_test(&[files[0], (".profile", "dtypes: [f16]")], &[]);
    assert!(counts == [0, 0, 3] && output.contains("does not claim the dtype f32"), "{output}");
    assert_eq!(cargo_test(&[files[0], (".profile", "dtype: [f16]")], &[]).0, [0, 1, 0]);
}

#[test]
fn fail_fast_leaves_the_later_tests() {
    let cases = CASES.replace("xfail: it is wrong, ", "").replace("skip: not yet, ", "");
    assert_eq!(
        cargo_test(&[("a.yaml", &cases)], &["--fail-fast", "--test-threads=1"]).0,
        [1, 1, 1]
    );
}

#[test]
fn under_a_baseline_only_a_change_fails() {
    let cases = CASES.replace("xfail: it is wrong, ", "");
    let run = |baseline: &str, words: &[&str]| {
        cargo_test(&[("a.yaml", &cases), (".baseline", baseline)], words)
    };
    let known = |id| format!("{{format: 1, known: [{{status: failed, reason: r, cases: {id}}}]}}");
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
fn a_test_runs_if_it_matches_any_filter() {
    let files = [("a.yaml", CASES), ("b.yaml", "cases: [")];
    assert_eq!(cargo_test(&files[..1], &["goo", "late", "good"]).0, [1, 0, 1]);
    assert_eq!(cargo_test(&files[..1], &["goo", "--skip", "good", "kno"]).0, [1, 0, 0]);
    assert_eq!(cargo_test(&files, &["goo", "kno"]).0, [2, 1, 0]);
    assert_eq!(cargo_test(&files, &["a::good", "--exact", "a::known", "a::good"]).0, [2, 0, 0]);
    assert_eq!(cargo_test(&files, &["--exact", "a::good", "a::kno", "b::x"]).0, [1, 1, 0]);
    assert_eq!(cargo_test(&[], &["--exact", "x", "y"]).0, [0, 1, 0]);
}

#[test]
fn libtests_flags_are_accepted_unless_ignoring_one_would_mislead() {
    let words = "--no-capture --nocapture --nocapture --report-time --show-output --fail-fast \
        -Z unstable-options --shuffle --shuffle-seed 1 --force-run-in-process --test --bench \
        --exclude-should-panic -q --format=json --color never --skip known --skip later";
    let (counts, output) =
        cargo_test(&[("a.yaml", CASES)], &Vec::from_iter(words.split_whitespace()));
    assert!(counts == [1, 0, 0] && output.starts_with('{'), "{output}");
    for word in ["--ensure-time", "--format=junit", "--test-threads=0", "--exatc"] {
        assert!(Asked::parse(["cases", word]).is_err(), "{word}");
    }
}

/// Prints, and then gives every graph this error.
struct Chatty(ErrorKind);

impl Backend for Chatty {
    fn run(&self, _: &Request<'_>) -> Result<Reply, Error> {
        // Unlike `println!`, this is not captured.
        std::io::stdout().write_all(b"chatter\n").unwrap();
        Err(Error::new(self.0, "no"))
    }
}

fn suite_on(backend: Chatty, directory: &std::path::Path) -> Suite {
    let case = "
cases:
  - name: abs
    inputs: {x: &one {dtype: f32, data: [1]}}
    graph: [{op: Abs, in: x, out: y}]
    expect: {outputs: {y: *one}}
";
    std::fs::write(directory.join("a.yaml"), case).unwrap();
    Suite::new(directory).backend(backend)
}

#[test]
fn a_run_that_checks_nothing_fails_though_the_baseline_knows_why() {
    // nextest's own variable turns the rule off.
    if std::env::var_os("NEXTEST").is_some() {
        in_a_process_of_its_own("a_run_that_checks_nothing_fails_though");
        return;
    }
    let directory = tempfile::tempdir().unwrap();
    let (known, log) = (directory.path().join(".known"), directory.path().join(".log"));
    let asked = Asked::parse(["cases", "--logfile", log.to_str().unwrap()]).unwrap();
    for (kind, status, code) in [
        (ErrorKind::Internal, "crashed", 2),
        (ErrorKind::Timeout, "timeout", 2),
        (ErrorKind::Unsupported, "unsupported", 2),
        (ErrorKind::Rejected(crate::error::Stage::Run), "failed", 0),
    ] {
        let entry = format!("{{status: {status}, reason: r, cases: a::abs}}");
        std::fs::write(&known, format!("{{format: 1, known: [{entry}]}}")).unwrap();
        let suite = suite_on(Chatty(kind), directory.path()).baseline(&known);
        assert_eq!(suite.run(&asked), ExitCode::from(code), "{status}");
    }
}

const IS_CHILD: &str = "TENSORCASE_TEST_IS_CHILD";

/// Runs one of these tests again, and gives its standard output and error.
fn in_a_process_of_its_own(test: &str) -> [String; 2] {
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    let output = command.arg(test).env(IS_CHILD, "1").env_remove("NEXTEST").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[cfg(unix)]
#[test]
fn what_a_backend_prints_stays_out_of_the_listing() {
    if std::env::var_os(IS_CHILD).is_some() {
        let directory = tempfile::tempdir().unwrap();
        let asked = Asked::parse(["cases", "--list", "--format", "terse", "--ignored"]).unwrap();
        let suite = suite_on(Chatty(ErrorKind::Unsupported), directory.path());
        return assert_eq!(suite.run(&asked), ExitCode::SUCCESS);
    }
    let [listing, errors] = in_a_process_of_its_own("what_a_backend_prints_stays_out");
    assert!(listing.ends_with("a::abs: test\n") && !listing.contains("chatter"), "{listing}");
    assert!(errors.contains("chatter"), "{errors}");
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
