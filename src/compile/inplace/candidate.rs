//! The in-place variants that a graph's nodes could become.

use crate::infer::Facts;
use crate::ir::Node;
use crate::ops::{Access, InPlace, Op};
use crate::plan::Placement;

pub(super) struct Candidate<'a> {
    pub(super) node: &'a Node,
    op: &'static Op,
    pub(super) placement: Placement,
}

impl<'a> Candidate<'a> {
    /// A node's own, in the order in which they are tried.
    pub(super) fn all_of(node: &'a Node, facts: &Facts) -> Vec<Self> {
        let op = facts.nodes[node.id].op;
        let over = |slots| (0..slots).filter(|&it| node.input(it).is_some()).map(Placement::Over);
        let placements = match (op.in_place, facts.access(node.id)) {
            _ if node.outputs.len() != 1 => Vec::new(),
            (InPlace::View, Some(Access::Move(_))) => vec![Placement::View],
            (InPlace::Lhs, Some(Access::Elementwise)) | (InPlace::Patch, _) => over(1).collect(),
            (InPlace::LhsOrRhs, Some(Access::Elementwise)) => over(2).collect(),
            (InPlace::Operand, Some(Access::Elementwise)) => over(node.inputs.len()).collect(),
            _ => Vec::new(),
        };
        let mut all =
            Vec::from_iter(placements.into_iter().map(|placement| Self { node, op, placement }));
        all.sort_by(|a, b| b.priority().total_cmp(&a.priority()));
        all
    }

    pub(super) fn priority(&self) -> f64 {
        self.node.priority.of(self.slot())
    }

    pub(super) fn variant(&self) -> String {
        self.op.variant(self.slot())
    }

    fn slot(&self) -> usize {
        if let Placement::Over(slot) = self.placement { slot } else { 0 }
    }
}
