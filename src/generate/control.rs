//! Random Ifs and Loops, whose subgraphs read, view and write over outer values.

use super::{Generator, Value};
use crate::error::Result;
use crate::ir::{NodeSpec, Subgraph};
use crate::tensor::{DType, Tensor};

impl Generator<'_> {
    pub(super) fn branch(&mut self) -> Result<()> {
        let shapes: Vec<_> = (0..1 + self.rng.below(2)).map(|_| self.operand().ty.shape).collect();
        let condition = self.condition()?;
        let (then, otherwise) =
            (self.subgraph(&[], &[], &shapes)?, self.subgraph(&[], &[], &shapes)?);
        let spec = NodeSpec::new("If", &[&condition], &[])
            .attr("then_branch", then)
            .attr("else_branch", otherwise);
        self.add(spec, &shapes)
    }

    pub(super) fn repeat(&mut self) -> Result<()> {
        let initial: Vec<_> = (0..1 + self.rng.below(2)).map(|_| self.operand()).collect();
        let mut shapes: Vec<_> = initial.iter().map(|value| value.ty.shape.clone()).collect();
        // A scan output hands the loop to the host, and its length must be known here.
        let scans = self.rng.one_in(6);
        let trips = self.rng.below(4);
        let count = self.constant(Tensor::scalar(DType::I64, trips as i128))?;
        let condition = if scans || self.rng.one_in(2) { String::new() } else { self.condition()? };
        if scans {
            shapes.push(shapes[0].clone());
        }
        let counters = [self.name(), self.name()];
        let carried: Vec<_> =
            initial.iter().map(|value| Value { name: self.name(), ty: value.ty.clone() }).collect();
        let body = self.subgraph(&counters, &carried, &shapes)?;
        if let Some(scanned) = shapes.get_mut(initial.len()) {
            scanned.insert(0, trips);
        }
        let inputs: Vec<_> = [&count, &condition]
            .into_iter()
            .chain(initial.iter().map(|value| &value.name))
            .map(String::as_str)
            .collect();
        self.add(NodeSpec::new("Loop", &inputs, &[]).attr("body", body), &shapes)
    }

    fn condition(&mut self) -> Result<String> {
        match self.rng.below(6) {
            flag @ (0 | 1) => self.constant(Tensor::scalar(DType::Bool, flag as i128)),
            _ => Ok(self.rng.pick(&self.conditions).clone()),
        }
    }

    /// `counters` are a loop body's first params, the trip number and the condition.
    fn subgraph(
        &mut self,
        counters: &[String],
        carried: &[Value],
        shapes: &[Vec<usize>],
    ) -> Result<Subgraph> {
        let outer = self.visible.len();
        self.builder.open_subgraph()?;
        counters
            .iter()
            .chain(carried.iter().map(|value| &value.name))
            .try_for_each(|name| self.builder.param(name))?;
        self.visible.extend_from_slice(carried);
        self.depth += 1;
        for _ in 0..self.rng.below(5) {
            self.node()?;
        }
        self.depth -= 1;

        let mut outputs = Vec::new();
        if let Some(going) = counters.last() {
            outputs.push(if self.rng.one_in(3) { self.condition()? } else { going.clone() });
        }
        for shape in shapes {
            outputs.push(self.operand_where(|other| other == shape, shape)?.name);
        }
        self.visible.truncate(outer);
        self.builder.close_subgraph(&outputs).map(Subgraph)
    }
}
