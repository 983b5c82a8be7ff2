//! A graph with all that is needed to run it, and the ways to cut one down.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::backend::Streams;
use crate::compile::CompileOptions;
use crate::ir::{Block, Graph, Node, ValueId};
use crate::tensor::Tensor;

#[derive(Clone)]
pub(super) struct Specimen {
    pub(super) graph: Graph,
    pub(super) inputs: Streams,
    pub(super) options: CompileOptions,
}

impl Specimen {
    /// Subgraphs included.
    pub(super) fn size(&self) -> usize {
        self.graph.body.all_nodes().len()
    }

    /// The top-level inputs and constants.
    pub(super) fn leaves(&self) -> Vec<(ValueId, Tensor)> {
        let Graph { body, names, .. } = &self.graph;
        let fed = body.params.iter().map(|&value| (value, self.inputs[&names[value]].clone()));
        fed.chain(body.constants.iter().cloned()).collect()
    }

    /// The same graph with other values, and perhaps other shapes, for its leaves.
    pub(super) fn with_leaves(&self, leaves: &[(ValueId, Tensor)]) -> Self {
        let (fed, constants) = leaves.split_at(self.graph.body.params.len());
        let Block { nodes, outputs, .. } = &*self.graph.body;
        self.assemble(fed, constants.to_vec(), nodes.clone(), outputs.clone())
    }

    /// The part of `nodes` that feeds `outputs`. Whatever it reads and does not make becomes an
    /// input, or a constant if it depended on none. `None` if `value_of` lacks such a value.
    pub(super) fn rebuilt(
        &self,
        mut nodes: Vec<Node>,
        outputs: Vec<ValueId>,
        value_of: impl Fn(ValueId) -> Option<Tensor>,
    ) -> Option<Self> {
        let mut needed: BTreeSet<_> = outputs.iter().copied().collect();
        nodes.reverse();
        nodes.retain(|node| {
            let live = node.results().filter(|result| needed.remove(result)).count() > 0;
            needed.extend(node.reads().filter(|_| live));
            live
        });
        nodes.reverse();
        let known = self.known_at_compile_time();
        let leaves = needed.into_iter().map(|value| Some((value, value_of(value)?)));
        let leaves: Vec<_> = leaves.collect::<Option<_>>()?;
        let (constants, fed): (Vec<_>, Vec<_>) =
            leaves.into_iter().partition(|(value, _)| known.contains(value));
        (!outputs.is_empty()).then(|| self.assemble(&fed, constants, nodes, outputs))
    }

    /// Without the nodes and leaves that feed no output.
    pub(super) fn pruned(&self) -> Self {
        let (body, leaves) = (&self.graph.body, self.leaves());
        let leaf = |value| Some(leaves.iter().find(|(leaf, _)| *leaf == value)?.1.clone());
        self.rebuilt(body.nodes.clone(), body.outputs.clone(), leaf).unwrap_or_else(|| self.clone())
    }

    /// The results of `nodes` that are outputs already, or that none of them reads.
    pub(super) fn ends(&self, nodes: &[Node]) -> Vec<ValueId> {
        let read: BTreeSet<_> = nodes.iter().flat_map(Node::reads).collect();
        let is_end = |value: &_| !read.contains(value) || self.graph.body.outputs.contains(value);
        nodes.iter().flat_map(Node::results).filter(is_end).collect()
    }

    fn known_at_compile_time(&self) -> BTreeSet<ValueId> {
        let body = &self.graph.body;
        let inner = body.all_nodes().into_iter().flat_map(Node::blocks).map(|(_, block)| block);
        let constants = inner.chain([&**body]).flat_map(|block| &block.constants);
        let mut known: BTreeSet<_> = constants.map(|(value, _)| *value).collect();
        for node in &body.nodes {
            if node.op == "Shape" || node.reads().all(|value| known.contains(&value)) {
                known.extend(node.results());
            }
        }
        known
    }

    fn assemble(
        &self,
        fed: &[(ValueId, Tensor)],
        constants: Vec<(ValueId, Tensor)>,
        nodes: Vec<Node>,
        outputs: Vec<ValueId>,
    ) -> Self {
        let names = &self.graph.names;
        let params = fed.iter().map(|(value, _)| *value).collect();
        let body = Block { params, constants, nodes, outputs };
        let mut options = self.options.clone();
        options.mapping.retain(|name, _| body.defined().any(|value| &names[value] == name));
        let input_types = fed.iter().map(|(_, tensor)| tensor.ty().clone().into()).collect();
        let inputs = fed.iter().map(|(value, it)| (names[*value].to_owned(), it.clone())).collect();
        let graph = Graph { body: Arc::new(body), input_types, ..self.graph.clone() };
        Self { graph, inputs, options }
    }
}
