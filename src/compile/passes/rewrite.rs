//! The walk that all rewrites share: it asks a rule about each node in order, through every
//! subgraph, and keeps later readers pointing at values that still exist.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::mem::take;

use crate::compile::CompileOptions;
use crate::ir::{Block, DEFAULT_OPSET, Names, Node, NodeId, Table, ValueId};
use crate::ops::control::take_branch;
use crate::tensor::Tensor;

pub(super) enum Rewrite {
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
    fn apply(&mut self, node: &Node) -> Rewrite;

    fn constant(&mut self, _value: ValueId, _tensor: &Tensor) {}

    /// The user will look for the result under its own name, so it stays as a copy.
    fn copied(&mut self, _result: ValueId, _from: ValueId) {}

    fn enter_block(&mut self) {}

    fn leave_block(&mut self) {}
}

/// Returns whether anything changed. A block in which nothing does is neither moved nor copied.
pub(super) fn rewrite(
    block: &mut Block,
    names: &Names,
    options: &CompileOptions,
    rule: &mut dyn Rule,
) -> bool {
    let mut next_node = 0;
    block.visit_nodes(&mut |node| next_node = next_node.max(node.id.0 + 1));
    let mut outputs = take(&mut block.outputs);
    let mut rewriter = Rewriter {
        names,
        options,
        rule,
        outputs: &outputs,
        is_output: OnceCell::new(),
        replaced: Table::default(),
        next_node,
        changed: false,
    };
    rewriter.block(block);
    let Rewriter { replaced, changed, .. } = rewriter;
    update(&replaced, &mut outputs);
    block.outputs = outputs;
    changed
}

struct Rewriter<'a> {
    names: &'a Names,
    options: &'a CompileOptions,
    rule: &'a mut dyn Rule,
    /// Those of the outermost block.
    outputs: &'a [ValueId],
    is_output: OnceCell<Table<ValueId, ()>>,
    replaced: Table<ValueId, ValueId>,
    next_node: u32,
    changed: bool,
}

impl Rewriter<'_> {
    fn block(&mut self, block: &mut Block) {
        self.rule.enter_block();
        block.constants.iter().for_each(|(value, tensor)| self.rule.constant(*value, tensor));
        let mut outcomes = block.nodes.iter_mut().map(|node| self.visit(node)).enumerate();
        if let Some((first, outcome)) = outcomes.find(|(_, it)| !matches!(it, Rewrite::Keep)) {
            self.changed = true;
            let mut rest = block.nodes.split_off(first).into_iter();
            self.carry_out(outcome, rest.next().expect("the node that changes"), block);
            self.append(rest, block);
        }
        update(&self.replaced, &mut block.outputs);
        self.rule.leave_block();
    }

    /// Asks the rule about a node, and rewrites the subgraphs of one that stays.
    fn visit(&mut self, node: &mut Node) -> Rewrite {
        update(&self.replaced, node.inputs.iter_mut().flatten());
        let outcome = self.rule.apply(node);
        if let Rewrite::Keep = outcome {
            node.blocks_mut().for_each(|inner| self.block(inner));
        }
        outcome
    }

    fn append(&mut self, nodes: impl IntoIterator<Item = Node>, into: &mut Block) {
        for mut node in nodes {
            let outcome = self.visit(&mut node);
            self.carry_out(outcome, node, into);
        }
    }

    fn carry_out(&mut self, outcome: Rewrite, mut node: Node, into: &mut Block) {
        match outcome {
            Rewrite::Keep => into.nodes.push(node),
            Rewrite::Constants(tensors) => self.constants(by_result(&node, tensors), into),
            Rewrite::Merge(earlier) => {
                for (result, earlier) in by_result(&node, earlier) {
                    *self.replaced.slot(result) = earlier;
                }
            }
            Rewrite::Forward(earlier) => self.forward(node, earlier, into),
            Rewrite::Inline(condition) => {
                let mut taken = take_branch(&mut node, condition);
                self.constants(taken.constants, into);
                self.append(taken.nodes, into);
                update(&self.replaced, &mut taken.outputs);
                for (result, given) in by_result(&node, taken.outputs) {
                    let copy = self.copy(result, given);
                    self.forward(copy, given, into);
                }
            }
        }
    }

    fn constants(&mut self, new: impl IntoIterator<Item = (ValueId, Tensor)>, into: &mut Block) {
        for (value, tensor) in new {
            self.rule.constant(value, &tensor);
            into.constants.push((value, tensor));
        }
    }

    /// Removes a node whose result equals `earlier`, unless the result is an output or is mapped.
    fn forward(&mut self, node: Node, earlier: ValueId, into: &mut Block) {
        let result = node.results().next().expect("one result");
        let outputs =
            self.is_output.get_or_init(|| self.outputs.iter().map(|&v| (v, ())).collect());
        if !outputs.contains(result) && self.options.tile_of(&self.names[result]).is_none() {
            self.replaced.insert(result, earlier);
            return;
        }
        self.rule.copied(result, earlier);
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
            priority: Default::default(),
            inserted: true,
            must_make: Default::default(),
        }
    }
}

fn update<'a>(
    replaced: &Table<ValueId, ValueId>,
    values: impl IntoIterator<Item = &'a mut ValueId>,
) {
    for value in values {
        *value = replaced.get(*value).copied().unwrap_or(*value);
    }
}

/// Pairs each result of a node with the item of its slot.
fn by_result<T>(node: &Node, items: Vec<T>) -> impl Iterator<Item = (ValueId, T)> {
    node.outputs.iter().zip(items).filter_map(|(&result, item)| Some((result?, item)))
}

/// The op of the copies that the compiler inserts. Inplacing may still make them views.
const COPY: &str = "Identity";
