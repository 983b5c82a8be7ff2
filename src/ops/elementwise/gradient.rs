//! The gradient rules that are too long for a line of the table. `g` is the gradient that arrives.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use crate::ops::term::Operand;
use crate::ops::{Tape, Term};

fn slots(tape: Tape) -> std::ops::Range<usize> {
    0..tape.node.inputs.len()
}

pub(super) fn sum(tape: Tape) {
    slots(tape).for_each(|slot| tape.give(slot, || tape.arriving()));
}

pub(super) fn mean(tape: Tape) {
    let share = tape.widened().arriving() / slots(tape).len() as f64;
    slots(tape).for_each(|slot| tape.give(slot, || share));
}

pub(super) fn sub(tape: Tape) {
    tape.give(0, || tape.arriving());
    tape.give(1, || -tape.arriving());
}

pub(super) fn mul(tape: Tape) {
    let tape = tape.widened();
    tape.give(0, || tape.arriving() * tape.operand(1));
    tape.give(1, || tape.arriving() * tape.operand(0));
}

pub(super) fn div(tape: Tape) {
    let tape = tape.widened();
    let over_divisor = tape.arriving() / tape.operand(1);
    tape.give(0, || over_divisor);
    tape.give(1, || -over_divisor * tape.result(0));
}

pub(super) fn pow(tape: Tape) {
    let tape = tape.widened();
    let (g, base) = (tape.arriving(), tape.operand(0));
    let exponent = tape.operand(1).cast(g.dtype());
    // Without the two guards, a base of 0 would give 0 times infinity.
    tape.give(0, || {
        (g * exponent * base.with("Pow", exponent - 1.0)).except_where(exponent.with("Equal", 0.0))
    });
    tape.give(1, || (g * tape.result(0) * base.apply("Log")).except_where(base.with("Equal", 0.0)));
}

pub(super) fn modulo(tape: Tape) {
    let tape = tape.widened();
    let quotient = (tape.operand(0) - tape.result(0)) / tape.operand(1);
    tape.give(0, || tape.arriving());
    tape.give(1, || -tape.arriving() * quotient.apply("Round"));
}

/// Max and Min. Operands that tie share the gradient equally.
pub(super) fn extreme(tape: Tape) {
    let tape = tape.widened();
    let (g, y) = (tape.arriving(), tape.result(0));
    let wins = Vec::from_iter(slots(tape).map(|slot| tape.operand(slot).with("Equal", y)));
    let ties = wins.iter().map(|it| it.cast(g.dtype())).reduce(|a, b| a + b).expect("an operand");
    let share = g / ties;
    slots(tape).for_each(|slot| tape.give(slot, || share.only_where(wins[slot])));
}

pub(super) fn select(tape: Tape) {
    tape.give(1, || tape.arriving().only_where(tape.operand(0)));
    tape.give(2, || tape.arriving().except_where(tape.operand(0)));
}

/// The result tells the side as well as the operand would, which may then be written over.
pub(super) fn relu(tape: Tape) {
    tape.give(0, || tape.arriving().only_where(tape.result(0).with("Greater", 0.0)));
}

pub(super) fn prelu(tape: Tape) {
    let tape = tape.widened();
    let (g, x) = (tape.arriving(), tape.operand(0));
    let is_positive = x.with("Greater", 0.0);
    tape.give(0, || g.or_else(is_positive, g * tape.operand(1)));
    tape.give(1, || (g * x).except_where(is_positive));
}

pub(super) fn cast(tape: Tape) {
    tape.give(0, || tape.arriving());
    tape.may_give_nothing(1);
}

/// An operand at a bound keeps the gradient. Where the bounds cross, the upper one is the result.
pub(super) fn clip<'a>(tape: Tape<'a>, min: Option<Term<'a>>, max: Option<Term<'a>>) {
    let (mut g, x) = (tape.arriving(), tape.operand(0));
    if let Some(max) = max {
        let is_above = min.map_or(x, |min| x.with("Max", min)).with("Greater", max);
        tape.give(2, || g.only_where(is_above));
        g = g.except_where(is_above);
    }
    if let Some(min) = min {
        let is_below = x.with("Less", min);
        tape.give(1, || g.only_where(is_below));
        g = g.except_where(is_below);
    }
    tape.give(0, || g);
}

pub(super) fn clip_between(tape: Tape, min: f64, max: f64) {
    let tape = tape.widened();
    let [min, max] = [min, max].map(|bound| Some(bound.beside(tape.arriving())));
    clip(tape, min, max);
}

pub(super) fn mish<'a>(g: Term<'a>, x: Term<'a>, _: Term<'a>) -> Term<'a> {
    let gate = x.apply("Softplus").apply("Tanh");
    g * (gate + x * x.apply("Sigmoid") * ((1.0 - gate) * (1.0 + gate)))
}

pub(super) fn hard_swish<'a>(g: Term<'a>, x: Term<'a>, _: Term<'a>) -> Term<'a> {
    let between = g * ((x + 1.5) / 3.0);
    g.or_else(x.with("GreaterOrEqual", 3.0), between).except_where(x.with("LessOrEqual", -3.0))
}

pub(super) fn exact_gelu_slope(x: Term) -> Term {
    let density = (x.squared() * -0.5).apply("Exp") / (2.0 * PI).sqrt();
    0.5 * (1.0 + (x * FRAC_1_SQRT_2).apply("Erf")) + x * density
}

pub(super) fn tanh_gelu_slope(x: Term) -> Term {
    // Beyond this the slope is 0 or 1 to the last bit, and the cube might overflow.
    let x = x.with("Max", -40.0).with("Min", 40.0);
    let (linear, squares) = ((8.0 / PI).sqrt(), x.squared() * 0.044715);
    sigmoid_gate_slope(x * linear * (1.0 + squares), x * linear * (1.0 + 3.0 * squares))
}

/// The slope of `x * sigmoid(gate)`, given `x` times the gate's own slope.
pub(super) fn sigmoid_gate_slope<'a>(gate: Term<'a>, stretched: Term<'a>) -> Term<'a> {
    gate.apply("Sigmoid") * (1.0 + stretched * (-gate).apply("Sigmoid"))
}
