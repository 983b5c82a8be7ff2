//! The order of one block's nodes, under data dependencies and the constraints that inplacing adds.
//!
//! A valid order is kept at all times (Pearce and Kelly's dynamic topological sort), so testing a
//! constraint looks only at the nodes between its two ends.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, VecDeque};
use std::ops::{Range, RangeInclusive};

use foldhash::{HashMap, HashSet};

use crate::ir::Block;

/// Nodes are named by their position in the block as written.
pub(super) struct Order {
    rank: Vec<usize>,
    after: Vec<Vec<usize>>,
    before: Vec<Vec<usize>>,
    /// How many of each node's `after` read its results. Inplacing added the rest.
    readers: Vec<usize>,
    ancestors: HashMap<usize, HashSet<usize>>,
    /// In the tree where each node hangs from the last node that it reads, numbered depth first: the
    /// numbers of each node and all below it.
    subtrees: Vec<Range<usize>>,
}

/// Nodes that lie further apart than this are worth a quick look before a full search.
const NEAR: usize = 64;

impl Order {
    pub(super) fn of(block: &Block) -> Self {
        let count = block.nodes.len();
        let mut order = Self {
            rank: (0..count).collect(),
            after: vec![Vec::new(); count],
            before: vec![Vec::new(); count],
            readers: Vec::new(),
            ancestors: HashMap::default(),
            subtrees: Vec::new(),
        };
        let mut producers = HashMap::default();
        for (position, node) in block.nodes.iter().enumerate() {
            for &producer in node.reads().filter_map(|value| producers.get(&value)) {
                order.link(producer, position);
            }
            producers.extend(node.results().map(|value| (value, position)));
        }
        order.readers = order.after.iter().map(Vec::len).collect();
        order.subtrees = subtrees(&order.before);
        order
    }

    /// Whether a short search shows that `last` is computed from `first`. A backward pass has a far
    /// reader of every value, and a full search for each would take the square of its length.
    fn plainly_feeds(&self, first: usize, last: usize) -> bool {
        let mut frontier = VecDeque::from([first]);
        let visit = || {
            let node = frontier.pop_front()?;
            frontier.extend(self.after[node][..self.readers[node]].iter().take(NEAR));
            Some(node)
        };
        let is_above = |node: usize| self.subtrees[node].contains(&self.subtrees[last].start);
        last > first + NEAR && std::iter::from_fn(visit).take(NEAR).any(is_above)
    }

    /// Requires each of `firsts` to run before `second`. If one cannot, this changes nothing and
    /// gives its place among them.
    pub(super) fn require(&mut self, firsts: &[usize], second: usize) -> Result<(), usize> {
        let late = firsts.iter().copied().filter(|&first| self.rank[first] >= self.rank[second]);
        if let Some(latest) = late.clone().map(|first| self.rank[first]).max() {
            let last = firsts.len() - 1;
            if self.plainly_feeds(second, firsts[last]) {
                return Err(last);
            }
            let between = self.rank[second]..=latest;
            let later = self.reach(&self.after, [second], &between);
            let needs_second = |&first: &usize| later.contains(&(self.rank[first], first));
            if let Some(index) = firsts.iter().position(needs_second) {
                return Err(index);
            }
            let earlier = self.reach(&self.before, late, &between);
            for (&(rank, _), &(_, node)) in earlier.union(&later).zip(earlier.iter().chain(&later))
            {
                self.rank[node] = rank;
            }
        }
        firsts.iter().for_each(|&first| self.link(first, second));
        Ok(())
    }

    /// Whether `node` is known to have to run before `last`. What is found stays true, since
    /// requirements that hold are never taken back; so it is kept for the next question.
    pub(super) fn is_known_before(&mut self, node: usize, last: usize) -> bool {
        if !self.ancestors.contains_key(&last) {
            let found = self.reach(&self.before, [last], &(self.rank[node]..=self.rank[last]));
            self.ancestors.insert(last, found.into_iter().map(|(_, node)| node).collect());
        }
        node != last && self.ancestors[&last].contains(&node)
    }

    /// A writer whose added requirement makes `first` run before `last`. `None` if the data does.
    pub(super) fn writer_between(&self, first: usize, last: usize) -> Option<usize> {
        if self.plainly_feeds(first, last) {
            return None;
        }
        let (mut seen, mut queue) = (HashSet::default(), VecDeque::from([(first, None)]));
        while let Some((node, writer)) = queue.pop_front() {
            if node == last {
                return writer;
            } else if self.rank[node] < self.rank[last] && seen.insert(node) {
                // Paths of data alone are followed to their ends before any other.
                let (readers, writers) = self.after[node].split_at(self.readers[node]);
                readers.iter().for_each(|&next| queue.push_front((next, writer)));
                queue.extend(writers.iter().map(|&next| (next, writer.or(Some(next)))));
            }
        }
        None
    }

    /// The rank and number of each node that edges lead to from `starts`, within some ranks.
    fn reach(
        &self,
        edges: &[Vec<usize>],
        starts: impl IntoIterator<Item = usize>,
        ranks: &RangeInclusive<usize>,
    ) -> BTreeSet<(usize, usize)> {
        let mut frontier = Vec::from_iter(starts);
        let mut found: BTreeSet<_> = frontier.iter().map(|&node| (self.rank[node], node)).collect();
        while let Some(node) = frontier.pop() {
            let inside = edges[node].iter().filter(|&&next| ranks.contains(&self.rank[next]));
            frontier.extend(inside.filter(|&&next| found.insert((self.rank[next], next))));
        }
        found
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

fn subtrees(producers: &[Vec<usize>]) -> Vec<Range<usize>> {
    let (count, parent) = (producers.len(), |node: usize| producers[node].iter().max().copied());
    let mut sizes = vec![1; count + 1];
    (0..count).rev().for_each(|node| sizes[parent(node).unwrap_or(count)] += sizes[node]);
    // The next free number below each node, and last among the roots.
    let mut free = vec![0; count + 1];
    let number = |node: usize| {
        let parent = parent(node).unwrap_or(count);
        let own = free[parent];
        (free[parent], free[node]) = (own + sizes[node], own + 1);
        own..own + sizes[node]
    };
    (0..count).map(number).collect()
}
