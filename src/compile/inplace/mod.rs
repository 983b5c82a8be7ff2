//! Decides which results share storage with an operand, and orders the nodes so that this is safe.
//!
//! Candidates are tried in graph order and each legal one is taken. The graph stays pure: all that
//! changes is the order of its nodes.

mod aliases;
mod order;
mod sites;

use super::{CompileOptions, Unit};
use crate::ir::{Block, NodeId, Table};
use crate::ops::{Access, InPlace};
use aliases::Aliases;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sharing {
    #[default]
    Own,
    /// Written over the operand in this slot.
    Over(usize),
    View,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Decision {
    pub(crate) sharing: Sharing,
    /// Why each variant that was tried and not taken was refused.
    pub(crate) refusals: Vec<String>,
}

pub(super) fn run(unit: &mut Unit, options: &CompileOptions) -> Table<NodeId, Decision> {
    let mut aliases = Aliases::new(unit, options);
    let mut decisions = Table::default();
    for site in aliases.sites.in_order.clone() {
        let node = aliases.sites.node(site).expect("a node");
        let op = unit.facts.nodes[node.id].op;
        let mut decision = Decision::default();
        let candidates = match (op.in_place, unit.facts.access(node.id)) {
            _ if node.outputs.len() != 1 => Vec::new(),
            (InPlace::View, Some(Access::Move(_))) => vec![Sharing::View],
            (InPlace::Lhs, Some(Access::Elementwise)) => vec![Sharing::Over(0)],
            (InPlace::LhsOrRhs, Some(Access::Elementwise)) => {
                vec![Sharing::Over(0), Sharing::Over(1)]
            }
            (InPlace::Operand, Some(Access::Elementwise)) => {
                (0..node.inputs.len()).map(Sharing::Over).collect()
            }
            _ => Vec::new(),
        };
        if candidates.is_empty() {
            decision.refusals.push(format!("{} has no in-place variant", op.name));
        }
        for sharing in candidates {
            let (slot, outcome) = match sharing {
                Sharing::Over(slot) if node.input(slot).is_some() => {
                    (slot, aliases.write_over(site, slot))
                }
                Sharing::View => (0, aliases.view(site)),
                _ => continue,
            };
            match outcome {
                Ok(()) => {
                    decision.sharing = sharing;
                    break;
                }
                Err(why) => decision.refusals.push(format!("{}: {why}", op.variant(slot))),
            }
        }
        if decision.sharing == Sharing::Own {
            node.results()
                .for_each(|value| aliases.own_storage(value, op.constant.then_some("a constant")));
        }
        decisions.insert(node.id, decision);
    }
    let schedules = aliases.sites.schedules();
    reorder(&mut unit.block, &mut schedules.into_iter());
    decisions
}

fn reorder(block: &mut Block, schedules: &mut impl Iterator<Item = Vec<usize>>) {
    let schedule = schedules.next().expect("one schedule per block");
    for inner in block.nodes.iter_mut().flat_map(|node| node.blocks_mut()) {
        reorder(inner, schedules);
    }
    let mut nodes: Vec<_> = block.nodes.drain(..).map(Some).collect();
    block.nodes.extend(schedule.into_iter().filter_map(|position| nodes[position].take()));
}
