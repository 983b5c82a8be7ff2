//! The reference interpreter: runs the graph as written, with fresh storage for every value.
//! It knows nothing of passes, plans or tiles.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::error::{Error, Result, Stage};
use crate::gradient;
use crate::infer::{self, Facts, Liveness};
use crate::ir::{Block, Graph, Node, Table, ValueId};
use crate::limits::Limits;
use crate::ops::{self, Access, Bodies, Meaning, OpResult, Prepared, TripPath, control};
use crate::tensor::{DType, Tensor, TensorType};

pub(crate) struct Interpreter {
    graph: Graph,
    facts: Arc<Facts>,
    live: Liveness,
    /// For each value, the position in its block of the last node that reads it.
    last_read: Table<ValueId, usize>,
}

impl Interpreter {
    /// Fails with whatever inference finds without fed values.
    pub(crate) fn new(graph: &Graph) -> Result<Self> {
        gradient::inferred(graph).map(|(graph, facts)| Self::of_inferred(&graph, facts))
    }

    /// `facts` are those of [`Facts::of_graph`].
    pub(crate) fn of_inferred(graph: &Graph, facts: Arc<Facts>) -> Self {
        let live = Liveness::of_elements(&graph.body, &facts);
        let mut last_read = Table::default();
        for (position, node) in graph.body.nodes.iter().enumerate() {
            node.reads().for_each(|value| _ = last_read.insert(value, position));
        }
        graph.body.outputs.iter().for_each(|&value| _ = last_read.remove(value));
        Self { graph: graph.clone(), facts, live, last_read }
    }

    pub(crate) fn output_types(&self) -> BTreeMap<String, TensorType> {
        self.facts.output_types(&self.graph)
    }

    pub(crate) fn run(
        &self,
        fed: &BTreeMap<String, Tensor>,
        limits: &Limits,
    ) -> Result<BTreeMap<String, Tensor>> {
        let mut evaluation = Evaluation {
            interpreter: self,
            limits,
            values: Table::default(),
            depth: 0,
            trips: TripPath::default(),
        };
        let inputs = self.graph.bind_inputs(fed)?;
        let outputs = limits.timing(|| evaluation.run(&self.graph.body, inputs))?;
        Ok(self.graph.output_names().map(str::to_owned).zip(outputs).collect())
    }
}

/// One pass of the interpreter over its graph, with the values made so far.
struct Evaluation<'a> {
    interpreter: &'a Interpreter,
    limits: &'a Limits,
    values: Table<ValueId, Tensor>,
    depth: usize,
    trips: TripPath,
}

impl Bodies for Evaluation<'_> {
    fn run(&mut self, block: &Block, arguments: Vec<Tensor>) -> Result<Vec<Tensor>> {
        self.limits.check_deadline()?;
        let Interpreter { graph, live, last_read, .. } = self.interpreter;
        let arguments = block.params.iter().copied().zip(arguments);
        for (value, tensor) in arguments.chain(block.constants.iter().cloned()) {
            self.values.insert(value, tensor);
        }
        self.depth += 1;
        for (position, node) in block.nodes.iter().enumerate().filter(|(_, node)| live.node(node)) {
            self.limits.check_deadline()?;
            let results =
                self.node(node).map_err(|fault| fault.at(node, &graph.names, Stage::Run))?;
            for (value, tensor) in node.outputs.iter().zip(results) {
                value.inspect(|&value| _ = self.values.insert(value, tensor));
            }
            if self.depth == 1 {
                let spent = node.reads().filter(|&value| last_read.get(value) == Some(&position));
                spent.for_each(|value| _ = self.values.remove(value));
            }
        }
        self.depth -= 1;
        // A branch's output that feeds nothing was not computed, and nothing will look at it.
        let output = |&value| match live.value(value) {
            true => self.values[value].clone(),
            false => Tensor::zeros(DType::Bool, [0]),
        };
        Ok(block.outputs.iter().map(output).collect())
    }

    fn trips(&mut self) -> &mut TripPath {
        &mut self.trips
    }

    fn output_types(&mut self, body: &Block, arguments: &[TensorType]) -> Result<Vec<TensorType>> {
        let Interpreter { graph, facts, .. } = self.interpreter;
        let inferred: Option<_> =
            body.outputs.iter().map(|&value| facts.types.get(value).cloned()).collect();
        let captured = |value| self.values.get(value).cloned();
        inferred
            .map_or_else(|| infer::body_output_types(body, &graph.names, arguments, captured), Ok)
    }

    fn check_size(&self, ty: &TensorType) -> Result<()> {
        self.limits.check_size(ty)
    }
}

impl Evaluation<'_> {
    fn node(&mut self, node: &Node) -> OpResult<Vec<Tensor>> {
        let inferred = self.interpreter.facts.prepared(node.id);
        if let Some(prepared) = inferred.filter(|prepared| prepared.access == Access::Nothing) {
            return self.evaluate(prepared, &[]);
        }
        let operands: Vec<_> =
            node.inputs.iter().map(|slot| slot.map(|value| self.values[value].clone())).collect();
        if let Some(prepared) = inferred {
            return self.evaluate(prepared, &operands);
        }
        let (op, signature) = ops::resolve(node)?;
        ops::check_node(node, signature, &|value| Some(self.values[value].dtype()))?;
        match op.meaning {
            Meaning::Control(flow) => control::drive(flow, node, &operands, self),
            Meaning::Plain(meaning) => {
                let types: Vec<_> =
                    operands.iter().map(|operand| operand.as_ref().map(Tensor::ty)).collect();
                let value_of = |value| Ok(self.values[value].clone());
                self.evaluate(
                    &ops::prepare(node, signature, meaning, &types, &value_of)?,
                    &operands,
                )
            }
        }
    }

    fn evaluate(&self, prepared: &Prepared, operands: &[Option<Tensor>]) -> OpResult<Vec<Tensor>> {
        prepared.outputs.iter().try_for_each(|ty| self.limits.check_size(ty))?;
        let results = prepared.evaluate_on(self.trips, operands)?;
        match results.iter().zip(&prepared.outputs).find(|(result, ty)| result.ty() != *ty) {
            Some((result, ty)) => Err(Error::internal(format!(
                "an op inferred {ty} but evaluated to {}",
                result.ty()
            ))
            .into()),
            None => Ok(results),
        }
    }
}
