//! Passes that rewrite the pure graph. None may change a bit of any result, or whether a run faults.
//! They read what an op declares, never its name.

mod cse;
mod dce;
mod fold;
mod rewrite;
mod simplify;

use std::collections::BTreeSet;

use super::{CompileOptions, Pass, Unit};
use crate::infer::{Facts, Liveness};
use crate::ir::{Block, Names, Node, ValueId};
use crate::ops::Access;
pub(crate) use dce::remove_dead;
use rewrite::{Outcome, Rewriter};

/// Returns whether anything changed.
pub(super) fn run(pass: Pass, unit: &mut Unit, options: &CompileOptions) -> bool {
    let Unit { block, facts, names, .. } = unit;
    let mut rewriter = Rewriter::new(block, names, options);
    let changed = match pass {
        Pass::Fold => {
            let branches = block.all_nodes().iter().any(|node| node.blocks().next().is_some());
            let before = branches.then(|| block.clone());
            let changed = rewriter.run(block, &mut fold::Fold::new(facts, true));
            match before.filter(|before| !lost_faults(before, block, facts).is_empty()) {
                None => changed,
                Some(before) => {
                    *block = before;
                    Rewriter::new(block, names, options)
                        .run(block, &mut fold::Fold::new(facts, false))
                }
            }
        }
        Pass::Simplify => rewriter.run(block, &mut simplify::Simplify::new(facts, options)),
        Pass::Cse => rewriter.run(block, &mut cse::Cse::new(facts, names, options)),
        Pass::Dce => remove_dead(block),
        Pass::Inplace => unreachable!("inplacing rewrites nothing"),
    };
    #[cfg(test)]
    if let Some((_, damage)) = options.sabotage.filter(|(victim, _)| *victim == pass) {
        damage(block);
        return true;
    }
    changed
}

/// Replaces each If that inference could type only by its condition with the branch taken. This is
/// no optimisation: without it there is no plan. Returns whether there was one.
pub(crate) fn inline_decided_branches(
    block: &mut Block,
    names: &Names,
    facts: &Facts,
    options: &CompileOptions,
) -> bool {
    struct Decided<'a>(&'a Facts);

    impl rewrite::Rule for Decided<'_> {
        fn apply(&mut self, node: &Node) -> Outcome {
            self.0.decided.get(node.id).map_or(Outcome::Keep, |&taken| Outcome::Inline(taken))
        }
    }

    if !block.all_nodes().iter().any(|node| facts.decided.contains(node.id)) {
        return false;
    }
    let before = block.clone();
    Rewriter::new(block, names, options).run(block, &mut Decided(facts));
    let at_top: BTreeSet<_> = block.defined().collect();
    let kept =
        lost_faults(&before, block, facts).into_iter().filter(|value| at_top.contains(value));
    block.outputs.extend(kept);
    true
}

/// The results of nodes that can fault, and that fed an output only through a branch that is gone.
/// Their faults count in the graph as written, so they must still be met.
fn lost_faults(before: &Block, after: &Block, facts: &Facts) -> Vec<ValueId> {
    let (was_live, is_live) =
        (Liveness::of_elements(before, facts), Liveness::of_elements(after, facts));
    let can_fault = |node: &Node| match facts.access(node.id) {
        Some(
            Access::Nothing
            | Access::Move(_)
            | Access::MatMul
            | Access::Reduce { fold: Some(_), .. },
        ) => false,
        Some(Access::Elementwise) => {
            facts.nodes[node.id].op.partial
                && node.results().any(|value| !facts.types[value].dtype.is_float())
        }
        _ => true,
    };
    let lost = after
        .all_nodes()
        .into_iter()
        .filter(|node| !node.inserted && !is_live.node(node) && can_fault(node));
    lost.flat_map(Node::results).filter(|&value| was_live.value(value)).collect()
}
