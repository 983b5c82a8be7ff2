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
use crate::plan::{Decision, Placement};
use aliases::Aliases;

pub(super) fn run(unit: &mut Unit, options: &CompileOptions) -> Table<NodeId, Decision> {
    let mut aliases = Aliases::new(unit, options);
    let mut decisions = Table::default();
    for site in aliases.sites.in_order.clone() {
        let node = aliases.sites.node(site).expect("a node");
        let op = unit.facts.nodes[node.id].op;
        let mut decision = Decision::from(Placement::Own);
        let candidates = match (op.in_place, unit.facts.access(node.id)) {
            _ if node.outputs.len() != 1 => Vec::new(),
            (InPlace::View, Some(Access::Move(_))) => vec![Placement::View],
            (InPlace::Lhs, Some(Access::Elementwise)) => vec![Placement::Over(0)],
            (InPlace::LhsOrRhs, Some(Access::Elementwise)) => {
                vec![Placement::Over(0), Placement::Over(1)]
            }
            (InPlace::Operand, Some(Access::Elementwise)) => {
                (0..node.inputs.len()).map(Placement::Over).collect()
            }
            _ => Vec::new(),
        };
        if candidates.is_empty() {
            decision.refusals.push(format!("{} has no in-place variant", op.name));
        }
        for placement in candidates {
            let (slot, outcome) = match placement {
                Placement::Over(slot) if node.input(slot).is_some() => {
                    (slot, aliases.write_over(site, slot))
                }
                Placement::View => (0, aliases.view(site)),
                _ => continue,
            };
            match outcome {
                Ok(()) => {
                    decision.placement = placement;
                    break;
                }
                Err(why) => decision.refusals.push(format!("{}: {why}", op.variant(slot))),
            }
        }
        if decision.placement == Placement::Own {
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
