//! Replays one task: works out from the op's access which operand elements its result needs, and
//! proves that its views hold them.

use smallvec::SmallVec;

use super::labels::{Labels, same_sequence};
use super::{Proof, Replay, operand, require, result};
use crate::ir::{Node, ValueId};
use crate::ops::{Access, InPlace};
use crate::plan::{Kernel, Task, View};
use crate::tensor::{Region, shape};

/// By slot.
pub(super) type Boxes = Vec<Option<Labels>>;

impl<'a> Replay<'a> {
    pub(super) fn task(&mut self, node: &Node, kernel: &'a Kernel, task: &Task) -> Proof {
        let (reads, writes) = self.footprint(node, kernel, &task.region)?;
        let (reads, writes) = (paired(&task.operands, &reads)?, paired(&task.results, &writes)?);
        for (view, _) in reads.iter().chain(&writes) {
            require(self.is_on_tile(view, task.tile), "a task reaches outside its tile")?;
        }
        reads.iter().try_for_each(|(view, labels)| self.read(view, labels))?;
        let mut destroyed = false;
        for (view, labels) in &writes {
            destroyed |= self.overwrite(view, labels)?;
        }

        // A kernel may read and write in any order. It may lose only an element of an elementwise
        // operand or of a patch's data, and only to the result element that it goes into.
        for (slot, (view, labels)) in reads.iter().enumerate().filter(|_| destroyed) {
            let may_lose = matches!((kernel, slot), (Kernel::Elementwise, _) | (Kernel::Patch, 0));
            let overwritten = |(target, _): &(&View, &Labels)| {
                view.buffer == target.buffer
                    && same_sequence(&view.layout.broadcast(&target.layout.shape), &target.layout)
            };
            if !(may_lose && writes.iter().all(overwritten)) {
                self.read(view, labels)
                    .map_err(|why| format!("the result overwrites an operand: {why}"))?;
            }
        }
        Ok(())
    }

    /// The labels that a task must read, and those that it then may write.
    fn footprint(
        &mut self,
        node: &Node,
        kernel: &'a Kernel,
        region: &Region,
    ) -> Proof<(Boxes, Boxes)> {
        let access = self.access(node)?;
        let (made, reads) = match (kernel, access) {
            (Kernel::Whole, _) => {
                return Ok((self.whole(&node.inputs)?, self.whole(&node.outputs)?));
            }
            (Kernel::Block, _) => (result(node, 0)?, self.behind_block(node, region)?),
            (Kernel::Patch, _) if self.plan.facts.nodes[node.id].op.in_place == InPlace::Patch => {
                let mut reads = self.whole(&node.inputs)?;
                reads[0] = Some(self.labels(operand(node, 0)?)?.within(region)?);
                (result(node, 0)?, reads)
            }
            (Kernel::Elementwise, Access::Elementwise)
            | (Kernel::MatMul, Access::MatMul)
            | (Kernel::Reduce, Access::Reduce { .. }) => {
                (result(node, 0)?, self.behind(node, region)?)
            }
            (Kernel::ReducePart { partials, axes, cuts }, _) => {
                self.check_cuts(node, axes, cuts)?;
                let recipe = (node.id, axes[0], &cuts[..]);
                let earlier = self.partial_cuts.insert(*partials, recipe);
                require(earlier.is_none_or(|earlier| earlier == recipe), "the cuts change")?;
                require(
                    !self.plan.facts.types.contains(*partials),
                    "partial results pass for a value",
                )?;
                let one_part =
                    region.rank() > 0 && region.range(0).len() == 1 && region.upper[0] < cuts.len();
                require(one_part, "a task spans parts")?;
                let slab = cuts[region.lower[0]]..cuts[region.upper[0]];
                let mut reads =
                    self.behind(node, &Region::new(&region.lower[1..], &region.upper[1..]))?;
                for (lanes, &axis) in reads.iter_mut().flatten().zip(axes) {
                    *lanes = lanes
                        .within(&Region::whole(&lanes.layout.shape).with(axis, slab.clone()))?;
                }
                (*partials, reads)
            }
            (Kernel::ReduceJoin { partials, count }, _) => {
                let recipe = self.partial_cuts.get(*partials).filter(|recipe| recipe.0 == node.id);
                let parts = recipe.ok_or("a reduction joins parts that it never made")?.2.len() - 1;
                if let Access::Reduce { axes, .. } = access {
                    let extents = self.shape(operand(node, 0)?);
                    let lane: usize = axes.iter().map(|&axis| extents[axis]).product();
                    require(*count == lane, "a reduction miscounts")?;
                }
                let rows = Region::new(
                    &[&[0], &region.lower[..]].concat(),
                    &[&[parts], &region.upper[..]].concat(),
                );
                (result(node, 0)?, vec![Some(self.labels(*partials)?.within(&rows)?)])
            }
            _ => return Err("the kernel does not suit the op".to_owned()),
        };
        Ok((reads, vec![Some(self.labels(made)?.within(region)?)]))
    }

    fn whole(&self, slots: &[Option<ValueId>]) -> Proof<Boxes> {
        slots.iter().map(|slot| slot.map(|value| self.labels(value)).transpose()).collect()
    }

    /// The operand elements that a box of the result depends on.
    fn behind(&self, node: &Node, region: &Region) -> Proof<Boxes> {
        let (access, made) = (self.access(node)?, self.shape(result(node, 0)?));
        require(region.fits(made), "a box leaves its value")?;
        let mut reads: Boxes = vec![None; node.inputs.len()];
        for (slot, input) in node.inputs.iter().enumerate() {
            let Some(input) = *input else { continue };
            let needed = match access {
                Access::Elementwise => behind_broadcast(self.shape(input), region),
                Access::MatMul => self.behind_product(node, slot, region)?,
                Access::Reduce { axes, .. } if slot == 0 => {
                    behind_reduction(self.shape(input), axes, made, region)?
                }
                _ => continue,
            };
            reads[slot] = Some(self.labels(input)?.within(&needed)?);
        }
        Ok(reads)
    }

    /// The cuts must run the length of an axis that the op folds away.
    fn check_cuts(&self, node: &Node, cut_axes: &[usize], cuts: &[usize]) -> Proof {
        let extents = self.shape(operand(node, 0)?);
        let folded = match (self.access(node)?, cut_axes) {
            (Access::Reduce { axes, fold: Some(_) }, [axis]) => axes.contains(axis),
            (Access::MatMul, &[lhs, rhs]) => {
                lhs + 1 == extents.len()
                    && rhs == self.shape(operand(node, 1)?).len().saturating_sub(2)
            }
            _ => false,
        };
        let whole = folded
            && cuts.first() == Some(&0)
            && cuts.is_sorted()
            && cuts.last() == Some(&extents[cut_axes[0]]);
        require(whole, "the parts of a reduction do not make up the whole")
    }

    /// The rows of the lhs, or the columns of the rhs, in each matrix of the batch.
    fn behind_product(&self, node: &Node, slot: usize, region: &Region) -> Proof<Region> {
        let (a, b) = (self.shape(operand(node, 0)?), self.shape(operand(node, 1)?));
        let mut batch = region.clone();
        let mut last_axis =
            |present: bool| present.then(|| batch.lower.pop().zip(batch.upper.pop())).flatten();
        let (columns, rows) = (last_axis(b.len() > 1), last_axis(a.len() > 1));
        let (own, matrix) = match (slot, rows, columns) {
            (0, Some(rows), _) => (a, [rows, (0, a[a.len() - 1])]),
            (1, _, Some(columns)) => (b, [(0, b[b.len() - 2]), columns]),
            _ => return Ok(Region::whole([a, b][slot])),
        };
        let mut needed = behind_broadcast(&own[..own.len() - 2], &batch);
        needed.lower.extend(matrix.map(|bounds| bounds.0));
        needed.upper.extend(matrix.map(|bounds| bounds.1));
        Ok(needed)
    }

    fn is_on_tile(&self, view: &View, tile: usize) -> bool {
        let reaches = view
            .layout
            .shape
            .iter()
            .zip(&view.layout.strides)
            .map(|(&extent, stride)| (extent as isize - 1) * stride);
        let (down, up) =
            reaches.fold((0, 0), |(down, up), reach| (down + reach.min(0), up + reach.max(0)));
        let [lowest, highest] =
            [down, up].map(|reach| view.layout.offset.wrapping_add_signed(reach));
        let piece = self.plan.buffer(view.buffer).piece_at(lowest);
        view.layout.len() == 0
            || piece.is_some_and(|piece| piece.tile == tile && piece.elements.contains(&highest))
    }

    pub(super) fn shape(&self, value: ValueId) -> &'a [usize] {
        &self.plan.facts.types[value].shape
    }
}

fn paired<'t>(
    views: &'t [Option<View>],
    boxes: &'t Boxes,
) -> Proof<SmallVec<[(&'t View, &'t Labels); 3]>> {
    let present = |slot: usize| views.get(slot).is_some_and(Option::is_some);
    let slots_agree = (0..views.len().max(boxes.len()))
        .all(|slot| present(slot) == boxes.get(slot).is_some_and(Option::is_some));
    require(slots_agree, "a task's slots are not its node's")?;
    Ok(views.iter().flatten().zip(boxes.iter().flatten()).collect())
}

fn behind_broadcast(operand: &[usize], region: &Region) -> Region {
    let missing = region.rank() - operand.len();
    let needed = Region::new(&region.lower[missing..], &region.upper[missing..]);
    (0..operand.len())
        .filter(|&axis| operand[axis] == 1)
        .fold(needed, |needed, axis| needed.with(axis, 0..1))
}

/// The whole lane behind each element of a box of a reduction's result.
fn behind_reduction(
    operand: &[usize],
    axes: &[usize],
    made: &[usize],
    region: &Region,
) -> Proof<Region> {
    // The result is the operand with its folded axes set to 1, less some axes of extent 1.
    let mut ranges = (0..made.len()).filter(|&axis| made[axis] != 1).map(|axis| region.range(axis));
    let mut needed = Region::whole(operand);
    for (axis, _) in
        shape::collapsed(operand, axes).into_iter().enumerate().filter(|(_, extent)| *extent != 1)
    {
        needed = needed.with(axis, ranges.next().ok_or("a reduction's result lacks an axis")?);
    }
    Ok(needed)
}
