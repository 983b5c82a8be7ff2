//! Decides which results share storage with an operand, and orders the nodes so that this is safe.
//!
//! Candidates are tried by falling priority, and then in graph order. Each is taken if it is legal
//! beside all those taken before it. The graph stays pure: all that changes is the order of its
//! nodes.

mod aliases;
mod candidate;
mod contest;
mod intervals;
mod order;
mod sites;

use super::{CompileOptions, Unit};
use crate::error::Result;
use crate::ir::{Block, NodeId, Table};
use crate::plan::Decision;
use contest::Contest;

pub(super) fn run(unit: &mut Unit, options: &CompileOptions) -> Result<Table<NodeId, Decision>> {
    let (decisions, schedules) = Contest::new(unit, options).decide()?;
    reorder(&mut unit.block, &mut schedules.into_iter());
    Ok(decisions)
}

fn reorder(block: &mut Block, schedules: &mut impl Iterator<Item = Vec<usize>>) {
    let schedule = schedules.next().expect("one schedule per block");
    for inner in block.nodes.iter_mut().flat_map(|node| node.blocks_mut()) {
        reorder(inner, schedules);
    }
    let mut nodes: Vec<_> = block.nodes.drain(..).map(Some).collect();
    block.nodes.extend(schedule.into_iter().filter_map(|position| nodes[position].take()));
}
