//! Changes to a finished graph: cutting a part out, feeding it other tensors, and replacing or
//! removing nodes.
//!
//! Every value keeps its id, so a side table of the original graph also serves the edited one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Block, Graph, Node, ValueId};
use crate::tensor::Tensor;

/// A graph, and a tensor for each of its inputs.
pub(crate) struct FedGraph {
    pub(crate) graph: Graph,
    pub(crate) inputs: BTreeMap<String, Tensor>,
}

/// A value that no node makes, which is an input or a constant, and its tensor.
pub(crate) type Leaf = (ValueId, Tensor);

/// The top-level inputs, then the top-level constants.
pub(crate) fn leaves(graph: &Graph, inputs: &BTreeMap<String, Tensor>) -> Vec<Leaf> {
    let Graph { body, names, .. } = graph;
    let fed = body.params.iter().map(|&value| (value, inputs[&names[value]].clone()));
    fed.chain(body.constants.iter().cloned()).collect()
}

/// The same nodes with other tensors, perhaps of other shapes, in the order of [`leaves`].
pub(crate) fn with_leaves(graph: &Graph, leaves: &[Leaf]) -> FedGraph {
    let (fed, constants) = leaves.split_at(graph.body.params.len());
    let Block { nodes, outputs, .. } = &*graph.body;
    assemble(graph, fed, constants.to_vec(), nodes.clone(), outputs.clone())
}

/// The part of `nodes` that feeds `outputs`, as a graph of its own. Whatever it reads and does not
/// make becomes an input, or a constant if it depended on no input of `graph`.
///
/// `None` if `value_of` lacks such a value, or if there are no outputs.
pub(crate) fn extract(
    graph: &Graph,
    mut nodes: Vec<Node>,
    outputs: Vec<ValueId>,
    value_of: impl Fn(ValueId) -> Option<Tensor>,
) -> Option<FedGraph> {
    let mut needed: BTreeSet<_> = outputs.iter().copied().collect();
    nodes.reverse();
    nodes.retain(|node| {
        let live = node.results().filter(|result| needed.remove(result)).count() > 0;
        needed.extend(node.reads().filter(|_| live));
        live
    });
    nodes.reverse();
    let known = known_at_compile_time(&graph.body);
    let leaves = needed.into_iter().map(|value| Some((value, value_of(value)?)));
    let leaves: Vec<_> = leaves.collect::<Option<_>>()?;
    let (constants, fed): (Vec<_>, Vec<_>) =
        leaves.into_iter().partition(|(value, _)| known.contains(value));
    (!outputs.is_empty()).then(|| assemble(graph, &fed, constants, nodes, outputs))
}

/// Without the nodes and leaves that feed no output.
pub(crate) fn pruned(graph: &Graph, inputs: &BTreeMap<String, Tensor>) -> FedGraph {
    let leaves = leaves(graph, inputs);
    let leaf = |value| Some(leaves.iter().find(|(leaf, _)| *leaf == value)?.1.clone());
    extract(graph, graph.body.nodes.clone(), graph.body.outputs.clone(), leaf)
        .unwrap_or_else(|| FedGraph { graph: graph.clone(), inputs: inputs.clone() })
}

/// The results of `nodes` that are outputs of `graph`, or that none of `nodes` reads.
pub(crate) fn final_results(graph: &Graph, nodes: &[Node]) -> Vec<ValueId> {
    let read: BTreeSet<_> = nodes.iter().flat_map(Node::reads).collect();
    let is_final = |value: &_| !read.contains(value) || graph.body.outputs.contains(value);
    nodes.iter().flat_map(Node::results).filter(is_final).collect()
}

fn known_at_compile_time(body: &Block) -> BTreeSet<ValueId> {
    let constants = body.all_blocks().flat_map(|block| &block.constants);
    let mut known: BTreeSet<_> = constants.map(|(value, _)| *value).collect();
    for node in &body.nodes {
        if node.op == "Shape" || node.reads().all(|value| known.contains(&value)) {
            known.extend(node.results());
        }
    }
    known
}

fn assemble(
    original: &Graph,
    fed: &[Leaf],
    constants: Vec<Leaf>,
    nodes: Vec<Node>,
    outputs: Vec<ValueId>,
) -> FedGraph {
    let params = fed.iter().map(|(value, _)| *value).collect();
    let body = Arc::new(Block { params, constants, nodes, outputs });
    let input_types = fed.iter().map(|(_, tensor)| tensor.ty().clone().into()).collect();
    let named = |(value, tensor): &Leaf| (original.names[*value].to_owned(), tensor.clone());
    let inputs = fed.iter().map(named).collect();
    FedGraph { graph: Graph { body, input_types, ..original.clone() }, inputs }
}

/// A change to one node.
pub(crate) enum Edit {
    /// The node goes, and readers of its result read this operand instead.
    Bypass(ValueId),
    /// The node goes, unless its block still reads one of its results.
    Remove,
    Replace(Node),
}

impl Edit {
    /// `target` may be in `block` or in a subgraph of it, at any depth.
    pub(crate) fn apply(&self, target: &Node, block: &mut Block) {
        let position = block.nodes.iter().position(|node| node.id == target.id);
        match (self, position) {
            (Edit::Replace(node), Some(position)) => block.nodes[position] = node.clone(),
            (Edit::Bypass(_), Some(position)) => _ = block.nodes.remove(position),
            (Edit::Remove, Some(position)) => {
                let reads = block.nodes.iter().flat_map(Node::reads);
                let read: BTreeSet<_> = reads.chain(block.outputs.iter().copied()).collect();
                if !target.results().any(|value| read.contains(&value)) {
                    block.nodes.remove(position);
                }
            }
            (_, None) => {}
        }
        if let Edit::Bypass(operand) = *self {
            let reads = block.nodes.iter_mut().flat_map(|node| node.inputs.iter_mut().flatten());
            let readers = reads.chain(&mut block.outputs);
            readers.filter(|it| target.output(0) == Some(**it)).for_each(|it| *it = operand);
        }
        for inner in block.nodes.iter_mut().flat_map(Node::blocks_mut) {
            self.apply(target, inner);
        }
    }
}
