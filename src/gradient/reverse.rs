//! Takes gradients back through nodes, the last one first.

use std::collections::BTreeSet;

use super::builder::Builder;
use super::gradient_name;
use crate::error::{Error, Result};
use crate::infer::Facts;
use crate::ir::{Graph, Node, Table, ValueId};
use crate::ops::{self, Derivative, Flow, Tape, Term};
use crate::tensor::{DType, TensorType};

/// The sum so far of what has come back to each value.
pub(super) type Gradients = Table<ValueId, ValueId>;

pub(super) struct Reverse<'a> {
    pub(super) graph: &'a Graph,
    pub(super) builder: &'a Builder<'a>,
    pub(super) facts: &'a Facts,
    /// The values that vary with one whose gradient is wanted.
    active: Table<ValueId, ()>,
    /// Those at which the way back ends, whatever makes them.
    leaves: BTreeSet<ValueId>,
}

impl<'a> Reverse<'a> {
    /// The values that are `held` count as constants.
    pub(super) fn new(
        graph: &'a Graph,
        builder: &'a Builder<'a>,
        facts: &'a Facts,
        nodes: &[Node],
        wanted: &[ValueId],
        held: &BTreeSet<ValueId>,
    ) -> Result<Self> {
        let active = wanted.iter().map(|&value| (value, ())).collect();
        let leaves = wanted.iter().chain(held).copied().collect();
        let mut reverse = Self { graph, builder, facts, active, leaves };
        reverse.activate(nodes)?;
        Ok(reverse)
    }

    fn activate(&mut self, nodes: &[Node]) -> Result<()> {
        for node in nodes {
            let op = ops::resolve(node)?.0;
            if matches!(op.derivative, Derivative::Zero)
                || !node.reads().any(|it| self.is_active(it))
            {
                continue;
            } else if op.name == "BitCast" {
                // A float's bits could come back from the integers that are taken to be flat.
                return Err(self.no_rule(node, ""));
            }
            let is_branch = op.flow() == Some(Flow::Branch);
            for (_, block) in node.blocks().filter(|_| is_branch) {
                self.activate(&block.nodes)?;
            }
            for (slot, result) in node.outputs.iter().enumerate() {
                let Some(result) = result.filter(|it| !self.leaves.contains(it)) else { continue };
                let is_reached =
                    !is_branch || node.blocks().any(|(_, it)| self.is_active(it.outputs[slot]));
                let is_flat =
                    |it: &DType| it.innermost().is_integer() || it.innermost() == DType::Bool;
                if is_reached && !self.facts.dtypes.get(result).is_some_and(is_flat) {
                    self.active.insert(result, ());
                }
            }
        }
        Ok(())
    }

    pub(super) fn is_active(&self, value: ValueId) -> bool {
        self.active.contains(value)
    }

    pub(super) fn ty(&self, value: ValueId) -> Result<&'a TensorType> {
        self.facts.types.get(value).ok_or_else(|| self.unknown_shape(value))
    }

    /// The refusal that left it unknown, if there is one.
    pub(super) fn unknown_shape(&self, value: ValueId) -> Error {
        let refusal =
            self.graph.body.nodes.iter().find_map(|node| self.facts.deferred.get(node.id));
        refusal.cloned().map_or_else(
            || {
                let name = &self.graph.names[value];
                Error::unsupported(format!(
                    "a gradient reaches '{name}', whose shape is known only as the graph runs"
                ))
            },
            Error::at_run_time,
        )
    }

    fn no_rule(&self, node: &Node, detail: &str) -> Error {
        Error::unsupported(format!(
            "{} has no gradient rule{detail}",
            node.label(&self.graph.names)
        ))
    }

    pub(super) fn add(
        &self,
        gradients: &mut Gradients,
        value: ValueId,
        term: ValueId,
    ) -> Result<()> {
        if self.is_active(value) && self.ty(value)?.len() > 0 {
            let sum =
                |earlier| (Term::new(earlier, self.builder) + Term::new(term, self.builder)).id;
            gradients.insert(value, gradients.get(value).copied().map_or(term, sum));
        }
        Ok(())
    }

    /// Zeros if nothing has come back to the value.
    pub(super) fn total(&self, gradients: &Gradients, value: ValueId) -> Result<ValueId> {
        gradients
            .get(value)
            .map_or_else(|| Ok(self.builder.filled(self.ty(value)?, 0.0)), |&it| Ok(it))
    }

    /// Calls the gradients of these nodes' results after them, for messages and `explain`.
    pub(super) fn name(&self, gradients: &Gradients, nodes: &[Node]) {
        for result in nodes.iter().flat_map(Node::results) {
            if let Some(&gradient) = gradients.get(result) {
                self.builder.try_to_name(gradient, &gradient_name(&self.graph.names[result]));
            }
        }
    }

    pub(super) fn through(&self, nodes: &[Node], gradients: &mut Gradients) -> Result<()> {
        for node in nodes.iter().rev() {
            let arriving = |slot: &Option<ValueId>| {
                gradients.get(slot.filter(|it| !self.leaves.contains(it))?).copied()
            };
            let arriving = Vec::from_iter(node.outputs.iter().map(arriving));
            if arriving.iter().any(Option::is_some) {
                let terms = match ops::resolve(node)?.0.flow() {
                    Some(Flow::Branch) => self.through_branch(node, &arriving),
                    _ => self.by_rule(node, &arriving),
                };
                self.builder.check(node)?;
                terms?
                    .into_iter()
                    .try_for_each(|(value, term)| self.add(gradients, value, term))?;
            }
        }
        Ok(())
    }

    /// Each operand, with a term of its gradient.
    fn by_rule(
        &self,
        node: &Node,
        arriving: &[Option<ValueId>],
    ) -> Result<Vec<(ValueId, ValueId)>> {
        let (op, signature) = ops::resolve(node)?;
        if matches!(op.derivative, Derivative::Unknown) {
            return Err(self.no_rule(node, ""));
        }
        let first_result = node.results().next().expect("a result");
        let prepared =
            self.facts.prepared(node.id).ok_or_else(|| self.unknown_shape(first_result))?;
        let dtypes = node.operands().chain(node.results()).map(|it| self.facts.types[it].dtype);
        if let Some(dtype) = dtypes.into_iter().find(|it| !it.is_classic()) {
            return Err(self.no_rule(node, &format!(" for {dtype}")));
        }
        let is_wanted = |it: ValueId| self.is_active(it) && self.facts.types[it].len() > 0;
        let wanted = Vec::from_iter(node.inputs.iter().map(|slot| slot.is_some_and(is_wanted)));
        if !wanted.contains(&true) {
            return Ok(Vec::new());
        }
        let gradients = vec![None; wanted.len()].into();
        let tape = Tape {
            emitter: self.builder,
            node,
            access: &prepared.access,
            second_shape: prepared.second_shape.as_deref(),
            arriving,
            wanted: &wanted,
            gradients: &gradients,
            working: None,
        };
        match (op.derivative, &prepared.rule) {
            (Derivative::Unary(rule), _) => tape.chain(rule),
            (Derivative::Rule(rule), _) => rule(tape),
            (Derivative::PerNode, Some(rule)) => rule(tape),
            (Derivative::PerNode, None) => return Err(self.no_rule(node, " with these attributes")),
            _ => return Err(self.no_rule(node, "")),
        }
        let mut terms = Vec::new();
        for (slot, given) in
            gradients.into_inner().into_iter().enumerate().filter(|it| wanted[it.0])
        {
            let name = signature.input(slot).expect("a checked slot").name;
            let given =
                given.ok_or_else(|| self.no_rule(node, &format!(" for its operand {name}")))?;
            terms.extend(
                given.into_iter().map(|term| (node.input(slot).expect("an operand"), term)),
            );
        }
        Ok(terms)
    }
}
