//! Mistakes in variants, symbolic extents, `every_output` and `steps`, and what each can catch.

use crate::project::Project;

const NEG: &str = "graph: [{op: Neg, in: x, out: y}]";
const FED: &str = "inputs: {x: {dtype: i8, data: [1]}}";
const ANY: &str = "expect: {outputs: {y: reference}}";

#[track_caller]
fn says(keys: &str, exit: i32, words: &str) {
    let ran = Project::new().cases("cases/a.yaml", &[("c", keys)]).run(&[]);
    assert_eq!(ran.says(words).exit, exit, "{}", ran.stdout);
}

#[test]
fn a_mistake_in_a_variant_spoils_that_variant_alone() {
    for (variant, words) in [
        ("{doc: same}", "changes nothing"),
        ("{nodes: {yy: {in: x}}}", "no node's first result is 'yy'"),
        ("{nodes: {y: {in: z}, z: {op: Neg, in: y}}}", "'y'"),
        ("{constants: {k: null}}", "no tensor 'k' to remove"),
        ("{graph: []}", "unknown key 'graph' in a variant"),
    ] {
        let keys = format!("{FED}, {NEG}, {ANY}, variants: {{v: {variant}}}");
        let ran = Project::new().cases("cases/a.yaml", &[("c", &keys)]).run(&[]);
        ran.is(2, &["a::c passed", "a::c::v invalid"]).says(words);
    }
}

#[test]
fn a_variable_may_serve_one_variant_alone() {
    let variants = "variants: {v: {nodes: {y: {op: $op}}}, w: {opset: 17}}";
    says(&format!("{FED}, {NEG}, {ANY}, matrix: {{op: [Abs]}}, {variants}"), 0, "3 passed");
}

#[test]
fn a_symbol_needs_runs_and_stands_for_one_extent() {
    says(
        &format!("inputs: {{x: {{dtype: i8, shape: [n]}}}}, {NEG}, expect: {{ops: {{Neg: 1}}}}"),
        2,
        "needs 'runs'",
    );
    says(
        &format!("inputs: {{x: {{dtype: i8, shape: [n], fill: 1}}}}, {NEG}, {ANY}"),
        2,
        "symbolic extent 'n'",
    );
    let oblong = format!("runs: [{{inputs: {{x: {{dtype: i8, data: [[1, 2]]}}}}, {ANY}}}]");
    says(
        &format!("inputs: {{x: {{dtype: i8, shape: [n, n]}}}}, {NEG}, {oblong}"),
        1,
        "is i8[n, n], but was fed i8[1, 2]",
    );
}

#[test]
fn steps_allow_so_many_and_no_more() {
    let keys = |steps, want| {
        format!(
            "{FED}, {NEG}, tolerance: {{steps: {steps}}}, expect: {{outputs: {{y: {{dtype: i8, data: [{want}]}}}}}}"
        )
    };
    says(&keys(2, 1), 0, "1 passed");
    says(&keys(2, 2), 1, "tolerance: steps 2");
    says(&keys(127, 1), 2, "span the range of i8");
}

#[test]
fn every_output_is_recorded_and_then_checked() {
    let keys = |op| {
        let graph = format!("graph: [{{op: Neg, in: x, out: y}}, {{op: {op}, in: x, out: z}}]");
        format!("{FED}, {graph}, expect: {{every_output: {{npz: all.npz, key: $case}}}}")
    };
    let project = Project::new().cases("cases/a.yaml", &[("c", &keys("Abs"))]);
    project.run(&[]).is(2, &["a::c invalid"]);
    assert_eq!(project.prints(&["record", "a::c", "--backend", "reference"]).0, 0);
    project.run(&[]).is(0, &["a::c passed"]);
    let changed = project.cases("cases/a.yaml", &[("c", &keys("Neg"))]);
    changed.run(&[]).is(1, &["a::c failed"]).says("output 'z'");
}
