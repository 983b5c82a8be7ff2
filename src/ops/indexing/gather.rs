//! Ops that copy out the elements or slices that an operand selects.

use super::locate::{Selection, index};
use crate::ir::Attr;
use crate::ops::movement::{runs, take};
use crate::ops::{Call, Gathering, Idiom, OpResult, Prepared, Tape, Term, axis, ensure};
use crate::tensor::{Claim, DType, Tensor, TensorType, shape};

pub(super) fn gather(call: &Call) -> OpResult<Prepared> {
    let data = call.input(0);
    let axis = axis(call.int("axis").unwrap_or(0), data.rank())?;
    let shape = [&data.shape[..axis], &call.input(1).shape, &data.shape[axis + 1..]].concat();
    let prepared = Prepared::single(TensorType::new(data.dtype, shape.clone()), move |operands| {
        let (data, indices) = (&operands[0], &operands[1]);
        let picks = (0..indices.len()).map(|i| index(indices, i, data.ty(), axis));
        Ok(take(data, axis, &picks.collect::<OpResult<Vec<_>>>()?, &shape))
    })?;
    let prepared = prepared.with_idiom(Some(Idiom::Gather(Gathering::Slices { axis })));
    Ok(prepared.with_rule(move |tape| tape.give(0, || slices_added_back(tape, axis))))
}

/// A table may be vast, so its slices go back whole, and its elements are not traced one by one.
fn slices_added_back(tape: Tape, axis: usize) -> Term {
    let (data, count) = (tape.shape(0), shape::count(&tape.shape(1)));
    let [outer, inner] = [&data[..axis], &data[axis + 1..]].map(shape::count);
    let slices = tape.arriving().reshaped(&[outer, count, inner]).swapped(0, 1);
    let indices = tape.operand(1).cast(DType::I64).reshaped(&[count, 1]);
    let add = [("reduction", Attr::String("add".to_owned()))];
    let zeros = slices.filled(&[data[axis], outer, inner], 0.0);
    zeros.op("ScatterND", &[indices, slices], &add).swapped(0, 1).reshaped(&data)
}

pub(super) fn gather_elements(call: &Call) -> OpResult<Prepared> {
    gathered(Selection::of_elements(call)?)
}

pub(super) fn gather_nd(call: &Call) -> OpResult<Prepared> {
    gathered(Selection::of_tuples(call, 1)?)
}

fn gathered(selection: Selection) -> OpResult<Prepared> {
    let idiom = Idiom::Gather(selection.addressing);
    let prepared = Prepared::single(selection.selected.clone(), move |operands| {
        let starts = selection.starts(operands[0].ty(), &operands[1])?;
        Ok(runs(&operands[0], starts, selection.run, &selection.selected.shape))
    })?;
    Ok(prepared.with_idiom(Some(idiom)))
}

pub(super) fn compress(call: &Call) -> OpResult<Prepared> {
    let (x, condition) = (call.input(0), call.input(1));
    ensure!(x.rank() > 0, "input needs an axis, but is {x}");
    ensure!(condition.rank() == 1, "condition must have rank 1, but is {condition}");
    let (viewed, axis) = match call.int("axis") {
        Some(written) => (x.shape.clone(), axis(written, x.rank())?),
        None => (vec![x.len()], 0),
    };
    drop(Claim::of::<usize>(condition.len()));
    let kept = |condition: &Tensor| -> Vec<usize> {
        (0..condition.len()).filter(|&i| condition.bits(i) != 0).collect()
    };
    let (picks, extent) = (kept(&call.value(1)?), viewed[axis]);
    if let Some(&last) = picks.last() {
        ensure!(last < extent, "condition selects index {last}, but there are only {extent}");
    }
    let mut shape = viewed.clone();
    shape[axis] = picks.len();
    Prepared::single(TensorType::new(x.dtype, shape.clone()), move |operands| {
        Ok(take(&operands[0].reshaped(viewed.clone()), axis, &kept(&operands[1]), &shape))
    })
}

pub(super) fn reverse_sequence(call: &Call) -> OpResult<Prepared> {
    let (x, lengths) = (call.input(0), call.input(1));
    let batch_axis = usize::from(call.flag("batch_axis", true)?);
    let time_axis = usize::from(call.flag("time_axis", false)?);
    ensure!(batch_axis != time_axis, "batch_axis and time_axis are both {time_axis}");
    ensure!(x.rank() >= 2, "input needs two axes, but is {x}");
    let (batch, steps) = (x.shape[batch_axis], x.shape[time_axis]);
    ensure!(
        lengths.shape == [batch],
        "sequence_lens must have the shape [{batch}], but is {lengths}"
    );
    Prepared::single(x.clone(), move |operands| {
        let (x, lengths) = (&operands[0], operands[1].widen::<i128>());
        for length in &lengths {
            ensure!(
                (0..=steps as i128).contains(length),
                "a sequence has length {length}, but the time axis has {steps} elements"
            );
        }
        let (columns, run) = (x.shape()[1], shape::count(&x.shape()[2..]));
        let start = |slice: usize| {
            let mut at = [slice / columns, slice % columns];
            let length = lengths[at[batch_axis]] as usize;
            if at[time_axis] < length {
                at[time_axis] = length - 1 - at[time_axis];
            }
            (at[0] * columns + at[1]) * run
        };
        Ok(runs(x, (0..batch * steps).map(start), run, x.shape()))
    })
}
