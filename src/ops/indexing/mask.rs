//! Ops that choose between two values by comparing each element's index with an operand.

use crate::ops::{Call, OpResult, Prepared, axis, ensure, refuse};
use crate::tensor::{Tensor, TensorType, shape};

pub(super) fn one_hot(call: &Call) -> OpResult<Prepared> {
    let (indices, values) = (call.input(0), call.input(2));
    let axis = axis(call.int("axis").unwrap_or(-1), indices.rank() + 1)?;
    ensure!(values.shape == [2], "values must have the shape [2], but is {values}");
    call.expect_one_element(1)?;
    let written = call.value(1)?;
    let Ok(depth) = usize::try_from(written.at::<i128>(0)) else {
        refuse!("depth {} is out of range", written.element_text(0))
    };
    let counts_back = call.version() >= 11;

    let inner = shape::count(&indices.shape[axis..]);
    let mut shape = indices.shape.clone();
    shape.insert(axis, depth);
    Prepared::single(TensorType::new(values.dtype, shape.clone()), move |operands| {
        let (indices, values) = (&operands[0], &operands[2]);
        let mut result = Tensor::from_bits(values.dtype(), shape.clone(), |_| values.bits(0));
        for i in 0..indices.len() {
            let written: i128 = indices.at(i);
            let class = if written < 0 && counts_back { written + depth as i128 } else { written };
            if (0..depth as i128).contains(&class) {
                let position = (i / inner * depth + class as usize) * inner + i % inner;
                result.set_bits(position, values.bits(1));
            }
        }
        Ok(result)
    })
}

pub(super) fn trilu(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let [.., rows, columns] = x.shape[..] else { refuse!("input needs two axes, but is {x}") };
    let upper = call.flag("upper", true)?;
    call.expect_one_element(1)?;
    Prepared::single(x.clone(), move |operands| {
        let (x, k) = (&operands[0], operands.get(1).map_or(0, |k| k.at::<i128>(0) as i64));
        Ok(Tensor::from_bits(x.dtype(), x.shape(), |i| {
            let diagonal = (i % columns) as i64 - (i / columns % rows) as i64;
            let kept = if upper { diagonal >= k } else { diagonal <= k };
            if kept { x.bits(i) } else { 0 }
        }))
    })
}
