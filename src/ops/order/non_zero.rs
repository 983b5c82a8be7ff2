//! The indices of the elements that are not zero. The result's shape depends on the operand's value.

use crate::ops::{Call, OpResult, Prepared};
use crate::tensor::{DType, Tensor, TensorType, shape};

pub(super) fn non_zero(call: &Call) -> OpResult<Prepared> {
    let value = call.value(0)?;
    let output = TensorType::new(DType::I64, [value.rank(), non_zero_positions(&value).count()]);
    Prepared::single(output, |operands| {
        let x = &operands[0];
        let count = non_zero_positions(x).count();
        let strides = shape::strides(x.shape());
        let mut indices = strides.iter().zip(x.shape()).flat_map(|(stride, extent)| {
            non_zero_positions(x).map(move |position| position / stride % extent)
        });
        Ok(Tensor::from_fn(DType::I64, [x.rank(), count], |_| {
            indices.next().expect("one index per axis and element") as i128
        }))
    })
}

/// NaN is not zero, and -0 is.
fn non_zero_positions(x: &Tensor) -> impl Iterator<Item = usize> {
    (0..x.len()).filter(|&position| x.at::<f64>(position) != 0.0)
}
