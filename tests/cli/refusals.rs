//! When a refusal meets an expected `error`: wording, stages and controls.
#![cfg(unix)]

use crate::backends::serve;
use crate::children::HELLO;
use crate::project::{Project, Ran, text};

const MISALIGNED: &str = "inputs: {a: {dtype: f32, data: [1, 2, 3]}, b: {dtype: f32, data: [1, 2]}}, \
    graph: [{op: Add, in: [a, b], out: y}]";
const CONTROL: &str = "control: {inputs: {b: {dtype: f32, data: [1, 2, 3]}}}";

fn refusing_everything(project: Project, arguments: &[&str]) -> Ran {
    let reply = r#"{"status": "rejected", "stage": "compile", "message": "licence expired"}"#;
    let script = format!("{HELLO}\nwhile read line; do echo '{reply}'; done");
    project.file("no.sh", script).run(&[arguments, &["--backend-cmd", "sh no.sh"]].concat())
}

/// Each case is a name, the rest of its keys, and its `error`.
fn misaligned(cases: &[(&str, &str, &str)]) -> Project {
    let keys = cases
        .iter()
        .map(|(_, more, error)| format!("{MISALIGNED}, expect: {{error: {error}}}, {more}"));
    let keys: Vec<_> = keys.collect();
    let cases: Vec<_> = cases.iter().zip(&keys).map(|(case, keys)| (case.0, &**keys)).collect();
    Project::new().cases("cases/a.yaml", &cases)
}

#[test]
#[ignore = "slow, since it takes every standard case; .ci/run runs it"]
fn a_backend_that_refuses_everything_passes_no_standard_or_starter_case() {
    let project = Project::new();
    assert_eq!(project.prints(&["init", "."]).0, 0);
    let ran =
        refusing_everything(project, &["cases", concat!(env!("CARGO_MANIFEST_DIR"), "/cases")]);
    let passed = ran.cases().iter().filter(|case| case["status"] == "passed");
    assert_eq!(passed.map(|case| text(&case["id"])).collect::<Vec<_>>(), [""; 0]);
    // Without a control, a case would fail on any backend whose words are not ours.
    let worded = ran.cases().iter().filter(|case| case["symptom"]["kinds"][0] == "wrong refusal");
    assert_eq!(worded.map(|case| text(&case["id"])).collect::<Vec<_>>(), [""; 0]);
    assert!(ran.cases().len() > 8000 && ran.report["summary"]["invalid"] == 0);
}

#[test]
fn without_a_control_wording_and_stage_bind_every_backend() {
    let project = misaligned(&[
        ("its_words", "", "{contains: licence, stage: compile}"),
        ("other_stage", "", "{contains: licence, stage: run}"),
        ("other_words", "", "{contains: aligned}"),
        ("stage_alone", "", "{stage: compile}"),
    ]);
    let ran = refusing_everything(project, &[]);
    let statuses = [
        "a::its_words passed",
        "a::other_stage failed",
        "a::other_words failed",
        "a::stage_alone unsupported",
    ];
    assert_eq!(ran.is(1, &statuses).cases()[0]["refusal"], "licence expired");
}

#[test]
fn beside_a_control_they_bind_the_built_in_backends_only() {
    let project = || misaligned(&[("c", CONTROL, "{contains: licence, stage: run}")]);
    let ran = project().run(&["--backend-cmd", &serve()]);
    assert!(text(&ran.is(0, &["a::c passed"]).cases()[0]["refusal"]).contains("not aligned"));
    for backend in ["embedded", "reference"] {
        project().run(&["--backend", backend]).is(1, &["a::c failed"]);
    }
    refusing_everything(project(), &[]).is(2, &["a::c unsupported"]).says("control");
}

#[test]
fn a_control_excuses_no_backend_that_runs_the_case() {
    let valid = "inputs: {a: {dtype: f32, data: [1]}}, graph: [{op: Neg, in: a, out: y}], \
        control: {inputs: {a: {dtype: f32, data: [2]}}}, expect: {error: {stage: run}}";
    let ran =
        Project::new().cases("cases/a.yaml", &[("c", valid)]).run(&["--backend-cmd", &serve()]);
    assert_eq!(ran.is(1, &["a::c failed"]).cases()[0]["symptom"]["kinds"][0], "accepted");
}

#[test]
fn a_control_that_is_refused_or_has_no_error_to_control_is_invalid() {
    let still_wrong = "control: {inputs: {b: {dtype: f32, data: [1, 2, 3, 4]}}}";
    let project = misaligned(&[("c", still_wrong, "{contains: aligned}")]);
    for backend in [["--backend", "embedded"], ["--backend-cmd", &serve()]] {
        project.run(&backend).is(2, &["a::c invalid"]).says("control");
    }
    assert_eq!(project.prints(&["check"]).0, 2);

    let idle = format!("{MISALIGNED}, {CONTROL}, expect: {{ops: {{Add: 1}}}}");
    Project::new().cases("cases/a.yaml", &[("c", &idle)]).run(&[]).is(2, &["a::c invalid"]);
}

#[test]
fn a_default_control_is_for_the_cases_that_expect_an_error() {
    let cases = format!(
        "defaults: {{{MISALIGNED}, {CONTROL}}}\ncases:
  - {{name: empty, control: {{}}, expect: {{error: {{contains: aligned}}}}}}
  - {{name: refused, expect: {{error: {{contains: aligned}}}}}}
  - {{name: valid, graph: [{{op: Neg, in: a, out: y}}], expect: {{outputs: {{y: reference}}}}}}"
    );
    let ran = Project::new().file("cases/a.yaml", cases).run(&["--backend-cmd", &serve()]);
    ran.is(2, &["a::empty invalid", "a::refused passed", "a::valid passed"]);
}

#[test]
fn a_run_that_passes_is_the_control_of_the_others() {
    let runs = "inputs: {a: {dtype: f32, data: [1]}}, graph: [{op: Neg, in: a, out: y}], runs: [\
        {inputs: {a: {dtype: i32, data: [1]}}, expect: {error: {contains: licence}}}, \
        {expect: {outputs: {y: {dtype: f32, data: [-1]}}}}]";
    let project = || Project::new().cases("cases/a.yaml", &[("r", runs)]);
    project().run(&["--backend-cmd", &serve()]).is(0, &["a::r passed"]);
    refusing_everything(project(), &[]).is(1, &["a::r failed"]);
}
