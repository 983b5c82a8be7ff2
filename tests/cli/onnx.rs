//! ONNX models and test directories. The files are written field by field, with the numbers of
//! `onnx.proto`, so these tests share nothing with the reader.

use crate::backends::serve;
use crate::project::{PASSES, Project, text};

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
fn a_data_set_that_cannot_be_read_is_not_passed_over() {
    let project = test(negates(21), &[-1.0, 2.0]).file("t/test_data_0.npz", "");
    refused(&project, "invalid", "test_data_0.npz: the file is empty");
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

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

#[test]
fn tests_are_read_as_people_have_them() {
    let ran = Project::new().run(&[&format!("{DATA}/onnx_layouts")]);
    let passed = ran.cases().iter().filter(|case| case["status"] == "passed");
    assert_eq!((ran.exit, passed.count()), (0, 5), "{}", ran.stdout);
}

#[test]
fn a_model_may_have_any_name_that_leaves_no_doubt() {
    let project = Project::new()
        .file("t/net-12.ONNX", negates(21))
        .file("t/._net-12.onnx", "what macOS adds to an archive")
        .file("t/test_data_set0/input_0.pb", tensor("", &[1.0]))
        .file("t/test_data_set0/output_0.pb", tensor("", &[-1.0]));
    passes(&project);
    assert!(!project.prints(&["check", "."]).1.contains("net-12"));
    let project = project.file("t/other.onnx", adds(tensor("w", &[1.0])));
    refused(&project, "invalid", "any of net-12.ONNX, other.onnx");
    passes(&project.file("t/model.onnx", negates(21)));
    let no_model = Project::new().file("t/test_data_set_0/input_0.pb", tensor("", &[1.0]));
    refused(&no_model, "invalid", "no model.onnx, nor any other");
}

/// A model from `x` and `z` to their difference, in the dtype with this code.
fn subtracts(dtype: u64) -> Message {
    let inputs = each(11, &[vector("x", dtype), vector("z", dtype)]);
    let graph =
        [field(1, node("Sub", &["x", "z"], "y", &[])), inputs, field(12, vector("y", dtype))];
    [field(7, graph.concat()), field(8, int(2, 21))].concat()
}

#[test]
fn an_npz_data_set_lists_its_tensors_along_the_first_axis() {
    let stored = |name| std::fs::read(format!("{DATA}/npz_data_sets/{name}.npz")).unwrap();
    let with = |dtype, name| {
        Project::new().file("t/net.onnx", subtracts(dtype)).file("t/test_data_9.npz", stored(name))
    };
    passes(&with(1, "right"));
    passes(&with(16, "bf16"));
    let beside_cases = with(1, "right")
        .file("t/test_data_10.npz", stored("wrong"))
        .cases("c.yaml", &[("a", PASSES)]);
    beside_cases.run(&["."]).is(1, &["c::a passed", "t failed"]).says("run 2, output 'y'");
    refused(&with(1, "ragged"), "unsupported", "pickled Python objects");
    refused(&with(1, "promoted"), "invalid", "it holds f64, but 'x' is f32");
    refused(&with(1, "short"), "invalid", "lists 1 inputs, but the model needs 2");
    refused(&with(1, "no_outputs"), "invalid", "no key 'outputs'");

    let fixture = std::fs::read(format!("{DATA}/case_file/fixtures/y.npz")).unwrap();
    let no_test =
        with(1, "right").file("t/test_data_9.npz", fixture).cases("c.yaml", &[("a", PASSES)]);
    no_test.run(&["."]).is(0, &["c::a passed"]);
}

#[test]
fn u16_holds_the_bits_of_bf16_only_where_the_model_says_bf16() {
    let stored = |bits: u16| [int(1, 1), int(2, 4), field(9, bits.to_le_bytes())].concat();
    let with = |dtype, difference| {
        Project::new()
            .file("t/model.onnx", subtracts(dtype))
            .file("t/test_data_set_0/input_0.pb", stored(0x4040))
            .file("t/test_data_set_0/input_1.pb", stored(0x3f80))
            .file("t/test_data_set_0/output_0.pb", stored(difference))
    };
    // As bf16 these are 3 - 1 = 2.
    passes(&with(16, 0x4000));
    with(16, 0x4040 - 0x3f80).run(&["t"]).is(1, &["t failed"]);
    passes(&with(4, 0x4040 - 0x3f80));
}

fn attribute(name: &str, kind: u64, value: Message) -> Message {
    [field(1, name), int(20, kind), value].concat()
}

fn imports(domain: &str, version: i64) -> Message {
    field(8, [field(1, domain), int(2, version as u64)].concat())
}

fn sparse(name: &str) -> Message {
    let indices = [int(1, 1), int(2, 7), int(7, 0)].concat();
    field(15, [field(1, tensor(name, &[0.0])), field(2, indices), int(3, 2)].concat())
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
fn a_data_set_may_give_one_symbol_two_extents() {
    let project = test(subtracts(1), &[0.0, -3.0]);
    passes(&project.file("t/test_data_set_0/input_1.pb", tensor("", &[1.0])));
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

/// Negates `x`, whatever else the model holds, provided that it is sent the file itself.
#[cfg(unix)]
const NEGATES_ANYTHING: &str = r#"
read -r hello; echo '{"name": "sh"}'
while read -r request; do
  out=$(echo "$request" | sed 's/.*"output_dir":"\([^"]*\)".*/\1/')
  case $request in
    *'/t/model.onnx"'*) cp y.npy "$out/y.npy"; echo '{"status": "ok", "outputs": {"y": "'"$out"'/y.npy"}}';;
    *) echo '{"status": "unsupported", "message": "this is not the original file"}';;
  esac
done
"#;

#[cfg(unix)]
fn with_a_backend(project: Project) -> Project {
    let header = "{'descr': '<f4', 'fortran_order': False, 'shape': (2,), }\n";
    let npy = [
        &b"\x93NUMPY\x01\x00"[..],
        &[header.len() as u8, 0],
        header.as_bytes(),
        &floats(&[-1.0, 2.0]),
    ];
    project.file("y.npy", npy.concat()).file("backend.sh", NEGATES_ANYTHING)
}

#[cfg(unix)]
#[test]
fn what_we_cannot_run_is_still_delivered_and_judged() {
    let vendor = |attrs: &[Message]| {
        [model(21, &[node("my.Op", &["x"], "y", attrs)], Vec::new()), imports("my", 1)].concat()
    };
    let reads_w = |rest| model(21, &[node("Add", &["x", "w"], "y", &[])], rest);
    let map_input = field(11, [field(1, "m"), field(2, field(5, int(1, 7)))].concat());
    for model in [
        vendor(&[]),
        negates(99),
        model(9, &[node("Scale", &["x"], "y", &[])], Vec::new()),
        reads_w([sparse("w"), field(11, vector("w", 1))].concat()),
        reads_w(field(5, [int(1, 0), int(2, 14), field(8, "w")].concat())),
        vendor(&[attribute("bodies", 10, field(11, ""))]),
        vendor(&[attribute("body", 5, field(6, map_input))]),
        vendor(&[attribute("kernel", 3, field(4, [0xff]))]),
    ] {
        for (want, exit, verdict) in [(2.0, 0, "t passed"), (3.0, 1, "t failed")] {
            let project = with_a_backend(test(model.clone(), &[-1.0, want]));
            project.run(&["t", "--backend-cmd", "sh backend.sh"]).is(exit, &[verdict]);
            refused(&project, "unsupported", "not implemented");
            project.run(&["t", "--backend", "reference"]).is(2, &["t unsupported"]);
        }
    }
    let lost = [int(1, 2), int(2, 1), field(8, "lost")].concat();
    refused(&test(reads_w([sparse("w"), field(5, lost)].concat()), &[]), "invalid", "but has 0");
}

#[cfg(unix)]
#[test]
fn whatever_needs_the_graph_of_such_a_model_says_so() {
    let opaque = model(21, &[node("Sub", &["w", "x"], "y", &[])], sparse("w"));
    let cases = "
defaults: {model: t/model.onnx, inputs: {x: {dtype: f32, data: [1, -2]}}}
cases:
  - {name: derived, tolerance: derived, expect: {outputs: {y: {dtype: f32, data: [-1, 2]}}}}
  - {name: inner, outputs: w, expect: {outputs: {w: {dtype: f32, data: [0, 0]}}}}
  - {name: reference, expect: {outputs: reference}}
  - {name: stored, expect: {outputs: {y: {dtype: f32, data: [-1, 2]}}}}
";
    let project = with_a_backend(test(opaque, &[-1.0, 2.0])).file("c.yaml", cases);
    let run = |project: &Project, words: &[&str]| {
        project.run(&[words, &["--backend-cmd", "sh backend.sh"]].concat())
    };
    let verdicts = [
        "c::derived unsupported",
        "c::inner unsupported",
        "c::reference unsupported",
        "c::stored passed",
    ];
    let ran = run(&project, &["c.yaml"]);
    for case in &ran.is(0, &verdicts).cases()[..3] {
        assert!(text(&case["message"]).contains("sparse tensors"), "{case}");
    }
    run(&project, &["c.yaml", "--filter", "reference", "--against-cmd", "sh backend.sh"])
        .is(0, &["c::reference passed"]);
    run(&project, &["t", "--forms", "folded"]).is(0, &["t passed", "t@folded unsupported"]);
    run(&project, &["t", "--opset", "21"]).is(0, &["t passed"]);
    run(&project, &["t", "--opset", "20"]).is(2, &["t unsupported"]);

    let mut project = project;
    for (claim, verdict, why) in [
        ("ops: [Sub]", "passed", ""),
        ("ops: [Add]", "skipped", "the op Sub"),
        ("opset: 20", "skipped", "sent as it is"),
        ("needs_constants: true", "skipped", "sent as it is"),
        ("dtypes: [f32]", "unsupported", "sent as it is"),
    ] {
        project = project.file("profile", claim);
        let ran = run(&project, &["t", "--profile", "profile"]);
        let case = &ran.cases()[0];
        assert!(case["status"] == verdict && text(&case["message"]).contains(why), "{case}");
    }
    let wrong = project
        .file("profile", "precision: {f32: bf16}")
        .file("t/test_data_set_0/output_0.pb", tensor("", &[-1.0, 2.01]));
    run(&wrong, &["t", "--profile", "profile"])
        .is(1, &["t failed"])
        .says("could not be allowed for");
}

#[test]
fn an_opset_that_we_do_not_know_is_never_lowered() {
    let ran = test(negates(99), &[-1.0, 2.0]).run(&["t", "--opset", "29"]);
    assert!(text(&ran.is(2, &["t unsupported"]).cases()[0]["message"]).contains("not known"));
}
