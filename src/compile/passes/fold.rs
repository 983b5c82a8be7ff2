//! Constant folding, of only what every correct kernel gives bit for bit.

use super::rewrite::{Rewrite, Rule};
use crate::infer::Facts;
use crate::ir::{Node, Table, ValueId};
use crate::ops::{Access, Flow};
use crate::tensor::{Tensor, TensorType};

/// Constants hold their memory for good, so a result may outgrow its operands only up to this.
const MAX_GROWTH_BYTES: usize = 64 << 10;

pub(super) struct Fold<'a> {
    facts: &'a Facts,
    constants: Table<ValueId, Tensor>,
}

impl<'a> Fold<'a> {
    pub(super) fn new(facts: &'a Facts) -> Self {
        Self { facts, constants: Table::default() }
    }

    fn outcome(&self, node: &Node) -> Option<Rewrite> {
        let resolved = self.facts.nodes.get(node.id).filter(|resolved| !resolved.op.pinned)?;
        if resolved.op.flow() == Some(Flow::Branch) {
            return Some(Rewrite::Inline(self.constants.get(node.input(0)?)?.bits(0) != 0));
        }
        let prepared = resolved.prepared.as_ref()?;
        let is_read = prepared.access != Access::Nothing;
        if is_read && !node.operands().all(|value| self.constants.contains(value)) {
            return None;
        }
        let operand = |slot: &Option<_>| Some(self.constants[slot.filter(|_| is_read)?].clone());
        let operands: Vec<_> = node.inputs.iter().map(operand).collect();

        let operand_types = || operands.iter().flatten().map(Tensor::ty);
        let all_integers = operand_types().chain(&prepared.outputs).all(|ty| !ty.dtype.is_float());
        let bytes = |ty: &TensorType| ty.checked_bytes().unwrap_or(usize::MAX);
        let room = operand_types().map(bytes).sum::<usize>().max(MAX_GROWTH_BYTES);
        let fits = resolved.op.constant || prepared.outputs.iter().all(|ty| bytes(ty) <= room);
        if !(fits && (resolved.op.exact || all_integers)) {
            return None;
        }
        // A node that fails is left to fail when it runs, which it may never do.
        prepared.evaluate(&operands).ok().map(Rewrite::Constants)
    }
}

impl Rule for Fold<'_> {
    fn apply(&mut self, node: &Node) -> Rewrite {
        self.outcome(node).unwrap_or(Rewrite::Keep)
    }

    fn constant(&mut self, value: ValueId, tensor: &Tensor) {
        self.constants.insert(value, tensor.clone());
    }

    fn copied(&mut self, result: ValueId, from: ValueId) {
        *self.constants.slot(result) = self.constants.get(from).cloned();
    }
}
