//! Shows the planner only a part of a long block at a time. Each segment would otherwise infer and
//! keep all that is left, and a chain of shapes that depend on values would cost its square.

use super::segment::remainder;
use crate::compile::remove_dead;
use crate::error::Result;
use crate::infer::Facts;
use crate::ir::{Block, Node, Table, ValueId};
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
        Self { nodes, constants: constants.into_iter().collect(), last_read, given_outputs }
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
        let nodes = Vec::from_iter(
            left.iter().flat_map(|left| &left.nodes).chain(&self.nodes[start..end]).cloned(),
        );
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
