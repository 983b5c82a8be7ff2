//! What a block of an op with an idiom must read, and the replay of a gather.

use std::ops::Range;

use super::compute::Boxes;
use super::{Proof, Replay, operand, require, result};
use crate::ir::Node;
use crate::ops::{Idiom, Link, Slide};
use crate::plan::View;
use crate::tensor::Region;

impl<'a> Replay<'a> {
    /// A kernel takes each operand's box to start at the first index that the block reads.
    pub(super) fn behind_block(&self, node: &Node, block: &Region) -> Proof<Boxes> {
        let (idiom, made) = (self.idiom(node)?, &self.plan.facts.types[result(node, 0)?]);
        require(idiom.has_blocks(made.dtype), "the op cannot be done in blocks")?;
        require(block.fits(&made.shape) && !block.is_empty(), "a block leaves its value")?;
        let ends = block.lower.iter().zip(&block.upper).zip(idiom.grains(&made.shape));
        let mut is_aligned =
            ends.map(|((start, end), grain)| start % grain == 0 && end % grain == 0);
        require(is_aligned.all(|it| it), "a block cuts what must be computed together")?;
        let first = self.shape(operand(node, 0)?);
        let behind = |slot: usize, value| {
            let extents = self.shape(value);
            let links =
                idiom.links(slot, extents, first, &made.shape).ok_or("the op has no links")?;
            let ranges = links
                .iter()
                .enumerate()
                .map(|(axis, &link)| (axis, read_by(link, block, extents[axis])));
            self.labels(value)?.within(
                &ranges.fold(Region::whole(extents), |read, (axis, range)| read.with(axis, range)),
            )
        };
        node.inputs
            .iter()
            .enumerate()
            .map(|(slot, input)| input.map(|value| behind(slot, value)).transpose())
            .collect()
    }

    /// The indices may name anything, so all of the table must be there, before and after.
    pub(super) fn lookup(&mut self, node: &Node, sources: [&View; 2], to: &View) -> Proof {
        require(matches!(self.idiom(node)?, Idiom::Gather(_)), "the op is no gather")?;
        let are_there = |replay: &Self| {
            (0..2).try_for_each(|slot| replay.read_value(sources[slot], operand(node, slot)?))
        };
        are_there(self)?;
        match self.overwrite(to, &self.labels(result(node, 0)?)?)? {
            true => {
                are_there(self).map_err(|why| format!("the result overwrites an operand: {why}"))
            }
            false => Ok(()),
        }
    }

    fn idiom(&self, node: &Node) -> Proof<&'a Idiom> {
        Ok(self
            .plan
            .facts
            .prepared(node.id)
            .and_then(|it| it.idiom.as_deref())
            .ok_or("the op has no idiom")?)
    }
}

/// From the first index that the block reads along an axis to the last, without the padding.
fn read_by(link: Link, block: &Region, extent: usize) -> Range<usize> {
    let ends = |axis: usize| (block.lower[axis], block.upper[axis] - 1);
    let of_runs = |(first, last): (usize, usize), results, len| {
        first / results * len..(last / results + 1) * len
    };
    match link {
        Link::Whole => 0..extent,
        Link::Runs { axis, results, operands } => of_runs(ends(axis), results, operands),
        Link::Shared { axis, width, group } => of_runs(ends(axis), width * group, width),
        Link::Window { axis, slide: Slide { taps, stride, dilation, pad, .. } } => {
            let (first, last) = ends(axis);
            let at = |place: usize, tap: usize| {
                (place * stride + tap * dilation) as isize - pad as isize
            };
            let [start, end] =
                [at(first, 0), at(last, taps - 1) + 1].map(|it| it.clamp(0, extent as isize));
            start as usize..end as usize
        }
    }
}
