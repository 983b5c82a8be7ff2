//! How cases are judged on the reference interpreter, and on another program: `tensorcase serve`.

use serde_json::json;

use crate::project::{FAILS, PASSES, Project, Ran, text};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const NEG: &str = "inputs: {a: {dtype: bf16, data: [1]}}, graph: [{op: Neg, in: a, out: y}]";

pub fn serve() -> String {
    shlex::try_join([env!("CARGO_BIN_EXE_tensorcase"), "serve"]).unwrap()
}

fn served(project: &Project, arguments: &[&str]) -> Ran {
    project.run(&[arguments, &["--backend-cmd", &serve()]].concat())
}

#[test]
fn the_standard_cases_pass_through_the_protocol() {
    let parts = ["control_flow", "device", "errors", "shapes", "ops/cast.yaml", "ops/sum_to.yaml"];
    let types =
        ["ops/small_cast.yaml", "ops/strings.yaml", "ops/sequences.yaml", "ops/optionals.yaml"];
    for part in parts.into_iter().chain(types) {
        let ran = served(&Project::new(), &[&format!("{ROOT}/cases/{part}")]);
        assert_eq!(ran.exit, 0, "{}", ran.stdout);
    }
}

#[test]
fn a_wrong_expectation_never_passes_on_another_program() {
    let ran = served(&Project::new(), &[&format!("{ROOT}/tests/data/must_fail")]);
    let passed = ran.cases().iter().filter(|case| case["status"] == "passed");
    // A broadcast has a control by itself, so its wording binds only the built-in backends. The
    // values of `full_tile` are right; it fails only on the small device that it asks for.
    let right_elsewhere = [
        "more_kinds::full_tile",
        "wrong_expectations::error_is_only_a_prefix",
        "wrong_expectations::error_lacks_label",
    ];
    assert_eq!(passed.map(|case| text(&case["id"])).collect::<Vec<_>>(), right_elsewhere);
    for case in ran.cases().iter().filter(|case| text(&case["id"]).contains("::value::")) {
        assert_eq!(case["status"], "failed", "{case}");
    }
    assert_eq!(ran.exit, 1);
}

fn mixed() -> Project {
    let neg = |expect: &str| format!("{NEG}, expect: {{{expect}}}");
    let full = "device: {tiles: 1, tile_memory: 64}, inputs: {a: {dtype: f32, shape: [64], fill: 1}}, \
        graph: [{op: Neg, in: a, out: y}], expect: {error: {contains: tile}}";
    let declared = "inputs: {a: {dtype: f32, shape: [3]}}, graph: [{op: Neg, in: a, out: y}], \
        expect: {outputs: {y: {dtype: f32, shape: [3]}}}";
    let cases = [
        ("axes", "reduction_axes: {input: [1], output: [2]}, expect: {axes: [0]}"),
        ("declared", declared),
        ("full_tile", full),
        ("oracle", &neg("outputs: {y: reference}")),
        ("part", &neg("outputs: {y: {dtype: bf16, data: [-1]}}, inplace: {y: true}")),
        ("program", &neg("ops: {Neg: 7}")),
        ("shape", PASSES),
        ("shape_wrong", FAILS),
        (
            "wording",
            "broadcast: {shapes: [[2], [3]]}, expect: {error: {contains: zzz, stage: compile}}",
        ),
    ];
    Project::new().cases("cases/a.yaml", &cases)
}

#[test]
fn another_program_answers_only_for_what_it_can_know() {
    let ran = served(&mixed(), &[]);
    let statuses = [
        "a::axes unsupported",
        "a::declared passed",
        "a::full_tile unsupported",
        "a::oracle passed",
        "a::part unsupported",
        "a::program unsupported",
        "a::shape passed",
        "a::shape_wrong failed",
        "a::wording passed",
    ];
    ran.is(1, &statuses).says("--exact --backend-cmd ");
    assert_eq!(ran.cases()[4]["unchecked"], json!(["inplace.y"]));
    assert!(text(&ran.cases()[4]["message"]).contains("checked, and right: output 'y'"));
}

#[test]
fn the_reference_interpreter_is_not_its_own_oracle() {
    let statuses = [
        "a::axes passed",
        "a::declared passed",
        "a::full_tile unsupported",
        "a::oracle unsupported",
        "a::part unsupported",
        "a::program unsupported",
        "a::shape passed",
        "a::shape_wrong failed",
        "a::wording failed",
    ];
    mixed().run(&["--backend", "reference"]).is(1, &statuses).says("--exact --backend reference");
}

#[test]
fn an_endless_loop_times_out_on_every_backend() {
    let endless = "inputs: {a: {dtype: f32, data: 1}, go: {dtype: bool, data: true}}, \
        graph: [{op: Loop, in: ['', go, a], out: y, attrs: {body: \
            {params: [i, c, x], graph: [{op: Neg, in: x, out: z}], outputs: [c, z]}}}], \
        expect: {error: {contains: endless}}";
    let project = Project::new().cases("cases/a.yaml", &[("endless", endless)]);
    for backend in
        [["--backend", "embedded"], ["--backend", "reference"], ["--backend-cmd", &serve()]]
    {
        let ran = project.run(&[&backend[..], &["--timeout", "0.2"]].concat());
        ran.is(2, &["a::endless timeout"]).says("--timeout 0.2");
    }
}
