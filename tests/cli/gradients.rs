//! How gradients are judged, and what is said when they cannot be.

use crate::backends::serve;
use crate::project::{Project, Ran, text};

const SQUARE: &str =
    "inputs: {x: {dtype: f32, data: [3, -1]}}, graph: [{op: Mul, in: [x, x], out: y}]";

fn one(keys: &str, arguments: &[&str]) -> Ran {
    Project::new().cases("cases/a.yaml", &[("c", keys)]).run(arguments)
}

#[track_caller]
fn ends(ran: &Ran, status: &str, words: &str) {
    let [case] = ran.cases() else { panic!("{}", ran.stdout) };
    let message = text(&case["message"]);
    assert!(case["status"] == status && message.contains(words), "{}: {message}", case["status"]);
}

#[test]
fn a_wrong_gradient_fails_here_and_over_the_protocol() {
    for backend in [&[][..], &["--backend", "reference"], &["--backend-cmd", &serve()]] {
        let expecting = |data| {
            let backward = "backward: {y: {dtype: f32, data: [1, 2]}}";
            one(
                &format!(
                    "{SQUARE}, {backward}, expect: {{gradients: {{x: {{dtype: f32, data: {data}}}}}}}"
                ),
                backend,
            )
        };
        ends(&expecting("[6, -4]"), "passed", "");
        ends(&expecting("[6, -2]"), "failed", "the gradient of 'x'");
        ends(&expecting("[[6, -4]]"), "failed", "got f32[2], want f32[1, 2]");
    }
}

#[test]
fn an_op_without_a_rule_is_unsupported_but_its_outputs_can_still_fail() {
    let det = |y| {
        let graph = "inputs: {x: {dtype: f32, data: [[2]]}}, graph: [{op: Det, in: x, out: y}]";
        let zeros = "gradients: {x: {dtype: f32, data: [[0]]}}";
        one(
            &format!("{graph}, expect: {{outputs: {{y: {{dtype: f32, data: {y}}}}}, {zeros}}}"),
            &[],
        )
    };
    ends(&det(2), "unsupported", "Det making 'y' has no gradient rule");
    ends(&det(3), "failed", "got 2.0, want 3.0");
}

#[test]
fn a_point_at_a_kink_is_not_judged() {
    let keys = "inputs: {x: {dtype: f32, data: [1, 0]}}, graph: [{op: Relu, in: x, out: y}], expect: {gradients: numeric}";
    let ran = one(keys, &[]);
    ends(&ran, "unsupported", "element 1 is too near a kink of Relu making 'y'");
    assert_eq!(ran.cases()[0]["unchecked"][0], "gradients.x");
}

#[test]
fn mistakes_are_shown_at_their_place() {
    for (keys, words) in [
        ("expect: {gradients: {y: numeric}}", "'y' is made by a node"),
        ("expect: {gradients: {xx: numeric}}", "no top-level value named 'xx'"),
        ("expect: {gradients: {x: numerical}}", "did you mean 'numeric'?"),
        ("expect: {gradients: {}}", "'gradients' is empty"),
        ("expect: {outputs: {y: numeric}}", "expected a tensor or 'reference'"),
        ("expect: {inplace: {grad(x): true}}", "no value named 'grad(x)'"),
        (
            "backward: {y: none}, expect: {outputs: reference}",
            "'backward' goes with expected 'gradients'",
        ),
        (
            "backward: {y: none}, expect: {ops: {Mul: 1}}",
            "'backward' goes with expected 'gradients'",
        ),
        ("backward: {y: none}, expect: {gradients: numeric}", "no gradient arrives at any output"),
        (
            "backward: {y: {dtype: i32, data: [1, 1]}}, expect: {gradients: numeric}",
            "a gradient holds floats",
        ),
        (
            "backward: {y: {dtype: f32, data: [1]}}, expect: {gradients: numeric}",
            "it is f32[1], but the output 'y' is f32[2]",
        ),
    ] {
        let ran = one(&format!("{SQUARE}, {keys}"), &[]);
        ends(&ran, "invalid", words);
        ends(&ran, "invalid", "a.yaml:2:");
    }
    let of = |input| {
        format!(
            "inputs: {{x: {input}}}, graph: [{{op: Neg, in: x, out: y}}], expect: {{gradients: {{x: numeric}}}}"
        )
    };
    ends(&one(&of("{dtype: i32, data: 1}"), &[]), "invalid", "'x' is i32, so it has no gradient");
    ends(&one(&of("{dtype: f32, shape: [1]}"), &[]), "invalid", "so the case is never run");
}

#[test]
fn explain_shows_the_backward_pass_and_record_writes_a_gradient() {
    let keys = format!("{SQUARE}, expect: {{gradients: {{x: {{npy: dx.npy}}}}}}");
    let project = Project::new().cases("cases/a.yaml", &[("c", &keys)]);
    assert_eq!(project.prints(&["record", "a::c", "--backend", "reference"]).0, 0);
    assert!(project.prints(&["show", "fixtures/dx.npy"]).1.contains("from -2.0 to 6.0"));
    let (exit, shown) = project.prints(&["explain", "a::c"]);
    assert!(exit == 0 && shown.contains("backward(y)") && shown.contains("grad(x)"), "{shown}");
}

#[test]
fn random_graphs_agree_with_central_differences() {
    let (exit, printed) =
        Project::new().prints(&["fuzz", "--gradients", "--count", "24", "--seed", "1"]);
    assert!(exit == 0 && printed.contains(" agreed, 0 failed"), "{printed}");
}
