//! Ops that write updates over a copy of their data, or combine the two.

use super::locate::Selection;
use crate::ops::extrema::{larger, smaller};
use crate::ops::sum::sum;
use crate::ops::{Call, Fold, OpResult, Prepared, ensure, refuse};
use crate::tensor::{Bytes, Claim, DType, Tensor, Wide, work};

pub(super) fn scatter_elements(call: &Call) -> OpResult<Prepared> {
    scattered(call, Selection::of_elements(call)?)
}

pub(super) fn scatter_nd(call: &Call) -> OpResult<Prepared> {
    scattered(call, Selection::of_tuples(call, 0)?)
}

fn scattered(call: &Call, selection: Selection) -> OpResult<Prepared> {
    let (data, updates, needed) = (call.input(0), call.input(2), &selection.selected);
    ensure!(updates == needed, "updates must be {needed}, but is {updates}");
    let fold = reduction(call)?;
    Prepared::single(data.clone(), move |operands| {
        let (data, updates, run) = (&operands[0], &operands[2], selection.run);
        let starts = selection.starts(data.ty(), &operands[1])?;
        Ok(match fold {
            None => overwritten(data, starts, run, updates)?,
            Some(fold) if data.dtype().is_float() => {
                combined(data, &starts, run, updates, |group| folded(fold, float_mean, group))
            }
            Some(fold) => {
                combined(data, &starts, run, updates, |group| folded(fold, integer_mean, group))
            }
        })
    })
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
pub(super) fn overwritten(
    data: &Tensor,
    starts: impl IntoIterator<Item = usize>,
    run: usize,
    updates: &Tensor,
) -> OpResult<Tensor> {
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
