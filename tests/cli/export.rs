//! `tensorcase export` and `tensorcase ops`.

use std::fs;

use serde_json::{Value, json};

use crate::project::{INVALID, PASSES, Project};

const NEG: &str = "inputs: {a: {dtype: f32, data: [0, 2]}}, graph: [{op: Neg, in: a, out: y}]";
const NEGATED: &str = "expect: {outputs: {y: {dtype: f32, data: [-0.0, -2]}}}";
const REFUSED: &str = "broadcast: {shapes: [[2], [3]]}, expect: {error: {contains: aligned}}";

#[track_caller]
fn ends(project: &Project, words: &[&str], exit: i32, fragment: &str) {
    let (status, text) = project.prints(words);
    assert!(status == exit && text.contains(fragment), "exit {status}:\n{text}");
}

#[test]
fn a_tolerance_is_kept_or_said_to_be_looser() {
    let four_ulp = (1.0 + f64::from(f32::EPSILON)).powi(4) - 1.0;
    for (tolerance, rtol, note) in [
        ("exact", 0.0, None),
        ("{rtol: 0.25}", 0.25, None),
        ("bits", 0.0, Some("0 matches -0")),
        ("{ulp: 4}", four_ulp, Some("cannot say '4 ULP' of 'y', and is looser")),
    ] {
        let case = format!("{NEG}, {NEGATED}, tolerance: {tolerance}");
        let project = Project::new().cases("cases/a.yaml", &[("b", &case)]);
        let (exit, text) = project.prints(&["export", "a::b", "out"]);
        assert_eq!((exit, text.contains("note:")), (0, note.is_some()), "{text}");
        assert!(text.contains(note.unwrap_or("wrote out")), "{text}");
        let data = fs::read(project.path("out/data.json")).unwrap();
        let data: Value = serde_json::from_slice(&data).unwrap();
        assert!((data["rtol"].as_f64().unwrap() - rtol).abs() < 1e-15, "{data}");
        assert_eq!(project.run(&["out"]).exit, 0);
    }
}

#[test]
fn a_wrong_expectation_still_fails_once_exported() {
    let case = format!("{NEG}, expect: {{outputs: {{y: {{dtype: f32, data: [0, -2.00001]}}}}}}");
    let project = Project::new().cases("cases/a.yaml", &[("b", &case)]);
    ends(&project, &["export", "a::b", "out"], 0, "wrote out");
    assert_eq!(project.run(&["out"]).exit, 1);
}

#[test]
fn files_that_are_there_already_are_left_alone() {
    let project =
        Project::new().cases("cases/a.yaml", &[("b", PASSES)]).file("out/model.onnx", "mine");
    ends(&project, &["export", "a::b", "out"], 2, "not empty");
    ends(&project, &["export", "--all", "out"], 2, "not empty");
    ends(&project, &["export", "a::b", ""], 2, "not empty");
    ends(&project, &["export", "a::b", "out/model.onnx"], 2, "cannot write");
    assert_eq!(fs::read_dir(project.path("out")).unwrap().count(), 1);
    assert_eq!(fs::read(project.path("out/model.onnx")).unwrap(), b"mine");
}

#[test]
fn a_case_that_expects_an_error_gives_its_model_only() {
    let project = Project::new().cases("cases/a.yaml", &[("b", REFUSED)]);
    ends(&project, &["export", "a::b", "out"], 2, "--model-only");
    assert!(!project.path("out").exists());
    ends(&project, &["export", "a::b", "out", "--model-only"], 0, "declares no types");
    assert_eq!(fs::read_dir(project.path("out")).unwrap().count(), 1);
}

#[test]
fn all_keeps_each_case_inside_the_directory_and_accounts_for_the_rest() {
    let cases = [("../../up", PASSES), ("refused", REFUSED), ("typo", INVALID)];
    let project = Project::new().cases("cases/a.yaml", &cases);
    ends(&project, &["export", "--all", "out"], 2, "1 written, 1 left out, 1 failed");
    assert!(project.path("out/a.%2E%2E%2F%2E%2E%2Fup/model.onnx").exists());
    ends(&project, &["export", "--all", "one", "--filter", "up"], 0, "1 written, 0 left out");
    ends(&project, &["export", "--all", "none", "--filter", "absent"], 2, "0 written");
}

#[test]
fn ops_are_listed_with_their_opsets_dtypes_and_variants() {
    let project = Project::new();
    let (_, table) = project.prints(&["ops"]);
    let row = table.lines().find(|line| line.starts_with("Pow ")).unwrap();
    let words: Vec<_> = row.split_whitespace().collect();
    assert_eq!(words, ["Pow", "1-29", "i32", "i64", "float", "f32", "yes", "PowLhsInplace"]);
    ends(&project, &["ops", "Pow"], 0, "device kernel: its own, for f32");

    let listing: Value =
        serde_json::from_str(&project.prints(&["ops", "gelu", "--json"]).1).unwrap();
    let version = &listing["ops"][0]["versions"][0];
    assert_eq!(listing["ops"][0]["device_kernel"], json!(["f32"]));
    assert_eq!(version["first_opset"], 20);
    assert_eq!(version["inputs"][0]["dtypes"], json!(["f16", "bf16", "f32", "f64"]));

    ends(&project, &["ops", "ReduceSum"], 0, "opset 11-12");
    ends(&project, &["ops", "Upsample"], 0, "opset 7-8\n  input      X");
    assert!(table.lines().any(|line| line.starts_with("Scan ") && line.contains(" 8-29 ")));
    ends(&project, &["ops", "Mutmal"], 2, "did you mean MatMul?");
}

#[test]
fn a_sound_graph_keeps_its_types_whatever_the_case_expects() {
    let (values, error) = (format!("{NEG}, {NEGATED}"), format!("{NEG}, expect: {{error: wrong}}"));
    let project = Project::new().cases("cases/a.yaml", &[("v", &values), ("e", &error)]);
    let [typed, doubted] = ["v", "e"].map(|name| {
        ends(&project, &["export", &format!("a::{name}"), name, "--model-only"], 0, "");
        fs::read(project.path(name).join("model.onnx")).unwrap()
    });
    assert_eq!(typed, doubted);
}
