//! `tensorcase explain`.

use super::project::{PASSES, Project};

const CHAIN: &str = "inputs: {x: {dtype: f32, data: [1, -2, 3, 4]}}, \
    graph: [{op: Relu, in: x, out: r}, {op: Exp, in: x, out: unused}, {op: Add, in: [r, x], out: 'y\"&'}], \
    outputs: ['y\"&'], device: {tiles: 2, tile_memory: 12}, expect: {ops: {Exp: 0}}";

const RESHAPE: &str = "inputs: {x: {dtype: i32, data: [1, 2]}, to: {dtype: i64, data: [2, 1]}}, \
    graph: [{op: Reshape, in: [x, to], out: y}], expect: {outputs: {y: {dtype: i32, data: [[1], [2]]}}}";

const FLEX: &str = "inputs: {x: {dtype: f32, data: [[[[1]]]]}}, \
    graph: [{op: ai.onnx.preview.FlexAttention, in: [x, x, x], out: y, attrs: \
        {score_mod: {params: [s], graph: [{op: Neg, in: s, out: t}], outputs: [t]}}}], \
    expect: {outputs: {y: {dtype: f32, data: [[[[1]]]]}}}";

/// The exit status, and all that was printed.
fn explain(arguments: &[&str]) -> (i32, String) {
    let project = Project::new().cases(
        "cases/a.yaml",
        &[("chain", CHAIN), ("fed", RESHAPE), ("flex", FLEX), ("shape", PASSES)],
    );
    project.prints(&[&["explain"], arguments].concat())
}

#[track_caller]
fn shows(arguments: &[&str], exit: i32, fragments: &[&str]) {
    let (status, text) = explain(arguments);
    assert_eq!(status, exit, "{text}");
    let mut rest = text.as_str();
    for fragment in fragments {
        rest = rest
            .split_once(fragment)
            .unwrap_or_else(|| panic!("no {fragment:?} in its place in:\n{text}"))
            .1;
    }
}

#[test]
fn gives_passes_decisions_schedule_and_memory_even_when_a_tile_is_full() {
    let fragments = [
        "as written:",
        "unused: f32[4] = Exp(x)",
        "after cse: unchanged",
        "after dce:\n",
        "r = Relu(x): storage of its own\n    refused ReluInplace: Add making",
        "AddLhsInplace(r, x): written over 'r'",
        "compute  r = Relu(x), on 2 tiles",
        "at most 32 bytes are live at once",
        "tile 1: 16 of 12 bytes, so it is full\n    bytes 0..8: elements 2..4 of x",
    ];
    shows(&["a::chain"], 0, &fragments);
}

#[test]
fn says_what_a_program_was_specialised_on() {
    shows(
        &["a::fed"],
        0,
        &["specialised on the value of: to", "y = ReshapeInplace(x, to): a view of 'x'"],
    );
}

#[test]
fn says_why_a_node_is_on_the_host() {
    shows(&["a::flex"], 0, &["driven by the host, which computes the attention", "NegInplace(s)"]);
}

#[test]
fn the_drawing_marks_shared_storage_and_keeps_names_as_text() {
    let shared = [
        r#"Relu\nr: f32[4]\nstorage 1""#,
        r#"AddLhsInplace\ny\"&amp;: f32[4]\nstorage 1""#,
        "[penwidth=3]",
    ];
    shows(&["a::chain", "--dot"], 0, &shared);
}

#[test]
fn a_wrong_id_or_a_shape_case_is_an_error() {
    shows(&["a::chian"], 2, &["no case has the id 'a::chian'; near it: a::chain"]);
    shows(&["a::shape"], 2, &["nothing to explain"]);
}

#[test]
fn a_large_graph_gets_only_the_summary_unless_asked() {
    let nodes = (0..200).map(|i| format!("{{op: Neg, in: \"v\\n{i}\", out: \"v\\n{}\"}}", i + 1));
    let keys = format!(
        "inputs: {{\"v\\n0\": {{dtype: f32, shape: [100]}}}}, compile: {{passes: [inplace]}}, graph: [{}], \
         expect: {{ops: {{Abs: 0}}}}",
        Vec::from_iter(nodes).join(", ")
    );
    let project = Project::new().cases("cases/a.yaml", &[("long", &keys)]);
    let printed = |flags: &[&str]| project.prints(&[&["explain", "a::long"], flags].concat()).1;
    let (summary, chart) = (printed(&[]), printed(&["--memory"]));
    assert!(
        summary.lines().count() < 20 && printed(&["--full"]).lines().count() > 400,
        "{summary}"
    );
    // In place the chain holds one value of 400 bytes, and otherwise two.
    assert!(summary.contains("without inplacing: 800 bytes, so it saved 400"), "{summary}");
    assert!(summary.contains("'v\\n0'") && chart.contains("####") && chart.lines().count() < 50);
}
