//! Puts the nodes that compute a gradient in the place of ONNX's Gradient op.

use std::collections::{BTreeMap, BTreeSet};

use super::builder::Builder;
use super::reverse::{Gradients, Reverse};
use crate::error::{Error, Result, Stage};
use crate::infer::Facts;
use crate::ir::{Block, Graph, Node, Table, ValueId};
use crate::ops::{Fault, GradientNames};

/// `position` is that of the node in the top-level block.
pub(super) fn expanded(graph: &Graph, facts: &Facts, position: usize) -> Result<Graph> {
    let node = &graph.body.nodes[position];
    if let Some(error) = facts.deferred.get(node.id) {
        return Err(error.clone());
    }
    let refusal = |why: String| Fault::Refused(why).at(node, &graph.names, Stage::Compile);
    let top_level = BTreeMap::from_iter(graph.body.defined().map(|it| (&graph.names[it], it)));
    let find = |name: &str| {
        top_level
            .get(name)
            .copied()
            .ok_or_else(|| refusal(format!("the graph has no value named '{name}'")))
    };
    let GradientNames { xs, zs, y } = GradientNames::of(node);
    let named = xs.iter().chain(zs).map(|name| find(name)).collect::<Result<Vec<_>>>()?;
    let (y, leaves) = (find(y)?, BTreeSet::from_iter(named.iter().copied()));
    if leaves.len() < named.len() {
        return Err(refusal("xs and zs name a value twice".to_owned()));
    }
    let forward = Block { nodes: nodes_behind(&graph.body, y, &leaves), ..Block::default() };
    if forward.nodes.iter().any(|it| it.id == node.id) {
        return Err(refusal("y depends on the node's own result".to_owned()));
    }

    let (builder, wanted) = (Builder::new(graph, facts), &named[..xs.len()]);
    let skips = |slot| node.output(slot).is_none();
    let asked =
        Vec::from_iter((0..wanted.len()).filter(|&slot| !skips(slot)).map(|slot| wanted[slot]));
    let reverse = Reverse::new(graph, &builder, facts, &forward.nodes, &asked, &leaves)?;
    for (&value, operand) in named.iter().zip(node.operands()) {
        let (want, got) = (reverse.ty(value)?, reverse.ty(operand)?);
        let name = &graph.names[value];
        if want.dtype != got.dtype {
            return Err(refusal(format!("'{name}' is {want}, but is given {got}")));
        } else if want != got || operand != value && facts.shape_values.contains(value) {
            let label = node.label(&graph.names);
            return Err(Error::unsupported(format!(
                "{label}: what it gives for '{name}' may change a shape"
            )));
        }
    }
    if !reverse.ty(y)?.dtype.is_float() {
        return Err(refusal(format!("y must hold floats, but is {}", reverse.ty(y)?)));
    }
    let build = || {
        let mut gradients = Gradients::default();
        reverse.add(&mut gradients, y, builder.filled(reverse.ty(y)?, 1.0))?;
        reverse.through(&forward.nodes, &mut gradients)?;
        asked.iter().map(|&value| reverse.total(&gradients, value)).collect::<Result<Vec<_>>>()
    };

    let later = BTreeSet::from_iter(graph.body.nodes[position..].iter().map(|it| it.id));
    let shares_forward_values = node.operands().eq(named.iter().copied())
        && forward.nodes.iter().all(|it| !later.contains(&it.id));
    let gradients = if shares_forward_values {
        build()?
    } else {
        let mut block = builder.recomputing(&forward, build)?;
        block.replace_values(&named.iter().copied().zip(node.operands()).collect());
        builder.inline(block, &Vec::from_iter(asked.iter().map(|&it| facts.types[it].clone())))
    };
    // Each needs a value of its own, which the node's result then replaces.
    let gradients = Vec::from_iter(gradients.into_iter().map(|it| builder.named(it, "gradient")));
    let results: Table<_, _> = gradients.iter().copied().zip(node.results()).collect();
    Ok(builder.finish(&gradients, |body, nodes| {
        let mut new = Block { nodes, ..Block::default() };
        new.replace_values(&results);
        body.nodes.splice(position..=position, new.nodes);
    }))
}

/// The nodes that make `y` out of the `leaves`, the graph's inputs and its constants. A result that
/// is a leaf is left out of its node.
fn nodes_behind(body: &Block, y: ValueId, leaves: &BTreeSet<ValueId>) -> Vec<Node> {
    let (mut needed, mut nodes) = (BTreeSet::from([y]), Vec::new());
    for node in body.nodes.iter().rev() {
        if node.results().any(|it| needed.contains(&it) && !leaves.contains(&it)) {
            needed.extend(node.reads());
            let outputs = node.outputs.iter().map(|slot| slot.filter(|it| !leaves.contains(it)));
            nodes.push(Node { outputs: outputs.collect(), ..node.clone() });
        }
    }
    nodes.reverse();
    nodes
}
