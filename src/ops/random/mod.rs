//! Ops that draw random numbers. A node's draws follow from its seed, or else from its place in the
//! graph and the trips under way, so that every execution of a graph gives the same bits.

use std::f64::consts::TAU;

use super::Unspecified::{RandomDraws, UnusedRatio};
use super::{Access, Call, Op, OpResult, Prepared, TripPath, ensure, extents};
use crate::ir::{Attr, NodeId};
use crate::tensor::{DType, Tensor, TensorType, Wide, encode_below, unit_draw};

pub(super) const OPS: &[Op] = &[
    Op::new("Bernoulli", bernoulli).pinned().unspecified(&[RandomDraws]),
    Op::new("Dropout", dropout).pinned().unspecified(&[RandomDraws, UnusedRatio]).differentiable(),
    Op::new("RandomNormal", normal).pinned().unspecified(&[RandomDraws]),
    Op::new("RandomNormalLike", normal).pinned().unspecified(&[RandomDraws]).flat(),
    Op::new("RandomUniform", uniform).pinned().unspecified(&[RandomDraws]),
    Op::new("RandomUniformLike", uniform).pinned().unspecified(&[RandomDraws]).flat(),
];

#[derive(Clone, Copy)]
enum Seed {
    Written(u64),
    Automatic(NodeId),
}

impl Seed {
    fn read(call: &Call) -> Self {
        // Dropout's is an integer, and every other op's a float.
        let written =
            call.int("seed").map(|seed| seed as u64).or(call.float("seed").map(f64::to_bits));
        written.map_or(Seed::Automatic(call.node.id), Seed::Written)
    }

    fn value(self, trips: TripPath) -> u64 {
        match self {
            Seed::Written(seed) => seed,
            Seed::Automatic(node) => trips.seed_of(node),
        }
    }
}

/// The operand's type, or else f32 of the written shape; `dtype` overrides either.
fn result_type(call: &Call) -> OpResult<TensorType> {
    let like = match call.optional_input(0) {
        Some(ty) => ty.clone(),
        None => TensorType::new(DType::F32, extents("shape", call.ints("shape").unwrap_or(&[]))?),
    };
    Ok(TensorType::new(call.dtype("dtype")?.unwrap_or(like.dtype), like.shape))
}

/// An op whose elements' bit patterns come from `draw(seed, dtype, position)`.
fn drawn(
    call: &Call,
    draw: impl Fn(u64, DType, usize) -> u64 + Send + Sync + 'static,
) -> OpResult<Prepared> {
    let (ty, seed) = (result_type(call)?, Seed::read(call));
    // A node that reads only its operand's type may be made a constant, which is one draw for all trips.
    let must_run = matches!(seed, Seed::Automatic(_)) && call.optional_input(0).is_some();
    let prepared = Prepared::single(ty.clone(), move |operands| {
        let seed = seed.value(operands.trips());
        Ok(Tensor::from_bits(ty.dtype, &*ty.shape, |i| draw(seed, ty.dtype, i)))
    })?;
    Ok(prepared.with_access(if must_run { Access::Opaque } else { Access::Nothing }))
}

fn uniform(call: &Call) -> OpResult<Prepared> {
    let (low, high) = (call.float("low").unwrap_or(0.0), call.float("high").unwrap_or(1.0));
    ensure!(
        low <= high && (high - low).is_finite(),
        "low and high must be finite and in order, but are {low} and {high}"
    );
    drawn(call, move |seed, dtype, i| {
        if low == high {
            return low.encode(dtype);
        }
        encode_below(low + (high - low) * unit_draw(seed, i), high, dtype)
    })
}

fn normal(call: &Call) -> OpResult<Prepared> {
    let (mean, scale) = (call.float("mean").unwrap_or(0.0), call.float("scale").unwrap_or(1.0));
    ensure!(scale >= 0.0, "scale must be 0 or more, not {scale}");
    drawn(call, move |seed, dtype, i| {
        // Box and Muller's transform. libm gives the same bits on every platform.
        let radius = (-2.0 * libm::log(1.0 - unit_draw(seed, 2 * i))).sqrt();
        (mean + scale * radius * libm::cos(TAU * unit_draw(seed, 2 * i + 1))).encode(dtype)
    })
}

fn bernoulli(call: &Call) -> OpResult<Prepared> {
    let (ty, seed) = (result_type(call)?, Seed::read(call));
    Prepared::single(ty.clone(), move |operands| {
        let seed = seed.value(operands.trips());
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
    // Before opset 12 the ratio is an attribute. From opset 7 until then, nothing turns training on.
    let written_ratio = call.float("ratio").unwrap_or(0.5);
    let always_trains = call.version() < 7 && call.int("is_test").unwrap_or(0) == 0;
    let seed = Seed::read(call);
    let data = call.input(0);
    let mask_dtype = if call.version() < 10 { data.dtype } else { DType::Bool };
    let outputs = vec![data.clone(), TensorType::new(mask_dtype, &*data.shape)];
    let prepared = Prepared::several(outputs, move |operands| {
        let (x, seed) = (&operands[0], seed.value(operands.trips()));
        let training = always_trains || operands.get(2).is_some_and(|mode| mode.bits(0) != 0);
        let ratio =
            if training { operands.get(1).map_or(written_ratio, |ratio| ratio.at(0)) } else { 0.0 };
        ensure!((0.0..1.0).contains(&ratio), "the ratio {ratio} is not in [0, 1)");
        let mask =
            Tensor::from_fn(mask_dtype, x.shape(), |i| f64::from(unit_draw(seed, i) >= ratio));
        if ratio == 0.0 {
            return Ok(vec![x.clone(), mask]);
        }
        let scaled = |i| x.at::<f64>(i) * mask.at::<f64>(i) / (1.0 - ratio);
        Ok(vec![Tensor::from_fn(x.dtype(), x.shape(), scaled), mask])
    })?;
    // The same draws drop the same elements of the gradient. No gradient runs inside a loop.
    Ok(prepared.with_rule(move |tape| {
        tape.may_give_nothing(0);
        let Some(g) = tape.arriving_at(0) else { return };
        let or = |slot, tensor| tape.optional_operand(slot).unwrap_or_else(|| g.constant(tensor));
        let ratio = or(1, Tensor::scalar(DType::F64, written_ratio));
        let trains = or(2, Tensor::scalar(DType::Bool, i128::from(always_trains)));
        let seed = [("seed", Attr::Int(seed.value(TripPath::default()) as i64))];
        tape.give(0, || g.op("Dropout", &[ratio, trains], &seed));
    }))
}
