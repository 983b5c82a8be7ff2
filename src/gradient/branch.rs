//! The gradient of an If is another If on the same condition. Each of its branches computes the
//! forward branch again, since that one's values are out of reach.

use std::collections::BTreeSet;

use super::reverse::{Gradients, Reverse};
use crate::error::Result;
use crate::ir::{Block, Node, ValueId};
use crate::ops::control::branch;

impl Reverse<'_> {
    /// Each value that a branch captures, with a term of its gradient.
    pub(super) fn through_branch(
        &self,
        node: &Node,
        arriving: &[Option<ValueId>],
    ) -> Result<Vec<(ValueId, ValueId)>> {
        // A term of zeros is not harmless: an infinite slope further back would make it NaN.
        let reached = BTreeSet::from_iter(node.blocks().flat_map(|(_, it)| feeding(it, arriving)));
        let is_wanted = |value: &ValueId| self.is_active(*value) && reached.contains(value);
        let captured = BTreeSet::from_iter(node.reads().filter(is_wanted));
        if captured.is_empty() {
            return Ok(Vec::new());
        }
        let types = captured.iter().map(|&value| self.ty(value).cloned());
        let types = types.collect::<Result<Vec<_>>>()?;
        let backward =
            |condition| self.backward_branch(branch(node, condition), arriving, &captured);
        let terms = match self.facts.decided.get(node.id) {
            // The branches differ in shape, so what arrives suits only the one that is taken.
            Some(&condition) => self.builder.inline(backward(condition)?, &types),
            None => {
                let condition = node.input(0).expect("a required operand");
                self.builder.branch(condition, [backward(true)?, backward(false)?], &types)
            }
        };
        Ok(captured.into_iter().zip(terms).collect())
    }

    fn backward_branch(
        &self,
        forward: &Block,
        arriving: &[Option<ValueId>],
        captured: &BTreeSet<ValueId>,
    ) -> Result<Block> {
        self.builder.recomputing(forward, || {
            let mut gradients = Gradients::default();
            for (&output, term) in forward.outputs.iter().zip(arriving) {
                term.map_or(Ok(()), |term| self.add(&mut gradients, output, term))?;
            }
            self.through(&forward.nodes, &mut gradients)?;
            captured.iter().map(|&value| self.total(&gradients, value)).collect()
        })
    }
}

/// The values behind those outputs of a branch at which a gradient arrives.
fn feeding(branch: &Block, arriving: &[Option<ValueId>]) -> BTreeSet<ValueId> {
    let outputs = branch.outputs.iter().zip(arriving);
    let mut values =
        BTreeSet::from_iter(outputs.filter_map(|(&output, term)| term.and(Some(output))));
    for node in branch.nodes.iter().rev() {
        if node.results().any(|value| values.contains(&value)) {
            values.extend(node.reads());
        }
    }
    values
}
