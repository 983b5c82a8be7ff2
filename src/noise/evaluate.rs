//! Runs one node again and again, on operands that differ by their errors.

use std::sync::Arc;

use super::{Method, Sampled, StandIn, Streams};
use crate::compile::CompileOptions;
use crate::error::{ErrorKind, Result};
use crate::infer::Facts;
use crate::ir::edit::FedGraph;
use crate::ir::{Block, Graph, Node, ValueId};
use crate::ops::{Access, Idiom, Prepared};
use crate::plan::DeviceSpec;
use crate::reference::Interpreter;
use crate::session::{Program, Session};
use crate::tensor::Tensor;

/// A product of more multiplications than this is worth compiling for the device.
const LARGE_PRODUCT: usize = 1 << 20;

pub(super) struct Evaluator<'a> {
    /// The node alone. Its inputs are the operands that errors may reach.
    graph: Graph,
    fed: Vec<(ValueId, &'a Sampled)>,
    engine: Engine<'a>,
    prepared: Option<Prepared>,
    terms: Option<usize>,
    device: Option<Session>,
    method: &'a Method<'a>,
}

enum Engine<'a> {
    Reference(Interpreter),
    StandIn(StandIn<'a>),
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        whole: &Graph,
        node: &Node,
        reads: &[(ValueId, &'a Sampled)],
        method: &'a Method<'a>,
    ) -> Result<Self> {
        let varies = |(value, it): &(ValueId, &Sampled)| {
            let is_data =
                it.centre.dtype().is_float() && (!it.is_fixed || node.input(0) == Some(*value));
            is_data && !(it.is_fixed && it.centre.len() <= 8) || !it.samples.is_empty()
        };
        let (fed, constants): (Vec<_>, Vec<_>) = reads.iter().copied().partition(varies);
        let body = Block {
            params: fed.iter().map(|(value, _)| *value).collect(),
            constants: constants.iter().map(|(value, it)| (*value, it.centre.clone())).collect(),
            nodes: vec![node.clone()],
            outputs: node.results().collect(),
        };
        let input_types = fed.iter().map(|(_, it)| it.centre.ty().clone().into()).collect();
        let graph = Graph { body: Arc::new(body), input_types, ..whole.clone() };
        let facts = match (Facts::of_graph(&graph), method.stand_in) {
            (Err(error), Some(stand_in)) if error.kind() == ErrorKind::Unsupported => {
                let engine = Engine::StandIn(stand_in);
                return Ok(Self {
                    graph,
                    fed,
                    engine,
                    prepared: None,
                    terms: None,
                    device: None,
                    method,
                });
            }
            (facts, _) => Arc::new(facts?),
        };
        let prepared = facts.prepared(node.id).cloned();
        let centre = |slot: &Option<ValueId>| {
            Some(reads.iter().find(|(it, _)| Some(*it) == *slot)?.1.centre.clone())
        };
        let terms = prepared
            .as_ref()
            .and_then(|it| it.term_count(&Vec::from_iter(node.inputs.iter().map(centre))));
        let is_large = |it: &Prepared| {
            let is_product = it.access == Access::MatMul
                || matches!(it.idiom.as_deref(), Some(Idiom::Convolution(_) | Idiom::Gemm(_)));
            is_product && it.outputs[0].len().saturating_mul(terms.unwrap_or(0)) > LARGE_PRODUCT
        };
        let mut device = None;
        if prepared.as_ref().is_some_and(is_large) {
            let options = CompileOptions {
                device: DeviceSpec::roomy(1),
                passes: Vec::new(),
                limits: method.limits,
                ..Default::default()
            };
            device = Some(Session::open(&Program::of_inferred(&graph, facts.clone(), &options)?));
        }
        let engine = Engine::Reference(Interpreter::of_inferred(&graph, facts));
        Ok(Self { graph, fed, engine, prepared, terms, device, method })
    }

    pub(super) fn access(&self) -> Option<&Access> {
        self.prepared.as_ref().map(|prepared| &prepared.access)
    }

    /// The most terms in one result element, if the op counts them.
    pub(super) fn terms(&self) -> Option<usize> {
        self.terms
    }

    /// The results of the operands without errors.
    pub(super) fn centre(&mut self) -> Result<Vec<Tensor>> {
        self.run(self.method.trusts_device, |_, it| it.centre.clone())
    }

    pub(super) fn sample(
        &mut self,
        operand: impl Fn(ValueId, &Sampled) -> Tensor,
    ) -> Result<Vec<Tensor>> {
        self.run(true, operand)
    }

    fn run(
        &mut self,
        may_use_device: bool,
        operand: impl Fn(ValueId, &Sampled) -> Tensor,
    ) -> Result<Vec<Tensor>> {
        let (graph, limits) = (&self.graph, &self.method.limits);
        let named = |&(value, it): &(ValueId, &Sampled)| {
            (graph.names[value].to_owned(), operand(value, it))
        };
        let inputs: Streams = self.fed.iter().map(named).collect();
        let mut outputs = match (self.device.as_mut().filter(|_| may_use_device), &self.engine) {
            (Some(device), _) => device.run_within(&inputs, limits)?,
            (None, Engine::Reference(reference)) => reference.run(&inputs, limits)?,
            (None, Engine::StandIn(stand_in)) => {
                stand_in(&FedGraph { graph: graph.clone(), inputs })?
            }
        };
        let missing =
            |name| crate::Error::unsupported(format!("the other program gave no '{name}'"));
        graph.output_names().map(|name| outputs.remove(name).ok_or_else(|| missing(name))).collect()
    }
}
