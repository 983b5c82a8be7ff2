//! Ops that weigh each element of a lane against the lane's largest.

use super::gradient::{of_log_softmax, of_softmax};
use super::normalise::rewriting;
use super::precision::cast;
use crate::ops::extrema::larger;
use crate::ops::sum::sum;
use crate::ops::{Call, Idiom, OpResult, Prepared, axis};
use crate::tensor::DType;

/// Before opset 13, a lane spans `axis` and every axis after it.
fn lane_axes(call: &Call) -> OpResult<Vec<usize>> {
    let rank = call.input(0).rank();
    Ok(if call.version() < 13 {
        (axis(call.int("axis").unwrap_or(1), rank)?..rank).collect()
    } else {
        vec![axis(call.int("axis").unwrap_or(-1), rank)?]
    })
}

pub(super) fn hardmax_op(call: &Call) -> OpResult<Prepared> {
    rewriting(call, lane_axes(call)?, hardmax)
}

pub(super) fn log_softmax_op(call: &Call) -> OpResult<Prepared> {
    let axes = lane_axes(call)?;
    Ok(rewriting(call, axes.clone(), log_softmax)?
        .with_idiom(idiom(&axes, true))
        .with_chain(move |g, _, y| of_log_softmax(g, y, &axes)))
}

/// [`softmax`] of a lane that is cast to `precision`, with results of that dtype.
pub(in crate::ops) fn softmax_in(precision: Option<DType>, lane: &mut [f64]) {
    cast(lane, precision);
    softmax(lane);
    cast(lane, precision);
}

pub(super) fn softmax_op(call: &Call) -> OpResult<Prepared> {
    let axes = lane_axes(call)?;
    let prepared = rewriting(call, axes.clone(), softmax)?.with_idiom(idiom(&axes, false));
    Ok(prepared.with_chain(move |g, _, y| of_softmax(g, y, &axes)))
}

fn idiom(axes: &[usize], is_log: bool) -> Option<Idiom> {
    Some(Idiom::Softmax { axes: *axes.first()?..axes.last()? + 1, is_log })
}

pub(in crate::ops) fn softmax(lane: &mut [f64]) {
    // With the largest taken off, no exponential overflows and one of them is 1.
    let largest = largest(lane);
    lane.iter_mut().for_each(|x| *x = exp_of_difference(*x, largest));
    let total = sum(lane.iter().copied());
    lane.iter_mut().for_each(|x| *x /= total);
}

pub(in crate::ops) fn log_softmax(lane: &mut [f64]) {
    let largest = largest(lane);
    let first = first_place(lane, largest);
    // Leaving the largest's 1 out of the sum keeps the digits of a result that is near zero.
    let others = lane.iter().enumerate().filter(|&(i, _)| i != first);
    let rest = sum(others.map(|(_, &x)| exp_of_difference(x, largest)));
    let log_total = if largest.is_finite() { rest.ln_1p() } else { f64::NAN };
    lane.iter_mut().for_each(|x| *x = (*x - largest) - log_total);
}

fn hardmax(lane: &mut [f64]) {
    let first = first_place(lane, largest(lane));
    lane.fill(0.0);
    lane[first] = 1.0;
}

fn largest(lane: &[f64]) -> f64 {
    lane.iter().copied().fold(f64::NEG_INFINITY, larger)
}

/// NaN ranks above everything, and the two zeros are equal.
fn first_place(lane: &[f64], largest: f64) -> usize {
    lane.iter().position(|&x| x == largest || x.is_nan()).expect("a lane is not empty")
}

/// `exp(a - b)`. The exponential would magnify the difference's rounding error, so it is put back.
fn exp_of_difference(a: f64, b: f64) -> f64 {
    let difference = a - b;
    let power = difference.exp();
    // Most differences are exact.
    let is_exact = a - difference == b && difference + b == a;
    if power > 0.0 && !is_exact { power + power * sum([a, -b, -difference]) } else { power }
}
