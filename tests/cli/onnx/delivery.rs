//! Models that the built-in backends cannot run still go to another backend.

use super::proto::*;
use super::{refused, test};
use crate::project::{Project, text};

/// Negates `x`, whatever else the model holds, provided that it is sent the file itself.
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
