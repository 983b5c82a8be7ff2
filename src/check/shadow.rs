//! The shadow of the tiles' memory: which label each element's bytes hold, kept as runs.

use std::collections::BTreeMap;
use std::ops::Range;

use smallvec::SmallVec;

use super::labels::Labels;
use super::{Proof, require};
use crate::ir::ValueId;
use crate::plan::{BufferId, Plan, View};
use crate::tensor::Layout;

/// Adjacent elements of one value, whose numbers go up by `step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    /// The byte after the last element. The first byte is the run's key.
    end: usize,
    width: usize,
    value: ValueId,
    first: isize,
    step: isize,
}

impl Run {
    /// What is left of a run that starts at byte `start` within `bytes`: whole elements only.
    fn clipped(self, start: usize, bytes: Range<usize>) -> Option<(usize, Self)> {
        let skipped = bytes.start.saturating_sub(start).div_ceil(self.width);
        let kept = bytes.end.min(self.end).saturating_sub(start) / self.width;
        let run = Self {
            end: start + kept * self.width,
            first: self.first + skipped as isize * self.step,
            ..self
        };
        (skipped < kept).then_some((start + skipped * self.width, run))
    }
}

/// Evenly spaced elements of a view, on one tile, with the labels that belong to them.
struct Stretch {
    tile: usize,
    address: usize,
    /// In elements.
    spacing: usize,
    count: usize,
    first: isize,
    step: isize,
}

#[derive(Clone)]
pub(super) struct Shadow<'a> {
    plan: &'a Plan,
    tiles: Vec<BTreeMap<usize, Run>>,
}

impl<'a> Shadow<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        Self { plan, tiles: vec![BTreeMap::new(); plan.tile_bytes.len()] }
    }

    /// Proves that a view holds these labels.
    pub(super) fn expect(&self, view: &View, labels: &Labels) -> Proof {
        let width = self.plan.buffer(view.buffer).dtype.width();
        stretches(self.plan, view, labels, &mut |mut wanted| {
            while wanted.count > 0 {
                let Stretch { tile, address, spacing, count, first, step } = wanted;
                let holder = self.tiles[tile]
                    .range(..=address)
                    .next_back()
                    .filter(|(_, run)| address < run.end);
                let matched = holder.and_then(|(&start, run)| {
                    let aligned = run.value == labels.value
                        && run.width == width
                        && (address - start) % width == 0;
                    let found = run.first + ((address - start) / width) as isize * run.step;
                    let in_step = run.step * spacing as isize == step;
                    let inside = if in_step {
                        (run.end - address).div_ceil(spacing * width).min(count)
                    } else {
                        1
                    };
                    (aligned && found == first).then_some(inside)
                });
                let Some(matched) = matched else {
                    let found = match holder {
                        Some((_, run)) if run.value == labels.value => {
                            "another of its elements".to_owned()
                        }
                        Some((_, run)) => format!("'{}'", self.plan.name(run.value)),
                        None => "nothing".to_owned(),
                    };
                    let name = self.plan.name(labels.value);
                    return Err(format!(
                        "byte {address} of tile {tile} should hold an element of '{name}', but holds {found}"
                    ));
                };
                wanted.address += matched * spacing * width;
                wanted.first += matched as isize * step;
                wanted.count -= matched;
            }
            Ok(())
        })
    }

    /// Writes these labels to a view.
    pub(super) fn record(&mut self, view: &View, labels: &Labels) -> Proof {
        let width = self.plan.buffer(view.buffer).dtype.width();
        let tiles = &mut self.tiles;
        stretches(
            self.plan,
            view,
            labels,
            &mut |Stretch { tile, address, spacing, count, first, step }| {
                let (runs, length) = if spacing == 1 { (1, count) } else { (count, 1) };
                for index in 0..runs {
                    let start = address + index * spacing * width;
                    let (end, first) = (start + length * width, first + index as isize * step);
                    erase(&mut tiles[tile], start..end);
                    tiles[tile].insert(start, Run { end, width, value: labels.value, first, step });
                }
                Ok(())
            },
        )?;
        // One place cannot hold two labels, which is how a write that overlaps itself shows.
        self.expect(view, labels).map_err(|why| format!("a write overlaps itself: {why}"))
    }

    pub(super) fn erase(&mut self, id: BufferId) {
        let buffer = self.plan.buffer(id);
        for piece in &buffer.pieces {
            self.tiles
                .get_mut(piece.tile)
                .into_iter()
                .for_each(|runs| erase(runs, buffer.bytes(piece)));
        }
    }

    /// Erases every copy of the values that have gone out of date.
    pub(super) fn forget(&mut self, stale: impl Fn(ValueId) -> bool) {
        self.tiles.iter_mut().for_each(|runs| runs.retain(|_, run| !stale(run.value)));
    }

    /// Keeps only what `other` holds too. Returns whether anything was lost.
    pub(super) fn meet(&mut self, other: &Self) -> bool {
        let held = |runs: &BTreeMap<usize, Run>| {
            runs.iter().map(|(start, run)| run.end - start).sum::<usize>()
        };
        let mut lost = false;
        for (own, theirs) in
            self.tiles.iter_mut().zip(&other.tiles).filter(|(own, theirs)| own != theirs)
        {
            let mut common = BTreeMap::new();
            for (&start, &run) in &*own {
                for (&their_start, &their_run) in
                    theirs.range(..run.end).rev().take_while(|(_, other)| other.end > start)
                {
                    let shared = start.max(their_start)..run.end.min(their_run.end);
                    let (Some(a), Some(mut b)) = (
                        run.clipped(start, shared.clone()),
                        their_run.clipped(their_start, shared),
                    ) else {
                        continue;
                    };
                    if b.1.end - b.0 == b.1.width {
                        // A run of one element has no step to speak of.
                        b.1.step = a.1.step;
                    }
                    common.extend((a == b).then_some(a));
                }
            }
            lost |= held(&common) < held(own);
            *own = common;
        }
        lost
    }
}

fn erase(runs: &mut BTreeMap<usize, Run>, bytes: Range<usize>) {
    while let Some((&start, &run)) =
        runs.range(..bytes.end).next_back().filter(|(_, run)| run.end > bytes.start)
    {
        runs.remove(&start);
        runs.extend(
            run.clipped(start, start..bytes.start)
                .into_iter()
                .chain(run.clipped(start, bytes.end..run.end)),
        );
    }
}

/// Pairs each place of a view with its label, in whatever order gives the longest stretches.
fn stretches(
    plan: &Plan,
    view: &View,
    labels: &Labels,
    visit: &mut dyn FnMut(Stretch) -> Proof,
) -> Proof {
    if view.layout.len() == 0 {
        return Ok(());
    }
    let (mut origin, mut first_label) =
        (view.layout.offset as isize, labels.layout.offset as isize);
    // Each is `(spacing, extent, label step)`, turned so that places ascend.
    let mut axes = SmallVec::<[(isize, usize, isize); 4]>::new();
    for (axis, &extent) in view.layout.shape.iter().enumerate().filter(|(_, extent)| **extent > 1) {
        let (stride, step) = (view.layout.strides[axis], labels.layout.strides[axis]);
        require(stride != 0 || step == 0, "one place stands for different elements")?;
        if stride < 0 {
            origin += stride * (extent as isize - 1);
            first_label += step * (extent as isize - 1);
        }
        axes.extend((stride != 0).then_some((stride.abs(), extent, step * stride.signum())));
    }
    axes.sort_unstable_by_key(|axis| std::cmp::Reverse(axis.0));
    let (spacing, mut length, step) = axes.pop().unwrap_or((1, 1, 0));
    while let Some(&(outer_spacing, extent, outer_step)) = axes.last()
        && (outer_spacing, outer_step) == (spacing * length as isize, step * length as isize)
    {
        length *= extent;
        axes.pop();
    }

    let shape = axes.iter().map(|axis| axis.1).collect();
    let places = Layout {
        offset: origin as usize,
        shape,
        strides: axes.iter().map(|axis| axis.0).collect(),
    };
    let numbers = Layout {
        offset: first_label as usize,
        strides: axes.iter().map(|axis| axis.2).collect(),
        ..places.clone()
    };
    let (buffer, spacing) = (plan.buffer(view.buffer), spacing as usize);
    for (mut position, first) in places.positions().zip(numbers.positions()) {
        let mut done = 0;
        while done < length {
            let piece = buffer.piece_at(position).ok_or("a view leaves its buffer")?;
            let count = (piece.elements.end - position).div_ceil(spacing).min(length - done);
            let address = piece.address + (position - piece.elements.start) * buffer.dtype.width();
            visit(Stretch {
                tile: piece.tile,
                address,
                spacing,
                count,
                first: first as isize + done as isize * step,
                step,
            })?;
            (position, done) = (position + count * spacing, done + count);
        }
    }
    Ok(())
}
