//! Shows the planner only a part of a long block at a time. Each segment would otherwise infer and
//! keep all that is left, and a chain of shapes that depend on values would cost its square.

use super::segment::remainder;
use crate::compile::remove_dead;
use crate::error::Result;
use crate::infer::Facts;
use crate::ir::{Block, Node, NodeId, Table, ValueId};
use crate::tensor::Tensor;

/// A window ends before it has more than this many nodes that must wait for a value.
const MOST_WAITING: usize = 16;

/// The nodes of a block that feed its outputs.
pub(super) struct Backlog {
    nodes: Vec<Node>,
    constants: Table<ValueId, Tensor>,
    /// For each value, the position of its last reader. Outputs are read after every node.
    last_read: Table<ValueId, usize>,
    /// The outputs that no node makes.
    given_outputs: Vec<ValueId>,
    /// Above the id of every node here, and in their subgraphs.
    free_id: u32,
}

pub(super) struct Window {
    pub(super) block: Block,
    pub(super) facts: Facts,
    /// How many nodes of the backlog it and the windows before it have taken. `None` for all.
    pub(super) taken: Option<usize>,
}

/// The position of the first node that a window should leave out.
pub(super) fn too_far(block: &Block, facts: &Facts) -> Option<usize> {
    (0..block.nodes.len()).filter(|&at| !facts.nodes.contains(block.nodes[at].id)).nth(MOST_WAITING)
}

impl Backlog {
    pub(super) fn of(whole: &Block) -> Self {
        let mut block = whole.clone();
        remove_dead(&mut block);
        let mut free_id = 0;
        block.visit_nodes(&mut |node| free_id = free_id.max(node.id.0 + 1));
        let Block { params, constants, nodes, outputs } = block;
        let reads = nodes
            .iter()
            .enumerate()
            .flat_map(|(at, node)| node.reads().map(move |value| (value, at)));
        let last_read: Table<_, _> =
            reads.chain(outputs.iter().map(|&value| (value, usize::MAX))).collect();
        let given = params.into_iter().chain(constants.iter().map(|(value, _)| *value));
        let given_outputs =
            given.filter(|&value| last_read.get(value) == Some(&usize::MAX)).collect();
        let constants = constants.into_iter().collect();
        Self { nodes, constants, last_read, given_outputs, free_id }
    }

    /// What the last segment `left`, if there was one, and then nodes from `start` on.
    pub(super) fn window(
        &self,
        left: Option<&Block>,
        start: usize,
        infer: impl Fn(&Block) -> Result<Facts>,
    ) -> Result<Window> {
        let (mut count, mut is_settled) = (2 * MOST_WAITING, false);
        loop {
            let end = self.nodes.len().min(start + count);
            let block = self.block(left, start, end);
            let (facts, kept) = (infer(&block)?, left.map_or(0, |left| left.nodes.len()));
            match too_far(&block, &facts) {
                Some(position) if !is_settled => {
                    (count, is_settled) = (position.saturating_sub(kept), true)
                }
                None if !is_settled && end < self.nodes.len() => count *= 2,
                _ => {
                    return Ok(Window {
                        block,
                        facts,
                        taken: (end < self.nodes.len()).then_some(end),
                    });
                }
            }
        }
    }

    fn block(&self, left: Option<&Block>, start: usize, end: usize) -> Block {
        let mut nodes = Vec::from_iter(
            left.iter().flat_map(|left| &left.nodes).chain(&self.nodes[start..end]).cloned(),
        );
        renumber_copies(&mut nodes, &mut self.free_id.clone());
        let is_needed_later =
            |value: &ValueId| self.last_read.get(*value).is_some_and(|&last| last >= end);
        let mut outputs =
            Vec::from_iter(nodes.iter().flat_map(Node::results).filter(is_needed_later));
        outputs.extend(if left.is_none() { &self.given_outputs[..] } else { &[] });
        let mut block = remainder(nodes, &outputs, left.map_or(&[], |left| &left.constants));
        let constants = block.params.extract_if(.., |value| self.constants.contains(*value));
        block.constants.extend(constants.map(|value| (value, self.constants[value].clone())));
        block
    }
}

/// A rewrite sees only its window, so a copy that it adds may take the id of a node beyond that.
fn renumber_copies(nodes: &mut [Node], free_id: &mut u32) {
    for node in nodes {
        if node.inserted && node.op == "Identity" {
            node.id = NodeId(std::mem::replace(free_id, *free_id + 1));
        }
        node.blocks_mut().for_each(|inner| renumber_copies(&mut inner.nodes, free_id));
    }
}
