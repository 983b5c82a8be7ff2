//! What a model file may hold, and how a broken one is refused.

use super::proto::*;
use super::{passes, refused, test};
use crate::backends::serve;
use crate::project::{Project, text};

#[test]
fn weights_are_raw_typed_or_external() {
    let want = [11.0, 18.0];
    passes(&test(adds(tensor("w", &[10.0, 20.0])), &want));
    passes(&test(adds([header("w", 2), field(4, floats(&[10.0, 20.0]))].concat()), &want));
    passes(&test(external("w.bin"), &want).file("t/w.bin", floats(&[0.0, 10.0, 20.0])));
    refused(&test(external("w.bin"), &want).file("t/w.bin", [1; 8]), "invalid", "the file has 8");
    refused(&test(adds(header("w", 1 << 20)), &want), "invalid", "but has 0");
    refused(&test(adds(header("w", 1 << 62)), &want), "invalid", "over the limit");
}

#[test]
fn external_data_stays_in_the_models_directory() {
    let project = |location| test(external(location), &[1.0, -2.0]).file("w.bin", [0; 12]);
    refused(&project("../w.bin"), "invalid", "outside the model's directory");
    #[cfg(unix)]
    {
        let project = project("link");
        std::os::unix::fs::symlink("../w.bin", project.path("t/link")).unwrap();
        refused(&project, "invalid", "outside the model's directory");
    }
}

#[test]
fn every_truncation_of_a_model_is_invalid() {
    let whole = adds(tensor("w", &[0.0, 0.0]));
    for len in 0..whole.len() {
        let why = if len == 0 { "empty" } else { "truncated" };
        refused(&test(whole[..len].to_vec(), &[1.0, -2.0]), "invalid", why);
    }
    refused(&test(b"version https://git-lfs".to_vec(), &[]), "invalid", "Git LFS");
}

#[test]
fn a_small_file_cannot_ask_for_a_great_deal() {
    let empty_nodes = field(1, "").repeat(4_000_001);
    refused(&test(model(21, &[], empty_nodes), &[]), "invalid", "parts");
    let nest = |graph, _| field(1, field(5, field(6, graph)));
    refused(&test(model(21, &[], (0..1000).fold(Vec::new(), nest)), &[]), "invalid", "recursion");
}

#[test]
fn an_op_runs_wherever_its_version_is_implemented() {
    passes(&test(negates(1), &[-1.0, 2.0]));
    refused(&test(negates(30), &[-1.0, 2.0]), "unsupported", "opset 30");
    let complex = model(21, &[node("Neg", &["x"], "y", &[])], field(11, vector("s", 14)));
    refused(&test(complex, &[]), "unsupported", "the dtype complex64");
}

#[test]
fn the_first_ir_version_has_no_opsets_and_no_attribute_types() {
    let untyped_alpha = [field(1, "alpha"), varint(2 << 3 | 5), floats(&[0.5])].concat();
    let leaks = field(1, node("LeakyRelu", &["x"], "y", &[untyped_alpha]));
    let graph = field(7, [leaks, field(11, vector("x", 1)), field(12, vector("y", 1))].concat());
    let in_version = |version| test([int(1, version), graph.clone()].concat(), &[1.0, -1.0]);
    passes(&in_version(1));
    refused(&in_version(2), "invalid", "it has no type");
    refused(&in_version(3), "invalid", "it imports no opset");
}

#[test]
fn nodes_may_be_unsorted_and_subgraphs_may_shadow() {
    let body = [field(1, node("Add", &["t", "t"], "t", &[])), field(12, field(1, "t"))].concat();
    let branch = |name| [field(1, name), field(6, &body), int(20, 5)].concat();
    let choice = node("If", &["c"], "u", &[branch("then_branch"), branch("else_branch")]);
    let nodes = [node("Add", &["u", "t"], "y", &[]), node("Neg", &["x"], "t", &[]), choice];
    let yes = field(5, [int(2, 9), int(5, 1), field(8, "c")].concat());
    passes(&test(model(21, &nodes, yes), &[-3.0, 6.0]));
    let cycle = [node("Neg", &["t"], "y", &[]), node("Neg", &["y"], "t", &[])];
    refused(&test(model(21, &cycle, Vec::new()), &[]), "invalid", "cycle");
}

#[test]
fn functions_take_attributes_and_cannot_run_away() {
    let by = |k| [field(1, "by"), field(5, tensor("", &[k])), int(20, 4)].concat();
    let reference = [field(1, "value"), int(20, 4), field(21, "by")].concat();
    let body = [node("Constant", &[], "k", &[reference]), node("Mul", &["a", "k"], "b", &[])];
    let calls = [node("my.F", &["x"], "k", &[]), node("my.F", &["k"], "y", &[by(5.0)])];
    let with = |nodes: &[Message], functions| [model(21, nodes, Vec::new()), functions].concat();
    passes(&test(with(&calls, function("F", &body, field(11, by(2.0)))), &[10.0, -20.0]));

    let call = [node("my.F0", &["x"], "y", &[])];
    let twice = |caller: usize, callee: usize| {
        let op = format!("my.F{callee}");
        let body = [node(&op, &["a"], "t", &[]), node(&op, &["t"], "b", &[])];
        function(&format!("F{caller}"), &body, Vec::new())
    };
    refused(&test(with(&call, twice(0, 0)), &[]), "invalid", "calls itself");
    // A long name reaches the limit in few calls.
    let heavy = [node("Neg", &["a"], "b", &[]), field(3, "n".repeat(1 << 20))].concat();
    let last = function("F30", &[heavy], Vec::new());
    let doubling = (0..30).flat_map(|level| twice(level, level + 1)).chain(last).collect();
    refused(&test(with(&call, doubling), &[]), "invalid", "inlining");
}

#[test]
fn a_case_feeds_a_model_by_name() {
    let nodes = [node("Neg", &["x"], "t", &[]), node("Add", &["t", "w"], "y", &[])];
    let default = [field(5, tensor("w", &[10.0])), field(11, field(1, "w"))].concat();
    let cases = "
defaults: {model: m.onnx, inputs: {x: {dtype: f32, data: [1, 2]}}}
cases:
  - name: a_default_may_be_overridden
    runs:
      - {inputs: {w: {dtype: f32, data: [5]}}, expect: {outputs: {y: {dtype: f32, data: [4, 3]}}}}
      - expect: {outputs: {y: {dtype: f32, data: [9, 8]}}}
  - name: compiled_only
    inputs: {x: {dtype: f32, shape: [4]}}
    expect:
      outputs: {y: {dtype: f32, shape: [4]}}
      inplace: {y: lhs}
      regions: [{from: t, to: y, region: {lower: [0], upper: [1]}, gives: [{lower: [0], upper: [1]}]}]
  - {name: inner, outputs: t, expect: {outputs: {t: {dtype: f32, data: [-1, -2]}}}}
  - {name: misspelt, expect: {inplace: {tt: true}}}
  - {name: wrong, expect: {outputs: {y: {dtype: f32, data: [9, 9]}}}}
";
    let project = Project::new().file("m.onnx", model(21, &nodes, default)).file("c.yaml", cases);
    let statuses = [
        "c::a_default_may_be_overridden passed",
        "c::compiled_only passed",
        "c::inner passed",
        "c::misspelt invalid",
        "c::wrong failed",
    ];
    project.run(&["."]).is(2, &statuses).says("c.yaml:15:").says("no value named 'tt'");
}

#[test]
fn what_onnxs_checker_and_onnxruntime_both_accept_is_read() {
    let neg = |attrs: &[Message]| [node("Neg", &["x"], "y", attrs)];
    let complex = [int(1, 1), int(2, 14), field(8, "c"), field(4, floats(&[0.0, 0.0]))].concat();
    let call = [node("my.F", &["x"], "y", &[attribute("undeclared", 2, int(3, 1))])];
    let body = function("F", &[node("Neg", &["a"], "b", &[])], Vec::new());
    let half = [varint(2 << 3 | 5), floats(&[0.5])].concat();
    let leaky = |alpha| model(21, &[node("LeakyRelu", &["x"], "y", &[alpha])], Vec::new());
    let cast = [
        node("Cast", &["w"], "c", &[attribute("to", 2, int(3, 1))]),
        node("Mul", &["x", "c"], "y", &[]),
    ];
    let times =
        |dtype, value| model(21, &cast, field(5, [int(2, dtype), field(8, "w"), value].concat()));
    for (model, want) in [
        ([negates(21), imports("custom", -1), imports("ai.onnx.ml", 0)].concat(), [-1.0, 2.0]),
        (model(21, &neg(&[attribute("__graphs", 10, field(11, ""))]), Vec::new()), [-1.0, 2.0]),
        (model(21, &neg(&[]), [sparse("s"), field(5, complex)].concat()), [-1.0, 2.0]),
        ([model(21, &call, Vec::new()), imports("my", 0), body].concat(), [-1.0, 2.0]),
        (leaky([attribute("alpha", 1, half.clone()), field(21, "gone")].concat()), [1.0, -1.0]),
        (times(3, int(5, 255)), [-1.0, 2.0]),
        (times(2, int(5, u64::MAX)), [255.0, -510.0]),
        (times(9, int(5, 256)), [1.0, -2.0]),
        (times(9, field(9, [255])), [1.0, -2.0]),
    ] {
        passes(&test(model, &want));
    }
    let climbs =
        test(external("a/../w.bin"), &[1.0, -2.0]).file("t/a/b", "").file("t/w.bin", [0; 12]);
    passes(&climbs);

    let untyped = |ir| {
        test([int(1, ir), leaky([field(1, "alpha"), half.clone()].concat())].concat(), &[1.0, -1.0])
    };
    passes(&untyped(1));
    refused(&untyped(3), "invalid", "it has no type");
    refused(&test(negates(0), &[-1.0, 2.0]), "invalid", "opset 0");
}

#[test]
fn layer_normalization_may_be_saved_under_an_older_opset() {
    let spare = attribute("not_in_the_schema", 2, int(3, 1));
    let nodes = [node("LayerNormalization", &["x", "w"], "y", &[spare])];
    // The mean is -0.5 and the deviation 1.5.
    let project = test(model(12, &nodes, field(5, tensor("w", &[2.0, 3.0]))), &[2.0, -3.0]);
    passes(&project);
    project
        .run(&["t", "--forms", "fed", "--backend-cmd", &serve()])
        .is(0, &["t passed", "t@fed passed"]);
}

#[test]
fn an_opset_that_we_do_not_know_is_never_lowered() {
    let ran = test(negates(99), &[-1.0, 2.0]).run(&["t", "--opset", "29"]);
    assert!(text(&ran.is(2, &["t unsupported"]).cases()[0]["message"]).contains("not known"));
}
