//! Cuts a node's work into tasks. The tile that holds part of a result computes it, after an
//! exchange has brought it whatever it lacks.

use std::collections::BTreeMap;

use smallvec::smallvec;

use super::Lowering;
use super::exchange::{first_tile, is_on_tile};
use crate::compile::strided;
use crate::error::{Error, Result};
use crate::infer::operand_box;
use crate::ir::{Node, ValueId};
use crate::ops::Access;
use crate::plan::{Action, Kernel, Payload, Task, Transfer, View};
use crate::tensor::{Claim, shape::near_equal_run};
use crate::tensor::{DType, NumberKind, Region, TensorType};

/// Work is done in rounds, each of which stages at most this fraction of a tile's memory.
pub(super) const STAGING_SHARE: usize = 8;

/// A product of more multiplications than this is done in blocks. A tile's own run of the result
/// is part of a row or two, for which it would need all of the other operand.
const SMALL_PRODUCT: usize = 1 << 18;

/// With this many results, a reduction keeps tiles enough busy without cutting its lanes.
const MANY_RESULTS: usize = 64;

/// Vast tensors on tiny tiles would make a plan that fills the host.
pub(super) const MAX_TASKS: usize = 1 << 21;

/// For a box of the result, the value and box that each operand slot needs.
pub(super) type Needs<'a> = &'a dyn Fn(&Region) -> Vec<Option<(ValueId, Region)>>;

impl Lowering<'_> {
    /// Elementwise ops, reductions and MatMul.
    pub(super) fn across_tiles(&mut self, node: &Node, access: &Access) -> Result<()> {
        let types = &self.unit.facts.types;
        let result = node.output(0).expect("one result");
        let shapes: Vec<&[usize]> = node
            .inputs
            .iter()
            .map(|slot| slot.map_or(&[][..], |value| &types[value].shape))
            .collect();
        let needs = |region: &Region| {
            let need = |slot| {
                Some((
                    node.input(slot)?,
                    operand_box(access, slot, &shapes, &types[result].shape, region)?,
                ))
            };
            (0..shapes.len()).map(need).collect()
        };
        if let Some((axes, parts)) = self.cut_across_tiles(node, access) {
            return self.reduce_in_parts(node, axes, parts, &needs);
        }
        let products = || types[result].len().saturating_mul(shapes[0][shapes[0].len() - 1]);
        let kernel = match access {
            Access::Elementwise => Kernel::Elementwise,
            Access::MatMul if products() > SMALL_PRODUCT => {
                return self.in_blocks(
                    node,
                    &Kernel::MatMul,
                    &vec![1; types[result].rank()],
                    &needs,
                );
            }
            Access::MatMul => Kernel::MatMul,
            _ => Kernel::Reduce,
        };
        self.compute(node, &kernel, result, &needs)
    }

    /// A scatter in place: the indices and the updates go to the data, which does not move.
    pub(super) fn patch(&mut self, node: &Node) -> Result<()> {
        let types = &self.unit.facts.types;
        self.compute(node, &Kernel::Patch, node.output(0).expect("one result"), &|region| {
            let need = |slot| {
                let value = node.input(slot)?;
                Some((
                    value,
                    if slot == 0 { region.clone() } else { Region::whole(&types[value].shape) },
                ))
            };
            (0..node.inputs.len()).map(need).collect()
        })
    }

    /// For a sum that runs across the tiles' shares rather than within them: the axis to cut in each
    /// operand, and the number of parts. It depends on shapes and the tile count alone, and so does
    /// the order of summation.
    fn cut_across_tiles(&self, node: &Node, access: &Access) -> Option<(Vec<usize>, usize)> {
        let (types, tiles) = (&self.unit.facts.types, self.options.device.tiles());
        let (operand, results) = (&types[node.input(0)?], types[node.output(0)?].len());
        let lane = match access {
            Access::MatMul => 2 * operand.shape[operand.rank() - 1],
            _ => operand.len().checked_div(results)?,
        };
        let lane_bytes = lane * operand.dtype.storage_bytes();
        let is_long = lane_bytes > self.options.device.tile_memory() / STAGING_SHARE;
        let has_few_results = results < tiles && (results < MANY_RESULTS || is_long);
        let axes = match access {
            Access::Reduce { axes, fold: Some(_) } => {
                let outermost = operand.shape.iter().position(|&extent| extent > 1)?;
                let axis =
                    axes.iter().min_by_key(|&&axis| tiles.saturating_sub(operand.shape[axis]));
                vec![*axis.filter(|_| axes.contains(&outermost) || has_few_results)?]
            }
            Access::MatMul if has_few_results => {
                vec![operand.rank() - 1, types[node.input(1)?].rank().saturating_sub(2)]
            }
            _ => return None,
        };
        // The partial results must not outweigh the operand.
        let affordable = (operand.len() * operand.dtype.storage_bytes())
            .checked_div(results * size_of::<f64>())?;
        let parts = tiles.min(operand.shape[axes[0]]).min(affordable);
        (parts > 1).then_some((axes, parts))
    }

    fn reduce_in_parts(
        &mut self,
        node: &Node,
        axes: Vec<usize>,
        parts: usize,
        whole_needs: Needs,
    ) -> Result<()> {
        let (operand, result) =
            (node.input(0).expect("an operand"), node.output(0).expect("one result"));
        let (home, made) = (self.homes[operand].clone(), &self.unit.facts.types[result]);
        let (axis, extent) = (axes[0], home.layout.shape[axes[0]]);
        let slab = |part| near_equal_run(extent, parts, part);
        let tile_of = |part| {
            let layout =
                home.layout.window(&Region::whole(&home.layout.shape).with(axis, slab(part)));
            first_tile(&View { layout, ..home }, &self.buffers).expect("a slab is not empty")
        };
        let tiles: Vec<_> = (0..parts).map(tile_of).collect();
        let wide = match made.dtype.kind() {
            NumberKind::Float => DType::F64,
            NumberKind::Signed => DType::I64,
            NumberKind::Boolean | NumberKind::Unsigned | NumberKind::NoNumber => DType::U64,
        };
        let partials = ValueId(self.next_value);
        self.next_value += 1;
        let rows = self.new_buffer(
            &TensorType::new(wide, [&[parts], &made.shape[..]].concat()),
            1,
            tiles.into_iter(),
        );
        self.homes.insert(partials, rows);

        let cuts = (0..parts).map(|part| slab(part).start).chain([extent]).collect();
        let kernel = Kernel::ReducePart { partials, axes: axes.clone(), cuts };
        self.compute(node, &kernel, partials, &|region| {
            let lanes = whole_needs(&Region::new(&region.lower[1..], &region.upper[1..]));
            let cut = |((value, lanes), &axis): ((ValueId, Region), &usize)| {
                Some((value, lanes.with(axis, slab(region.lower[0]))))
            };
            lanes.into_iter().flatten().zip(&axes).map(cut).collect()
        })?;
        let count = home.layout.len() / made.len();
        self.compute(node, &Kernel::ReduceJoin { partials, count }, result, &|region| {
            let (lower, upper) =
                ([&[0], &region.lower[..]].concat(), [&[parts], &region.upper[..]].concat());
            vec![Some((partials, Region::new(&lower, &upper)))]
        })
    }

    fn compute(
        &mut self,
        node: &Node,
        kernel: &Kernel,
        result: ValueId,
        needs: Needs,
    ) -> Result<()> {
        let home = self.homes[result].clone();
        let budget = self.options.device.tile_memory() / STAGING_SHARE;
        let mut rounds = vec![Vec::new()];
        // For each tile, its current round and the bytes staged in it.
        let mut filled = BTreeMap::<usize, (usize, usize)>::new();
        let (mut tasks, mut pending) = (0, Claim::default());
        for piece in &self.buffers[home.buffer.0].pieces {
            let mut boxes = strided::boxes_within(&home.layout, &piece.elements);
            boxes.reverse();
            while let Some(region) = boxes.pop() {
                let needed = needs(&region);
                let staged = self.staged_bytes(&needed, piece.tile);
                if staged > budget
                    && let Some(halves) = self.halve(&region, staged, piece.tile, needs)
                {
                    boxes.extend(halves.into_iter().rev());
                    continue;
                }
                self.options.limits.check_deadline()?;
                tasks += 1;
                pending.add::<Region>(1 + needed.len());
                if tasks > MAX_TASKS {
                    return Err(self.too_many_tasks(node));
                }
                let (round, bytes) = filled.entry(piece.tile).or_default();
                if *bytes > 0 && *bytes + staged > budget {
                    (*round, *bytes) = (*round + 1, 0);
                    rounds.resize_with(rounds.len().max(*round + 1), Vec::new);
                }
                *bytes += staged;
                rounds[*round].push((piece.tile, region, needed));
            }
        }
        for round in rounds {
            let mut fetches = Vec::new();
            let mut task =
                |(tile, region, needed): (usize, Region, Vec<Option<(ValueId, Region)>>)| Task {
                    tile,
                    operands: needed
                        .into_iter()
                        .map(|need| Some(self.fetch(need?, tile, &mut fetches)))
                        .collect(),
                    results: smallvec![Some(View { layout: home.layout.window(&region), ..home })],
                    region,
                };
            let tasks = round.into_iter().map(&mut task).collect();
            self.exchange(node, fetches);
            self.emit(Some(node), Action::Compute { kernel: kernel.clone(), tasks });
        }
        Ok(())
    }

    /// A view on `tile` of a box of a value: its home if that is there, or else a staged copy.
    pub(super) fn fetch(
        &mut self,
        (value, region): (ValueId, Region),
        tile: usize,
        fetches: &mut Vec<Transfer>,
    ) -> View {
        let from = self.window(value, &region);
        if is_on_tile(&from, tile, &self.buffers) {
            return from;
        }
        let to = self.new_buffer(
            &TensorType::new(self.buffers[from.buffer.0].dtype, &from.layout.shape[..]),
            1,
            tile..tile + 1,
        );
        fetches.push(Transfer { from, to: to.clone(), payload: Payload::Box { value, region } });
        to
    }

    pub(super) fn too_many_tasks(&self, node: &Node) -> Error {
        let label = node.label(&self.unit.names);
        Error::limit(format!(
            "{label} needs over the limit of {MAX_TASKS} tasks; give the tiles more memory"
        ))
    }

    pub(super) fn exchange(&mut self, node: &Node, transfers: Vec<Transfer>) {
        if !transfers.is_empty() {
            self.emit(Some(node), Action::Exchange(transfers));
        }
    }

    pub(super) fn window(&self, value: ValueId, region: &Region) -> View {
        let home = &self.homes[value];
        View { buffer: home.buffer, layout: home.layout.window(region) }
    }

    pub(super) fn staged_bytes(&self, needed: &[Option<(ValueId, Region)>], tile: usize) -> usize {
        let views = needed.iter().flatten().map(|(value, region)| self.window(*value, region));
        let distant = views.filter(|view| !is_on_tile(view, tile, &self.buffers));
        distant
            .map(|view| view.layout.len() * self.buffers[view.buffer.0].dtype.storage_bytes())
            .sum()
    }

    /// The cut of a box that leaves the least to stage at once, if any cut helps.
    fn halve(
        &self,
        region: &Region,
        staged: usize,
        tile: usize,
        needs: Needs,
    ) -> Option<[Region; 2]> {
        let cuts = (0..region.rank()).filter(|&axis| region.range(axis).len() > 1).map(|axis| {
            let (start, end) = (region.lower[axis], region.upper[axis]);
            let middle = start.midpoint(end);
            let halves = [start..middle, middle..end].map(|range| region.clone().with(axis, range));
            let [a, b] = halves.each_ref().map(|half| self.staged_bytes(&needs(half), tile));
            (a.max(b), halves)
        });
        // A cut that saves next to nothing would only multiply the tasks.
        cuts.min_by_key(|(bytes, _)| *bytes)
            .filter(|(bytes, _)| *bytes <= staged - staged / 8 && *bytes < staged)
            .map(|(_, halves)| halves)
    }
}
