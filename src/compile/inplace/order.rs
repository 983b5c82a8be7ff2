//! The order of one block's nodes, under data dependencies and the constraints that inplacing adds.
//!
//! A valid order is kept at all times (Pearce and Kelly's dynamic topological sort), so testing a
//! constraint looks only at the nodes between its two ends.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};

use crate::ir::Block;

/// Nodes are named by their position in the block as written.
pub(super) struct Order {
    rank: Vec<usize>,
    after: Vec<Vec<usize>>,
    before: Vec<Vec<usize>>,
}

impl Order {
    pub(super) fn of(block: &Block) -> Self {
        let count = block.nodes.len();
        let mut order = Self {
            rank: (0..count).collect(),
            after: vec![Vec::new(); count],
            before: vec![Vec::new(); count],
        };
        let mut producers = HashMap::new();
        for (position, node) in block.nodes.iter().enumerate() {
            for &producer in node.reads().filter_map(|value| producers.get(&value)) {
                order.link(producer, position);
            }
            producers.extend(node.results().map(|value| (value, position)));
        }
        order
    }

    /// Requires `first` to run before `second`. Returns false, changing nothing, if it cannot.
    pub(super) fn require(&mut self, first: usize, second: usize) -> bool {
        let between = self.rank[second]..=self.rank[first];
        if !between.is_empty() {
            let reach = |start: usize, edges: &[Vec<usize>]| {
                let (mut found, mut frontier) =
                    (BTreeSet::from([(self.rank[start], start)]), vec![start]);
                while let Some(node) = frontier.pop() {
                    let inside =
                        edges[node].iter().filter(|&&next| between.contains(&self.rank[next]));
                    frontier.extend(inside.filter(|&&next| found.insert((self.rank[next], next))));
                }
                found
            };
            let later = reach(second, &self.after);
            if later.contains(&(self.rank[first], first)) {
                return false;
            }
            let earlier = reach(first, &self.before);
            for (&(rank, _), &(_, node)) in earlier.union(&later).zip(earlier.iter().chain(&later))
            {
                self.rank[node] = rank;
            }
        }
        self.link(first, second);
        true
    }

    /// Takes back the most recent requirement that is still in force.
    pub(super) fn retract(&mut self, first: usize, second: usize) {
        self.after[first].pop();
        self.before[second].pop();
    }

    /// An order that meets every requirement and otherwise keeps to the one written.
    pub(super) fn schedule(&self) -> Vec<usize> {
        let mut waiting: Vec<_> = self.before.iter().map(Vec::len).collect();
        let mut ready: BinaryHeap<_> =
            (0..waiting.len()).filter(|&node| waiting[node] == 0).map(Reverse).collect();
        let mut schedule = Vec::with_capacity(waiting.len());
        while let Some(Reverse(node)) = ready.pop() {
            schedule.push(node);
            for &next in &self.after[node] {
                waiting[next] -= 1;
                if waiting[next] == 0 {
                    ready.push(Reverse(next));
                }
            }
        }
        schedule
    }

    fn link(&mut self, first: usize, second: usize) {
        self.after[first].push(second);
        self.before[second].push(first);
    }
}
