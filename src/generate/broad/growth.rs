//! A graph that grows a node or a pattern at a time, with the reference's tensor for each value.

use std::collections::BTreeMap;

use super::{Draft, Entry, Origin, Palette, Value};
use crate::error::{Error, Result};
use crate::generate::Sample;
use crate::ir::{GraphBuilder, NodeSpec};
use crate::ops::signature;
use crate::tensor::{Rng, Tensor};

const PROPOSALS_PER_NODE: usize = 12;

pub(in crate::generate) struct Growth<'a> {
    pub(in crate::generate) rng: &'a mut Rng,
    pub(in crate::generate) palette: &'a Palette,
    pub(in crate::generate) opset: u32,
    pub(in crate::generate) builder: GraphBuilder,
    /// Keeps to finite values of moderate size, on which a legal rewrite changes only the rounding.
    pub(in crate::generate) is_tame: bool,
    inputs: BTreeMap<String, Tensor>,
    /// What a new node may read, oldest first.
    visible: Vec<Value>,
    outputs: Vec<String>,
    names: usize,
}

impl<'a> Growth<'a> {
    pub(in crate::generate) fn new(rng: &'a mut Rng, palette: &'a Palette, opset: u32) -> Self {
        let (builder, (inputs, visible, outputs)) =
            (GraphBuilder::with_opset(opset), Default::default());
        Self { rng, palette, opset, builder, is_tame: false, inputs, visible, outputs, names: 0 }
    }

    /// Fails if it has no node.
    pub(in crate::generate) fn finish(self) -> Result<Sample> {
        if self.outputs.is_empty() {
            return Err(Error::invalid("none of the ops takes any of the dtypes"));
        }
        let outputs: Vec<_> = self.outputs.iter().map(String::as_str).collect();
        Ok(Sample { graph: self.builder.finish(&outputs)?, inputs: self.inputs })
    }

    pub(in crate::generate) fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    pub(in crate::generate) fn input(&mut self, name: String, tensor: Tensor) -> Result<Value> {
        self.builder.input(&name, tensor.dtype(), tensor.shape())?;
        self.inputs.insert(name.clone(), tensor.clone());
        let value = Value { name, tensor, origin: Origin::Input };
        self.visible.push(value.clone());
        Ok(value)
    }

    /// Makes an output of a value that the builder has, until a node reads it.
    pub(in crate::generate) fn offer(&mut self, name: String, tensor: Tensor) {
        if !self.outputs.contains(&name) {
            self.outputs.push(name.clone());
            self.visible.push(Value { name, tensor, origin: Origin::Result });
        }
    }

    pub(in crate::generate) fn newest(&self) -> Option<Value> {
        self.visible.last().cloned()
    }

    /// Most results stay inside once they are read, which lets a compiler write over them.
    pub(in crate::generate) fn note_read(&mut self, read: &[String]) {
        self.outputs.retain(|name| !read.contains(name) || self.rng.one_in(6));
    }

    /// Adds up to `count` random nodes.
    pub(in crate::generate) fn add_nodes(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            self.add_node(None, None, |_| true)?;
        }
        Ok(())
    }

    /// Adds a node whose first result `suits`, if one is found, and gives that result. Its op and its
    /// first operand are random unless they are given.
    pub(in crate::generate) fn add_node(
        &mut self,
        entry: Option<Entry>,
        operand: Option<&Value>,
        suits: impl Fn(&Tensor) -> bool,
    ) -> Result<Option<Value>> {
        for _ in 0..PROPOSALS_PER_NODE {
            let (op, recipe) = entry.unwrap_or_else(|| self.palette.draw(self.rng));
            let Some(signature) = signature::in_force(op, self.opset) else { continue };
            let mut draft = Draft {
                rng: self.rng,
                palette: self.palette,
                visible: &self.visible,
                opset: self.opset,
                is_tame: self.is_tame,
                signature,
                spec: NodeSpec::new(op, &[], &[]),
                results: 1,
                operands: Vec::new(),
                names: self.names,
            };
            let Some(results) = draft.complete(recipe, operand) else { continue };
            let is_wild = |it: &Value| self.is_tame && !super::values::is_tame(&it.tensor);
            if results.iter().any(is_wild) || !suits(&results[0].tensor) {
                continue;
            }
            let Draft { spec, operands, names, .. } = draft;
            self.names = names;
            for Value { name, tensor, origin } in operands {
                match origin {
                    _ if self.builder.is_visible(&name) => {}
                    Origin::Input => _ = self.input(name, tensor)?,
                    _ => self.builder.constant(&name, tensor)?,
                }
            }
            self.note_read(&spec.inputs);
            self.builder.node(spec)?;
            let first = results[0].clone();
            results.into_iter().for_each(|it| self.offer(it.name, it.tensor));
            return Ok(Some(first));
        }
        Ok(None)
    }
}
