//! Results that are known as soon as the node's types are.

use crate::ops::{Call, OpResult, Prepared, ensure, refuse};
use crate::tensor::{DType, Tensor, TensorType};

pub(super) fn constant(call: &Call) -> OpResult<Prepared> {
    let floats = |list: Vec<f64>| Tensor::from_fn(DType::F32, [list.len()], |i| list[i]);
    let forms = [
        call.tensor("value").cloned(),
        call.string("value_string").map(|text| Tensor::from_strings([], &[text])).transpose()?,
        call.strings("value_strings")
            .map(|list| Tensor::from_strings([list.len()], list))
            .transpose()?,
        call.float("value_float").map(|value| Tensor::scalar(DType::F32, value)),
        call.floats("value_floats").map(floats),
        call.int("value_int").map(|value| Tensor::scalar(DType::I64, i128::from(value))),
        call.ints("value_ints").map(|list| Tensor::new([list.len()], list)).transpose()?,
    ];
    match &forms.into_iter().flatten().collect::<Vec<_>>()[..] {
        [value] => known(value.clone()),
        given => refuse!("it needs exactly one value attribute, but has {}", given.len()),
    }
}

pub(super) fn shape(call: &Call) -> OpResult<Prepared> {
    let shape = &call.input(0).shape;
    let rank = shape.len() as i64;
    let clamped = |axis: i64| (if axis < 0 { axis + rank } else { axis }).clamp(0, rank) as usize;
    let (start, end) = (call.int("start").unwrap_or(0), call.int("end").unwrap_or(rank));
    let extents = shape.get(clamped(start)..clamped(end)).unwrap_or_default();
    known(Tensor::from_fn(DType::I64, [extents.len()], |i| extents[i] as i128))
}

pub(super) fn size(call: &Call) -> OpResult<Prepared> {
    known(Tensor::scalar(DType::I64, call.input(0).len() as i128))
}

pub(super) fn linspace(call: &Call) -> OpResult<Prepared> {
    let [start, stop] = ["start", "stop"].map(|end| call.float(end).expect("a required attribute"));
    let count = call.int("count").expect("a required attribute");
    ensure!(count >= 0, "count must not be negative, but is {count}");
    let (count, dtype) = (count as usize, call.dtype("dtype")?.unwrap_or(DType::F32));

    let gaps = count as f64 - 1.0;
    let step = (stop - start) / gaps;
    let point = move |i: usize| match i {
        0 => start,
        _ if i == count - 1 => stop,
        // As in NumPy, a step that underflows does not flatten the line.
        _ if step == 0.0 => start + i as f64 / gaps * (stop - start),
        _ => start + i as f64 * step,
    };
    Prepared::literal(TensorType::new(dtype, [count]), move || {
        Tensor::from_fn(
            dtype,
            [count],
            |i| if dtype.is_float() { point(i) } else { point(i).floor() },
        )
    })
}

fn known(value: Tensor) -> OpResult<Prepared> {
    Prepared::literal(value.ty().clone(), move || value.clone())
}
