//! The gradients of reductions. The axes come from the node's access.

use crate::ops::lanes::lane_len;
use crate::ops::movement::moved;
use crate::ops::term::int;
use crate::ops::{Access, Tape, Term};
use crate::tensor::shape;

/// `rule` takes the gradient that arrives, with the folded axes kept, then the operand and the axes.
fn by_lane<'a>(tape: Tape<'a>, rule: impl FnOnce(Term<'a>, Term<'a>, &[usize]) -> Term<'a>) {
    // A fold along no axis is a copy.
    let Access::Reduce { axes, .. } = tape.access else { return moved(tape) };
    let operand = tape.shape(0);
    let arriving = tape.arriving().reshaped(&shape::collapsed(&operand, axes));
    tape.give(0, || rule(arriving, tape.operand(0), axes).expanded(&operand));
}

pub(super) fn sum(tape: Tape) {
    by_lane(tape, |g, _, _| g);
}

pub(super) fn mean(tape: Tape) {
    by_lane(tape.widened(), |g, x, axes| g / lane_len(&x.shape(), axes) as f64);
}

/// Elements that tie share the gradient equally.
pub(super) fn extreme(tape: Tape) {
    let tape = tape.widened();
    by_lane(tape, |g, x, axes| {
        let wins = x.with("Equal", tape.result(0).reshaped(&g.shape()));
        (g / wins.cast(g.dtype()).sum(axes)).only_where(wins)
    });
}

/// The product of the others is that of those before times that of those after. Dividing the whole
/// product would fail at a zero.
pub(super) fn product(tape: Tape) {
    by_lane(tape.widened(), |g, x, axes| {
        let (mut order, lane) = (Vec::from_iter(0..x.shape().len()), lane_len(&x.shape(), axes));
        order.sort_by_key(|axis| axes.contains(axis));
        let ordered = x.permuted(&order);
        let lanes = ordered.reshaped(&[shape::count(&x.shape()) / lane, lane]);
        let [before, after] = [0, 1].map(|reverse| {
            lanes.op("CumProd", &[x.list([1])], &[("exclusive", int(1)), ("reverse", int(reverse))])
        });
        g * (before * after).reshaped(&ordered.shape()).unpermuted(&order)
    });
}

pub(super) fn l1(tape: Tape) {
    by_lane(tape, |g, x, _| g * x.apply("Sign"));
}

pub(super) fn l2(tape: Tape) {
    by_lane(tape.widened(), |g, x, axes| {
        let norm = x.reduced("ReduceL2", axes);
        (g * (x / norm)).except_where(norm.with("Equal", 0.0))
    });
}

pub(super) fn sum_square(tape: Tape) {
    by_lane(tape.widened(), |g, x, _| 2.0 * g * x);
}

pub(super) fn log_sum(tape: Tape) {
    by_lane(tape.widened(), |g, x, axes| g / x.sum(axes));
}

pub(super) fn log_sum_exp(tape: Tape) {
    by_lane(tape.widened(), |g, x, axes| {
        let powers = (x - x.reduced("ReduceMax", axes)).apply("Exp");
        g / powers.sum(axes) * powers
    });
}
