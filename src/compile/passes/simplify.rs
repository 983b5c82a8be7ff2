//! Removes ops that give back an earlier value with every bit intact: movement that moves nothing
//! or undoes the movement before it, an op applied twice that is its own inverse, and arithmetic
//! with a neutral constant. For floats, `x + 0` is none of these, because it turns -0 into +0.

use super::rewrite::{Rewrite, Rule};
use crate::compile::{CompileOptions, Pass, strided};
use crate::infer::Facts;
use crate::ir::{Node, Table, ValueId};
use crate::ops::{Access, InPlace, Law};
use crate::tensor::{Layout, Tensor, Wide};

pub(super) struct Simplify<'a> {
    facts: &'a Facts,
    /// Inplacing makes movement free, and a case may ask whether it did.
    leaves_views: bool,
    constants: Table<ValueId, Tensor>,
    /// For a result of movement, the value that its elements came from, and their places there.
    moved: Table<ValueId, (ValueId, Layout)>,
    /// For a result of an op that is its own inverse, that op and its operand.
    inverted: Table<ValueId, (&'static str, ValueId)>,
}

impl<'a> Simplify<'a> {
    pub(super) fn new(facts: &'a Facts, options: &CompileOptions) -> Self {
        Self {
            facts,
            leaves_views: options.passes.contains(&Pass::Inplace),
            constants: Table::default(),
            moved: Table::default(),
            inverted: Table::default(),
        }
    }

    fn earlier_equal(&mut self, node: &Node) -> Option<ValueId> {
        let op =
            self.facts.nodes.get(node.id).map(|resolved| resolved.op).filter(|op| !op.pinned)?;
        let ([Some(result)], Some(first)) = (&node.outputs[..], node.input(0)) else { return None };
        let types = &self.facts.types;
        let same_type = |value: &ValueId| types[*value] == types[*result];

        if let Some(Access::Move(parts)) = self.facts.access(node.id) {
            let ([part], false) = (&parts[..], self.leaves_views && op.in_place == InPlace::View)
            else {
                return None;
            };
            let operand = node
                .input(part.input)
                .filter(|_| part.target.shape()[..] == types[*result].shape)?;
            let whole = |value: ValueId| (value, Layout::row_major(&types[value].shape));
            let mut traces = [Some(whole(operand)), self.moved.get(operand).cloned()]
                .into_iter()
                .flatten()
                .filter_map(|(source, layout)| Some((source, strided::through(part, &layout)?)))
                .inspect(|trace| _ = self.moved.insert(*result, trace.clone()));
            let unmoved = |(source, layout): &(ValueId, Layout)| {
                same_type(source) && strided::same_order(layout, &whole(*source).1)
            };
            return traces.find(unmoved).map(|(source, _)| source);
        }

        match op.law? {
            Law::KeepsItsOwnType => Some(first).filter(same_type),
            Law::OwnInverse => {
                self.inverted.insert(*result, (op.name, first));
                self.inverted
                    .get(first)
                    .filter(|(name, _)| *name == op.name)
                    .map(|(_, operand)| *operand)
            }
            Law::Neutral { value, commutes } => {
                let is_neutral = |operand: ValueId| {
                    self.constants.get(operand).is_some_and(|tensor| {
                        (0..tensor.len()).all(|i| tensor.bits(i) == value.encode(tensor.dtype()))
                    })
                };
                let second = node.input(1)?;
                let kept = [(first, second, true), (second, first, commutes)].into_iter();
                kept.filter(|&(_, other, allowed)| allowed && is_neutral(other))
                    .map(|pair| pair.0)
                    .find(same_type)
            }
        }
    }
}

impl Rule for Simplify<'_> {
    fn apply(&mut self, node: &Node) -> Rewrite {
        self.earlier_equal(node).map_or(Rewrite::Keep, Rewrite::Forward)
    }

    fn constant(&mut self, value: ValueId, tensor: &Tensor) {
        self.constants.insert(value, tensor.clone());
    }
}
