//! Statuses, and the exit status that they add up to.

use crate::project::{FAILS, INVALID, PASSES, Project, UNSUPPORTED};

fn project(cases: &[(&str, &str)]) -> Project {
    Project::new().cases("cases/a.yaml", cases)
}

#[test]
fn invalid_outranks_failed_which_outranks_passed() {
    project(&[("p", PASSES)]).run(&[]).is(0, &["a::p passed"]).says("1 passed in");
    project(&[("p", PASSES), ("f", FAILS)]).run(&[]).is(1, &["a::f failed", "a::p passed"]);
    project(&[("p", PASSES), ("f", FAILS), ("i", INVALID)])
        .run(&[])
        .is(2, &["a::f failed", "a::i invalid", "a::p passed"])
        .says("1 passed, 1 failed, 1 invalid in");
}

#[test]
fn xfail_excuses_a_failure_and_nothing_else() {
    let run = |keys: &str| project(&[("x", &format!("xfail: known, {keys}"))]).run(&[]);
    run(FAILS).is(0, &["a::x xfailed"]).says("xfailed a::x: known");
    run(PASSES).is(1, &["a::x xpassed"]).says("marked xfail: known");
    run(INVALID).is(2, &["a::x invalid"]);
    run(UNSUPPORTED).is(2, &["a::x unsupported"]);
}

#[test]
fn a_skipped_case_is_validated_but_not_run() {
    let skipped = project(&[("p", PASSES), ("s", &format!("skip: later, {FAILS}"))]);
    skipped.run(&["--strict"]).is(0, &["a::p passed", "a::s skipped"]).says("a::s: later");
    skipped.run(&["--include-skipped"]).is(1, &["a::p passed", "a::s failed"]);
    project(&[("s", &format!("skip: later, {INVALID}"))]).run(&[]).is(2, &["a::s invalid"]);
}

#[test]
fn unsupported_is_no_expected_error_and_fails_a_strict_run() {
    let project = project(&[("p", PASSES), ("u", UNSUPPORTED)]);
    project.run(&[]).is(0, &["a::p passed", "a::u unsupported"]).says("com.example.Gelu");
    project.run(&["--strict"]).is(1, &["a::p passed", "a::u unsupported"]);
}

#[test]
fn a_shape_that_only_a_run_would_give_is_not_passed_unseen() {
    let reshape = |shape: &str, expect: &str| {
        format!(
            "inputs: {{a: {{dtype: f32, shape: [4], fill: 1}}, s: {{dtype: i64, {shape}}}}}, \
             graph: [{{op: Reshape, in: [a, s], out: y}}], expect: {expect}"
        )
    };
    let (typed, counted) = ("{outputs: {y: {dtype: f32, shape: [2, 2]}}}", "{ops: {HostStore: 1}}");
    project(&[
        ("declared", &reshape("shape: [2]", typed)),
        ("declared_counted", &reshape("shape: [2]", counted)),
        ("fed", &reshape("data: [2, 2]", typed)),
        ("fed_counted", &reshape("data: [2, 2]", counted)),
    ])
    .run(&[])
    .is(
        0,
        &[
            "a::declared unsupported",
            "a::declared_counted unsupported",
            "a::fed passed",
            "a::fed_counted passed",
        ],
    );
}

#[test]
fn a_region_outside_its_value_is_invalid() {
    let keys = "inputs: {a: {dtype: f32, shape: [2]}}, graph: [{op: Neg, in: a, out: y}], \
        expect: {regions: [{from: a, to: y, region: {lower: [0], upper: [3]}, \
                            gives: [{lower: [0], upper: [3]}]}]}";
    project(&[("r", keys)]).run(&[]).is(2, &["a::r invalid"]);
}

#[test]
fn checking_nothing_is_an_error() {
    let project = project(&[("s", &format!("skip: later, {PASSES}")), ("u", UNSUPPORTED)]);
    project.run(&[]).is(2, &["a::s skipped", "a::u unsupported"]).says("nothing was checked");
    project.run(&["--filter", "absent"]).is(2, &[]).says("nothing was checked");
    Project::new().file("cases/notes.txt", "").run(&[]).is(2, &[]);
}

#[test]
fn a_wrong_command_line_runs_nothing() {
    for arguments in [&["--jobs", "0"][..], &["--exact"], &["--jobz", "1"]] {
        let ran = project(&[("p", PASSES)]).run(arguments);
        assert!(ran.exit == 2 && ran.report.is_null() && ran.stderr.contains("error"), "{ran:?}");
    }
}

#[test]
fn the_time_limit_holds_for_a_case_that_is_only_compiled() {
    let compiled = "inputs: {a: {dtype: f32, shape: [4]}}, graph: [{op: Neg, in: a, out: y}], \
        expect: {inplace: {y: true}}";
    let project = Project::new().cases("cases/a.yaml", &[("c", compiled)]);
    project.run(&["--timeout", "1e-9"]).is(2, &["a::c timeout"]);
    project.run(&[]).is(0, &["a::c passed"]);
}
