//! The implemented ops, which each family lists, and the one that a node names.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::attention::flex;
use super::signature::{self, Signature};
use super::{
    Flow, OPSETS, Op, Unspecified, attention, classic, container, control, elementwise, generate,
    image, indexing, linalg, movement, nn, order, quantise, random, recurrent, reduce, signal,
    text, training, window,
};
use crate::error::Error;
use crate::ir::{Attr, Node};

const FAMILIES: &[&[Op]] = &[
    attention::OPS,
    classic::OPS,
    container::OPS,
    control::OPS,
    elementwise::OPS,
    generate::OPS,
    image::OPS,
    indexing::OPS,
    linalg::OPS,
    movement::OPS,
    nn::OPS,
    order::OPS,
    random::OPS,
    recurrent::OPS,
    quantise::OPS,
    reduce::OPS,
    signal::OPS,
    text::OPS,
    training::OPS,
    window::OPS,
];

/// The first opset in which a Constant may be other than a float.
const INTEGER_CONSTANTS: u32 = 9;
/// The first opset in which most ops' texts count a negative axis from the back.
const NEGATIVE_AXES: u32 = 11;

static BY_NAME: LazyLock<HashMap<&'static str, &'static Op>> =
    LazyLock::new(|| FAMILIES.iter().copied().flatten().map(|op| (op.name, op)).collect());

pub(crate) fn find(name: &str) -> Option<&'static Op> {
    BY_NAME.get(name).copied()
}

/// How an op runs its subgraphs, if it has any.
pub(crate) fn flow(name: &str) -> Option<Flow> {
    find(name)?.flow()
}

pub(crate) fn draws_at_random(name: &str) -> bool {
    find(name).is_some_and(|op| op.unspecified.contains(&Unspecified::RandomDraws))
}

/// Whether a node has a negative axis or an integer constant that ONNX allows only in a later opset.
/// We run it, since old exporters wrote such nodes, but another backend need not.
pub(crate) fn is_ahead_of_its_opset(node: &Node) -> bool {
    let is_old = |opset| node.opset < opset && !node.op.contains('.');
    let always_counted_back = ["Gather", "LpNormalization", "OneHot", "Scatter", "TopK"];
    let is_ahead = |(name, attr): (&String, &Attr)| match (name.as_str(), attr) {
        ("axis", Attr::Int(axis)) => *axis < 0 && !always_counted_back.contains(&node.op.as_str()),
        ("axes", Attr::Ints(axes)) => axes.iter().any(|&axis| axis < 0),
        ("value", Attr::Tensor(value)) => is_old(INTEGER_CONSTANTS) && !value.dtype().is_float(),
        _ => false,
    };
    is_old(NEGATIVE_AXES) && node.attrs.iter().any(is_ahead)
}

/// Every implemented op, by name.
pub(crate) fn all() -> impl Iterator<Item = &'static Op> {
    let mut ops: Vec<_> = BY_NAME.values().copied().collect();
    ops.sort_unstable_by_key(|op| op.name);
    ops.into_iter()
}

/// The newest known opset of an op's domain, or `None` for a domain that ONNX does not define.
pub(crate) fn newest_opset(op: &str) -> Option<u32> {
    fn domain(op: &str) -> Option<&str> {
        op.rsplit_once('.').map(|(domain, _)| domain)
    }
    if !op.as_bytes().contains(&b'.') {
        return Some(*OPSETS.end());
    }
    let siblings = signature::defined_ops().filter(|other| domain(other) == domain(op));
    siblings.flat_map(signature::versions).map(|version| version.since).max()
}

/// Finds a node's op and the signature in force. Fails with `Invalid` or `Unsupported`.
pub(crate) fn resolve(node: &Node) -> Result<(&'static Op, &'static Signature), Error> {
    let (name, opset) = (&node.op, node.opset);
    let has_domain = name.contains('.');
    let lacking = |message: String| Err(Error::unsupported(message));
    if let Some(newest) = newest_opset(name).filter(|&newest| opset > newest) {
        return lacking(format!(
            "opset {opset} is not implemented; the newest for {name} is {newest}"
        ));
    }
    let versions = signature::versions(name);
    // Exporters wrote shapes as Constants long before its signature allowed integers.
    let read_as = if name == "Constant" { opset.max(INTEGER_CONSTANTS) } else { opset };
    let defined = versions.iter().rfind(|version| version.since <= read_as);
    match (find(name), defined) {
        (_, None) if !has_domain => {
            Err(Error::invalid(format!("opset {opset} has no op named '{name}'")))
        }
        (_, Some(signature)) if signature.removed => {
            lacking(format!("{name} is not implemented in opset {opset}, where ONNX deprecates it"))
        }
        (Some(op), Some(signature))
            if op.flow() == Some(Flow::Attention) && node.blocks().next().is_none() =>
        {
            Ok((&flex::UNMODIFIED, signature))
        }
        (Some(op), Some(signature)) => Ok((op, signature)),
        _ => lacking(format!("the op {name} is not implemented")),
    }
}
