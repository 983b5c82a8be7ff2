//! The values that shapes depend on, computed on demand from constants and fed values.

use super::Facts;
use crate::ir::{Node, Table, ValueId};
use crate::ops::control::branch;
use crate::ops::{Access, Flow, Op, Prepared};
use crate::tensor::Tensor;

/// Anything larger is left to the device.
const MAX_CONSTANT_ELEMENTS: usize = 1 << 20;
const MAX_FED_ELEMENTS: usize = 1 << 10;

#[derive(Clone)]
struct Value {
    tensor: Tensor,
    /// It follows from a fed value.
    fed: bool,
}

#[derive(Default)]
pub(super) struct Known<'a> {
    producers: Table<ValueId, &'a Node>,
    /// `None` once a value has proved out of reach.
    values: Table<ValueId, Option<Value>>,
    /// Fed values that nothing has asked for yet.
    unconsulted: Table<ValueId, Tensor>,
    pub(super) consulted: Vec<ValueId>,
    pub(super) asked_for: Table<ValueId, Tensor>,
}

/// Why a value cannot be computed yet.
enum Blocked {
    On(ValueId),
    ForGood,
}

impl<'a> Known<'a> {
    pub(super) fn feed(&mut self, value: ValueId, tensor: Tensor) {
        self.unconsulted.insert(value, tensor);
    }

    pub(super) fn constant(&mut self, value: ValueId, tensor: Tensor) {
        self.values.insert(value, Some(Value { tensor, fed: false }));
    }

    pub(super) fn produced_by(&mut self, value: ValueId, node: &'a Node) {
        self.producers.insert(value, node);
        self.values.remove(value);
    }

    /// Whether a node makes the value from other values.
    pub(super) fn is_computed(&self, value: ValueId) -> bool {
        self.producers.get(value).is_some_and(|node| !node.inputs.is_empty())
    }

    pub(super) fn value(&mut self, wanted: ValueId, facts: &Facts) -> Option<Tensor> {
        let mut path = vec![wanted];
        while let Some(&value) = path.last() {
            if self.values.contains(value) {
                path.pop();
                continue;
            }
            match self.compute(value, facts) {
                Ok(known) => drop(self.values.insert(value, Some(known))),
                Err(Blocked::On(operand)) => path.push(operand),
                Err(Blocked::ForGood) => drop(self.values.insert(value, None)),
            }
        }
        let tensor = self.values[wanted].as_ref()?.tensor.clone();
        self.asked_for.insert(wanted, tensor.clone());
        Some(tensor)
    }

    fn operand(&self, value: ValueId) -> Result<Value, Blocked> {
        self.values.get(value).ok_or(Blocked::On(value))?.clone().ok_or(Blocked::ForGood)
    }

    fn compute(&mut self, value: ValueId, facts: &Facts) -> Result<Value, Blocked> {
        if let Some(tensor) = self.unconsulted.remove(value) {
            self.consulted.push(value);
            return Ok(Value { tensor, fed: true });
        }
        let node = *self.producers.get(value).ok_or(Blocked::ForGood)?;
        let resolved = facts.nodes.get(node.id).ok_or(Blocked::ForGood)?;
        let slot = node.outputs.iter().position(|&output| output == Some(value)).expect("a result");
        if resolved.op.flow() == Some(Flow::Branch) {
            let condition = self.operand(node.input(0).expect("a required operand"))?;
            let taken = self.operand(branch(node, condition.tensor.bits(0) != 0).outputs[slot])?;
            return Ok(Value { fed: taken.fed || condition.fed, ..taken });
        }
        let prepared = resolved.prepared.as_ref().filter(|_| !resolved.op.pinned);
        let prepared = prepared.ok_or(Blocked::ForGood)?;

        let (mut operands, mut fed) = (vec![None; node.inputs.len()], false);
        for (operand, input) in operands.iter_mut().zip(&node.inputs) {
            if let Some(input) = input.filter(|_| prepared.access != Access::Nothing) {
                let known = self.operand(input)?;
                fed |= known.fed;
                *operand = Some(known.tensor);
            }
        }
        let most = if fed { MAX_FED_ELEMENTS } else { MAX_CONSTANT_ELEMENTS };
        if prepared.outputs.iter().any(|ty| ty.len() > most)
            || fed && !is_shape_arithmetic(resolved.op, prepared, &operands)
        {
            return Err(Blocked::ForGood);
        }
        // A fault is left for the device to meet, if the node is ever reached.
        let mut results = prepared.evaluate(&operands).map_err(|_| Blocked::ForGood)?;
        Ok(Value { tensor: results.swap_remove(slot), fed })
    }
}

/// Real work on fed data belongs to the device, or a broken kernel could hide behind the host.
fn is_shape_arithmetic(op: &Op, prepared: &Prepared, operands: &[Option<Tensor>]) -> bool {
    let small_integers =
        |tensor: &Tensor| !tensor.dtype().is_float() && tensor.len() <= MAX_FED_ELEMENTS;
    op.exact && matches!(prepared.access, Access::Move(_))
        || operands.iter().flatten().all(small_integers)
}
