//! Each form shows a kind of fault that the case as written does not.

use std::collections::HashMap;
use std::sync::Mutex;

use super::Runner;
use crate::backend::{Backend, Foreign, Reply, Request};
use crate::case::Form;
use crate::error::Result;
use crate::ir::{Block, Graph};
use crate::outcome::Status;
use crate::reference::Interpreter;
use crate::suite::Selection;
use crate::tensor::Tensor;

const CASE: &str = "
cases:
  - name: c
    inputs: {a: {dtype: f32, data: [[1, 2]]}, b: {dtype: f32, data: [3]}}
    graph: [{op: Sub, in: [a, b], out: y}]
    expect: {outputs: {y: {dtype: f32, data: [[-2, -1]]}}}
";

/// The reference interpreter, but that it swaps the operands of Sub when the fault is set off.
struct Faulty<F>(F);

impl<F: Fn(&Request<'_>, &Graph) -> bool + Send + Sync> Backend for Faulty<F> {
    fn run(&self, request: &Request<'_>) -> Result<Reply> {
        fn swap(block: &mut Block) {
            for node in &mut block.nodes {
                if node.op == "Sub" {
                    node.inputs.reverse();
                }
                node.blocks_mut().for_each(swap);
            }
        }
        let mut graph = request.job.graph.clone();
        if self.0(request, &graph) {
            swap(std::sync::Arc::make_mut(&mut graph.body));
        }
        Ok(Reply::new(Interpreter::new(&graph)?.run(request.inputs(), &Default::default())?))
    }
}

fn failing_forms(fault: impl Fn(&Request<'_>, &Graph) -> bool + Send + Sync + 'static) -> String {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("a.yaml"), CASE).unwrap();
    let backend = Box::new(Foreign::in_process(Faulty(fault)));
    let selection = Selection { forms: Form::ALL.into(), ..Selection::default() };
    let results =
        Runner { backend, ..Runner::default() }.run(&[directory.path().into()], &selection);
    let failed = results.outcomes.iter().filter(|outcome| outcome.status != Status::Passed);
    let form = |outcome: &crate::outcome::Outcome| {
        assert!(outcome.message.as_ref().unwrap().ends_with("as it is written, the case passes"));
        Form::split_id(&outcome.id).unwrap().1.name()
    };
    failed.map(form).collect::<Vec<_>>().join(" ")
}

#[test]
fn faults_with_weights_folding_symbols_and_scopes_show_in_their_forms() {
    let has_weight =
        |graph: &Graph| graph.body.constants.iter().any(|(it, _)| &graph.names[*it] == "b");
    assert_eq!(failing_forms(move |_, graph| has_weight(graph)), "constants folded");
    assert_eq!(failing_forms(|request, _| request.inputs().is_empty()), "folded");
    let is_dynamic =
        |graph: &Graph| graph.input_types.get(1).is_some_and(|ty| ty.fixed().is_none());
    assert_eq!(failing_forms(move |_, graph| is_dynamic(graph)), "dynamic");
    assert_eq!(failing_forms(|_, graph| graph.body.all_blocks().count() > 1), "nested");
}

#[test]
fn a_fault_with_an_operand_that_is_read_later_shows_inside() {
    let is_read_later = |graph: &Graph| {
        let mut rest = graph.body.nodes.iter().skip_while(|node| node.op != "Sub");
        let operand = rest.next().and_then(|sub| sub.input(0));
        rest.any(|later| later.input(0) == operand)
    };
    assert_eq!(failing_forms(move |_, graph| is_read_later(graph)), "inside");
}

#[test]
fn a_backend_that_keeps_its_first_shape_fails_again() {
    let first: Mutex<HashMap<u64, Option<Tensor>>> = Mutex::default();
    let is_stale = move |request: &Request<'_>, _: &Graph| {
        let (mut first, now) = (first.lock().unwrap(), request.inputs().get("a"));
        let kept = first.entry(request.graph_id()).or_insert(now.cloned());
        kept.as_ref().map(Tensor::shape) != now.map(Tensor::shape)
    };
    assert_eq!(failing_forms(is_stale), "again");
}
