//! `diagnose`, `extract`, `tolerance: derived` and `--against-cmd`.

use std::fs::read_to_string;

use serde_json::{Value, json};

use crate::backends::serve;
use crate::project::Project;

const X: &str = "inputs: {x: {dtype: f32, shape: [4, 8], random: {seed: 1, low: -1, high: 1}}}";
const DERIVED: &str = "tolerance: derived, expect: {outputs: reference}";

fn with_model() -> Project {
    let graph = "graph: [{op: Exp, in: x, out: e, name: '<b>'}, {op: Softmax, in: e, out: y}]";
    let declared = "inputs: {x: {dtype: f32, shape: [batch, n]}}";
    let keys = format!("{declared}, {graph}, runs: [{{{X}, expect: {{outputs: reference}}}}]");
    let project = Project::new().cases("cases/a.yaml", &[("c", &keys)]);
    assert_eq!(project.prints(&["export", "a::c", "m"]).0, 0);
    project
}

#[test]
fn a_bare_model_is_diagnosed_into_a_fresh_directory() {
    let project = with_model();
    for directory in ["diagnosis", "diagnosis_2"] {
        let words = [
            "diagnose",
            "m/model.onnx",
            "--dim",
            "n=5",
            "--json",
            "d.json",
            "--backend-cmd",
            &serve(),
        ];
        let (exit, printed) = project.prints(&words);
        assert!(exit == 0 && printed.contains("made up the input 'x', as f32[1, 5]"), "{printed}");
        let report: Value =
            serde_json::from_str(&read_to_string(project.path("d.json")).unwrap()).unwrap();
        assert_eq!((&report["verdict"], &report["findings"]), (&json!("right"), &json!([])));
        let page = read_to_string(project.path(directory).join("diagnosis.html")).unwrap();
        assert!(page.matches("<circle").count() == 2 && !page.contains("<b>"), "{page}");
    }
    assert_eq!(project.prints(&["diagnose", "a::c"]).0, 0);
}

#[test]
fn a_wrong_input_or_extent_is_named() {
    let project = with_model().file("weights", 1.5f32.to_le_bytes());
    let fed = "x=m/test_data_set_0/input_0.pb";
    assert_eq!(project.prints(&["diagnose", "m/model.onnx", "--input", fed]).0, 0);
    for (flags, words) in [
        (&["--dim", "m=2"][..], "no input has the extent 'm'"),
        (&["--input", fed, "--dim", "n=2"], "does not fit"),
        (&["--input", "z=m/test_data_set_0/input_0.pb"], "no input 'z': 'x' is"),
        (&["--json", "m/model.onnx"], "cannot write a report"),
        (&["--json", "weights"], "cannot write a report"),
        (&["x.npy"], "--input NAME=FILE"),
        (&["--dim", "batch=0"], "every output is empty or NaN"),
    ] {
        let (exit, printed) = project.prints(&[&["diagnose", "m/model.onnx"], flags].concat());
        assert!(exit == 2 && printed.contains(words), "{printed}");
    }
}

#[test]
fn a_graph_of_which_nothing_can_be_judged_is_not_cleared() {
    let graph = "graph: [{op: RandomUniformLike, in: x, out: y}]";
    let keys = format!("{X}, {graph}, expect: {{outputs: {{y: {{dtype: f32, shape: [4, 8]}}}}}}");
    let (exit, printed) =
        Project::new().cases("cases/a.yaml", &[("c", &keys)]).prints(&["diagnose", "a::c"]);
    assert!(exit == 2 && printed.contains("not all could be judged"), "{printed}");
}

#[test]
fn an_extracted_suite_passes_and_is_never_written_over() {
    let project = with_model();
    let (exit, printed) = project.prints(&["extract", "m/model.onnx", "suite"]);
    assert!(exit == 0 && printed.contains("the reference interpreter's"), "{printed}");
    project.run(&["suite", "--strict"]).is(0, &["exp::node_1 passed", "softmax::node_1 passed"]);
    assert_eq!(project.prints(&["extract", "m/model.onnx", "suite"]).0, 2);
}

#[test]
fn sequences_and_strings_are_extracted_and_judged_like_tensors() {
    let keys = "inputs: {x: {dtype: f32, data: [1, 2]}, t: {dtype: string, data: ['1', '2']}}, graph: [\
        {op: Cast, in: t, out: n, attrs: {to: f32}}, {op: Exp, in: x, out: e}, \
        {op: SequenceConstruct, in: [e], out: s}, {op: SequenceInsert, in: [s, n], out: y}], \
        expect: {outputs: reference}";
    let project = Project::new().cases("cases/a.yaml", &[("c", keys)]);
    assert_eq!(project.prints(&["export", "a::c", "m"]).0, 0);
    assert_eq!(project.prints(&["extract", "m/model.onnx", "suite"]).0, 0);
    let ran = project.run(&["suite", "--strict"]);
    assert_eq!((ran.exit, ran.cases().len()), (0, 4), "{}", ran.stdout);
    let (exit, printed) = project.prints(&["diagnose", "m/model.onnx", "--backend-cmd", &serve()]);
    assert!(exit == 0 && printed.contains("the whole model: right"), "{printed}");
}

#[test]
fn a_tolerance_is_derived_for_the_items_of_a_sequence() {
    // e is 2.7182818 in f32.
    let case = |items| {
        format!(
            "inputs: {{x: {{dtype: f32, data: [1, 1]}}}}, tolerance: derived, \
             graph: [{{op: Exp, in: x, out: e}}, {{op: SequenceConstruct, in: [x, e], out: y}}], \
             expect: {{outputs: {{y: {{dtype: seq(f32), data: {items}}}}}}}"
        )
    };
    let cases = [
        ("near", &*case("[[1, 1], [2.718282, 2.7182816]]")),
        ("off", &case("[[1, 1], [2.7182818, 2.719]]")),
        ("regrouped", &case("[[1], [1, 2.7182818, 2.7182818]]")),
    ];
    let ran = Project::new().cases("cases/a.yaml", &cases).run(&[]);
    ran.is(1, &["a::near passed", "a::off failed", "a::regrouped failed"]);
}

#[test]
fn a_derived_tolerance_admits_rounding_and_nothing_much_larger() {
    // Thirty-two times the f32 nearest a tenth is 3.2000000477.
    let sum = |want| {
        format!(
            "inputs: {{x: {{dtype: f32, shape: [32], fill: 0.1}}}}, graph: [{{op: ReduceSum, in: x, out: y}}], \
             tolerance: derived, expect: {{outputs: {{y: {{dtype: f32, data: [{want}]}}}}}}"
        )
    };
    let cases = [("in_turn", &*sum("3.1999991")), ("off", &sum("3.2001"))];
    let ran = Project::new().cases("cases/a.yaml", &cases).run(&[]);
    ran.is(1, &["a::in_turn passed", "a::off failed"]).says("the least tolerance that would pass");
}

#[test]
fn a_graph_that_is_lost_in_its_noise_is_unsupported_and_the_node_is_named() {
    let graph = "constants: {big: {dtype: f32, data: 30000000.0}}, graph: [{op: Add, in: [x, big], out: s}, \
        {op: Sub, in: [s, big], out: d, name: cancels}, {op: Tanh, in: d, out: y}]";
    let ran = Project::new()
        .cases("cases/a.yaml", &[("c", &format!("{X}, {graph}, {DERIVED}"))])
        .run(&[]);
    ran.is(2, &["a::c unsupported"]).says("from Sub 'cancels' on");
}

#[test]
fn a_count_that_is_summed_in_floats_settles_an_extent() {
    let graph = "constants: {zero: {dtype: i64, data: 0}, one: {dtype: i64, data: 1}}, graph: [\
        {op: Exp, in: x, out: e}, {op: Ceil, in: e, out: c}, \
        {op: ReduceSum, in: c, out: s, attrs: {keepdims: 0}}, \
        {op: Cast, in: s, out: n, attrs: {to: i64}}, {op: Range, in: [zero, n, one], out: y}]";
    let keys = format!("{X}, {graph}, {DERIVED}");
    Project::new().cases("cases/a.yaml", &[("c", &keys)]).run(&[]).is(0, &["a::c passed"]);
}

#[test]
fn a_quantised_result_may_be_a_step_off_but_not_far() {
    let keys = |want| {
        format!(
            "inputs: {{x: {{dtype: f32, data: [50.5, 61, 72, 83, 94, 105, 116, 127]}}}}, constants: {{s: {{dtype: f32, data: 1}}}}, \
             graph: [{{op: QuantizeLinear, in: [x, s], out: y}}], tolerance: derived, \
             expect: {{outputs: {{y: {{dtype: u8, data: [{want}, 61, 72, 83, 94, 105, 116, 127]}}}}}}"
        )
    };
    let cases = [("far", &*keys(70)), ("tie", &keys(51))];
    Project::new()
        .cases("cases/a.yaml", &cases)
        .run(&[])
        .is(1, &["a::far failed", "a::tie passed"]);
}

#[cfg(unix)]
#[test]
fn another_program_may_be_the_reference() {
    // It gives its input back, which is right for Abs of positive numbers and wrong for Neg.
    let echo = format!(
        "{}\nwhile read line; do out=${{line##*\\\"output_dir\\\":\\\"}}; out=${{out%%\\\"*}}\n\
         echo \"{{\\\"status\\\": \\\"ok\\\", \\\"outputs\\\": {{\\\"y\\\": \\\"$out/../0.npy\\\"}}}}\"; done",
        crate::children::HELLO
    );
    let keys = |op| {
        format!(
            "inputs: {{x: {{dtype: f32, data: [1]}}}}, graph: [{{op: {op}, in: x, out: y}}], expect: {{outputs: reference}}"
        )
    };
    let project = Project::new()
        .cases("cases/a.yaml", &[("abs", &keys("Abs")), ("neg", &keys("Neg"))])
        .file("echo.sh", echo);
    for backend in ["embedded", "reference"] {
        let ran = project.run(&["--backend", backend, "--against-cmd", "sh echo.sh"]);
        ran.is(1, &["a::abs passed", "a::neg failed"])
            .says("against the other program's")
            .says("--against-cmd 'sh echo.sh'");
    }
    let both = ["--backend-cmd", "sh echo.sh", "--against-cmd", "sh echo.sh"];
    project.run(&both).is(0, &["a::abs passed", "a::neg passed"]);
    assert_eq!(project.prints(&[&["diagnose", "a::neg"][..], &both].concat()).0, 0);
    assert_eq!(project.prints(&[&["diagnose", "a::neg"][..], &both[..2]].concat()).0, 1);
}
