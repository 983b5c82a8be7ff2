//! What a backend written in Rust is shown, and how what it reports is judged.

use super::Runner;
use crate::backend::{AttributeView, Backend, Foreign, Reply, Request};
use crate::error::Result;
use crate::plan::Placement;
use crate::suite::Selection;

const CASES: &str = "
defaults:
  inputs: {a: {dtype: f32, data: [1]}}
  graph: [{op: LeakyRelu, in: a, out: y, attrs: {alpha: 0.5}}]
cases:
  - {name: count_right, expect: {ops: {LeakyRelu: 1, Add: 0}}}
  - {name: count_wrong, expect: {ops: {LeakyRelu: 0}}}
  - {name: partly, expect: {ops: {LeakyRelu: 1, HostLoad: 1}}}
  - {name: place_right, expect: {inplace: {y: true}}}
  - {name: place_wrong, expect: {inplace: {y: false}}}
  - {name: tiles, expect: {tiles: {y: [0]}}}
";

struct Talkative;

impl Backend for Talkative {
    fn run(&self, request: &Request<'_>) -> Result<Reply> {
        let node = request.graph().nodes().next().unwrap();
        assert!(matches!(node.attribute("alpha"), Some(AttributeView::Float(0.5))));
        assert!(request.onnx()?.windows(9).any(|bytes| bytes == b"LeakyRelu"));
        let reply = Reply::new([("y", request.inputs()["a"].clone())]);
        Ok(reply.placements([("y", Placement::Over(0))]).op_counts([(node.op(), 1)]))
    }
}

#[test]
fn what_it_says_of_its_program_is_checked_and_the_rest_is_listed() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("a.yaml"), CASES).unwrap();
    let runner = Runner { backend: Box::new(Foreign::in_process(Talkative)), ..Runner::default() };
    let outcomes = runner.run(&[directory.path().to_owned()], &Selection::default()).outcomes;
    let statuses: Vec<_> = outcomes.iter().map(|outcome| outcome.status.name()).collect();
    assert_eq!(statuses, ["passed", "failed", "unsupported", "passed", "failed", "unsupported"]);
    assert_eq!(outcomes[2].unchecked, ["ops.HostLoad"]);
}
