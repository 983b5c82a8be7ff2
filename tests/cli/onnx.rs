//! ONNX models and test directories. The files are written field by field, with the numbers of
//! `onnx.proto`, so these tests share nothing with the reader.

use crate::project::{Project, text};

type Message = Vec<u8>;

fn varint(mut value: u64) -> Message {
    let mut bytes = Vec::new();
    while value >= 128 {
        bytes.push(value as u8 | 128);
        value >>= 7;
    }
    [bytes, vec![value as u8]].concat()
}

fn int(number: u64, value: u64) -> Message {
    [varint(number << 3), varint(value)].concat()
}

fn field(number: u64, bytes: impl AsRef<[u8]>) -> Message {
    let bytes = bytes.as_ref();
    [&varint(number << 3 | 2), &varint(bytes.len() as u64), bytes].concat()
}

fn each(number: u64, items: &[impl AsRef<[u8]>]) -> Message {
    items.iter().flat_map(|item| field(number, item)).collect()
}

fn floats(values: &[f32]) -> Message {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn header(name: &str, len: u64) -> Message {
    [int(1, len), int(2, 1), field(8, name)].concat()
}

fn tensor(name: &str, values: &[f32]) -> Message {
    [header(name, values.len() as u64), field(9, floats(values))].concat()
}

/// A vector of n elements, of the dtype with this code.
fn vector(name: &str, dtype: u64) -> Message {
    let shape = field(2, field(1, field(2, "n")));
    [field(1, name), field(2, field(1, [int(1, dtype), shape].concat()))].concat()
}

fn node(op: &str, inputs: &[&str], output: &str, attrs: &[Message]) -> Message {
    let (domain, op) = op.rsplit_once('.').unwrap_or(("", op));
    [each(1, inputs), field(2, output), field(4, op), each(5, attrs), field(7, domain)].concat()
}

/// From x to y, unless `rest` adds to that.
fn model(opset: u64, nodes: &[Message], rest: Message) -> Message {
    let graph = [each(1, nodes), field(11, vector("x", 1)), field(12, vector("y", 1)), rest];
    [field(7, graph.concat()), field(8, [field(1, "ai.onnx"), int(2, opset)].concat())].concat()
}

/// `my.NAME`, from a to b.
fn function(name: &str, nodes: &[Message], rest: Message) -> Message {
    let parts = [field(1, name), field(4, "a"), field(5, "b"), each(7, nodes), field(10, "my")];
    field(25, [parts.concat(), rest].concat())
}

fn adds(weight: Message) -> Message {
    model(21, &[node("Add", &["x", "w"], "y", &[])], field(5, weight))
}

fn negates(opset: u64) -> Message {
    model(opset, &[node("Neg", &["x"], "y", &[])], Vec::new())
}

fn external(location: &str) -> Message {
    let entry = |key, value| field(13, [field(1, key), field(2, value)].concat());
    adds([header("w", 2), entry("location", location), entry("offset", "4"), int(14, 1)].concat())
}

/// A test `t` that feeds x = [1, -2].
fn test(model: Message, want: &[f32]) -> Project {
    Project::new()
        .file("t/model.onnx", model)
        .file("t/test_data_set_0/input_0.pb", tensor("", &[1.0, -2.0]))
        .file("t/test_data_set_0/output_0.pb", tensor("", want))
}

#[track_caller]
fn passes(project: &Project) {
    project.run(&["t"]).is(0, &["t passed"]);
}

#[track_caller]
fn refused(project: &Project, status: &str, why: &str) {
    let ran = project.run(&["t"]);
    let message = text(&ran.is(2, &[&format!("t {status}")]).cases()[0]["message"]);
    assert!(message.contains(why), "{message}");
}

#[test]
fn every_data_set_is_judged_at_the_tests_tolerance() {
    let project = test(negates(21), &[-1.0005, 2.0]);
    passes(&project);
    let project = project
        .file("t/test_data_set_1/input_0.pb", tensor("x", &[3.0]))
        .file("t/test_data_set_1/output_0.pb", tensor("y", &[-3.01]));
    project.run(&["."]).is(1, &["t failed"]).says("run 2, output 'y'");
    passes(&project.file("t/data.json", r#"{"rtol": 0.01}"#));
}

#[test]
fn a_test_that_checks_nothing_is_invalid() {
    let project = Project::new().file("t/model.onnx", negates(21));
    refused(&project, "invalid", "no test_data_set_0");
    let project = project.file("t/test_data_set_0/input_0.pb", tensor("x", &[1.0]));
    refused(&project, "invalid", "0 output files");
}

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
    let strings = model(21, &[node("Neg", &["x"], "y", &[])], field(11, vector("s", 8)));
    refused(&test(strings, &[]), "unsupported", "the dtype string");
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
fn a_data_set_that_is_not_read_is_not_passed_over() {
    let project = test(negates(21), &[-1.0, 2.0]).file("t/test_data_0.npz", "");
    refused(&project, "unsupported", ".npz data sets are not read");
}

#[test]
fn every_data_set_runs_whatever_follows_the_prefix() {
    let with = |project: Project, name: &str, want: f32| {
        project
            .file(&format!("t/{name}/input_0.pb"), tensor("x", &[3.0]))
            .file(&format!("t/{name}/output_0.pb"), tensor("y", &[want]))
    };
    for name in ["test_data_set_1_big", "test_data_set", "test_data_set1", "test_data_set_0 copy"] {
        let project = with(test(negates(21), &[-1.0, 2.0]), "test_data_set_10", -3.0);
        with(project, name, 3.0).run(&["."]).is(1, &["t failed"]).says("run 3, output 'y'");
    }
    let project = with(test(negates(21), &[-1.0, 2.0]), "test_data_set_10", -3.0);
    with(project, "test_data_set_9", 3.0).run(&["t"]).is(1, &["t failed"]).says("run 2, output");
}

#[test]
fn a_tensor_that_would_be_passed_over_is_invalid() {
    for name in [
        "test_data_set_0/output_1_new.pb",
        "test_data_set_0/Output_1.pb",
        "test_data_set_0/input_0.npy",
        "output_0.pb",
    ] {
        let project = test(negates(21), &[-1.0, 2.0]).file(&format!("t/{name}"), "");
        refused(&project, "invalid", "would not be read");
    }
    let location = field(13, [field(1, "location"), field(2, "input_0.bin")].concat());
    let project = test(negates(21), &[-1.0, 2.0])
        .file("t/test_data_set_0/input_0.pb", [header("x", 2), location, int(14, 1)].concat())
        .file("t/test_data_set_0/input_0.bin", floats(&[1.0, -2.0]));
    passes(&project);
}

#[test]
fn data_json_holds_only_what_onnx_writes_and_a_check_that_can_fail() {
    let with = |json| test(negates(21), &[-1.0, 2.0]).file("t/data.json", json);
    passes(&with(r#"{"atol": 1e-07, "model_name": "m", "rtol": 0.001, "url": "m.onnx"}"#));
    for (json, why) in [
        (r#"{"RTOL": 0}"#, "unknown field `RTOL`"),
        (r#"{"rtol": 1}"#, "must be below 1"),
        (r#"{"atol": 1e39}"#, "spans the range"),
        (r#"{"rtol": "0.1"}"#, "invalid type"),
        (r#"{"atol": null}"#, "invalid type"),
        (r#"{"atol": NaN}"#, "line 1"),
        ("[0.5, 9]", "must hold an object"),
    ] {
        refused(&with(json), "invalid", why);
    }
}
