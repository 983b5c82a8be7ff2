//! The formulas that are too long for a line of the table.

use super::map::{binary, try_binary, unary};
use crate::ops::{Call, OpResult, Prepared, ensure};
use crate::tensor::Wide;

/// IEEE 754's `maximum`: NaN if either is NaN, and +0 is larger than -0.
#[inline]
pub(in crate::ops) fn larger<W: Wide>(a: W, b: W) -> W {
    if a > b || a.is_nan() || (a == b && b.to_f64().is_sign_negative()) { a } else { b }
}

/// IEEE 754's `minimum`; see [`larger`].
#[inline]
pub(in crate::ops) fn smaller<W: Wide>(a: W, b: W) -> W {
    if a < b || a.is_nan() || (a == b && a.to_f64().is_sign_negative()) { a } else { b }
}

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

pub(super) fn leaky_relu(call: &Call) -> OpResult<Prepared> {
    let alpha = call.float("alpha").unwrap_or(0.01f32.into());
    unary(call, move |x: f64| if x < 0.0 { alpha * x } else { x })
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
