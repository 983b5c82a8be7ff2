//! Lowers a scheduled graph to steps: gives each value a home, and each node its exchanges and
//! its tasks. Addresses come later, from `allocate`.

mod compute;
mod control;
mod exchange;
mod lifetimes;

use smallvec::SmallVec;

use super::{CompileOptions, Unit, strided};
use crate::error::{Error, Result};
use crate::infer::Liveness;
use crate::ir::{Block, Node, NodeId, Table, ValueId};
use crate::ops::{Access, Flow, Part};
use crate::plan::{
    Action, Buffer, BufferId, Decision, Payload, Piece, Placement, Plan, Step, Transfer, View,
};
use crate::tensor::shape::near_equal_run;
use crate::tensor::{Claim, Layout, Tensor, TensorType};

/// Planning takes time in proportion to a tensor's size over a tile's, so it needs a bound even
/// for a program that is never run.
const MAX_PLANNED_BYTES: usize = 1 << 38;

struct Lowering<'a> {
    unit: &'a Unit,
    decisions: &'a Table<NodeId, Decision>,
    options: &'a CompileOptions,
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

pub(super) fn lower(
    unit: Unit,
    decisions: &Table<NodeId, Decision>,
    options: &CompileOptions,
) -> Result<Plan> {
    let mut lowering = Lowering {
        unit: &unit,
        decisions,
        options,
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

    let Lowering { buffers, homes, constants, steps, .. } = lowering;
    let Unit { names, block: graph, facts, .. } = unit;
    let mut plan =
        Plan { names, graph, facts, buffers, homes, constants, steps, tile_bytes: Vec::new() };
    lifetimes::release_after_last_use(&mut plan);
    lifetimes::drop_unread_constants(&mut plan, options);
    Ok(plan)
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
            Some(Access::Opaque) => self.on_one_tile(node),
            Some(access) => self.across_tiles(node, access)?,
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

    /// Gives a value storage of its own: on its mapped tile, or in near-equal runs over all.
    fn own_home(&mut self, value: ValueId) -> Result<View> {
        let ty = &self.unit.facts.types[value];
        let mapped = self.options.tile_of(&self.unit.names[value]);
        self.check_plannable(value, Some(mapped))?;
        let home = match mapped {
            Some(tile) => self.new_buffer(ty, tile..tile + 1),
            None => self.new_buffer(ty, 0..self.options.device.tiles().min(ty.len())),
        };
        self.homes.insert(value, home.clone());
        Ok(home)
    }

    /// `own_storage` gives the tile, if any, that the value's own storage is mapped to.
    fn check_plannable(&self, value: ValueId, own_storage: Option<Option<usize>>) -> Result<()> {
        let (ty, device) = (&self.unit.facts.types[value], &self.options.device);
        if ty.len() * ty.dtype.storage_bytes() <= MAX_PLANNED_BYTES {
            return Ok(());
        }
        if let Some(mapped) = own_storage.filter(|_| !self.options.unlimited_memory) {
            let share =
                ty.len().div_ceil(mapped.map_or(device.tiles(), |_| 1)) * ty.dtype.storage_bytes();
            if share > device.tile_memory() {
                return Err(super::allocate::tile_full(mapped.unwrap_or(0), share, device));
            }
        }
        let name = &self.unit.names[value];
        Err(Error::limit(format!(
            "'{name}' is {ty}, over the limit of {MAX_PLANNED_BYTES} bytes in a plan"
        )))
    }

    /// A row-major buffer, cut into one near-equal run for each of `tiles`.
    fn new_buffer(&mut self, ty: &TensorType, tiles: impl ExactSizeIterator<Item = usize>) -> View {
        let (len, parts) = (ty.len(), tiles.len());
        self.claim.add::<u8>(bytes_for_buffer(parts));
        let (mut pieces, mut spread) = (SmallVec::new(), true);
        for (part, tile) in tiles.enumerate() {
            let elements = near_equal_run(len, parts, part);
            spread &= part == tile;
            if !elements.is_empty() {
                pieces.push(Piece { elements, tile, address: 0 });
            }
        }
        let buffer = BufferId(self.buffers.len());
        self.buffers.push(Buffer { dtype: ty.dtype, pieces, spread });
        self.fresh.push(buffer);
        View { buffer, layout: Layout::row_major(&ty.shape) }
    }

    fn emit(&mut self, node: Option<&Node>, action: Action) {
        let crossing = action
            .transfers()
            .iter()
            .map(|transfer| exchange::crossing_bytes(transfer, &self.buffers));
        self.steps.push(Step {
            node: node.map(|node| node.id),
            acquire: std::mem::take(&mut self.fresh),
            release: SmallVec::new(),
            idle: node.is_some_and(|node| !self.live.node(node)),
            exchanged_bytes: crossing.sum(),
            action,
        });
    }
}
