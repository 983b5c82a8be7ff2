//! Graphs, blocks and nodes, and the ways to walk them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Attr, InputType, NodeId, ValueId};
use crate::tensor::Tensor;

/// A computation on tensors, made by a [`GraphBuilder`](crate::GraphBuilder). Clones are cheap.
#[derive(Clone, Debug)]
pub struct Graph {
    pub(crate) names: Names,
    /// Its params are the input streams and its outputs the output streams.
    pub(crate) body: Arc<Block>,
    /// One per param of the body.
    pub(crate) input_types: Arc<[InputType]>,
    /// The version of each domain; ONNX's own is `""`.
    pub(crate) opsets: BTreeMap<String, u32>,
    /// Lets a branch that is never taken be wrong. Models choose between code for different ranks
    /// with an If on a shape, so the other branch need not suit the shapes at hand.
    pub(crate) excuses_untaken_branches: bool,
}

/// The name of every value. Blocks that cannot see each other may use one name twice.
#[derive(Clone, Debug)]
pub(crate) struct Names(pub(crate) Arc<[String]>);

impl Index<ValueId> for Names {
    type Output = str;

    fn index(&self, value: ValueId) -> &str {
        &self.0[usize::from(value)]
    }
}

/// Nodes in an order in which each follows the nodes that it reads.
#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub(crate) params: Vec<ValueId>,
    pub(crate) constants: Vec<(ValueId, Tensor)>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) outputs: Vec<ValueId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) id: NodeId,
    /// `Add`, or with its domain, `com.example.Gelu`.
    pub(crate) op: String,
    /// The version of the op's domain.
    pub(crate) opset: u32,
    /// Empty if the node has none.
    pub(crate) name: String,
    /// `None` skips an optional slot.
    pub(crate) inputs: Vec<Option<ValueId>>,
    pub(crate) outputs: Vec<Option<ValueId>>,
    pub(crate) attrs: BTreeMap<String, Attr>,
    pub(crate) priority: Priority,
    /// A copy that the compiler added, which op counts leave out.
    pub(crate) inserted: bool,
    /// Results that the compiler must have made even if nothing reads them any more, because a
    /// fault in making them counts. Empty in a graph as written.
    pub(crate) must_make: SmallVec<[ValueId; 2]>,
}

/// Where a node's in-place variants stand in the order in which they are tried. The higher goes
/// first, and 0 forbids one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Priority {
    pub(crate) lhs: f64,
    pub(crate) rhs: f64,
}

impl Default for Priority {
    fn default() -> Self {
        Self { lhs: 1.0, rhs: 1.0 }
    }
}

impl Priority {
    /// Of the variant that shares the storage of this operand.
    pub(crate) fn of(self, operand: usize) -> f64 {
        if operand == 0 { self.lhs } else { self.rhs }
    }
}

impl Graph {
    pub(crate) fn inputs(&self) -> impl Iterator<Item = (&str, &InputType)> {
        self.body.params.iter().map(|&value| &self.names[value]).zip(&*self.input_types)
    }

    pub(crate) fn output_names(&self) -> impl Iterator<Item = &str> {
        self.body.outputs.iter().map(|&value| &self.names[value])
    }

    /// The top-level value of this name, or else every value of this name in a subgraph.
    pub(crate) fn values_named(&self, name: &str) -> Vec<ValueId> {
        if let Some(value) = self.body.defined().find(|&value| &self.names[value] == name) {
            return vec![value];
        }
        let all = (0..self.names.0.len() as u32).map(ValueId);
        all.filter(|&value| &self.names[value] == name).collect()
    }
}

impl Block {
    /// The values that this block itself defines.
    pub(crate) fn defined(&self) -> impl Iterator<Item = ValueId> {
        let constants = self.constants.iter().map(|(value, _)| *value);
        self.params
            .iter()
            .copied()
            .chain(constants)
            .chain(self.nodes.iter().flat_map(Node::results))
    }

    /// Visits every node, those of subgraphs included, each before the nodes inside it.
    pub(crate) fn visit_nodes<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        for node in &self.nodes {
            visit(node);
            node.blocks().for_each(|(_, block)| block.visit_nodes(visit));
        }
    }

    /// In the order of [`Self::visit_nodes`].
    pub(crate) fn all_nodes(&self) -> Vec<&Node> {
        let mut nodes = Vec::with_capacity(self.nodes.len());
        self.visit_nodes(&mut |node| nodes.push(node));
        nodes
    }

    /// Those of subgraphs included.
    pub(crate) fn node_count(&self) -> usize {
        let mut count = 0;
        self.visit_nodes(&mut |_| count += 1);
        count
    }

    /// This block, then every subgraph in it, at any depth.
    pub(crate) fn all_blocks(&self) -> impl Iterator<Item = &Block> {
        let mut inner = Vec::new();
        self.visit_nodes(&mut |node| inner.extend(node.blocks().map(|(_, block)| block)));
        std::iter::once(self).chain(inner)
    }

    /// The values of enclosing blocks that this one reads or returns.
    pub(crate) fn captures(&self) -> BTreeSet<ValueId> {
        let reads = self.nodes.iter().flat_map(Node::reads);
        let mut used: BTreeSet<_> = reads.chain(self.outputs.iter().copied()).collect();
        for value in self.defined() {
            used.remove(&value);
        }
        used
    }
}

impl Node {
    pub(crate) fn operands(&self) -> impl Iterator<Item = ValueId> {
        self.inputs.iter().flatten().copied()
    }

    pub(crate) fn results(&self) -> impl Iterator<Item = ValueId> {
        self.outputs.iter().flatten().copied()
    }

    pub(crate) fn input(&self, slot: usize) -> Option<ValueId> {
        *self.inputs.get(slot)?
    }

    pub(crate) fn output(&self, slot: usize) -> Option<ValueId> {
        *self.outputs.get(slot)?
    }

    /// Its operands, then what its subgraphs capture.
    pub(crate) fn reads(&self) -> impl Iterator<Item = ValueId> {
        self.operands().chain(self.blocks().flat_map(|(_, block)| block.captures()))
    }

    /// Its subgraphs, with their attribute names.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (&str, &Block)> {
        self.attrs.iter().filter_map(|(name, attr)| match attr {
            Attr::Graph(block) => Some((name.as_str(), block)),
            _ => None,
        })
    }

    pub(crate) fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        self.attrs.values_mut().filter_map(|attr| match attr {
            Attr::Graph(block) => Some(block),
            _ => None,
        })
    }

    pub(crate) fn block(&self, attr: &str) -> Option<&Block> {
        self.blocks().find(|(name, _)| *name == attr).map(|(_, block)| block)
    }

    pub(crate) fn take_block(&mut self, attr: &str) -> Option<Block> {
        if let Attr::Graph(block) = self.attrs.remove(attr)? { Some(block) } else { None }
    }

    /// How messages refer to the node: `Add 'foo'`, or without a name, `Add making 'y'`.
    pub(crate) fn label(&self, names: &Names) -> String {
        match self.results().next() {
            _ if !self.name.is_empty() => format!("{} '{}'", self.op, self.name),
            Some(result) => format!("{} making '{}'", self.op, &names[result]),
            None => self.op.clone(),
        }
    }
}
