//! The k largest or smallest elements of each lane, with their indices.

use std::cmp::Ordering;

use crate::ops::lanes::lanes;
use crate::ops::term::int;
use crate::ops::{Call, OpResult, Prepared, axis, ensure};
use crate::tensor::{Claim, DType, Tensor, TensorType, Wide, widened, work};

pub(super) fn top_k(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let axis = axis(call.int("axis").unwrap_or(-1), x.rank())?;
    let largest = call.flag("largest", true)?;
    // Unsorted results may come in any order, and sorted is one.
    call.flag("sorted", true)?;
    call.expect_one_element(1)?;
    let k = match call.int("k") {
        Some(k) => k,
        None => call.int_list(1)?.expect("required, as an attribute or an operand")[0],
    };
    let extent = x.shape[axis];
    ensure!((0..=extent as i64).contains(&k), "K is {k}, but axis {axis} has {extent} elements");

    let mut shape = x.shape.clone();
    shape[axis] = k as usize;
    let outputs = [x.dtype, DType::I64].map(|dtype| TensorType::new(dtype, shape.clone()));
    let prepared = Prepared::several(outputs.to_vec(), move |operands| {
        Ok(widened!(operands[0].dtype(), select(&operands[0], axis, &shape, largest)).to_vec())
    })?;
    Ok(prepared.with_rule(move |tape| {
        let g = tape.arriving();
        let zeros = g.filled(&tape.shape(0), 0.0);
        tape.give(0, || zeros.op("ScatterElements", &[tape.result(1), g], &[("axis", int(axis))]));
    }))
}

fn select<W: Wide>(x: &Tensor, axis: usize, shape: &[usize], largest: bool) -> [Tensor; 2] {
    let [mut values, mut indices] = [x.dtype(), DType::I64].map(|ty| Tensor::zeros(ty, shape));
    if values.len() == 0 {
        return [values, indices];
    }
    let _scratch = Claim::of::<(usize, usize)>(x.shape()[axis]);
    let (k, mut ranked) = (shape[axis], Vec::new());
    let best_first = |&(i, a): &(usize, usize), &(j, b): &(usize, usize)| {
        let order = ascending::<W>(x.at(a), x.at(b));
        (if largest { order.reverse() } else { order }).then(i.cmp(&j))
    };
    for (lane, targets) in lanes(x.shape(), &[axis]).zip(lanes(shape, &[axis])) {
        ranked.clear();
        ranked.extend(lane.enumerate());
        ranked.select_nth_unstable_by(k - 1, best_first);
        ranked[..k].sort_unstable_by(best_first);
        for (target, &(index, position)) in targets.zip(&ranked) {
            values.set_bits(target, x.bits(position));
            indices.set_bits(target, index as u64);
        }
    }
    [values, indices]
}

/// NaN ranks above everything, and the two zeros are equal.
pub(super) fn ascending<W: Wide>(a: W, b: W) -> Ordering {
    work::spend(1);
    a.partial_cmp(&b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
}
