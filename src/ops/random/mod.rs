//! Ops that draw random numbers. A node's draws follow from its seed alone, so that every execution
//! of a graph gives the same bits.

use std::f64::consts::TAU;

use super::Unspecified::RandomDraws;
use super::{Call, Op, OpResult, Prepared, ensure, extents};
use crate::tensor::{DType, Tensor, TensorType, Wide, encode_below, unit_draw};

pub(super) const OPS: &[Op] = &[
    Op::new("Bernoulli", bernoulli).pinned().unspecified(&[RandomDraws]),
    Op::new("Dropout", dropout).pinned().unspecified(&[RandomDraws]),
    Op::new("RandomNormal", normal).pinned().unspecified(&[RandomDraws]),
    Op::new("RandomNormalLike", normal).pinned().unspecified(&[RandomDraws]),
    Op::new("RandomUniform", uniform).pinned().unspecified(&[RandomDraws]),
    Op::new("RandomUniformLike", uniform).pinned().unspecified(&[RandomDraws]),
];

fn float_seed(call: &Call) -> u64 {
    call.float("seed").map_or(0, f64::to_bits)
}

/// The operand's type, or else f32 of the written shape; `dtype` overrides either.
fn result_type(call: &Call) -> OpResult<TensorType> {
    let like = match call.optional_input(0) {
        Some(ty) => ty.clone(),
        None => TensorType::new(DType::F32, extents("shape", call.ints("shape").unwrap_or(&[]))?),
    };
    Ok(TensorType::new(call.dtype("dtype")?.unwrap_or(like.dtype), like.shape))
}

/// An op whose elements' bit patterns come from `draw(dtype, position)`.
fn drawn(
    call: &Call,
    draw: impl Fn(DType, usize) -> u64 + Send + Sync + 'static,
) -> OpResult<Prepared> {
    let ty = result_type(call)?;
    Prepared::literal(ty.clone(), move || {
        Tensor::from_bits(ty.dtype, &*ty.shape, |i| draw(ty.dtype, i))
    })
}

fn uniform(call: &Call) -> OpResult<Prepared> {
    let (low, high) = (call.float("low").unwrap_or(0.0), call.float("high").unwrap_or(1.0));
    ensure!(
        low <= high && (high - low).is_finite(),
        "low and high must be finite and in order, but are {low} and {high}"
    );
    let seed = float_seed(call);
    drawn(call, move |dtype, i| {
        if low == high {
            return low.encode(dtype);
        }
        encode_below(low + (high - low) * unit_draw(seed, i), high, dtype)
    })
}

fn normal(call: &Call) -> OpResult<Prepared> {
    let (mean, scale) = (call.float("mean").unwrap_or(0.0), call.float("scale").unwrap_or(1.0));
    ensure!(scale >= 0.0, "scale must be 0 or more, not {scale}");
    let seed = float_seed(call);
    drawn(call, move |dtype, i| {
        // Box and Muller's transform. libm gives the same bits on every platform.
        let radius = (-2.0 * libm::log(1.0 - unit_draw(seed, 2 * i))).sqrt();
        (mean + scale * radius * libm::cos(TAU * unit_draw(seed, 2 * i + 1))).encode(dtype)
    })
}

fn bernoulli(call: &Call) -> OpResult<Prepared> {
    let (ty, seed) = (result_type(call)?, float_seed(call));
    Prepared::single(ty.clone(), move |operands| {
        Tensor::try_from_bits(ty.dtype, &*ty.shape, |i| {
            let chance: f64 = operands[0].at(i);
            ensure!((0.0..=1.0).contains(&chance), "the probability {chance} is not in [0, 1]");
            Ok(i128::from(unit_draw(seed, i) < chance).encode(ty.dtype))
        })
    })
}

fn dropout(call: &Call) -> OpResult<Prepared> {
    call.expect_one_element(1)?;
    call.expect_one_element(2)?;
    // Before opset 12 the ratio is an attribute, but nothing can turn training on.
    call.attr("ratio");
    let seed = call.int("seed").unwrap_or(0) as u64;
    let data = call.input(0);
    let outputs = vec![data.clone(), TensorType::new(DType::Bool, &*data.shape)];
    Prepared::several(outputs, move |operands| {
        let x = &operands[0];
        let training = operands.get(2).is_some_and(|mode| mode.bits(0) != 0);
        let ratio = if training { operands.get(1).map_or(0.5, |ratio| ratio.at(0)) } else { 0.0 };
        ensure!((0.0..1.0).contains(&ratio), "the ratio {ratio} is not in [0, 1)");
        let mask =
            Tensor::from_bits(DType::Bool, x.shape(), |i| (unit_draw(seed, i) >= ratio).into());
        if ratio == 0.0 {
            return Ok(vec![x.clone(), mask]);
        }
        let scaled = |i| x.at::<f64>(i) * mask.at::<f64>(i) / (1.0 - ratio);
        Ok(vec![Tensor::from_fn(x.dtype(), x.shape(), scaled), mask])
    })
}
