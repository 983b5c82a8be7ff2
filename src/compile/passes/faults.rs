//! Settles, once and from the graph as written, whose faults count: those of the nodes that feed an
//! output. What feeds an output changes as branches are dropped, ops removed and shapes become
//! known, so the answer is kept in the nodes, where passes and segments alike find it.

use super::rewrite::{Rewrite, Rule, rewrite};
use crate::compile::CompileOptions;
use crate::infer::{Facts, Liveness};
use crate::ir::{Block, Names, Node};
use crate::ops::Access;

/// `facts` are those of the whole graph, without fed values.
pub(crate) fn settle_faults(
    body: &mut Block,
    names: &Names,
    facts: &Facts,
    options: &CompileOptions,
) {
    let (mut any_can_fault, mut has_segments) = (false, false);
    body.visit_nodes(&mut |node| {
        any_can_fault |= can_fault(node, facts);
        has_segments |= !facts.nodes.contains(node.id);
    });
    if any_can_fault {
        let live = Liveness::of_elements(body, facts);
        mark(body, facts, &live);
        if has_segments {
            rewrite(body, names, options, &mut DetachShapes { facts, live, options, depth: 0 });
        }
    }
}

/// Returns whether any node was marked.
fn mark(block: &mut Block, facts: &Facts, live: &Liveness) -> bool {
    let mut any = false;
    for node in block.nodes.iter_mut().filter(|node| live.node(node)) {
        let inside = node.blocks_mut().fold(false, |any, inner| any | mark(inner, facts, live));
        if inside || can_fault(node, facts) {
            node.must_make = node.results().filter(|&value| live.value(value)).collect();
            any = true;
        }
    }
    any
}

/// The node itself, whatever its subgraphs do.
fn can_fault(node: &Node, facts: &Facts) -> bool {
    let Some(resolved) = facts.nodes.get(node.id) else { return true };
    match facts.access(node.id) {
        None
        | Some(
            Access::Nothing
            | Access::Move(_)
            | Access::MatMul
            | Access::Reduce { fold: Some(_), .. },
        ) => false,
        Some(Access::Elementwise) => {
            resolved.op.partial && node.results().any(|value| !facts.types[value].dtype.is_float())
        }
        Some(_) => true,
    }
}

/// A subgraph that runs in a later segment is sent all that it captures. One that asks a value only
/// for its shape is given the answer instead, or sending the value would mean making it.
struct DetachShapes<'a> {
    facts: &'a Facts,
    live: Liveness,
    options: &'a CompileOptions,
    depth: usize,
}

impl Rule for DetachShapes<'_> {
    fn apply(&mut self, node: &Node) -> Rewrite {
        let reads_unmade = self.depth > 1
            && self.live.node(node)
            && node.operands().any(|value| !self.live.value(value));
        let answer = self.facts.prepared(node.id).filter(|prepared| {
            reads_unmade
                && prepared.outputs.iter().all(|ty| self.options.limits.check_size(ty).is_ok())
        });
        answer
            .and_then(|prepared| prepared.evaluate(&[]).ok())
            .map_or(Rewrite::Keep, Rewrite::Constants)
    }

    fn enter_block(&mut self) {
        self.depth += 1;
    }

    fn leave_block(&mut self) {
        self.depth -= 1;
    }
}
