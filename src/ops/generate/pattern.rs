//! Results that follow a rule from a few numbers: a fill, a diagonal or a progression.

use crate::ops::{Call, OpResult, Prepared, ensure, extents, refuse, unsupported};
use crate::tensor::{DType, Tensor, TensorType, Wide};

pub(super) fn constant_of_shape(call: &Call) -> OpResult<Prepared> {
    let shape = extents("shape", &call.int_list(0)?.expect("a required operand"))?;
    let value = call.tensor("value").cloned().unwrap_or_else(|| Tensor::scalar(DType::F32, 0.0));
    ensure!(value.len() == 1, "value must hold one element, but is {}", value.ty());
    let bits = value.bits(0);
    by_position(TensorType::new(value.dtype(), shape), move |_| bits)
}

pub(super) fn eye_like(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let [rows, columns] = x.shape[..] else { refuse!("input must have rank 2, but is {x}") };
    let (dtype, k) = (call.dtype("dtype")?.unwrap_or(x.dtype), call.int("k").unwrap_or(0));
    let one = 1.0.encode(dtype);
    by_position(TensorType::new(dtype, [rows, columns]), move |i| {
        if (i % columns) as i64 - (i / columns) as i64 == k { one } else { 0 }
    })
}

pub(super) fn range(call: &Call) -> OpResult<Prepared> {
    let dtype = call.input(0).dtype;
    (0..3).try_for_each(|slot| call.expect_one_element(slot))?;
    let stash = call.int("stash_type");
    let working = match dtype.is_narrow_float() {
        true if stash.is_some() => call.dtype("stash_type")?.unwrap_or(dtype),
        true => DType::F32,
        false => dtype,
    };
    if working != dtype && !matches!(working, DType::F32 | DType::F64) {
        unsupported!("a stash_type of {working} is not implemented");
    }
    let ends = [call.value(0)?, call.value(1)?, call.value(2)?];
    ensure!(ends[2].at::<f64>(0) != 0.0, "delta must not be 0");
    let output = |count: usize| TensorType::new(dtype, [count]);

    if !dtype.is_float() {
        let [start, limit, delta] = ends.map(|end| end.at::<i128>(0));
        let distance = ((limit - start) * delta.signum()).max(0).unsigned_abs();
        let count = distance.div_ceil(delta.unsigned_abs()) as usize;
        return by_position(output(count), move |i| (start + i as i128 * delta).encode(dtype));
    }
    let [start, limit, delta] = ends.map(|end| end.at::<f64>(0));
    let steps = match (limit - start).rounded(working) {
        distance if distance.is_finite() => distance / delta,
        _ => (limit / 2.0 - start / 2.0) / delta * 2.0,
    };
    ensure!(steps < f64::INFINITY, "{start} to {limit} in steps of {delta} has no finite length");
    // The cast saturates, so a range that runs the wrong way is empty.
    by_position(output(steps.ceil() as usize), move |i| {
        (if i == 0 { start } else { (i as f64).mul_add(delta, start) }).encode(dtype)
    })
}

fn by_position(
    output: TensorType,
    bits: impl Fn(usize) -> u64 + Send + Sync + 'static,
) -> OpResult<Prepared> {
    Prepared::literal(output.clone(), move || {
        Tensor::from_bits(output.dtype, output.shape.clone(), &bits)
    })
}
