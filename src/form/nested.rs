//! The form `nested`: the graph is a subgraph, which captures its inputs and constants.

use std::collections::BTreeSet;

use super::{
    LOOP_WITHOUT_STATE, Presented, draws_at_random, immovable_outputs, is_movable, known_types,
};
use crate::case::Run;
use crate::ir::{Attr, Block, Extension, Node, ValueId};
use crate::tensor::{DType, Tensor};

/// A single node goes in an If, which more engines have. More nodes go in a Loop, where the first
/// trip may also spoil a captured value for the second, unless the second would draw anew or the
/// opset or the dtypes allow no such Loop. Nor has a Loop a gradient.
pub(super) fn nest(case: &mut Presented) {
    let mut graph = Extension::of(&case.graph);
    let nodes = std::mem::take(&mut graph.body.nodes);
    let made: BTreeSet<_> = nodes.iter().flat_map(Node::results).collect();
    let inner = Vec::from_iter(made.into_iter().filter(|it| graph.body.outputs.contains(it)));
    let block = Block { nodes, outputs: inner.clone(), ..Block::default() };
    let is_random = block.all_nodes().iter().any(|node| draws_at_random(&node.op));
    let can_loop = graph.opset() >= LOOP_WITHOUT_STATE
        && !case.runs.iter().any(Run::expects_gradients)
        && known_types(&case.runs).all(|ty| is_movable(ty.dtype))
        && immovable_outputs(case).is_empty();
    let outer = match block.nodes.len() == 1 || is_random || !can_loop {
        true => in_both_branches(&mut graph, block, case),
        false => in_two_trips(&mut graph, block),
    };
    inner.into_iter().zip(outer).for_each(|(old, new)| graph.replace_output(old, new));
    case.graph = graph.finish();
}

fn results_like(graph: &mut Extension, values: &[ValueId], role: &str) -> Vec<ValueId> {
    values.iter().map(|&value| graph.value(&format!("{}_{role}", graph.name(value)))).collect()
}

/// The condition is fed, so that no optimiser can take the If away.
fn in_both_branches(graph: &mut Extension, block: Block, case: &mut Presented) -> Vec<ValueId> {
    let yes = Tensor::scalar(DType::Bool, 1i128);
    let condition = graph.input("condition", yes.ty().clone().into());
    let fed = (graph.name(condition).to_owned(), yes.into());
    case.runs.iter_mut().for_each(|run| run.inputs.push(Clone::clone(&fed)));
    let (results, other) = (results_like(graph, &block.outputs, "inner"), graph.copy_of(&block));
    let branches = vec![("then_branch", Attr::Graph(block)), ("else_branch", Attr::Graph(other))];
    graph.node("If", &[condition], branches, &results);
    results
}

fn in_two_trips(graph: &mut Extension, mut block: Block) -> Vec<ValueId> {
    let stacked = results_like(graph, &block.outputs, "trips");
    block.params = vec![graph.value("trip"), graph.value("going")];
    block.outputs.insert(0, block.params[1]);
    let trips = graph.constant("trips", Tensor::scalar(DType::I64, 2i128));
    let go = graph.constant("go", Tensor::scalar(DType::Bool, 1i128));
    graph.node("Loop", &[trips, go], vec![("body", Attr::Graph(block))], &stacked);
    let second = graph.constant("second_trip", Tensor::scalar(DType::I64, 1i128));
    stacked.into_iter().map(|both| graph.apply("Gather", &[both, second], Vec::new())).collect()
}
