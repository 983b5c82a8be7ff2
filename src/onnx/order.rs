//! Puts nodes in an order in which each follows those that it reads. ONNX demands that order of a
//! file, but graph editors often break it, and runtimes forgive them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use foldhash::{HashMap, HashSet};

use super::proto::{GraphProto, NodeProto};
use crate::error::{Error, Result};

/// Keeps the written order if it works. `is_outer` knows the values defined before these nodes.
pub(super) fn sorted(
    nodes: &[NodeProto],
    is_outer: impl Fn(&str) -> bool,
) -> Result<Vec<&NodeProto>> {
    if is_plainly_sorted(nodes, &is_outer) {
        return Ok(nodes.iter().collect());
    }
    let makers: HashMap<&str, usize> = (nodes.iter().enumerate())
        .flat_map(|(index, node)| named(&node.output).map(move |name| (name, index)))
        .collect();
    let mut in_order = true;
    let mut waits_for = vec![0usize; nodes.len()];
    let mut readers = vec![Vec::new(); nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for name in reads(node) {
            let Some(&maker) = makers.get(name) else { continue };
            // A subgraph may read an outer value and then shadow it.
            in_order &= maker < index || is_outer(name);
            waits_for[index] += 1;
            readers[maker].push(index);
        }
    }
    if in_order {
        return Ok(nodes.iter().collect());
    }

    let mut ready: BinaryHeap<_> =
        (0..nodes.len()).filter(|&index| waits_for[index] == 0).map(Reverse).collect();
    let mut order = Vec::with_capacity(nodes.len());
    while let Some(Reverse(index)) = ready.pop() {
        order.push(&nodes[index]);
        for &reader in &readers[index] {
            waits_for[reader] -= 1;
            ready.extend((waits_for[reader] == 0).then_some(Reverse(reader)));
        }
    }
    match waits_for.iter().position(|&count| count > 0) {
        Some(stuck) => {
            Err(Error::invalid(format!("{} depends on a cycle of nodes", label(&nodes[stuck]))))
        }
        None => Ok(order),
    }
}

/// The usual case, which is quick to tell: no subgraphs, and every operand made earlier.
fn is_plainly_sorted(nodes: &[NodeProto], is_outer: impl Fn(&str) -> bool) -> bool {
    let mut made = HashSet::with_capacity_and_hasher(nodes.len(), Default::default());
    nodes.iter().all(|node| {
        let follows = named(&node.input).all(|name| made.contains(name) || is_outer(name));
        made.extend(named(&node.output));
        follows && node.attribute.iter().all(|attr| attr.g.is_none())
    })
}

/// How messages refer to a node, in the manner of [`crate::ir::Node::label`].
pub(super) fn label(node: &NodeProto) -> String {
    match named(&node.output).next() {
        _ if !node.name.is_empty() => format!("{} '{}'", node.op_type, node.name),
        Some(result) => format!("{} making '{result}'", node.op_type),
        None => node.op_type.clone(),
    }
}

/// The names that a graph itself defines.
pub(super) fn defined(graph: &GraphProto) -> impl Iterator<Item = &str> {
    let inputs = graph.input.iter().map(|input| &*input.name);
    let constants = graph.initializer.iter().map(|tensor| &*tensor.name).chain(sparse(graph));
    inputs.chain(constants).chain(graph.node.iter().flat_map(|node| named(&node.output)))
}

/// The names of a graph's sparse initializers.
pub(super) fn sparse(graph: &GraphProto) -> impl Iterator<Item = &str> {
    graph.sparse_initializer.iter().filter_map(|tensor| Some(&*tensor.values.as_ref()?.name))
}

/// The names that a graph's nodes read or that it returns.
pub(super) fn used(graph: &GraphProto) -> BTreeSet<&str> {
    let outputs = graph.output.iter().map(|output| &*output.name);
    graph.node.iter().flat_map(reads).chain(outputs).collect()
}

/// The graphs inside these nodes, at any depth.
pub(super) fn subgraphs(nodes: &[NodeProto]) -> Vec<&GraphProto> {
    let own = nodes.iter().flat_map(|node| &node.attribute).filter_map(|attr| attr.g.as_deref());
    own.flat_map(|graph| subgraphs(&graph.node).into_iter().chain([graph])).collect()
}

fn named(slots: &[String]) -> impl Iterator<Item = &str> {
    slots.iter().map(String::as_str).filter(|name| !name.is_empty())
}

/// A node's operands, and what its subgraphs capture.
fn reads(node: &NodeProto) -> BTreeSet<&str> {
    let mut names: BTreeSet<_> = named(&node.input).collect();
    for graph in node.attribute.iter().filter_map(|attr| attr.g.as_deref()) {
        let mut captures = used(graph);
        for name in defined(graph) {
            captures.remove(name);
        }
        names.extend(captures);
    }
    names
}
