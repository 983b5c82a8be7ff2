//! The walk that all rewrites share: it asks a rule about each node in order, through every
//! subgraph, and keeps later readers pointing at values that still exist.

use std::collections::{BTreeMap, BTreeSet};

use crate::compile::CompileOptions;
use crate::ir::{Block, DEFAULT_OPSET, Names, Node, NodeId, Table, ValueId};
use crate::ops::control::branch;
use crate::tensor::Tensor;

pub(super) enum Outcome {
    Keep,
    /// The results, by slot, are these constants.
    Constants(Vec<Tensor>),
    /// The results, by slot, are these earlier values, and vanish.
    Merge(Vec<Option<ValueId>>),
    /// The one result has the same bits as this earlier value.
    Forward(ValueId),
    /// The node is an If, and this is its condition.
    Inline(bool),
}

pub(super) trait Rule {
    /// The node's operands have been brought up to date; its subgraphs are rewritten afterwards.
    fn apply(&mut self, node: &Node) -> Outcome;

    fn constant(&mut self, _value: ValueId, _tensor: &Tensor) {}

    /// The user will look for the result under its own name, so it stays as a copy.
    fn copied(&mut self, _result: ValueId, _from: ValueId) {}

    fn enter_block(&mut self) {}

    fn leave_block(&mut self) {}
}

pub(super) struct Rewriter<'a> {
    names: &'a Names,
    options: &'a CompileOptions,
    outputs: BTreeSet<ValueId>,
    replaced: Table<ValueId, ValueId>,
    next_node: u32,
    changed: bool,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(block: &Block, names: &'a Names, options: &'a CompileOptions) -> Self {
        Self {
            names,
            options,
            outputs: block.outputs.iter().copied().collect(),
            replaced: Table::default(),
            next_node: block.all_nodes().iter().map(|node| node.id.0 + 1).max().unwrap_or(0),
            changed: false,
        }
    }

    /// Returns whether anything changed.
    pub(super) fn run(&mut self, block: &mut Block, rule: &mut dyn Rule) -> bool {
        rule.enter_block();
        let old = std::mem::take(block);
        block.params = old.params;
        block.outputs = self.append(old.constants, old.nodes, &old.outputs, block, rule);
        rule.leave_block();
        self.changed
    }

    /// Rewrites the contents of a block onto the end of `into`, and returns its outputs.
    fn append(
        &mut self,
        constants: Vec<(ValueId, Tensor)>,
        nodes: Vec<Node>,
        outputs: &[ValueId],
        into: &mut Block,
        rule: &mut dyn Rule,
    ) -> Vec<ValueId> {
        constants.iter().for_each(|(value, tensor)| rule.constant(*value, tensor));
        into.constants.extend(constants);
        for mut node in nodes {
            node.inputs.iter_mut().flatten().for_each(|value| *value = self.current(*value));
            let outcome = rule.apply(&node);
            self.changed |= !matches!(outcome, Outcome::Keep);
            let results = node.outputs.clone().into_iter();
            match outcome {
                Outcome::Keep => {
                    node.blocks_mut().for_each(|inner| _ = self.run(inner, rule));
                    into.nodes.push(node);
                }
                Outcome::Constants(tensors) => {
                    let named =
                        results.zip(tensors).filter_map(|(value, tensor)| Some((value?, tensor)));
                    self.append(named.collect(), Vec::new(), &[], into, rule);
                }
                Outcome::Merge(earlier) => {
                    for (result, earlier) in results.zip(earlier).filter_map(|(a, b)| a.zip(b)) {
                        self.replaced.insert(result, earlier);
                    }
                }
                Outcome::Forward(earlier) => self.forward(node, earlier, into, rule),
                Outcome::Inline(condition) => {
                    let taken = branch(&node, condition).clone();
                    let given =
                        self.append(taken.constants, taken.nodes, &taken.outputs, into, rule);
                    for (result, given) in results.zip(given).filter_map(|(a, b)| Some((a?, b))) {
                        let copy = self.copy(result, given);
                        self.forward(copy, given, into, rule);
                    }
                }
            }
        }
        outputs.iter().map(|&value| self.current(value)).collect()
    }

    /// Removes a node whose result equals `earlier`, unless the result is an output or is mapped.
    fn forward(&mut self, node: Node, earlier: ValueId, into: &mut Block, rule: &mut dyn Rule) {
        let result = node.results().next().expect("one result");
        if !self.outputs.contains(&result) && self.options.tile_of(&self.names[result]).is_none() {
            self.replaced.insert(result, earlier);
            return;
        }
        rule.copied(result, earlier);
        let is_the_copy = node.op == COPY && node.inputs == [Some(earlier)];
        into.nodes.push(if is_the_copy { node } else { self.copy(result, earlier) });
    }

    fn copy(&mut self, result: ValueId, from: ValueId) -> Node {
        self.next_node += 1;
        Node {
            id: NodeId(self.next_node - 1),
            op: COPY.to_owned(),
            opset: DEFAULT_OPSET,
            name: String::new(),
            inputs: vec![Some(from)],
            outputs: vec![Some(result)],
            attrs: BTreeMap::new(),
            inserted: true,
        }
    }

    fn current(&self, value: ValueId) -> ValueId {
        self.replaced.get(value).copied().unwrap_or(value)
    }
}

/// The op of the copies that the compiler inserts. Inplacing may still make them views.
const COPY: &str = "Identity";
