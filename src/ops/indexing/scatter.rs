//! Ops that write updates over a copy of their data, or combine the two.

use std::sync::Arc;

use super::locate::Selection;
use crate::ops::extrema::{larger, smaller};
use crate::ops::movement::traced;
use crate::ops::sum::sum;
use crate::ops::{Call, Fold, OpResult, Operands, Prepared, ensure, refuse};
use crate::tensor::{Bytes, Claim, DType, Layout, Region, Tensor, TensorType, Wide, shape, work};

pub(super) fn scatter_elements(call: &Call) -> OpResult<Prepared> {
    scattered(call, Selection::of_elements(call)?, "GatherElements")
}

pub(super) fn scatter_nd(call: &Call) -> OpResult<Prepared> {
    scattered(call, Selection::of_tuples(call, 0)?, "GatherND")
}

/// `gather` is the op that reads what this one writes.
fn scattered(call: &Call, selection: Selection, gather: &'static str) -> OpResult<Prepared> {
    let (data, updates, needed) = (call.input(0), call.input(2), &selection.selected);
    ensure!(updates == needed, "updates must be {needed}, but is {updates}");
    let fold = reduction(call)?;
    let (whole, run) = (data.clone(), selection.run);
    let scatter = Scatter { updates: 2, run, fold };
    let prepared =
        scatter.prepared(data, move |operands| selection.starts(&whole, &operands[1]))?;
    Ok(match fold {
        None => prepared.with_rule(|tape| traced(tape, &[0, 2])),
        Some(Fold::Sum) => prepared.with_rule(move |tape| {
            let (g, attrs) = (tape.arriving(), tape.attrs_without(&["reduction"]));
            tape.give(0, || g);
            tape.give(2, || g.results(gather, &[tape.operand(1)], attrs, 1)[0]);
        }),
        Some(_) => prepared,
    })
}

/// How runs of updates go into the first operand.
#[derive(Clone, Copy)]
pub(super) struct Scatter {
    /// The slot of the updates.
    pub(super) updates: usize,
    pub(super) run: usize,
    /// `None` overwrites.
    pub(super) fold: Option<Fold>,
}

impl Scatter {
    /// `starts` says where each run goes, and does not look at the first operand.
    pub(super) fn prepared(
        self,
        data: &TensorType,
        starts: impl Fn(&Operands) -> OpResult<Vec<usize>> + Send + Sync + 'static,
    ) -> OpResult<Prepared> {
        let (starts, whole) = (Arc::new(starts), data.shape.clone());
        let same_starts = starts.clone();
        let patch = move |operands: &Operands, region: &Region| {
            let (targets, sources) = self.within(region, &whole, &same_starts(operands)?);
            let updates = operands[self.updates].pick([sources.len()], sources);
            Self { run: 1, ..self }.applied(&operands[0], &targets, &updates)
        };
        let mut prepared = Prepared::single(data.clone(), move |operands| {
            self.applied(&operands[0], &starts(operands)?, &operands[self.updates])
        })?;
        prepared.patch = Some(Arc::new(patch));
        Ok(prepared)
    }

    fn applied(self, data: &Tensor, starts: &[usize], updates: &Tensor) -> OpResult<Tensor> {
        Ok(match self.fold {
            None => overwritten(data, starts, self.run, updates)?,
            Some(fold) if data.dtype().is_float() => {
                combined(data, starts, self.run, updates, |group| folded(fold, float_mean, group))
            }
            Some(fold) => {
                combined(data, starts, self.run, updates, |group| folded(fold, integer_mean, group))
            }
        })
    }

    /// The updates that fall in a box of the data: their positions in the box, and their own.
    fn within(
        self,
        region: &Region,
        whole: &[usize],
        starts: &[usize],
    ) -> (Vec<usize>, Vec<usize>) {
        let (span, strides) =
            (Layout::row_major(whole).window(region).span(), shape::strides(whole));
        let in_box = |position: usize| {
            (0..whole.len()).try_fold(0, |outer, axis| {
                let (index, range) = (position / strides[axis] % whole[axis], region.range(axis));
                range.contains(&index).then(|| outer * range.len() + index - range.start)
            })
        };
        let _scratch = Claim::of::<[usize; 2]>(starts.len() * self.run);
        let of_run = |(number, &start): (usize, &usize)| {
            let near = start.max(span.start)..(start + self.run).min(span.end);
            work::spend(1 + near.len());
            near.filter_map(move |at| Some((in_box(at)?, number * self.run + at - start)))
        };
        starts.iter().enumerate().flat_map(of_run).unzip()
    }
}

fn reduction(call: &Call) -> OpResult<Option<Fold>> {
    let written = call.string("reduction").unwrap_or("none");
    let (fold, since) = match written {
        "none" => return Ok(None),
        "add" => (Fold::Sum, 16),
        "mul" => (Fold::Product, 16),
        "max" => (Fold::Max, 18),
        "min" => (Fold::Min, 18),
        "mean" => (Fold::Mean, 29),
        _ => refuse!("reduction must be none, add, mul, max, min or mean, not '{written}'"),
    };
    ensure!(call.version() >= since, "the reduction {written} needs opset {since}");
    ensure!(call.input(0).dtype != DType::String, "strings have no reduction");
    ensure!(fold != Fold::Mean || call.input(0).dtype != DType::Bool, "bools have no mean");
    Ok(Some(fold))
}

/// `data` with each run of `updates` written at its start, in order.
fn overwritten(data: &Tensor, starts: &[usize], run: usize, updates: &Tensor) -> OpResult<Tensor> {
    if updates.len() == 0 {
        return Ok(data.clone());
    }
    let (mut bytes, width) = (Bytes::copy_of(data.as_bytes()), data.dtype().storage_bytes());
    for (update, start) in updates.as_bytes().chunks(run * width).zip(starts) {
        bytes[start * width..][..update.len()].copy_from_slice(update);
    }
    Ok(Tensor::from_storage(data.ty().clone(), bytes)?)
}

/// Each addressed element becomes `combine` of itself and all its updates, rounded once.
fn combined<W: Wide>(
    data: &Tensor,
    starts: &[usize],
    run: usize,
    updates: &Tensor,
    combine: impl Fn(&[W]) -> W,
) -> Tensor {
    let _scratch = Claim::of::<[usize; 3]>(starts.len());
    let mut order: Vec<_> = (0..starts.len()).collect();
    order.sort_by_key(|&update| {
        work::spend(1);
        starts[update]
    });
    let (mut result, mut group) = (data.clone(), Vec::new());
    for alike in order.chunk_by(|&a, &b| starts[a] == starts[b]) {
        for offset in 0..run {
            let position = starts[alike[0]] + offset;
            group.clear();
            group.push(data.at(position));
            group.extend(alike.iter().map(|update| updates.at::<W>(update * run + offset)));
            result.set_bits(position, combine(&group).encode(data.dtype()));
        }
    }
    result
}

fn total<W: Wide>(group: &[W]) -> W {
    // Unlike a reduction's, this sum does not start from +0, so negative zeros keep their sign.
    match group.iter().all(|&term| term == W::ZERO) {
        true => group.iter().copied().fold(group[0], W::plus),
        false => sum(group.iter().copied()),
    }
}

fn float_mean(group: &[f64]) -> f64 {
    let count = group.len() as f64;
    match total(group) {
        total if total.is_finite() => total / count,
        // The sum may have overflowed where the mean does not. Scaling by a power of two is exact.
        _ => {
            let scale = group.len().next_power_of_two() as f64;
            sum(group.iter().map(|term| term / scale)) / count * scale
        }
    }
}

/// ONNX rounds this mean down, whereas ReduceMean's is truncated.
fn integer_mean(group: &[i128]) -> i128 {
    total(group).div_euclid(group.len() as i128)
}

fn folded<W: Wide>(fold: Fold, mean: fn(&[W]) -> W, group: &[W]) -> W {
    let pairwise = |join: fn(W, W) -> W| group[1..].iter().copied().fold(group[0], join);
    match fold {
        Fold::Sum => total(group),
        Fold::Mean => mean(group),
        Fold::Product => pairwise(W::times),
        Fold::Max => pairwise(larger),
        Fold::Min => pairwise(smaller),
    }
}
