//! The reductions that transform each element before the sum, or the sum after it.

use super::reduction::{Lane, Reduction};
use crate::ops::extrema::larger;
use crate::ops::sum::{mean, sum};
use crate::ops::{Call, OpResult, Prepared};
use crate::tensor::Wide;

/// Even with no axes to fold, the formula applies: each element is then a lane.
pub(super) fn per_lane<W: Wide>(
    call: &Call,
    formula: impl Fn(Lane<W>) -> W + Send + Sync + 'static,
) -> OpResult<Prepared> {
    Reduction::read(call)?.prepare(call, None, move |lane| Ok(formula(lane)))
}

pub(super) fn l1<W: Wide>(lane: Lane<W>) -> W {
    sum(lane.map(|x| if x < W::ZERO { W::ZERO.minus(x) } else { x }))
}

pub(super) fn sum_square<W: Wide>(lane: Lane<W>) -> W {
    sum(lane.map(|x| x.times(x)))
}

pub(super) fn l2(call: &Call) -> OpResult<Prepared> {
    let dtype = call.input(0).dtype;
    if dtype.is_float() {
        return per_lane(call, euclidean);
    }
    per_lane(call, move |lane: Lane<i128>| {
        let squares = lane.map(|x| x.unsigned_abs().pow(2)).fold(0, u128::saturating_add);
        (squares.isqrt() as i128).min(*dtype.integer_range().end())
    })
}

/// Scales by a power of two, which is exact, so that no square that matters leaves f64's range.
fn euclidean(lane: Lane<f64>) -> f64 {
    let scale = match lane.clone().map(f64::abs).fold(0.0, f64::max) {
        1e100.. => 2f64.powi(-600),
        ..1e-100 => 2f64.powi(600),
        _ => 1.0,
    };
    sum(lane.map(|x| (x * scale).powi(2))).sqrt() / scale
}

pub(super) fn log_sum(lane: Lane<f64>) -> f64 {
    match sum(lane.clone()) {
        // Near 1, the logarithm depends on digits that the rounded sum has lost.
        0.5..2.0 => sum(lane.chain([-1.0])).ln_1p(),
        total if total.is_infinite() => (lane.len() as f64).ln() + mean(lane).ln(),
        total => total.ln(),
    }
}

pub(super) fn log_sum_exp(lane: Lane<f64>) -> f64 {
    let peak = lane.clone().fold(f64::NEG_INFINITY, larger);
    if !peak.is_finite() {
        return peak;
    }
    // Starting from -1 cancels the peak's own term, and the compensation keeps the rest.
    peak + sum([-1.0].into_iter().chain(lane.map(|x| (x - peak).exp()))).ln_1p()
}
