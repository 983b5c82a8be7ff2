//! Removes the nodes, constants and branch outputs that feed no output.

use crate::infer::Liveness;
use crate::ir::Block;
use crate::ops::{Flow, registry};

/// Returns whether anything was removed.
pub(crate) fn remove_dead(block: &mut Block) -> bool {
    sweep(block, &Liveness::of_definitions(block))
}

fn sweep(block: &mut Block, live: &Liveness) -> bool {
    let before = block.nodes.len() + block.constants.len();
    block.nodes.retain(|node| live.node(node));
    block.constants.retain(|(value, _)| live.value(*value));
    let mut changed = block.nodes.len() + block.constants.len() < before;
    for node in block.nodes.iter_mut().filter(|node| node.blocks().next().is_some()) {
        if registry::flow(&node.op) == Some(Flow::Branch) {
            let wanted: Vec<_> = node
                .outputs
                .iter()
                .map(|slot| slot.is_some_and(|value| live.value(value)))
                .collect();
            changed |= wanted.contains(&false);
            keep_wanted(&mut node.outputs, &wanted);
            node.blocks_mut().for_each(|branch| keep_wanted(&mut branch.outputs, &wanted));
        }
        for inner in node.blocks_mut() {
            changed |= sweep(inner, live);
        }
    }
    changed
}

fn keep_wanted<T>(slots: &mut Vec<T>, wanted: &[bool]) {
    let mut wanted = wanted.iter();
    slots.retain(|_| wanted.next() == Some(&true));
}
