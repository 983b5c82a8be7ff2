//! The formulas that are too long for a line of the table.

use super::gradient;
use super::map::{Formula, across, binary, try_binary, unary, unary_to};
use crate::ops::extrema::{larger, smaller};
use crate::ops::sum::{mean, sum};
use crate::ops::{Call, OpResult, Prepared, ensure};
use crate::tensor::{DType, Wide};

pub(super) fn div(call: &Call) -> OpResult<Prepared> {
    let dtype = call.input(0).dtype;
    if dtype.is_float() {
        return binary(call, |a: f64, b| a / b);
    }
    try_binary(call, dtype, |a: i128, b: i128| {
        ensure!(b != 0, "integer division by zero");
        Ok(a / b)
    })
}

pub(super) fn modulo(call: &Call) -> OpResult<Prepared> {
    let (dtype, truncates) = (call.input(0).dtype, call.flag("fmod", false)?);
    if !dtype.is_float() {
        return try_binary(call, dtype, move |a: i128, b: i128| {
            ensure!(b != 0, "integer division by zero");
            Ok(if truncates { a % b } else { floored(a % b, b) })
        });
    }
    if truncates {
        return binary(call, |a: f64, b| a % b);
    }
    ensure!(call.version() >= 28, "before opset 28, fmod must be 1 for {dtype} operands");
    binary(call, |a: f64, b| floored(a % b, b).copysign(b))
}

/// The remainder of a floored division, from that of a truncated one.
fn floored<W: Wide>(remainder: W, divisor: W) -> W {
    let opposed = remainder != W::ZERO && (remainder < W::ZERO) != (divisor < W::ZERO);
    if opposed { remainder.plus(divisor) } else { remainder }
}

pub(super) fn sign<W: Wide>(x: W) -> W {
    match x {
        _ if x > W::ZERO => W::ONE,
        _ if x < W::ZERO => W::ZERO.minus(W::ONE),
        _ if x.is_nan() => x,
        _ => W::ZERO,
    }
}

pub(super) fn is_inf(call: &Call) -> OpResult<Prepared> {
    let negative = call.flag("detect_negative", true)?;
    let positive = call.flag("detect_positive", true)?;
    classify(call, move |x| x.is_infinite() && if x < 0.0 { negative } else { positive })
}

pub(super) fn classify(call: &Call, holds: impl Fn(f64) -> bool + Formula) -> OpResult<Prepared> {
    unary_to(call, DType::Bool, move |x| f64::from(holds(x)))
}

pub(super) fn clip<W: Wide>(call: &Call) -> OpResult<Prepared> {
    if call.version() < 11 {
        return between_attributes(call);
    }
    for slot in [1, 2] {
        if let Some(bound) = call.optional_input(slot) {
            ensure!(
                bound.len() == 1 && bound.rank() <= call.input(0).rank(),
                "{} must be a scalar, but is {bound}",
                call.input_name(slot)
            );
        }
    }
    let [has_min, has_max] = [1, 2].map(|slot| call.optional_input(slot).is_some());
    let prepared = across(call, move |xs: &[W]| {
        let raised = if has_min { larger(xs[0], xs[1]) } else { xs[0] };
        if has_max { smaller(raised, xs[xs.len() - 1]) } else { raised }
    })?;
    Ok(prepared
        .with_rule(|tape| gradient::clip(tape, tape.optional_operand(1), tape.optional_operand(2))))
}

/// Clip before opset 11. Only version 6 gives its attributes defaults, the same for every dtype.
fn between_attributes(call: &Call) -> OpResult<Prepared> {
    let widest = if call.version() == 6 { f32::MAX.into() } else { f64::INFINITY };
    let (min, max) = (call.float("min").unwrap_or(-widest), call.float("max").unwrap_or(widest));
    Ok(unary(call, move |x: f64| smaller(larger(x, min), max))?
        .with_rule(move |tape| gradient::clip_between(tape, min, max)))
}

pub(super) fn sum_of_operands(call: &Call) -> OpResult<Prepared> {
    let prepared = across(call, |xs: &[f64]| signed_as_add(sum(xs.iter().copied()), xs))?;
    Ok(prepared.with_terms(call.input_count()))
}

pub(super) fn mean_of_operands(call: &Call) -> OpResult<Prepared> {
    let prepared = across(call, |xs: &[f64]| signed_as_add(mean(xs.iter().copied()), xs))?;
    Ok(prepared.with_terms(call.input_count()))
}

/// A chain of Adds, unlike a reduction, gives -0 when every term is -0.
fn signed_as_add(total: f64, terms: &[f64]) -> f64 {
    if total == 0.0 && terms.iter().all(|term| term.is_sign_negative()) { -0.0 } else { total }
}

pub(super) fn pow(call: &Call) -> OpResult<Prepared> {
    let dtype = call.input(0).dtype;
    match (dtype.is_float(), call.input(1).dtype.is_float()) {
        (true, true) => binary(call, f64::powf),
        (true, false) => try_binary(call, dtype, |x, n| Ok(float_to_integer_power(x, n))),
        (false, false) => try_binary(call, dtype, integer_power),
        (false, true) => try_binary(call, dtype, move |x: i128, y: f64| {
            if y.fract() == 0.0 && y.abs() < 2f64.powi(64) {
                return integer_power(x, y as i128);
            }
            check_pole(x, y < 0.0)?;
            Ok(i128::decode(dtype, x.to_f64().powf(y).encode(dtype)))
        }),
    }
}

/// The sign comes from the integer, because every f64 above 2^53 is even.
fn float_to_integer_power(base: f64, exponent: i128) -> f64 {
    let magnitude = base.abs().powf(exponent.to_f64());
    if exponent % 2 == 0 { magnitude } else { magnitude.copysign(base) }
}

/// Exact but for wrapping. A negative power is the reciprocal, truncated as Div truncates.
fn integer_power(base: i128, exponent: i128) -> OpResult<i128> {
    check_pole(base, exponent < 0)?;
    if exponent < 0 && base.abs() > 1 {
        return Ok(0);
    }
    let (mut power, mut square, mut bits) = (1, base, exponent.unsigned_abs());
    while bits > 0 {
        if bits & 1 == 1 {
            power = square.times(power);
        }
        square = square.times(square);
        bits >>= 1;
    }
    Ok(power)
}

fn check_pole(base: i128, negative_exponent: bool) -> OpResult<()> {
    ensure!(base != 0 || !negative_exponent, "integer zero to a negative power");
    Ok(())
}
