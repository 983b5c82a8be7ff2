//! Blocks as ONNX graphs. ONNX is stricter than the IR in three ways:
//!
//! 1. A subgraph may not reuse a name of an enclosing graph, so inner names that clash are changed.
//! 2. Engines want each output of a subgraph made by a node of its own, so an Identity is added
//!    for a param, a constant, an outer value or a repeat.
//! 3. Engines refuse two nodes with one name.

use std::collections::{BTreeMap, BTreeSet};

use super::names::UniqueNames;
use super::values::{attribute, tensor, type_attribute, value_info};
use super::{StreamTypes, Typing, split_domain};
use crate::error::{Error, Result};
use crate::infer::Facts;
use crate::ir::{Attr, Block, Dim, Graph, InputType, Node, Table, ValueId};
use crate::limits::Limits;
use crate::onnx::proto::{GraphProto, NodeProto};
use crate::ops::signature::AttrKind;
use crate::ops::{Flow, registry, signature};
use crate::tensor::{DType, Tensor, TensorType};

pub(super) struct Exporter<'a> {
    pub(super) graph: &'a Graph,
    /// Under [`Typing::AsWritten`], they serve only to spell out the project's own ops.
    pub(super) facts: &'a Facts,
    pub(super) limits: &'a Limits,
    typing: Typing,
    opsets: &'a BTreeMap<&'a str, u32>,
    names: Table<ValueId, String>,
    value_names: UniqueNames,
    node_names: UniqueNames,
    /// The graph being written.
    open: GraphProto,
}

impl<'a> Exporter<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        facts: &'a Facts,
        typing: Typing,
        opsets: &'a BTreeMap<&'a str, u32>,
        limits: &'a Limits,
    ) -> Self {
        let (names, value_names, node_names, open) = Default::default();
        Self { graph, facts, limits, typing, opsets, names, value_names, node_names, open }
    }

    pub(super) fn main_graph(mut self, sample: &StreamTypes) -> Result<GraphProto> {
        let Graph { body, names, input_types, .. } = self.graph;
        self.name_values(body);
        // Streams are told apart by name, so a repeated one adds nothing.
        let mut seen = BTreeSet::new();
        let outputs: Vec<_> = body.outputs.iter().filter(|&&value| seen.insert(value)).collect();
        // Not every engine can return an initializer.
        for (value, _) in body.constants.iter().filter(|(value, _)| seen.contains(value)) {
            let renamed = self.fresh(&format!("{}_value", &names[*value]));
            let output = self.names.insert(*value, renamed.clone());
            self.emit("Identity", &[&renamed], output.as_deref().expect("it was named"), &[]);
        }
        self.contents(body)?;

        let declared: Table<_, _> = body.params.iter().copied().zip(&**input_types).collect();
        let info = |&value: &ValueId| {
            let name = &names[value];
            let known = declared.get(value).map(|&ty| ty.clone()).or_else(|| self.type_of(value));
            let ty = match sample.get(name) {
                // ONNX's checker wants a rank for each of these.
                Some(seen) if known.as_ref().is_none_or(|ty| ty.dims.is_none()) => {
                    let dims = Some(vec![Dim::Symbol(String::new()); seen.rank()]);
                    Some(InputType { dtype: known.map_or(seen.dtype, |ty| ty.dtype), dims })
                }
                _ => known,
            };
            value_info(name.to_owned(), ty.as_ref())
        };
        let input = body.params.iter().map(info).collect();
        let output = outputs.into_iter().map(info).collect();
        Ok(GraphProto { name: "main".to_owned(), input, output, ..self.open })
    }

    fn subgraph(&mut self, node: &Node, name: &str, block: &Block) -> Result<GraphProto> {
        let outer = std::mem::take(&mut self.open);
        self.name_values(block);
        self.contents(block)?;

        // The trip number and the condition have these types whatever the body does.
        let is_loop = registry::find(&node.op).and_then(|op| op.flow()) == Some(Flow::Loop);
        let fixed: &[DType] = if is_loop { &[DType::I64, DType::Bool] } else { &[] };
        for (slot, &param) in block.params.iter().enumerate() {
            let fixed = fixed.get(slot).map(|&dtype| TensorType::new(dtype, []).into());
            let ty = fixed.or_else(|| self.type_of(param));
            self.open.input.push(value_info(self.name(param), ty.as_ref()));
        }
        let mut unclaimed: BTreeSet<_> = block.nodes.iter().flat_map(Node::results).collect();
        for &value in &block.outputs {
            let mut name = self.name(value);
            if !unclaimed.remove(&value) {
                let copy = self.fresh(&format!("{name}_out"));
                self.emit("Identity", &[&name], &copy, &[]);
                name = copy;
            }
            self.open.output.push(value_info(name, self.type_of(value).as_ref()));
        }
        Ok(GraphProto { name: name.to_owned(), ..std::mem::replace(&mut self.open, outer) })
    }

    /// Names all of a block's values before any inside it, so the top level keeps its names.
    fn name_values(&mut self, block: &Block) {
        for value in block.defined() {
            self.names.insert(value, self.value_names.claim(&self.graph.names[value]));
        }
    }

    fn contents(&mut self, block: &Block) -> Result<()> {
        for (value, constant) in &block.constants {
            if constant.dtype().is_container() {
                return Err(Error::unsupported(format!(
                    "ONNX has no constant of {}",
                    constant.ty()
                )));
            }
            self.open.initializer.push(tensor(&self.names[*value], constant));
        }
        block.nodes.iter().try_for_each(|node| self.node(node))
    }

    fn node(&mut self, node: &Node) -> Result<()> {
        let version = |opset| signature::in_force(&node.op, opset);
        if let Some(signature) = version(node.opset).filter(|signature| signature.own) {
            return self.own_op(node, signature);
        }
        let (domain, op) = split_domain(&node.op);
        let (written, opset) = (node.opset, self.opsets[domain]);
        // A node of an inlined function may come from another opset than the graph's.
        let since = |opset| version(opset).map(|signature| signature.since);
        if since(written) != since(crate::onnx::quirks::meant_opset(&node.op, opset)) {
            let why = format!("it is of opset {written}, and the model's is {opset}");
            return Err(self.no_onnx_form(node, &why));
        }

        let mut attributes = Vec::new();
        for (name, attr) in &node.attrs {
            let subgraph = node.block(name).map(|block| self.subgraph(node, name, block));
            let kind = version(written).and_then(|it| it.attr(name)).map(|it| it.kind);
            attributes.push(
                match (
                    kind,
                    if let Attr::String(text) = attr { DType::from_name(text) } else { None },
                ) {
                    (Some(AttrKind::Type), Some(dtype)) => type_attribute(name, dtype),
                    _ => attribute(name, attr, subgraph.transpose()?),
                },
            );
        }
        let name =
            if node.name.is_empty() { String::new() } else { self.node_names.claim(&node.name) };
        let slots = |slots: &[Option<ValueId>]| {
            slots
                .iter()
                .map(|slot| slot.map_or_else(String::new, |value| self.name(value)))
                .collect()
        };
        let (input, output) = (slots(&node.inputs), slots(&node.outputs));
        self.open.node.push(NodeProto {
            input,
            output,
            name,
            op_type: op.to_owned(),
            attribute: attributes,
            domain: domain.to_owned(),
            ..NodeProto::default()
        });
        Ok(())
    }

    fn type_of(&self, value: ValueId) -> Option<InputType> {
        let dtype = *self.facts.dtypes.get(value).filter(|_| self.typing == Typing::Inferred)?;
        let ty = self.facts.types.get(value).cloned();
        Some(ty.map_or(InputType { dtype, dims: None }, InputType::from))
    }

    pub(super) fn opset(&self) -> u32 {
        self.opsets[""]
    }

    pub(super) fn name(&self, value: ValueId) -> String {
        self.names[value].clone()
    }

    pub(super) fn fresh(&mut self, wanted: &str) -> String {
        self.value_names.claim(wanted)
    }

    /// Adds an initializer, and gives its name.
    pub(super) fn constant(&mut self, wanted: &str, value: &Tensor) -> String {
        let name = self.fresh(wanted);
        self.open.initializer.push(tensor(&name, value));
        name
    }

    /// Adds a node of ONNX's own domain, with one result and no subgraphs.
    pub(super) fn emit(&mut self, op: &str, inputs: &[&str], output: &str, attrs: &[(&str, Attr)]) {
        self.open.node.push(NodeProto {
            input: inputs.iter().map(|&name| name.to_owned()).collect(),
            output: vec![output.to_owned()],
            op_type: op.to_owned(),
            attribute: attrs.iter().map(|(name, attr)| attribute(name, attr, None)).collect(),
            ..NodeProto::default()
        });
    }

    pub(super) fn no_onnx_form(&self, node: &Node, why: &str) -> Error {
        let label = node.label(&self.graph.names);
        Error::unsupported(format!("{label} cannot be written as standard ONNX: {why}"))
    }
}
