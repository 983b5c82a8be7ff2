//! Reads nodes, their attributes and their subgraphs.

use std::collections::BTreeMap;

use super::fields::Fields;
use super::op_names::OpUse;
use super::read::{self, Read, mistake};
use super::scope::Scope;
use super::tensors::TensorReader;
use super::{keys, mistakes};
use crate::case::data::{AttrSource, BlockSource, NodeSource};
use crate::ir::{Attr, MAX_NESTING, NodeSpec, Priority};
use crate::ops::signature::AttrKind;
use crate::tensor::DType;
use crate::yaml::{Node, Value};

pub(super) struct NodeReader<'a, 'r> {
    pub(super) tensors: &'r TensorReader,
    pub(super) opsets: &'r BTreeMap<String, u32>,
    pub(super) scope: &'r mut Scope<'a>,
}

impl<'a> NodeReader<'a, '_> {
    /// Reads the `constants` and `graph` of a case, or of a subgraph `depth` deep.
    pub(super) fn block(&mut self, fields: Fields<'a>, depth: usize) -> Read<BlockSource> {
        let constants = mistakes::all(read::named(fields.get("constants"))?.iter().map(|entry| {
            self.scope.define(&entry.key, entry.place)?;
            Ok((entry.key.to_string(), self.tensors.with_values(&entry.value, "a constant")?))
        }));
        let nodes = fields.optional("graph", read::list)?.unwrap_or_default();
        let nodes = mistakes::all(nodes.iter().map(|node| {
            let mark = self.scope.open();
            self.node(node, depth).inspect_err(|_| {
                self.scope.close(mark);
                self.scope.salvage(node);
            })
        }));
        let (constants, nodes) = mistakes::both(constants, nodes)?;
        Ok(BlockSource { constants, nodes, ..BlockSource::default() })
    }

    fn node(&mut self, node: &'a Node, depth: usize) -> Read<NodeSource> {
        let fields = Fields::of(node, &keys::NODE)?;
        let op = OpUse::read(fields.need("op")?, self.opsets);
        let operands = read::one_or_many(fields.get("in"));
        let inputs = slots(operands, |name| self.scope.read(read::text(name)?, name.place));
        let op = op.and_then(|op| Ok((self.attrs(fields, &op, depth)?, op)));
        let ((attrs, op), inputs) = mistakes::both(op, inputs)?;
        let results = read::one_or_many(Some(fields.need("out")?));
        let outputs = slots(results, |name| self.scope.define_result(name, operands))?;
        let name = fields.optional("name", read::text)?.unwrap_or_default().to_owned();
        let priority = fields.optional("priority", priority)?.unwrap_or_default();
        let spec = NodeSpec { name, inputs, outputs, priority, ..NodeSpec::new(op.name, &[], &[]) };
        Ok(NodeSource { spec, attrs })
    }

    fn attrs(
        &mut self,
        node: Fields<'a>,
        op: &OpUse,
        depth: usize,
    ) -> Read<Vec<(String, AttrSource)>> {
        let attrs = mistakes::all(read::named(node.get("attrs"))?.iter().map(|entry| {
            let kind = op.attr_kind(&entry.key, entry.place)?;
            if entry.value.is_null() {
                return Ok(None);
            }
            let kind = kind.filter(|&kind| kind != AttrKind::Other);
            let kind = kind.unwrap_or_else(|| kind_as_written(&entry.value));
            // A subgraph's names end with it, even if it has a mistake.
            let mark = self.scope.open();
            let attr = self.attr(&entry.value, kind, depth);
            self.scope.close(mark);
            Ok(Some((entry.key.to_string(), attr?)))
        }))?;
        Ok(attrs.into_iter().flatten().collect())
    }

    fn attr(&mut self, node: &'a Node, kind: AttrKind, depth: usize) -> Read<AttrSource> {
        let string = |node| read::text(node).map(str::to_owned);
        Ok(AttrSource::Plain(match kind {
            AttrKind::Int => Attr::Int(int(node)?),
            AttrKind::DType => Attr::Int(dtype_code(node)?),
            AttrKind::Type => Attr::String(read::dtype(node)?.to_string()),
            AttrKind::Float => Attr::Float(node.to_f64()?),
            AttrKind::String | AttrKind::Other => Attr::String(string(node)?),
            AttrKind::Ints => Attr::Ints(read::list_of(node, int)?),
            AttrKind::Floats => Attr::Floats(read::list_of(node, Node::to_f64)?),
            AttrKind::Strings => Attr::Strings(read::list_of(node, string)?),
            AttrKind::Tensor => {
                return self
                    .tensors
                    .with_values(node, "a tensor attribute")
                    .map(AttrSource::Tensor);
            }
            AttrKind::Graph => return self.subgraph(node, depth + 1).map(AttrSource::Graph),
        }))
    }

    fn subgraph(&mut self, node: &'a Node, depth: usize) -> Read<BlockSource> {
        if depth > MAX_NESTING {
            mistake!(node.place, "subgraphs nest past the limit of {MAX_NESTING}");
        }
        let fields = Fields::of(node, &keys::SUBGRAPH)?;
        let params = names(read::one_or_many(fields.get("params")), |name| {
            self.scope.define(read::text(name)?, name.place)
        })?;
        let block = self.block(fields, depth)?;
        let outputs = names(read::one_or_many(Some(fields.need("outputs")?)), |name| {
            self.scope.read(read::text(name)?, name.place)
        })?;
        Ok(BlockSource { params, outputs, ..block })
    }
}

fn priority(node: &Node) -> Read<Priority> {
    let number = |node: &Node| match node.to_f64()? {
        value if value.is_finite() && value >= 0.0 => Ok(value),
        _ => mistake!(node.place, "a priority is 0 or more, found {}", node.describe()),
    };
    if node.as_mapping().is_none() {
        return number(node).map(|both| Priority { lhs: both, rhs: both });
    }
    let (fields, usual) = (Fields::of(node, &keys::PRIORITY)?, Priority::default());
    Ok(Priority {
        lhs: fields.optional("lhs", number)?.unwrap_or(usual.lhs),
        rhs: fields.optional("rhs", number)?.unwrap_or(usual.rhs),
    })
}

fn names<'a>(nodes: &'a [Node], mut visit: impl FnMut(&'a Node) -> Read<()>) -> Read<Vec<String>> {
    let mut names = Vec::with_capacity(nodes.len());
    for node in nodes {
        visit(node)?;
        names.push(read::text(node)?.to_owned());
    }
    Ok(names)
}

/// As [`names`], but an empty name skips its slot.
fn slots<'a>(nodes: &'a [Node], mut visit: impl FnMut(&'a Node) -> Read<()>) -> Read<Vec<String>> {
    names(nodes, |node| if node.as_str() == Some("") { Ok(()) } else { visit(node) })
}

/// ONNX's flags are integers, so `keepdims: true` is one too.
fn int(node: &Node) -> Read<i64> {
    node.to_bool().map(i64::from).or_else(|_| read::integer(node, "an integer attribute"))
}

fn dtype_code(node: &Node) -> Read<i64> {
    match node.as_str().and_then(DType::foreign_code) {
        Some(code) => Ok(code),
        None if node.to_i128().is_ok() => int(node),
        None => read::dtype(node).map(DType::onnx_code),
    }
}

/// The kind of an attribute that no signature describes.
fn kind_as_written(node: &Node) -> AttrKind {
    let is_float = |node: &Node| node.is_plain() && node.to_f64().is_ok();
    let is_int = |node: &Node| {
        let digits = node.as_str().unwrap_or_default();
        let decimal = digits.contains(['.', 'e', 'E']) && !digits.contains(['x', 'X']);
        node.is_plain() && (node.to_bool().is_ok() || node.to_i128().is_ok() && !decimal)
    };
    match &node.value {
        Value::Mapping(_) if node.get("outputs").or(node.get("graph")).is_some() => AttrKind::Graph,
        Value::Mapping(_) => AttrKind::Tensor,
        Value::Sequence(items) if items.iter().all(is_int) => AttrKind::Ints,
        Value::Sequence(items) if items.iter().all(is_float) => AttrKind::Floats,
        Value::Sequence(_) => AttrKind::Strings,
        _ if is_int(node) => AttrKind::Int,
        _ if is_float(node) => AttrKind::Float,
        _ => AttrKind::String,
    }
}
