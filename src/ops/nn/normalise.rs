//! Normalisations that have no learnt parameters.

use super::gradient::{self, LocalResponse};
use super::moments::{Moments, rescale, sum_of_squares};
use super::standardise::expect_channel_axis;
use crate::ops::lanes::{lane_len, map_lanes};
use crate::ops::sum::sum;
use crate::ops::{Call, OpResult, Prepared, axes, axis, ensure};
use crate::tensor::Claim;

pub(super) fn lp(call: &Call) -> OpResult<Prepared> {
    let axis = axis(call.int("axis").unwrap_or(-1), call.input(0).rank())?;
    let p = call.int("p").unwrap_or(2);
    ensure!(p == 1 || p == 2, "p must be 1 or 2, not {p}");
    let prepared = rewriting(call, vec![axis], move |lane| {
        rescale(lane);
        let norm =
            if p == 1 { sum(lane.iter().map(|x| x.abs())) } else { sum_of_squares(lane).sqrt() };
        lane.iter_mut().for_each(|x| *x = if norm == 0.0 { 0.0 } else { *x / norm });
    })?;
    Ok(prepared.with_chain(move |g, x, _| gradient::lp(g, x, axis, p)))
}

pub(super) fn mean_variance(call: &Call) -> OpResult<Prepared> {
    let rank = call.input(0).rank();
    let axes = match call.ints("axes").unwrap_or(&[0, 2, 3]) {
        [] => (0..rank).collect(),
        written => axes(written, rank)?,
    };
    let epsilon = call.float("epsilon").unwrap_or(1e-9f32.into());
    let prepared = rewriting(call, axes.clone(), move |lane| {
        let moments = Moments::about_mean(lane);
        let divisor = moments.mean_square.sqrt() + epsilon / moments.unit;
        lane.iter_mut().for_each(|x| *x /= divisor);
    })?;
    Ok(prepared.with_chain(move |g, x, _| gradient::mean_variance(g, x, &axes, epsilon)))
}

pub(super) fn local_response(call: &Call) -> OpResult<Prepared> {
    expect_channel_axis(call)?;
    let size = call.int("size").expect("a required attribute");
    ensure!(size > 0, "size must be positive, not {size}");
    let (before, after) = ((size as usize - 1) / 2, size as usize / 2);
    let weight = call.float("alpha").unwrap_or(1e-4f32.into()) / size as f64;
    let (bias, beta) = (call.float("bias").unwrap_or(1.0), call.float("beta").unwrap_or(0.75));
    let response = LocalResponse { reach: [before, after], bias, weight, beta };
    let prepared = rewriting(call, vec![1], move |lane| {
        let _scratch = Claim::of::<f64>(3 * lane.len());
        let (channels, mut window) = (lane.to_vec(), Vec::new());
        for (c, x) in lane.iter_mut().enumerate() {
            window.clear();
            window.extend(&channels[c.saturating_sub(before)..channels.len().min(c + after + 1)]);
            let base = bias + weight * sum_of_squares(&window);
            if base.is_normal() {
                *x /= base.powf(beta);
            } else {
                // The squares may have left f64's range, though the result need not.
                let unit = rescale(&mut window);
                let root = (bias / unit / unit + weight * sum_of_squares(&window)).sqrt() * unit;
                let half = root.powf(beta);
                *x = if half.is_normal() { *x / half / half } else { *x / base.powf(beta) };
            }
        }
    })?;
    Ok(prepared.with_chain(move |g, x, _| response.gradient(g, x)))
}

/// An op that rewrites each lane of its operand along `axes`.
pub(super) fn rewriting(
    call: &Call,
    axes: Vec<usize>,
    rewrite: impl Fn(&mut [f64]) + Send + Sync + 'static,
) -> OpResult<Prepared> {
    let terms = lane_len(&call.input(0).shape, &axes);
    let prepared = Prepared::single(call.input(0).clone(), move |operands| {
        Ok(map_lanes(&operands[0], &axes, &rewrite))
    })?;
    Ok(prepared.with_terms(terms))
}
