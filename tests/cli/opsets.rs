//! `--opset`: a case is lowered only to an opset in which it means the same.

use crate::backends::serve;
use crate::project::{PASSES, Project};

const CUBE: &str = "inputs: {x: {dtype: f32, shape: [2, 2, 2], random: {seed: 1}}}";

fn node(op: &str, attrs: &str) -> String {
    format!(
        "{CUBE}, graph: [{{op: {op}, in: x, out: y, attrs: {{{attrs}}}}}], expect: {{outputs: {{y: reference}}}}"
    )
}

/// The version of ONNX's own domain, which is the last thing in an exported model.
fn exported_opset(keys: &str, newest: &str) -> Option<u8> {
    let project = Project::new().cases("cases/a.yaml", &[("c", keys)]);
    project.prints(&["export", "a::c", "out", "--model-only", "--opset", newest]);
    std::fs::read(project.path("out/model.onnx")).ok()?.pop()
}

#[test]
fn a_case_goes_to_the_newest_opset_in_which_it_means_the_same() {
    for (keys, newest, want) in [
        (node("Transpose", ""), "19", Some(19)),
        (node("Transpose", ""), "23", Some(21)),
        (PASSES.to_owned(), "12", Some(12)),
        // Before opset 13, Softmax takes every axis from the named one on.
        (node("Softmax", "axis: -1"), "12", Some(12)),
        (node("Softmax", "axis: 1"), "12", None),
        (node("Softmax", "axis: 2"), "1", Some(1)),
        // We count a negative axis from the back in any opset, but ONNX only from opset 11.
        (node("Softmax", "axis: -1"), "10", None),
        // Selu's defaults have fewer digits in opset 1, and Dropout trains by default until 7.
        (node("Selu", ""), "6", Some(6)),
        (node("Selu", ""), "5", None),
        (node("Dropout", ""), "7", Some(7)),
        (node("Dropout", ""), "6", None),
        (node("Gelu", ""), "19", None),
        (node("Shape", "start: 1"), "14", None),
        (node("Neg", "").replace("f32", "bf16"), "12", None),
    ] {
        assert_eq!(exported_opset(&keys, newest), want, "{keys}");
    }
}

#[test]
fn ids_stay_and_a_case_with_no_such_opset_is_unsupported() {
    let wrong = node("Neg", "").replace("reference", "{dtype: f32, shape: [2]}");
    let cases = [("gelu", &*node("Gelu", "")), ("neg", &node("Neg", "")), ("wrong", &wrong)];
    let ran = Project::new().cases("cases/a.yaml", &cases).run(&["--opset", "19"]);
    ran.is(1, &["a::gelu unsupported", "a::neg passed", "a::wrong failed"]);
    ran.says("there is no Gelu in opset 19").says("--exact --opset 19");
}

#[test]
fn a_subgraph_gives_no_dtype_that_the_older_opset_lacks() {
    let project =
        Project::new().cases("cases/a.yaml", &[("c", &node("Neg", "").replace("f32", "bf16"))]);
    let ran = project.run(&["--opset", "15", "--forms", "nested"]);
    ran.is(0, &["a::c passed", "a::c@nested unsupported"]);
}

#[test]
fn forms_are_built_of_the_ops_of_an_old_opset() {
    let two_nodes = node("Neg", "").replace("graph: [", "graph: [{op: Abs, in: x, out: z}, ");
    let project = Project::new().cases("cases/a.yaml", &[("c", &two_nodes)]);
    for opset in ["1", "9", "10"] {
        let ran = project.run(&["--opset", opset, "--forms", "inside,nested"]);
        ran.is(0, &["a::c passed", "a::c@inside passed", "a::c@nested passed"]);
    }
    let copy = node("Copy", "").replace("f32", "bf16");
    let project = Project::new().cases("cases/a.yaml", &[("c", &copy)]);
    let ran = project.run(&["--opset", "9", "--forms", "inside"]);
    ran.is(0, &["a::c passed", "a::c@inside unsupported"]);
}

#[test]
fn an_error_must_not_be_met_for_the_sake_of_the_older_opset() {
    let refused = |op: &str, attrs: &str| {
        let control = format!("control: {{graph: [{{op: {op}, in: x, out: y}}]}}");
        let graph = format!("graph: [{{op: {op}, in: x, out: y, attrs: {{{attrs}}}}}]");
        format!("{CUBE}, {graph}, {control}, expect: {{error: {{stage: compile}}}}")
    };
    let cases = [
        ("gelu", &*refused("Gelu", "approximate: x")),
        ("perm", &refused("Transpose", "perm: [0, 0, 1]")),
    ];
    let ran = Project::new().cases("cases/a.yaml", &cases).run(&[
        "--opset",
        "19",
        "--backend-cmd",
        &serve(),
    ]);
    ran.is(0, &["a::gelu unsupported", "a::perm passed"]);
}

#[test]
fn a_case_stays_in_the_first_opset_that_gives_its_result() {
    let gemm = |beta: &str| {
        format!(
            "opset: 29, inputs: {{x: {{dtype: f32, data: [[2]]}}}}, expect: {{outputs: {{y: reference}}}}, \
             graph: [{{op: Gemm, in: [x, x, x], out: y, attrs: {{beta: {beta}}}}}]"
        )
    };
    assert_eq!([gemm("0.0"), gemm("0.5")].map(|it| exported_opset(&it, "24")), [None, Some(24)]);
    let shift = "opset: 28, inputs: {x: {dtype: u8, data: [9]}}, expect: {outputs: {y: reference}}, \
                 graph: [{op: BitShift, in: [x, x], out: y, attrs: {direction: LEFT}}]";
    assert_eq!(exported_opset(shift, "24"), None);
}
