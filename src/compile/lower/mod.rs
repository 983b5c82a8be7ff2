//! Lowers a scheduled graph to steps: gives each value a home, and each node its exchanges and
//! its tasks. Addresses come later, from `allocate`.

mod blocks;
mod compute;
mod control;
mod exchange;
mod grid;
mod homes;
mod lifetimes;

use smallvec::SmallVec;

use super::{CompileOptions, Unit, strided};
use crate::error::{Error, Result};
use crate::infer::Liveness;
use crate::ir::{Block, Node, NodeId, Table, ValueId};
use crate::ops::{Access, Flow, Idiom, Part};
use crate::plan::{
    Action, Buffer, BufferId, Decision, DeviceSpec, Payload, Piece, Placement, Plan, Step,
    Transfer, View,
};
use crate::tensor::{Claim, Layout, Tensor};

/// How a plan trades the simulation's time against the tiles' memory. It changes no result.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Thrift {
    /// Large blocks, and for a large program on many tiles, long runs.
    Quick,
    Frugal,
}

impl Thrift {
    /// The most that a block's operands and result should take of its tile.
    fn block_bytes(self, device: &DeviceSpec) -> usize {
        device.tile_memory() / if self == Thrift::Quick { 2 } else { compute::STAGING_SHARE }
    }
}

struct Lowering<'a> {
    unit: &'a Unit,
    decisions: &'a Table<NodeId, Decision>,
    options: &'a CompileOptions,
    thrift: Thrift,
    has_long_runs: bool,
    /// Where the next value with long runs starts.
    next_tile: usize,
    could_be_thriftier: bool,
    live: Liveness,
    buffers: Vec<Buffer>,
    homes: Table<ValueId, View>,
    constants: Vec<(ValueId, Tensor)>,
    /// The steps of the block being lowered.
    steps: Vec<Step>,
    /// Buffers for the next step to acquire.
    fresh: SmallVec<[BufferId; 4]>,
    /// The next id for a value that the graph does not have.
    next_value: u32,
    /// For the plan so far, which on many small tiles can outgrow its tensors.
    claim: Claim,
}

/// Also says whether a frugal plan would differ.
pub(super) fn lower(
    unit: Unit,
    decisions: &Table<NodeId, Decision>,
    options: &CompileOptions,
    thrift: Thrift,
) -> Result<(Plan, bool)> {
    let has_long_runs = homes::has_long_runs(&unit, options, thrift);
    let mut lowering = Lowering {
        unit: &unit,
        decisions,
        options,
        thrift,
        has_long_runs,
        next_tile: 0,
        could_be_thriftier: has_long_runs,
        live: Liveness::of_elements(&unit.block, &unit.facts),
        buffers: Vec::with_capacity(2 * unit.block.nodes.len() + 4),
        homes: Table::default(),
        constants: Vec::new(),
        steps: Vec::with_capacity(2 * unit.block.nodes.len() + 4),
        fresh: SmallVec::new(),
        next_value: unit.names.0.len() as u32,
        claim: Claim::default(),
    };
    for (input, &value) in unit.block.params.iter().enumerate() {
        let to = lowering.own_home(value)?;
        lowering.emit(None, Action::Load { input, to });
    }
    lowering.block(&unit.block)?;
    for (output, &value) in unit.block.outputs.iter().enumerate() {
        lowering.emit(None, Action::Store { output, from: lowering.homes[value].clone() });
    }

    let Lowering { buffers, homes, constants, steps, could_be_thriftier, .. } = lowering;
    let Unit { names, block: graph, facts, .. } = unit;
    let mut plan =
        Plan { names, graph, facts, buffers, homes, constants, steps, tile_bytes: Vec::new() };
    lifetimes::release_after_last_use(&mut plan);
    lifetimes::drop_unread_constants(&mut plan, options);
    Ok((plan, could_be_thriftier))
}

/// About what the host spends on a buffer, the transfer that fills it and its share of a task.
pub(super) fn bytes_for_buffer(pieces: usize) -> usize {
    size_of::<(Buffer, Transfer, View)>() + pieces * size_of::<Piece>()
}

impl Lowering<'_> {
    fn block(&mut self, block: &Block) -> Result<()> {
        for (value, tensor) in &block.constants {
            self.own_home(*value)?;
            // A constant is not acquired: it is there before the first step.
            self.fresh.pop();
            self.constants.push((*value, tensor.clone()));
        }
        block.nodes.iter().try_for_each(|node| self.node(node))
    }

    fn node(&mut self, node: &Node) -> Result<()> {
        let facts = &self.unit.facts;
        let placement =
            self.decisions.get(node.id).map_or(Placement::Own, |decision| decision.placement);
        for result in node.results() {
            let operand = |slot| &self.homes[node.input(slot).expect("an operand")];
            let (buffer, layout) = match (placement, facts.access(node.id)) {
                (Placement::Over(slot), _) => (
                    operand(slot).buffer,
                    operand(slot).layout.broadcast(&facts.types[result].shape),
                ),
                (Placement::View, Some(Access::Move(parts))) => {
                    self.check_plannable(result, None)?;
                    let layout = strided::through(&parts[0], &operand(0).layout);
                    (
                        operand(0).buffer,
                        layout.ok_or_else(|| Error::internal("a view has no strides"))?,
                    )
                }
                _ => {
                    self.own_home(result)?;
                    continue;
                }
            };
            self.homes.insert(result, View { buffer, layout });
        }

        match facts.access(node.id) {
            None if facts.nodes[node.id].op.flow() == Some(Flow::Branch) => self.branch(node)?,
            None => self.repeat(node)?,
            Some(_) if placement == Placement::View => self.emit(Some(node), Action::Alias),
            Some(Access::Move(parts)) => self.movement(node, parts),
            Some(Access::Nothing) => {
                let to = self.homes[node.output(0).expect("one result")].clone();
                self.emit(Some(node), Action::Literal { to });
            }
            // An empty result has no tasks, and yet its indices must be checked.
            Some(Access::Opaque) if placement != Placement::Own && !self.is_empty(node) => {
                self.patch(node)?
            }
            Some(Access::Opaque) => self.opaque(node)?,
            Some(access) => self.across_tiles(node, access)?,
        }
        Ok(())
    }

    fn opaque(&mut self, node: &Node) -> Result<()> {
        let prepared = self.unit.facts.prepared(node.id).expect("a plain op");
        match prepared.idiom.as_deref() {
            Some(Idiom::Gather(_)) => {
                let slots = [node.input(0), node.input(1), node.output(0)];
                let [table, indices, to] =
                    slots.map(|value| self.homes[value.expect("a value")].clone());
                self.emit(Some(node), Action::Lookup { table, indices, to });
            }
            Some(idiom) if idiom.has_blocks(prepared.outputs[0].dtype) => {
                self.by_idiom(node, idiom)?
            }
            _ => self.on_one_tile(node),
        }
        Ok(())
    }

    fn is_empty(&self, node: &Node) -> bool {
        node.results().all(|result| self.unit.facts.types[result].len() == 0)
    }

    /// Movement is an exchange and nothing else: elements go straight to their new homes.
    fn movement(&mut self, node: &Node, parts: &[Part]) {
        let transfer = |(index, part): (usize, &Part)| {
            let (source, target) =
                (&self.homes[node.input(part.input)?], &self.homes[node.output(part.output)?]);
            let mut to = View { buffer: target.buffer, layout: target.layout.window(&part.target) };
            let layout = part.walked(&source.layout).unwrap_or_else(|| {
                // In-order parts fill a whole result, whose fresh storage can take any shape.
                to.layout = Layout::row_major(&source.layout.shape);
                source.layout.clone()
            });
            Some(Transfer {
                from: View { buffer: source.buffer, layout },
                to,
                payload: Payload::Part(index),
            })
        };
        let transfers = parts
            .iter()
            .enumerate()
            .filter(|(_, part)| !part.target.is_empty())
            .filter_map(transfer);
        self.emit(Some(node), Action::Exchange(transfers.collect()));
    }

    fn emit(&mut self, node: Option<&Node>, action: Action) {
        let crossing = action
            .transfers()
            .iter()
            .map(|transfer| exchange::crossing_bytes(transfer, &self.buffers));
        let looked_up = match &action {
            Action::Lookup { table, indices, to } => {
                exchange::lookup_bytes([table, indices, to], &self.buffers)
            }
            _ => 0,
        };
        self.steps.push(Step {
            node: node.map(|node| node.id),
            acquire: std::mem::take(&mut self.fresh),
            release: SmallVec::new(),
            idle: node.is_some_and(|node| !self.live.node(node)),
            exchanged_bytes: crossing.sum::<usize>() + looked_up,
            action,
        });
    }
}
