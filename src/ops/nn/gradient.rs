//! The gradients of softmax and of the normalisations. `g` is the gradient that arrives.

use crate::ops::lanes::lane_len;
use crate::ops::term::ints;
use crate::ops::{Tape, Term};
use crate::tensor::shape;

pub(in crate::ops) fn of_softmax<'a>(g: Term<'a>, y: Term<'a>, axes: &[usize]) -> Term<'a> {
    y * (g - (g * y).sum(axes))
}

pub(in crate::ops) fn of_log_softmax<'a>(g: Term<'a>, y: Term<'a>, axes: &[usize]) -> Term<'a> {
    g - y.apply("Exp") * g.sum(axes)
}

pub(super) fn lp<'a>(g: Term<'a>, x: Term<'a>, axis: usize, p: i64) -> Term<'a> {
    let norm = x.reduced(if p == 1 { "ReduceL1" } else { "ReduceL2" }, &[axis]);
    let y = x / norm;
    let slope_of_norm = if p == 1 { x.apply("Sign") } else { y };
    ((g - slope_of_norm * (g * y).sum(&[axis])) / norm).except_where(norm.with("Equal", 0.0))
}

pub(super) fn mean_variance<'a>(
    g: Term<'a>,
    x: Term<'a>,
    axes: &[usize],
    epsilon: f64,
) -> Term<'a> {
    let centred = x - x.mean(axes);
    let deviation = centred.squared().mean(axes).apply("Sqrt");
    let divisor = deviation + epsilon;
    let through_deviation = centred / deviation * (g * (centred / divisor)).mean(axes);
    (g - g.mean(axes) - through_deviation.except_where(deviation.with("Equal", 0.0))) / divisor
}

/// LRN, which is `x / (bias + weight * squares) ^ beta`.
#[derive(Clone, Copy)]
pub(super) struct LocalResponse {
    /// How many channels before and after its own each sum of squares takes in.
    pub(super) reach: [usize; 2],
    pub(super) bias: f64,
    pub(super) weight: f64,
    pub(super) beta: f64,
}

impl LocalResponse {
    pub(super) fn gradient<'a>(self, g: Term<'a>, x: Term<'a>) -> Term<'a> {
        let (Self { reach: [before, after], bias, weight, beta }, extents) = (self, x.shape());
        let summed = |term: Term<'a>, reach: [usize; 2]| {
            let [before, after] = reach.map(|it| it.min(extents[1]));
            let column = term.reshaped(&[extents[0], 1, extents[1], shape::count(&extents[2..])]);
            let ones = term.filled(&[1, 1, before + 1 + after, 1], 1.0);
            column.op("Conv", &[ones], &[("pads", ints([before, 0, after, 0]))]).reshaped(&extents)
        };
        let base = summed(x.squared(), [before, after]) * weight + bias;
        let direct = g * base.with("Pow", -beta);
        direct - 2.0 * beta * weight * x * summed(direct * x / base, [after, before])
    }
}

/// Where a normalisation's mean and variance come from, and what its further results are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Statistics {
    /// The lane's mean square alone.
    AboutZero,
    /// The lane's own. The further results are the mean and the inverse deviation.
    OfLane,
    /// The lane's own. The further results are running averages, and then the statistics.
    Running { momentum: f64 },
    /// Operands 3 and 4.
    Given,
}

/// A normalisation, as its gradient needs it.
pub(super) struct Standardising {
    /// As in `Normalisation`.
    pub(super) view: Vec<usize>,
    pub(super) axes: Vec<usize>,
    pub(super) parameters: Option<Vec<usize>>,
    pub(super) statistics: Statistics,
    pub(super) epsilon: f64,
}

impl Standardising {
    pub(super) fn rule<'a>(&self, tape: Tape<'a>) {
        let (tape, Self { view, axes, statistics, .. }) = (tape.widened(), self);
        let aligned = |slot| self.parameters.clone().unwrap_or_else(|| tape.shape(slot));
        let parameter = |slot| tape.operand(slot).reshaped(&aligned(slot));
        let give = |slot, term: &dyn Fn() -> Term<'a>| {
            tape.give(slot, || term().summed_to(&aligned(slot)).reshaped(&tape.shape(slot)));
        };
        let x = tape.operand(0).reshaped(view);
        let g = tape.arriving_at(0).map_or_else(|| x.filled(view, 0.0), |g| g.reshaped(view));
        let centred = match statistics {
            Statistics::AboutZero => x,
            Statistics::Given => x - parameter(3),
            _ => x - x.mean(axes),
        };
        let is_given = *statistics == Statistics::Given;
        let variance = if is_given { parameter(4) } else { centred.squared().mean(axes) };
        let deviation = (variance + self.epsilon).apply("Sqrt");
        let (standard, scaled) = (centred / deviation, g * parameter(1) / deviation);
        give(1, &|| g * standard);
        give(2, &|| g);
        if is_given {
            give(3, &|| -scaled);
            give(4, &|| -0.5 * scaled * standard / deviation);
            return tape.give(0, || scaled.reshaped(&tape.shape(0)));
        }

        let mut of_x = scaled - standard * (scaled * standard).mean(axes);
        if *statistics != Statistics::AboutZero {
            of_x = of_x - scaled.mean(axes);
        }
        (3..5).for_each(|slot| tape.may_give_nothing(slot));
        for result in 1..tape.node.outputs.len() {
            let Some(arriving) = tape.arriving_at(result) else { continue };
            let mut share = arriving.reshaped(&variance.shape()) / lane_len(view, axes) as f64;
            match (*statistics, result) {
                (Statistics::Running { momentum }, 1 | 2) => {
                    tape.give(result + 2, || arriving * momentum);
                    share = share * (1.0 - momentum);
                }
                (Statistics::OfLane, 2) => share = share * -0.5 / deviation.squared() / deviation,
                _ => {}
            }
            let is_of_mean = result % 2 == 1;
            of_x = of_x + if is_of_mean { share } else { 2.0 * share * centred };
        }
        tape.give(0, || of_x.reshaped(&tape.shape(0)));
    }
}
