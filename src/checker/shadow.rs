//! The shadow of the tiles' memory: which label each element's bytes hold, kept as spans.

use std::ops::Range;

use smallvec::SmallVec;

use super::labels::Labels;
use super::spans::{LabelledSpan, Spans, agreement, erase, holder, unboxed};
use super::{Proof, require};
use crate::ir::ValueId;
use crate::plan::{BufferId, Plan, View};

/// Evenly spaced elements of a view, on one tile, with the labels that belong to them.
#[derive(Clone, Copy)]
struct LabelledSlice {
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
    tiles: Vec<Spans>,
}

impl<'a> Shadow<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        Self { plan, tiles: vec![Spans::new(); plan.tile_bytes.len()] }
    }

    /// Proves that a view holds these labels.
    pub(super) fn expect(&self, view: &View, labels: &Labels) -> Proof {
        let width = self.plan.buffer(view.buffer).dtype.storage_bytes();
        if let Some((tile, bytes)) = self.place_of_box(view, labels)
            && self.tiles[tile]
                .get(&bytes.start)
                .is_some_and(|it| it.is_box(labels, bytes.end, width))
        {
            return Ok(());
        }
        slices(self.plan, view, labels, &mut |mut wanted| {
            while wanted.count > 0 {
                let LabelledSlice { tile, address, spacing, count, first, step } = wanted;
                let wrong = |found: &str| {
                    let name = self.plan.name(labels.value);
                    format!(
                        "tile {tile} should hold '{name}' from byte {address}, but holds {found}"
                    )
                };
                let (start, span) =
                    holder(&self.tiles[tile], address).ok_or_else(|| wrong("nothing"))?;
                let in_step = span.step * spacing as isize == step;
                let matched = match in_step {
                    true if address + (count - 1) * spacing * width < span.end => count,
                    true => (span.end - address).div_ceil(spacing * width),
                    false => 1,
                };
                let number = span.number_at(start, address, width);
                for index in 0..matched.min(span.owners.len()) as isize {
                    match span.owner(number.unwrap_or(0) + index * step) {
                        Some(owner) if owner == labels.value => {}
                        Some(other) => return Err(wrong(&format!("'{}'", self.plan.name(other)))),
                        None => return Err(wrong("nothing")),
                    }
                }
                if number != Some(first) {
                    return Err(wrong("other elements of it"));
                }
                wanted.address += matched * spacing * width;
                wanted.first += matched as isize * step;
                wanted.count -= matched;
            }
            Ok(())
        })
    }

    /// Writes these labels to a view. Returns whether that destroyed anything.
    pub(super) fn record(&mut self, view: &View, labels: &Labels) -> Proof<bool> {
        let width = self.plan.buffer(view.buffer).dtype.storage_bytes();
        if let Some((tile, bytes)) = self.place_of_box(view, labels) {
            let destroyed = erase(&mut self.tiles[tile], bytes.clone());
            self.tiles[tile].insert(bytes.start, LabelledSpan::of_box(labels, bytes.end, width));
            return Ok(destroyed);
        }
        let (tiles, mut destroyed) = (&mut self.tiles, false);
        slices(self.plan, view, labels, &mut |slice| {
            let LabelledSlice { tile, address, spacing, count, first, step } = slice;
            let mut put = |spans: &mut Spans, start: usize, span: LabelledSpan| {
                destroyed |= erase(spans, start..span.end);
                spans.insert(start, span);
            };
            if let Some(span) = interleaved(&tiles[tile], &slice, width, labels.value) {
                put(&mut tiles[tile], address, span);
                return Ok(());
            }
            let (spans, length) = if spacing == 1 { (1, count) } else { (count, 1) };
            for index in 0..spans {
                let start = address + index * spacing * width;
                let (end, first) = (start + length * width, first + index as isize * step);
                put(
                    &mut tiles[tile],
                    start,
                    LabelledSpan::new(labels.value, end, width, first, step),
                );
            }
            Ok(())
        })?;
        if destroyed {
            self.expect(view, labels).map_err(|why| format!("a write overlaps itself: {why}"))?;
        }
        Ok(destroyed)
    }

    /// The tile and bytes of a view that is dense and in one piece, if its labels take several rows.
    fn place_of_box(&self, view: &View, labels: &Labels) -> Option<(usize, Range<usize>)> {
        let (buffer, View { layout, .. }) = (self.plan.buffer(view.buffer), view);
        let is_box = !labels.layout.is_row_major() && layout.is_row_major() && layout.len() > 1;
        let piece = is_box.then(|| buffer.piece_at(layout.offset))??;
        let width = buffer.dtype.storage_bytes();
        let start = piece.address + (layout.offset - piece.elements.start) * width;
        (layout.offset + layout.len() <= piece.elements.end)
            .then(|| (piece.tile, start..start + layout.len() * width))
    }

    pub(super) fn erase(&mut self, id: BufferId) {
        let buffer = self.plan.buffer(id);
        for piece in &buffer.pieces {
            self.tiles.get_mut(piece.tile).map(|spans| erase(spans, buffer.bytes(piece)));
        }
    }

    /// Erases every copy of the values that have gone out of date.
    pub(super) fn forget(&mut self, stale: impl Fn(ValueId) -> bool) {
        for spans in &mut self.tiles {
            spans.retain(|_, span| {
                span.owners.iter_mut().for_each(|owner| _ = owner.take_if(|value| stale(*value)));
                span.owners.iter().any(Option::is_some)
            });
        }
    }

    /// Keeps only what `other` holds too. Returns whether anything was lost.
    pub(super) fn meet(&mut self, other: &Self) -> bool {
        let mut lost = false;
        for (own, theirs) in
            self.tiles.iter_mut().zip(&other.tiles).filter(|(own, theirs)| own != theirs)
        {
            let (mut common, theirs) = (Spans::new(), unboxed(theirs));
            for (&start, span) in &unboxed(own) {
                let beside =
                    theirs.range(..span.end).rev().take_while(|(_, other)| other.end > start);
                let mut intact = 0;
                for (&their_start, their_run) in beside {
                    let shared = start.max(their_start)..span.end.min(their_run.end);
                    let pair = span
                        .clipped(start, shared.clone())
                        .zip(their_run.clipped(their_start, shared));
                    let Some((at, agreed)) = pair.and_then(|(a, b)| agreement(a, b)) else {
                        continue;
                    };
                    let unchanged =
                        (0..agreed.owners.len() as isize).all(|n| agreed.owner(n) == span.owner(n));
                    intact += if unchanged { agreed.end - at } else { 0 };
                    common.insert(at, agreed);
                }
                lost |= intact < span.end - start;
            }
            *own = common;
        }
        lost
    }
}

/// A strided write as one span, if it lands within a span whose numbering it keeps.
fn interleaved(
    spans: &Spans,
    slice: &LabelledSlice,
    width: usize,
    value: ValueId,
) -> Option<LabelledSpan> {
    let LabelledSlice { address, spacing, count, first, step, .. } = *slice;
    let (start, span) = holder(spans, address).filter(|_| spacing > 1 && count > 2)?;
    let end = address + ((count - 1) * spacing + 1) * width;
    let keeps_numbering = span.step == 1
        && step == spacing as isize
        && span.number_at(start, address, width) == Some(first);
    let (_, covered) =
        span.clipped(start, address..end).filter(|_| keeps_numbering && end <= span.end)?;
    covered.reassigned(
        spacing,
        |number, owner| if (number - first) % step == 0 { Some(value) } else { owner },
    )
}

/// Pairs each place of a view with its label, in whatever order gives the longest slices.
fn slices(
    plan: &Plan,
    view: &View,
    labels: &Labels,
    visit: &mut dyn FnMut(LabelledSlice) -> Proof,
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
        if stride != 0 {
            axes.push((stride.abs(), extent, step * stride.signum()));
        }
    }
    axes.sort_unstable_by_key(|axis| std::cmp::Reverse(axis.0));
    let (spacing, mut length, step) = axes.pop().unwrap_or((1, 1, 0));
    while let Some(&(outer_spacing, extent, outer_step)) = axes.last()
        && (outer_spacing, outer_step) == (spacing * length as isize, step * length as isize)
    {
        length *= extent;
        axes.pop();
    }

    let (buffer, spacing) = (plan.buffer(view.buffer), spacing as usize);
    rows(&axes, origin, first_label, &mut |start, first| {
        let (mut position, mut done) = (start as usize, 0);
        while done < length {
            let piece = buffer.piece_at(position).ok_or("a view leaves its buffer")?;
            let room = piece.elements.end - position;
            let count = if spacing == 1 { room } else { room.div_ceil(spacing) }.min(length - done);
            let address =
                piece.address + (position - piece.elements.start) * buffer.dtype.storage_bytes();
            let first = first + done as isize * step;
            visit(LabelledSlice { tile: piece.tile, address, spacing, count, first, step })?;
            (position, done) = (position + count * spacing, done + count);
        }
        Ok(())
    })
}

/// Visits the place and the label of each index along `axes`, given as in [`slices`].
fn rows(
    axes: &[(isize, usize, isize)],
    place: isize,
    label: isize,
    visit: &mut dyn FnMut(isize, isize) -> Proof,
) -> Proof {
    let Some((&(spacing, extent, step), inner)) = axes.split_first() else {
        return visit(place, label);
    };
    (0..extent as isize).try_for_each(|i| rows(inner, place + i * spacing, label + i * step, visit))
}
