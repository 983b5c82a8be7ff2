//! The ways to cut a model into pieces, none of which runs anything.

use std::collections::BTreeSet;
use std::ops::Range;

use super::examiner::Piece;
use crate::ir::{Graph, Node, Table, ValueId};
use crate::ops::registry::draws_at_random;

/// A reader and the nodes that make its hidden operands are at most three.
const MOST_HIDDEN_OPERANDS: usize = 2;

/// Who makes and who reads each top-level value.
pub(super) struct Wiring<'a> {
    graph: &'a Graph,
    makers: Table<ValueId, usize>,
    readers: Table<ValueId, Vec<usize>>,
    /// The values that are the same in every run, and so need be seen only once.
    constants: BTreeSet<ValueId>,
    /// The positions of the nodes that feed an output, and of those of them that read an input.
    pub(super) live: Vec<usize>,
    pub(super) varying: Vec<usize>,
}

impl<'a> Wiring<'a> {
    pub(super) fn of(graph: &'a Graph) -> Self {
        let nodes = &graph.body.nodes;
        let (mut needed, mut live) =
            (BTreeSet::from_iter(graph.body.outputs.iter().copied()), Vec::new());
        for (position, node) in nodes.iter().enumerate().rev() {
            if node.results().any(|result| needed.contains(&result)) {
                needed.extend(node.reads());
                live.push(position);
            }
        }
        live.reverse();
        let mut constants: BTreeSet<_> = graph.body.constants.iter().map(|(it, _)| *it).collect();
        let (mut makers, mut readers, mut varying) =
            (Table::default(), Table::<_, Vec<_>>::default(), Vec::new());
        for &position in &live {
            let node = &nodes[position];
            node.results().for_each(|result| _ = makers.insert(result, position));
            BTreeSet::from_iter(node.reads())
                .into_iter()
                .for_each(|it| readers.slot(it).get_or_insert_default().push(position));
            match !draws_at_random(&node.op) && node.reads().all(|it| constants.contains(&it)) {
                true => constants.extend(node.results()),
                false => varying.push(position),
            }
        }
        Self { graph, makers, readers, constants, live, varying }
    }

    fn node(&self, position: usize) -> &'a Node {
        &self.graph.body.nodes[position]
    }

    fn readers(&self, value: ValueId) -> &[usize] {
        self.readers.get(value).map_or(&[], Vec::as_slice)
    }

    pub(super) fn is_constant(&self, value: ValueId) -> bool {
        self.constants.contains(&value)
    }

    /// Those nodes, judged by each of their results that the rest of the model uses.
    pub(super) fn piece(&self, nodes: Vec<usize>) -> Piece {
        let is_outside = |reader: &usize| nodes.binary_search(reader).is_err();
        let leaves = |it: &ValueId| {
            self.graph.body.outputs.contains(it) || self.readers(*it).iter().any(is_outside)
        };
        Piece {
            outputs: nodes.iter().flat_map(|&it| self.node(it).results()).filter(leaves).collect(),
            nodes,
        }
    }

    pub(super) fn window(&self, range: Range<usize>) -> Piece {
        self.piece(self.varying[range].to_vec())
    }

    /// The nodes of a piece that go into one of its outputs.
    pub(super) fn behind(&self, piece: &Piece, output: ValueId) -> Piece {
        let (mut needed, mut nodes) = (BTreeSet::from([output]), piece.nodes.clone());
        nodes.reverse();
        nodes.retain(|&position| {
            let is_needed = self.node(position).results().any(|it| needed.contains(&it));
            needed.extend(self.node(position).reads().filter(|_| is_needed));
            is_needed
        });
        nodes.reverse();
        Piece { nodes, outputs: vec![output] }
    }

    /// What must be outputs for these pieces to be judged.
    pub(super) fn boundaries(&self, pieces: &[Piece]) -> BTreeSet<ValueId> {
        let mut exposed = BTreeSet::new();
        for Piece { nodes, outputs } in pieces {
            let is_outside = |it: &ValueId| {
                self.makers.get(*it).is_some_and(|maker| nodes.binary_search(maker).is_err())
            };
            let reads = nodes.iter().flat_map(|&position| self.node(position).reads());
            exposed.extend(
                reads
                    .filter(is_outside)
                    .filter(|&it| !self.is_constant(it))
                    .chain(outputs.iter().copied()),
            );
        }
        exposed
    }

    /// The values that an optimiser could fuse away, of those that are `worth` it.
    pub(super) fn inner_values(&self, worth: impl Fn(ValueId) -> bool) -> Vec<ValueId> {
        let results = self.varying.iter().flat_map(|&position| self.node(position).results());
        results
            .filter(|it| {
                !self.graph.body.outputs.contains(it) && !self.readers(*it).is_empty() && worth(*it)
            })
            .collect()
    }

    /// Takes from `waiting` values that can all be hidden in one run. Gives each of their readers with
    /// the makers of its hidden operands.
    pub(super) fn hide(&self, waiting: &mut Vec<ValueId>) -> Vec<Piece> {
        let mut hidden = BTreeSet::new();
        waiting.retain(|&value| {
            let count = |position: usize| {
                self.node(position).reads().filter(|it| hidden.contains(it)).count()
            };
            let has_room = |&reader: &usize| {
                count(reader) < MOST_HIDDEN_OPERANDS
                    && !self.node(reader).results().any(|it| hidden.contains(&it))
            };
            let fits = count(self.makers[value]) == 0 && self.readers(value).iter().all(has_room);
            !(fits && hidden.insert(value))
        });
        let readers: BTreeSet<_> =
            hidden.iter().flat_map(|&it| self.readers(it)).copied().collect();
        let piece = |reader: usize| {
            let makers = self
                .node(reader)
                .reads()
                .filter(|it| hidden.contains(it))
                .map(|it| self.makers[it]);
            let nodes = Vec::from_iter(BTreeSet::from_iter(makers.chain([reader])));
            Piece { nodes, outputs: self.piece(vec![reader]).outputs }
        };
        readers.into_iter().map(piece).collect()
    }
}
