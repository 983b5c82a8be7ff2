//! Ops that select features or threshold them.

use super::index;
use crate::ops::elementwise::unary;
use crate::ops::{Call, OpResult, Prepared, refuse};
use crate::tensor::TensorType;

pub(super) fn extract(call: &Call) -> OpResult<Prepared> {
    let (x, count) = (call.input(0), call.input(1).len());
    let Some((&features, rows)) = x.shape.split_last() else {
        refuse!("X must have rank 1 or more, but is {x}")
    };
    let shape = [if rows.is_empty() { &[1] } else { rows }, &[count]].concat();
    Prepared::single(TensorType::new(x.dtype, &*shape), move |operands| {
        let chosen = (0..count).map(|i| index("Y", operands[1].at::<i128>(i) as i64, features));
        let chosen = chosen.collect::<OpResult<Vec<_>>>()?;
        Ok(operands[0].pick(&*shape, (0..).map(|i| i / count * features + chosen[i % count])))
    })
}

pub(super) fn binarize(call: &Call) -> OpResult<Prepared> {
    let threshold = call.float("threshold").unwrap_or(0.0);
    if call.input(0).dtype.is_float() {
        return unary(call, move |x: f64| f64::from(x > threshold));
    }
    // An integer is above a number just when it is above that number's floor.
    let floor = if threshold.is_nan() { i128::MAX } else { threshold.floor() as i128 };
    unary(call, move |x: i128| i128::from(x > floor))
}
