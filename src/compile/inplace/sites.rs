//! Places in a graph with subgraphs, who reads what there, and how to put a reader before a writer.

use super::order::Order;
use crate::infer::Facts;
use crate::ir::{Block, Node, NodeId, Table, ValueId};
use crate::ops::Flow;

/// With more readers than this, a value is spared work that would grow with their square.
pub(super) const MANY_READERS: usize = 16;

/// A node of a block or, one past its last node, the block's outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Site {
    /// Blocks are numbered in the order in which they open.
    pub(super) block: usize,
    pub(super) position: usize,
}

struct Scope<'a> {
    block: &'a Block,
    /// The node that holds the block.
    owner: Option<Site>,
    depth: usize,
    /// The innermost loop body that is, or encloses, this block.
    loop_body: Option<usize>,
    order: Order,
}

/// Why a reader cannot run before a writer.
pub(super) enum Conflict {
    Output,
    AfterTheBranch,
    NeedsTheWriter {
        /// The in-place node that forces this order, unless the data alone does.
        rival: Option<NodeId>,
    },
}

#[derive(Default)]
pub(super) struct Sites<'a> {
    scopes: Vec<Scope<'a>>,
    /// Every node, in graph order.
    pub(super) in_order: Vec<Site>,
    readers: Table<ValueId, Vec<Site>>,
    defined_in: Table<ValueId, usize>,
}

impl<'a> Sites<'a> {
    pub(super) fn of(block: &'a Block, facts: &Facts) -> Self {
        let mut sites = Self::default();
        sites.add(block, None, None, facts);
        sites
    }

    fn add(
        &mut self,
        block: &'a Block,
        owner: Option<Site>,
        loop_body: Option<usize>,
        facts: &Facts,
    ) {
        let index = self.scopes.len();
        let depth = owner.map_or(0, |owner| self.scopes[owner.block].depth + 1);
        self.scopes.push(Scope { block, owner, depth, loop_body, order: Order::of(block) });
        block.defined().for_each(|value| _ = self.defined_in.insert(value, index));
        for (position, node) in block.nodes.iter().enumerate() {
            let site = Site { block: index, position };
            self.in_order.push(site);
            for (slot, input) in node.inputs.iter().enumerate() {
                if let Some(value) =
                    input.filter(|_| facts.access(node.id).is_none_or(|access| access.reads(slot)))
                {
                    self.readers.slot(value).get_or_insert_default().push(site);
                }
            }
            for (_, inner) in node.blocks() {
                let repeats = facts.nodes[node.id].op.flow() != Some(Flow::Branch);
                self.add(
                    inner,
                    Some(site),
                    if repeats { Some(self.scopes.len()) } else { loop_body },
                    facts,
                );
            }
        }
        let end = Site { block: index, position: block.nodes.len() };
        block
            .outputs
            .iter()
            .for_each(|&value| self.readers.slot(value).get_or_insert_default().push(end));
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = &'a Block> {
        self.scopes.iter().map(|scope| scope.block)
    }

    /// `None` for a block's outputs.
    pub(super) fn node(&self, site: Site) -> Option<&'a Node> {
        self.scopes[site.block].block.nodes.get(site.position)
    }

    pub(super) fn readers(&self, value: ValueId) -> &[Site] {
        self.readers.get(value).map_or(&[], Vec::as_slice)
    }

    pub(super) fn block_of(&self, value: ValueId) -> usize {
        self.defined_in[value]
    }

    /// Whether a loop around `site` lies inside the block that defines `value`.
    pub(super) fn loop_captures(&self, value: ValueId, site: Site) -> bool {
        self.scopes[site.block].loop_body != self.scopes[self.block_of(value)].loop_body
    }

    /// Whether two nodes lie in different branches of one If.
    pub(super) fn exclusive(&self, a: Site, b: Site) -> bool {
        let (a, b) = self.side_by_side(a, b);
        a == b
    }

    /// The two sites, or the nodes that enclose them, in the innermost block that holds both.
    fn side_by_side(&self, mut a: Site, mut b: Site) -> (Site, Site) {
        while a.block != b.block {
            let deeper = if self.scopes[a.block].depth >= self.scopes[b.block].depth {
                &mut a
            } else {
                &mut b
            };
            *deeper = self.scopes[deeper.block].owner.expect("a block below the top");
        }
        (a, b)
    }

    /// Puts each reader before its writer, or else changes nothing and says which pair cannot be.
    pub(super) fn order_all(&mut self, pairs: &[(Site, Site)]) -> Result<(), (usize, Conflict)> {
        let (mut wanted, mut outcome) = (Vec::new(), Ok(()));
        for (index, &(reader, writer)) in pairs.iter().enumerate() {
            let (first, second) = self.side_by_side(reader, writer);
            if first == second {
                continue;
            } else if let Some(conflict) = self.plain_conflict(first, second, writer) {
                outcome = Err((index, conflict));
                break;
            }
            wanted.push((index, first.position, second));
        }
        // One search serves all the readers of a writer.
        let mut added = 0;
        for batch in wanted.chunk_by(|a, b| a.2 == b.2) {
            let (firsts, second) = (Vec::from_iter(batch.iter().map(|pair| pair.1)), batch[0].2);
            if let Err(failed) = self.scopes[second.block].order.require(&firsts, second.position) {
                let Scope { block, order, .. } = &self.scopes[second.block];
                let rival = order.writer_between(second.position, firsts[failed]);
                let rival = rival.map(|position| block.nodes[position].id);
                outcome = Err((batch[failed].0, Conflict::NeedsTheWriter { rival }));
                break;
            }
            added += batch.len();
        }
        for &(_, first, second) in wanted[..added].iter().rev().filter(|_| outcome.is_err()) {
            self.scopes[second.block].order.retract(first, second.position);
        }
        outcome
    }

    /// For a value with many readers, the last of them if it is sure to block `writer`. Each reader
    /// may ask to be that writer, so the answer must not cost a look at them all.
    pub(super) fn blocking_reader(
        &mut self,
        value: ValueId,
        writer: Site,
    ) -> Option<(Site, Conflict)> {
        let &last =
            self.readers(value).last().filter(|_| self.readers(value).len() > MANY_READERS)?;
        let (first, second) = self.side_by_side(last, writer);
        if first == second {
            return None;
        }
        let conflict = self.plain_conflict(first, second, writer).or_else(|| {
            let order = &mut self.scopes[first.block].order;
            order
                .is_known_before(second.position, first.position)
                .then_some(Conflict::NeedsTheWriter { rival: None })
        });
        Some((last, conflict?))
    }

    /// The outputs of a block, if they are the last to read the value and `writer` runs before that.
    pub(super) fn output_that_blocks(&self, value: ValueId, writer: Site) -> Option<Site> {
        let &last = self.readers(value).last()?;
        self.node(self.side_by_side(last, writer).0).is_none().then_some(last)
    }

    /// What no order can mend. `first` and `second` stand for a reader and `writer` in one block.
    fn plain_conflict(&self, first: Site, second: Site, writer: Site) -> Option<Conflict> {
        if self.node(first).is_none() {
            return Some(Conflict::Output);
        }
        (second != writer && first.position > second.position).then_some(Conflict::AfterTheBranch)
    }

    /// The order of each block's nodes, by block number.
    pub(super) fn schedules(&self) -> Vec<Vec<usize>> {
        self.scopes.iter().map(|scope| scope.order.schedule()).collect()
    }
}
