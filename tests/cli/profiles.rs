//! Profiles, the tags that excuse another backend, and what a program may say of its compiled form.

use std::fs::read_to_string;

use serde_json::json;

use crate::backends::serve;
use crate::children::HELLO;
use crate::project::{Project, Ran, text};

fn unary(op: &str, dtype: &str, x: &str, expect: &str) -> String {
    format!(
        "inputs: {{x: {{dtype: {dtype}, data: {x}}}}}, graph: [{{op: {op}, in: x, out: y}}], expect: {{{expect}}}"
    )
}

fn served(project: &Project, flags: &[&str]) -> Ran {
    project.run(&[flags, &["--backend-cmd", &serve()]].concat())
}

#[test]
fn a_case_outside_the_claims_is_skipped_with_the_claim() {
    let any = "outputs: reference";
    let cases = [
        ("dtype", &*unary("Neg", "f64", "[1]", any)),
        ("inside", &unary("Neg", "f32", "[1]", any)),
        ("invalid", "broadcast: {shapes: [[2], [3]]}, expect: {error: {contains: aligned}}"),
        ("old", &format!("opset: 6, {}", unary("Neg", "f32", "[1]", any))),
        ("op", &unary("Abs", "f32", "[1]", any)),
        ("opset", &unary("Gelu", "f32", "[1]", any)),
        ("shape_is_no_data", &unary("Shape", "f32", "[1]", any)),
        ("subnormal", &unary("Neg", "f32", "[1e-40]", any)),
        ("unasked", &unary("Neg", "f32", "[1]", "outputs: reference, tiles: {y: [0]}")),
    ];
    let profile = "format: 1\nopset: 19\noldest_opset: 7\nops: {except: [Abs]}\ndtypes: [f32]\nflushes_subnormals: true\nrefuses_invalid: false";
    let project = Project::new().cases("cases/a.yaml", &cases).file("p.yaml", profile);
    let ran = served(&project, &["--profile", "p.yaml"]);
    let statuses = [
        "a::dtype skipped",
        "a::inside passed",
        "a::invalid skipped",
        "a::old skipped",
        "a::op skipped",
        "a::opset skipped",
        "a::shape_is_no_data passed",
        "a::subnormal skipped",
        "a::unasked unsupported",
    ];
    ran.is(0, &statuses)
        .says("2 of the 2 cases inside its claims passed (100.0%)")
        .says("ops: {except: [Abs]}");
    for claim in [
        "dtype f64",
        "refuses_invalid: false",
        "op Abs",
        "opset: 19",
        "oldest_opset: 7",
        "flushes_subnormals",
    ] {
        assert!(ran.cases().iter().any(|case| text(&case["message"]).contains(claim)), "{claim}");
    }
}

#[cfg(unix)]
#[test]
fn a_missing_op_inside_the_claims_fails_the_run_and_its_stored_report() {
    let script = format!(
        "{HELLO}\nread line; echo '{{\"status\": \"unsupported\", \"message\": \"no Abs\"}}'\nexec {}",
        serve()
    );
    let cases = [
        ("a", &*unary("Abs", "f32", "[1]", "outputs: reference")),
        ("b", &unary("Neg", "f32", "[1]", "outputs: reference")),
    ];
    let project = Project::new()
        .cases("cases/a.yaml", &cases)
        .file("p.yaml", "format: 1")
        .file("mock.sh", script);
    let flags = ["--backend-cmd", "sh mock.sh", "-j1", "--profile", "p.yaml"];
    project.run(&flags[..3]).is(0, &["a::a unsupported", "a::b passed"]);
    let ran = project.run(&flags);
    ran.is(1, &["a::a unsupported", "a::b passed"]).says("1 unsupported (claimed)");
    assert_eq!(ran.report["claims"], json!({"passed": 1, "of": 2}));
    assert_eq!(project.prints(&["report", "report.json"]).0, 1);
}

#[test]
fn a_mistake_in_a_profile_is_named_with_its_line() {
    for (profile, words) in [
        ("format: 1\nops: [Ad]", "p.yaml:2:7: unknown op 'Ad'; did you mean 'Add'?"),
        ("dtypes: [f33]", "p.yaml:1:10: expected one of"),
        ("precision: {i32: f16}", "no float dtype"),
        ("opset: 9\noldest_opset: 11", "p.yaml:2:15: oldest_opset is above opset"),
        ("needs_constant: true", "unknown key"),
        ("format: 2\nlater: true", "format 2"),
    ] {
        let (exit, printed) = Project::new()
            .file("cases/a.yaml", "")
            .file("p.yaml", profile)
            .prints(&["run", "--profile", "p.yaml"]);
        assert!(exit == 2 && printed.contains(words), "{printed}");
    }
}

#[test]
fn a_draft_claims_what_the_backend_does_and_can_be_used_as_it_is() {
    let (exit, draft) = Project::new().prints(&["profile", "--backend", "reference"]);
    assert!(exit == 0 && draft.contains("u2, string]") && draft.lines().count() == 3, "{draft}");
    let project = Project::new()
        .cases("cases/a.yaml", &[("c", &unary("Neg", "f32", "[1]", "outputs: reference"))]);
    project.file("p.yaml", draft).run(&["--profile", "p.yaml"]).is(0, &["a::c passed"]);
}

/// Cases whose expectations are wrong in one way each, so that a sound backend seems to differ.
fn tagged(tags: &str) -> Project {
    let case = |y: &str| {
        format!("tags: [{tags}], {}", unary("Neg", "f32", "[1]", &format!("outputs: {{y: {y}}}")))
    };
    let cases = [
        ("dtype", &*case("{dtype: f64, data: [-1]}")),
        ("shape", &case("{dtype: f32, data: [[-1]]}")),
        ("values", &case("{dtype: f32, data: [2]}")),
        (
            "x_accepted",
            &format!("tags: [{tags}], {}", unary("Neg", "f32", "[1]", "error: {contains: no}")),
        ),
    ];
    Project::new().cases("cases/a.yaml", &cases)
}

#[test]
fn a_tag_excuses_another_backend_for_the_choice_that_it_names_and_no_other() {
    let excused = |ran: Ran| {
        let xfailed = ran.cases().iter().filter(|case| case["status"] == "xfailed");
        xfailed.map(|case| &text(&case["id"])[3..]).collect::<Vec<_>>().join(" ")
    };
    for (tags, want) in [
        ("house-rule", "values x_accepted"),
        ("house-rule, shape-rule", "shape values x_accepted"),
        ("house-rule, program-rule", ""),
        ("function-body", "values"),
        ("subnormal", ""),
    ] {
        assert_eq!(excused(served(&tagged(tags), &[])), want, "{tags}");
    }
    assert_eq!(excused(served(&tagged("house-rule"), &["--house-rules"])), "");
    assert_eq!(excused(tagged("house-rule").run(&[])), "");
}

#[test]
fn a_baseline_knows_an_excused_case_by_its_symptom_as_an_old_failure_too() {
    let run = |known: &str, flags: &[&str]| {
        let project = tagged("house-rule").file("known.yaml", known);
        let ran = served(
            &project,
            &[&["--filter", "values", "--baseline", "known.yaml"], flags].concat(),
        );
        (ran.exit, read_to_string(project.path("known.yaml")).unwrap())
    };
    let old =
        |case| format!("format: 1\nknown: [{{status: failed, reason: ours, cases: [{case}]}}]");
    assert_eq!(run(&old("a::values"), &[]).0, 0);
    assert_eq!(run(&old("a::values: refused"), &[]).0, 1);
    assert_eq!(run("format: 1", &[]).0, 1);
    let (exit, recorded) = run("format: 1", &["--update-baseline"]);
    assert!(
        exit == 0 && recorded.contains("xfailed") && recorded.contains("wrong values"),
        "{recorded}"
    );
}

#[cfg(unix)]
#[test]
fn a_program_may_report_its_storage_its_ops_and_its_memory() {
    let says = r#"{"inplace": {"y": true}, "ops": {"com.example.Fused": 1}, "peak_bytes": 64, "#;
    let script = format!("{} | while read line; do echo '{says}'\"${{line#?}}\"; done", serve());
    let case = |expect| unary("Neg", "f32", "[1]", expect);
    let cases = [
        (
            "fused",
            &*case(
                "ops: {com.example.Fused: 1, Neg: 0}, inplace: {y: true}, memory: {peak_bytes: {max: 64}}",
            ),
        ),
        ("memory", &case("memory: {peak_bytes: {max: 63}}")),
        ("own", &case("inplace: {y: false}")),
        ("side", &case("inplace: {y: lhs}")),
        ("streams", &case("ops: {HostLoad: 0}")),
        ("variant", &case("ops: {NegInplace: 0}")),
    ];
    let project = Project::new().cases("cases/a.yaml", &cases).file("mock.sh", script);
    let statuses = [
        "a::fused passed",
        "a::memory failed",
        "a::own failed",
        "a::side unsupported",
        "a::streams unsupported",
        "a::variant unsupported",
    ];
    project.run(&["--backend-cmd", "sh mock.sh"]).is(1, &statuses);
}
