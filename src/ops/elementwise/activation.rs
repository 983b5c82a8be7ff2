//! Activation functions, in forms that neither overflow nor cancel in their tails.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use super::gradient;
use super::map::{Formula, binary, unary};
use super::old_broadcast::has_slope_per_channel;
use crate::ops::extended::Extended;
use crate::ops::extrema::{larger, smaller};
use crate::ops::{Call, OpResult, Prepared, Term, ensure, refuse};
use crate::tensor::{Wide, shape};

/// A float attribute. Its default is an f32, as a written value would be.
pub(in crate::ops) fn coefficient(call: &Call, name: &str, default: f32) -> f64 {
    call.float(name).unwrap_or(default.into())
}

pub(in crate::ops) fn sigmoid(x: f64) -> f64 {
    let small = (-x.abs()).exp();
    (if x < 0.0 { small } else { 1.0 }) / (1.0 + small)
}

pub(in crate::ops) fn softplus(x: f64) -> f64 {
    larger(x, 0.0) + (-x.abs()).exp().ln_1p()
}

pub(in crate::ops) fn softsign(x: f64) -> f64 {
    x / (1.0 + x.abs())
}

pub(super) fn mish(x: f64) -> f64 {
    // Down there, tanh(softplus(x)) is exp(x) to the last bit.
    if x < -40.0 { times_exp(x, x) } else { x * softplus(x).tanh() }
}

pub(super) fn hard_swish(x: f64) -> f64 {
    x * unit_clamp((x + 3.0) / 6.0)
}

fn unit_clamp(x: f64) -> f64 {
    smaller(larger(x, 0.0), 1.0)
}

/// `x * exp(power)`, even where the exponential alone would be subnormal.
fn times_exp(x: f64, power: f64) -> f64 {
    let root = (power / 2.0).exp();
    if power < -700.0 { x * root * root } else { x * power.exp() }
}

/// `x * sigmoid(gate)`. An exponential magnifies an error in its argument by the argument's size,
/// so a gate of one f64 would cost hundreds of ULP in the tails.
fn times_sigmoid(x: f64, Extended(gate, error): Extended) -> f64 {
    let value = if gate < -40.0 { times_exp(x, gate) } else { x * sigmoid(gate) };
    if value.is_normal() && gate < 0.0 { value + value * (error * sigmoid(-gate)) } else { value }
}

fn exact_gelu(x: f64) -> f64 {
    let Extended(z, error) = Extended(FRAC_1_SQRT_2, -4.833646656726457e-17).times(-x);
    let correction = if x.abs() < 40.0 { error * FRAC_2_SQRT_PI * (-z * z).exp() } else { 0.0 };
    0.5 * x * (libm::erfc(z) - correction)
}

/// `(1 + tanh(u)) / 2` is `sigmoid(2u)`, which does not cancel.
fn tanh_gelu(x: f64) -> f64 {
    // sqrt(8 / pi), and that times 0.044715.
    const LINEAR: Extended = Extended(1.5957691216057308, -9.96930880911092e-17);
    const CUBIC: Extended = Extended(0.07135481627260025, -6.175149918155315e-19);
    let gate = if x.abs() < 40.0 {
        CUBIC.times(x).times(x).plus(LINEAR).times(x)
    } else {
        Extended::from(x * 1e3)
    };
    times_sigmoid(x, gate)
}

/// A function that is an op by itself, and also the gate of another.
pub(super) struct Gate<F, S> {
    value: F,
    slope: S,
    coefficient: f64,
}

pub(super) trait Slope: Fn(Term) -> Term + Formula {}
impl<S: Fn(Term) -> Term + Formula> Slope for S {}

impl<F: Fn(f64) -> f64 + Formula + Copy, S: Slope> Gate<F, S> {
    fn new(value: F, slope: S, coefficient: f64) -> Self
    where
        S: Fn(Term) -> Term,
    {
        Self { value, slope, coefficient }
    }

    pub(super) fn alone(self, call: &Call) -> OpResult<Prepared> {
        Ok(unary(call, self.value)?
            .with_coefficients([self.coefficient, 0.0])
            .with_chain(move |g, x, _| g * (self.slope)(x)))
    }

    /// `gate(a) * b`, of operands of one shape. `op` is the gate by itself.
    pub(super) fn gated(self, call: &Call, op: &'static str) -> OpResult<Prepared> {
        let (a, b, Self { value, slope, .. }) = (call.input(0), call.input(1), self);
        ensure!(a.shape == b.shape, "A and B must have the same shape, but are {a} and {b}");
        Ok(binary(call, move |a, b| value(a) * b)?.with_rule(move |tape| {
            let tape = tape.widened();
            let (g, a) = (tape.arriving(), tape.operand(0));
            tape.give(0, || g * tape.operand(1) * slope(a));
            tape.give(1, || g * a.results(op, &[], tape.attrs_without(&[]), 1)[0]);
        }))
    }
}

pub(super) fn gelu(
    call: &Call,
) -> OpResult<Gate<impl Fn(f64) -> f64 + Formula + Copy, impl Slope>> {
    let is_exact = match call.string("approximate").unwrap_or("none") {
        "none" => true,
        "tanh" => false,
        other => refuse!("approximate must be none or tanh, not '{other}'"),
    };
    let value = if is_exact { exact_gelu } else { tanh_gelu };
    Ok(Gate::new(
        value,
        if is_exact { gradient::exact_gelu_slope } else { gradient::tanh_gelu_slope },
        f64::from(!is_exact),
    ))
}

pub(super) fn swish(call: &Call) -> Gate<impl Fn(f64) -> f64 + Formula + Copy, impl Slope> {
    let alpha = coefficient(call, "alpha", 1.0);
    Gate::new(
        move |x| times_sigmoid(x, Extended::from(alpha).times(x)),
        move |x| gradient::sigmoid_gate_slope(x * alpha, x * alpha),
        alpha,
    )
}

pub(super) fn celu(call: &Call) -> OpResult<Prepared> {
    let alpha = coefficient(call, "alpha", 1.0);
    ensure!(alpha != 0.0, "alpha must not be 0");
    Ok(unary(call, move |x: f64| if x < 0.0 { alpha * (x / alpha).exp_m1() } else { x })?
        .with_chain(move |g, x, _| g * (x.with("Min", 0.0) / alpha).apply("Exp")))
}

pub(super) fn elu(call: &Call) -> OpResult<Prepared> {
    scaled_elu(call, coefficient(call, "alpha", 1.0), 1.0)
}

pub(super) fn selu(call: &Call) -> OpResult<Prepared> {
    let (alpha, gamma) = if call.version() < 6 { (1.6732, 1.0507) } else { (1.6732632, 1.050701) };
    scaled_elu(call, coefficient(call, "alpha", alpha), coefficient(call, "gamma", gamma))
}

fn scaled_elu(call: &Call, alpha: f64, gamma: f64) -> OpResult<Prepared> {
    let prepared =
        unary(call, move |x: f64| if x < 0.0 { gamma * alpha * x.exp_m1() } else { gamma * x })?;
    Ok(prepared.with_coefficients([alpha, gamma]).with_chain(move |g, x, _| {
        (g * gamma)
            .or_else(x.with("Greater", 0.0), g * x.with("Min", 0.0).apply("Exp") * (gamma * alpha))
    }))
}

pub(super) fn hard_sigmoid(call: &Call) -> OpResult<Prepared> {
    let (alpha, beta) = (coefficient(call, "alpha", 0.2), coefficient(call, "beta", 0.5));
    Ok(unary(call, move |x: f64| unit_clamp(alpha.mul_add(x, beta)))?
        .with_coefficients([alpha, beta])
        .with_chain(move |g, x, _| {
            let line = x * alpha + beta;
            (g * alpha).only_where(line.with("Greater", 0.0).with("And", line.with("Less", 1.0)))
        }))
}

fn leak<W: Wide>(x: W, slope: W) -> W {
    if x < W::ZERO { slope.times(x) } else { x }
}

pub(super) fn leaky_relu(call: &Call) -> OpResult<Prepared> {
    let alpha = coefficient(call, "alpha", 0.01);
    Ok(unary(call, move |x| leak(x, alpha))?
        .with_coefficients([alpha, 0.0])
        .with_chain(move |g, x, _| g.or_else(x.with("Greater", 0.0), g * alpha)))
}

pub(super) fn prelu<W: Wide>(call: &Call) -> OpResult<Prepared> {
    let (x, slope) = (call.input(0), call.input(1));
    ensure!(
        has_slope_per_channel(call) || shape::broadcasts_to(&slope.shape, &x.shape),
        "slope is {slope}, which does not broadcast to {x}"
    );
    binary(call, leak::<W>)
}

pub(super) fn shrink<W: Wide>(call: &Call) -> OpResult<Prepared> {
    // The spec's function body casts both attributes to the operand's dtype.
    let dtype = call.input(0).dtype;
    let cast = |name, default| W::decode(dtype, coefficient(call, name, default).encode(dtype));
    let (bias, bound) = (cast("bias", 0.0), cast("lambd", 0.5));
    let prepared = unary(call, move |x: W| match x {
        _ if x < W::ZERO.minus(bound) => x.plus(bias),
        _ if x > bound => x.minus(bias),
        _ => W::ZERO,
    })?;
    let bound = bound.to_f64();
    Ok(prepared.with_chain(move |g, x, _| g.only_where(x.apply("Abs").with("Greater", bound))))
}

pub(super) fn thresholded_relu(call: &Call) -> OpResult<Prepared> {
    // As in Shrink, the threshold is cast first.
    let alpha = coefficient(call, "alpha", 1.0).rounded(call.input(0).dtype);
    Ok(unary(call, move |x: f64| if x > alpha { x } else { 0.0 })?
        .with_chain(move |g, x, _| g.only_where(x.with("Greater", alpha))))
}
