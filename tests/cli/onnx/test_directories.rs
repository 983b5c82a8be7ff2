//! How a test directory's model, data sets and tolerance are found and read.

use super::proto::*;
use super::{passes, refused, test};
use crate::project::{PASSES, Project};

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

#[test]
fn a_data_set_may_give_one_symbol_two_extents() {
    let project = test(subtracts(1), &[0.0, -3.0]);
    passes(&project.file("t/test_data_set_0/input_1.pb", tensor("", &[1.0])));
}
