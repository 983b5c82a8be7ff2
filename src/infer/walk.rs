//! The walk over a block that gathers [`Facts`].

use std::cell::RefCell;

use super::known::Known;
use super::{Facts, Given, Refusals, Resolved};
use crate::error::{Result, Stage};
use crate::ir::{Block, Names, Node, ValueId};
use crate::ops::{self, Fault, Flow, Meaning, OpResult};
use crate::tensor::{DType, Tensor, TensorType};

pub(super) struct Inference<'a> {
    pub(super) facts: Facts,
    names: &'a Names,
    pub(super) refusals: Refusals,
    known: RefCell<Known<'a>>,
}

pub(super) fn infer(
    block: &Block,
    names: &Names,
    given: &[(ValueId, Given)],
    refusals: Refusals,
) -> Result<Facts> {
    let mut inference =
        Inference { facts: Facts::default(), names, refusals, known: RefCell::default() };
    for (value, given) in given {
        match given {
            Given::DType(dtype) => inference.set(*value, Some(*dtype), None),
            Given::Type(ty) => {
                ops::check_addressable(ty)?;
                inference.set_type(*value, ty.clone());
            }
            Given::Fed(tensor) => {
                ops::check_addressable(tensor.ty())?;
                inference.set_type(*value, tensor.ty().clone());
                inference.known.get_mut().feed(*value, tensor.clone());
            }
        }
    }
    inference.block(block)?;
    let Known { consulted, asked_for, .. } = inference.known.into_inner();
    Ok(Facts { consulted, shape_values: asked_for, ..inference.facts })
}

impl<'a> Inference<'a> {
    /// Returns whether every node was resolved. A loop body is walked again when its params turn
    /// out less certain than assumed, so each walk replaces what the last one recorded.
    pub(super) fn block(&mut self, block: &'a Block) -> Result<bool> {
        for (value, tensor) in &block.constants {
            ops::check_addressable(tensor.ty())?;
            self.set_type(*value, tensor.ty().clone());
            self.known.get_mut().constant(*value, tensor.clone());
        }
        let mut all_resolved = true;
        for node in &block.nodes {
            self.forget(node);
            match self.node(node) {
                Ok(()) | Err(Fault::Needs(_)) => {}
                Err(fault) => {
                    let error = fault.at(node, self.names, Stage::Compile);
                    if self.refusals != Refusals::Defer {
                        return Err(error);
                    }
                    self.forget(node);
                    self.facts.deferred.insert(node.id, error);
                }
            }
            all_resolved &= self.facts.nodes.contains(node.id);
        }
        Ok(all_resolved && block.outputs.iter().all(|&value| self.facts.types.contains(value)))
    }

    fn forget(&mut self, node: &'a Node) {
        self.facts.nodes.remove(node.id);
        self.facts.decided.remove(node.id);
        self.facts.deferred.remove(node.id);
        for value in node.results() {
            self.set(value, None, None);
            self.known.get_mut().produced_by(value, node);
        }
    }

    fn node(&mut self, node: &'a Node) -> OpResult<()> {
        let (op, signature) = ops::resolve(node)?;
        ops::check_node(node, signature, &|value| self.dtype(value))?;
        let prepared = match op.meaning {
            Meaning::Control(flow) => {
                let resolved = match flow {
                    Flow::Branch => self.branch(node)?,
                    Flow::Loop => self.repeat(node)?,
                    Flow::Attention => self.attention(node)?,
                    Flow::Scan => self.scan(node)?,
                    Flow::Map => self.map(node)?,
                };
                if resolved && node.operands().all(|value| self.facts.types.contains(value)) {
                    self.facts.nodes.insert(node.id, Resolved { op, prepared: None });
                } else {
                    // Whatever has a type must come from resolved nodes alone.
                    node.results().for_each(|value| drop(self.facts.types.remove(value)));
                }
                return Ok(());
            }
            Meaning::Plain(meaning) => {
                let types: Vec<_> =
                    node.inputs.iter().map(|&slot| self.facts.types.get(slot?)).collect();
                match node.operands().find(|&value| !self.facts.types.contains(value)) {
                    Some(untyped) => Err(Fault::Needs(untyped)),
                    None => {
                        ops::prepare(node, signature, meaning, &types, &|value| self.value(value))
                    }
                }
            }
        };
        for (slot, value) in node.outputs.iter().enumerate() {
            let Some(value) = *value else { continue };
            if let Ok(prepared) = &prepared {
                self.set_type(value, prepared.outputs[slot].clone());
            } else {
                let dtype = ops::implied_dtype(node, signature, slot, &|value| self.dtype(value));
                self.set(value, dtype, None);
            }
        }
        self.facts.nodes.insert(node.id, Resolved { op, prepared: Some(prepared?) });
        Ok(())
    }

    pub(super) fn value(&self, value: ValueId) -> OpResult<Tensor> {
        self.known.borrow_mut().value(value, &self.facts).ok_or(Fault::Needs(value))
    }

    pub(super) fn is_computed(&self, value: ValueId) -> bool {
        self.known.borrow().is_computed(value)
    }

    pub(super) fn dtype(&self, value: ValueId) -> Option<DType> {
        self.facts.dtypes.get(value).copied()
    }

    pub(super) fn shape(&self, value: ValueId) -> Option<Vec<usize>> {
        Some(self.facts.types.get(value)?.shape.clone())
    }

    pub(super) fn set(&mut self, value: ValueId, dtype: Option<DType>, shape: Option<Vec<usize>>) {
        *self.facts.dtypes.slot(value) = dtype;
        *self.facts.types.slot(value) =
            dtype.zip(shape).map(|(dtype, shape)| TensorType::new(dtype, shape));
    }

    fn set_type(&mut self, value: ValueId, ty: TensorType) {
        self.set(value, Some(ty.dtype), Some(ty.shape));
    }
}
