//! One node as its gradient rule sees it: its operands, its results, and the gradients that arrive
//! at those.

use std::cell::RefCell;

use super::Access;
use super::term::{Attrs, Emitter, Term};
use crate::ir::{Node, ValueId};
use crate::tensor::DType;

/// Hands each operand its gradient.
pub(crate) type Rule = dyn Fn(Tape) + Send + Sync;

/// From the gradient that arrives, the operand and the result, the operand's gradient.
pub(super) type Chain = for<'a> fn(Term<'a>, Term<'a>, Term<'a>) -> Term<'a>;

/// How an op is differentiated.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Derivative {
    /// It has no rule, which is not the same as a gradient of zero.
    Unknown,
    /// Its result is flat in every operand, but for its jumps.
    Zero,
    Unary(Chain),
    Rule(fn(Tape)),
    /// The rule needs the node's attributes, so it comes with the node's `Prepared`. An If's is
    /// the transform's own.
    PerNode,
}

/// What a rule leaves for each operand: `None` until it has spoken of it, and then the terms of its
/// gradient, of which there may be none.
pub(crate) type Gradients = RefCell<Vec<Option<Vec<ValueId>>>>;

/// No rule is run for a node whose results are all empty, and no empty operand is wanted.
#[derive(Clone, Copy)]
pub(crate) struct Tape<'a> {
    pub(crate) emitter: &'a dyn Emitter,
    pub(crate) node: &'a Node,
    pub(crate) access: &'a Access,
    /// As in `Prepared`.
    pub(crate) second_shape: Option<&'a [usize]>,
    /// By result. At least one is present.
    pub(crate) arriving: &'a [Option<ValueId>],
    /// By operand.
    pub(crate) wanted: &'a [bool],
    pub(crate) gradients: &'a Gradients,
    /// The dtype to which floats are cast as the rule takes them.
    pub(crate) working: Option<DType>,
}

impl<'a> Tape<'a> {
    /// For a rule of several steps, which halves would round too often or overflow.
    pub(super) fn widened(self) -> Self {
        let mut values = self.node.operands().chain(self.node.results());
        let has_f64 = values.any(|it| self.emitter.ty(it).dtype == DType::F64);
        Self { working: Some(if has_f64 { DType::F64 } else { DType::F32 }), ..self }
    }

    fn term(self, id: ValueId) -> Term<'a> {
        let term = Term::new(id, self.emitter);
        self.working.filter(|_| term.dtype().is_float()).map_or(term, |dtype| term.cast(dtype))
    }

    pub(super) fn operand(self, slot: usize) -> Term<'a> {
        self.optional_operand(slot).expect("a required operand")
    }

    pub(super) fn optional_operand(self, slot: usize) -> Option<Term<'a>> {
        let term = self.term(self.node.input(slot)?);
        Some(self.second_shape.filter(|_| slot == 1).map_or(term, |shape| term.reshaped(shape)))
    }

    pub(super) fn operands(self) -> Vec<Option<Term<'a>>> {
        (0..self.node.inputs.len()).map(|slot| self.optional_operand(slot)).collect()
    }

    /// An operand's own.
    pub(super) fn shape(self, slot: usize) -> Vec<usize> {
        self.emitter.ty(self.node.input(slot).expect("an operand")).shape
    }

    /// It is computed again if the node leaves it out.
    pub(super) fn result(self, slot: usize) -> Term<'a> {
        match self.node.output(slot) {
            Some(result) => self.term(result),
            None => self.again(&self.operands(), self.attrs_without(&[]), slot + 1)[slot],
        }
    }

    /// The gradient of the first result, for an op that has no other of floats.
    pub(super) fn arriving(self) -> Term<'a> {
        self.arriving_at(0).expect("a gradient arrives")
    }

    pub(super) fn arriving_at(self, result: usize) -> Option<Term<'a>> {
        Some(self.term((*self.arriving.get(result)?)?))
    }

    /// The node's own op, on other operands.
    pub(super) fn again(
        self,
        operands: &[Option<Term>],
        attrs: Attrs,
        results: usize,
    ) -> Vec<Term<'a>> {
        let operands = Vec::from_iter(operands.iter().map(|slot| slot.map(|it| it.id)));
        let results = self.emitter.node(&self.node.op, self.node.opset, &operands, attrs, results);
        results.into_iter().map(|id| Term::new(id, self.emitter)).collect()
    }

    pub(super) fn attrs_without(self, names: &[&str]) -> Attrs {
        self.node.attrs.clone().into_iter().filter(|(name, _)| !names.contains(&&**name)).collect()
    }

    pub(super) fn wants(self, slot: usize) -> bool {
        self.wanted.get(slot) == Some(&true)
    }

    /// Adds to an operand's gradient, if that is wanted. It may have any float dtype, and any shape
    /// to which the operand broadcasts.
    pub(super) fn give(self, slot: usize, gradient: impl FnOnce() -> Term<'a>) {
        if self.wants(slot) {
            let ty = self.emitter.ty(self.node.input(slot).expect("an operand"));
            let aligned = self.second_shape.filter(|_| slot == 1).unwrap_or(&ty.shape);
            let term = gradient().summed_to(aligned).reshaped(&ty.shape).cast(ty.dtype);
            self.gradients.borrow_mut()[slot].get_or_insert_default().push(term.id);
        }
    }

    /// Says that an operand's gradient may be zero. Otherwise a rule that gives it nothing is
    /// taken not to cover it.
    pub(super) fn may_give_nothing(self, slot: usize) {
        if self.wants(slot) {
            self.gradients.borrow_mut()[slot].get_or_insert_default();
        }
    }

    /// The rule of a unary elementwise op.
    pub(crate) fn chain(self, rule: impl Fn(Term<'a>, Term<'a>, Term<'a>) -> Term<'a>) {
        let tape = self.widened();
        tape.give(0, || rule(tape.arriving(), tape.operand(0), tape.result(0)));
    }
}
