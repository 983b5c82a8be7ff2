//! Passes that rewrite the pure graph. None may change a bit of any result, or whether a run faults.
//! They read what an op declares, never its name.

mod cse;
mod dce;
mod faults;
mod fold;
mod rewrite;
mod simplify;

use super::{CompileOptions, Pass, Unit};
use crate::infer::Facts;
use crate::ir::{Block, Names, Node};
pub(crate) use dce::remove_dead;
pub(crate) use faults::settle_faults;
use rewrite::{Rewrite, rewrite};

/// Returns whether anything changed.
pub(super) fn run(pass: Pass, unit: &mut Unit, options: &CompileOptions) -> bool {
    let Unit { block, facts, names, .. } = unit;
    let changed = match pass {
        Pass::Fold => rewrite(block, names, options, &mut fold::Fold::new(facts)),
        Pass::Simplify => {
            rewrite(block, names, options, &mut simplify::Simplify::new(facts, options))
        }
        Pass::Cse => {
            block.node_count() > 1
                && rewrite(block, names, options, &mut cse::Cse::new(facts, names, options))
        }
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
        fn apply(&mut self, node: &Node) -> Rewrite {
            self.0.decided.get(node.id).map_or(Rewrite::Keep, |&taken| Rewrite::Inline(taken))
        }
    }

    rewrite(block, names, options, &mut Decided(facts))
}
