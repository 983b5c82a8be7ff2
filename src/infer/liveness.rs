//! Which values feed an output. A fault in any other node is ignored, so every execution must agree
//! on this. What a node says that it must make counts as an output.

use super::Facts;
use crate::ir::{Block, Node, Table, ValueId};
use crate::ops::{Access, Flow, registry};

#[derive(Default)]
pub(crate) struct Liveness(Table<ValueId, ()>);

impl Liveness {
    /// The values whose elements are needed. Asking only for a value's known shape is no use of it.
    pub(crate) fn of_elements(block: &Block, facts: &Facts) -> Self {
        Self::of(block, &|node| facts.access(node.id) != Some(&Access::Nothing))
    }

    /// The values that must stay defined.
    pub(crate) fn of_definitions(block: &Block) -> Self {
        Self::of(block, &|_| true)
    }

    pub(crate) fn value(&self, value: ValueId) -> bool {
        self.0.contains(value)
    }

    pub(crate) fn node(&self, node: &Node) -> bool {
        node.results().any(|value| self.value(value))
    }

    fn of(block: &Block, uses_operands: &dyn Fn(&Node) -> bool) -> Self {
        let mut liveness = Self::default();
        liveness.mark(block.outputs.iter().copied());
        liveness.walk(block, uses_operands);
        liveness
    }

    fn mark(&mut self, values: impl Iterator<Item = ValueId>) {
        for value in values {
            self.0.insert(value, ());
        }
    }

    fn walk(&mut self, block: &Block, uses_operands: &dyn Fn(&Node) -> bool) {
        for node in block.nodes.iter().rev() {
            self.mark(node.must_make.iter().copied());
            if !self.node(node) {
                continue;
            }
            if uses_operands(node) {
                self.mark(node.operands());
            }
            for (_, inner) in node.blocks() {
                // Each output of a branch feeds one result; a loop's may feed the next trip.
                let by_slot = registry::flow(&node.op) == Some(Flow::Branch);
                let needed = |slot: usize| {
                    !by_slot || node.output(slot).is_some_and(|value| self.value(value))
                };
                let slots: Vec<_> = (0..inner.outputs.len()).filter(|&slot| needed(slot)).collect();
                self.mark(slots.into_iter().map(|slot| inner.outputs[slot]));
                self.walk(inner, uses_operands);
            }
        }
    }
}
