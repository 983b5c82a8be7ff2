//! Adds values and nodes to a finished graph. Every value that it had keeps its id.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;

use super::{Attr, Block, Graph, InputType, Names, Node, NodeId, Table, ValueId};
use crate::tensor::{DType, Tensor};

/// A graph that is being added to. New nodes end its top-level block.
pub(crate) struct Extension {
    pub(crate) body: Block,
    original: Graph,
    input_types: Vec<InputType>,
    names: Vec<String>,
    taken: HashSet<String>,
    next_node: u32,
}

impl Extension {
    pub(crate) fn of(graph: &Graph) -> Self {
        let next_node = graph.body.all_nodes().iter().map(|node| node.id.0 + 1).max().unwrap_or(0);
        Self {
            body: Block::clone(&graph.body),
            input_types: graph.input_types.to_vec(),
            names: graph.names.0.to_vec(),
            taken: graph.names.0.iter().cloned().collect(),
            original: graph.clone(),
            next_node,
        }
    }

    pub(crate) fn finish(self) -> Graph {
        let (body, names) = (Arc::new(self.body), Names(self.names.into()));
        Graph { body, names, input_types: self.input_types.into(), ..self.original }
    }

    pub(crate) fn name(&self, value: ValueId) -> &str {
        &self.names[usize::from(value)]
    }

    /// A value that nothing defines yet. Underscores are added to a name that is taken.
    pub(crate) fn value(&mut self, name: &str) -> ValueId {
        let mut name = name.to_owned();
        while !self.taken.insert(name.clone()) {
            name.push('_');
        }
        self.names.push(name);
        ValueId(self.names.len() as u32 - 1)
    }

    /// As [`Self::value`] names a new one.
    pub(crate) fn rename(&mut self, value: ValueId, name: &str) {
        self.value(name);
        self.names.swap_remove(value.into());
    }

    /// Makes `new` an output in place of `old`. The two trade names, so that the stream keeps its own.
    pub(crate) fn replace_output(&mut self, old: ValueId, new: ValueId) {
        self.names.swap(old.into(), new.into());
        self.body.outputs.iter_mut().filter(|value| **value == old).for_each(|value| *value = new);
    }

    pub(crate) fn input(&mut self, name: &str, ty: InputType) -> ValueId {
        let value = self.value(name);
        self.body.params.push(value);
        self.input_types.push(ty);
        value
    }

    pub(crate) fn constant(&mut self, name: &str, tensor: Tensor) -> ValueId {
        let value = self.value(name);
        self.body.constants.push((value, tensor));
        value
    }

    /// A constant list of one i64.
    pub(crate) fn index(&mut self, name: &str, index: i128) -> ValueId {
        self.constant(name, Tensor::from_fn(DType::I64, [1], |_| index))
    }

    /// That of ONNX's own domain.
    pub(crate) fn opset(&self) -> u32 {
        self.original.opsets[""]
    }

    /// Adds a node of ONNX's own domain.
    pub(crate) fn node(
        &mut self,
        op: &str,
        operands: &[ValueId],
        attrs: Vec<(&str, Attr)>,
        results: &[ValueId],
    ) {
        let inputs = operands.iter().copied().map(Some).collect();
        let attrs = attrs.into_iter().map(|(name, attr)| (name.to_owned(), attr)).collect();
        let node = self.detached_node(op, self.opset(), inputs, attrs, results);
        self.body.nodes.push(node);
    }

    /// A node that is in no block yet.
    pub(crate) fn detached_node(
        &mut self,
        op: &str,
        opset: u32,
        inputs: Vec<Option<ValueId>>,
        attrs: BTreeMap<String, Attr>,
        results: &[ValueId],
    ) -> Node {
        Node {
            id: self.node_id(),
            op: op.to_owned(),
            opset,
            name: String::new(),
            inputs,
            outputs: results.iter().copied().map(Some).collect(),
            attrs,
            priority: Default::default(),
            inserted: false,
            must_make: Default::default(),
        }
    }

    /// Adds a node with one result, which is named after its first operand and its op.
    pub(crate) fn apply(
        &mut self,
        op: &str,
        operands: &[ValueId],
        attrs: Vec<(&str, Attr)>,
    ) -> ValueId {
        let result = self.value(&format!("{}_{}", self.name(operands[0]), op.to_lowercase()));
        self.node(op, operands, attrs, &[result]);
        result
    }

    /// A block that computes the same with values and nodes of its own.
    pub(crate) fn copy_of(&mut self, block: &Block) -> Block {
        let mut fresh = Table::default();
        for value in block.all_blocks().flat_map(Block::defined) {
            let name = self.name(value).to_owned();
            fresh.insert(value, self.value(&name));
        }
        let mut copy = block.clone();
        copy.replace_values(&fresh);
        self.renumber(&mut copy);
        copy
    }

    fn renumber(&mut self, block: &mut Block) {
        for node in &mut block.nodes {
            node.id = self.node_id();
            node.blocks_mut().for_each(|inner| self.renumber(inner));
        }
    }

    fn node_id(&mut self) -> NodeId {
        self.next_node += 1;
        NodeId(self.next_node - 1)
    }
}

impl Block {
    /// Wherever one of these values is defined, read or returned, at any depth.
    pub(crate) fn replace_values(&mut self, new: &Table<ValueId, ValueId>) {
        let replace = |value: &mut ValueId| *value = *new.get(*value).unwrap_or(value);
        let constants = self.constants.iter_mut().map(|(value, _)| value);
        self.params.iter_mut().chain(constants).chain(&mut self.outputs).for_each(replace);
        for node in &mut self.nodes {
            node.inputs.iter_mut().chain(&mut node.outputs).flatten().for_each(replace);
            node.blocks_mut().for_each(|inner| inner.replace_values(new));
        }
    }
}
