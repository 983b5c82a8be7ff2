//! Softmax and LogSoftmax, a lane at a time.

use std::ops::Range;

use multiversion::multiversion;

use super::elementary::{exp, ln_1p, scaled_exp_of_difference};
use super::product::{claim_copy, dense, lies_dense, rounding};
use super::reduce::fold_lane;
use crate::device::tile::{Operand, Target};
use crate::error::Result;
use crate::tensor::{Claim, shape, work};

pub(super) fn run(
    axes: &Range<usize>,
    is_log: bool,
    x: &Operand,
    target: &mut Target,
) -> Result<()> {
    let [lane, inner] =
        [&x.layout.shape[axes.clone()], &x.layout.shape[axes.end..]].map(shape::count);
    let _scratch = [
        claim_copy::<f32>(x, lies_dense::<f32>(x)),
        Claim::of::<[f32; 2]>(if inner == 1 { 0 } else { lane }),
    ];
    let x = dense::<f32>(x)?;
    let each_lane = if is_log { log_softmax } else { softmax };
    rounding(target, |results: &mut [f32]| {
        if inner == 1 {
            return each_lane(&x, results, lane);
        }
        let (mut given, mut made) = (vec![0.0; lane], vec![0.0; lane]);
        for start in (0..x.len()).step_by(lane * inner).flat_map(|outer| outer..outer + inner) {
            given
                .iter_mut()
                .zip(x[start..].iter().step_by(inner))
                .for_each(|(to, from)| *to = *from);
            each_lane(&given, &mut made, lane);
            results[start..]
                .iter_mut()
                .step_by(inner)
                .zip(&made)
                .for_each(|(to, from)| *to = *from);
        }
    });
    Ok(())
}

/// This passes over a NaN, which then reaches every result through the total.
#[inline(always)]
fn largest(lane: &[f32]) -> f32 {
    let larger = |a: f32, b: f32| if b > a { b } else { a };
    fold_lane(lane, f32::NEG_INFINITY, |x| x, larger)
}

/// Of each run of `lane` elements.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub(super) fn softmax(x: &[f32], results: &mut [f32], lane: usize) {
    for (x, powers) in x.chunks_exact(lane).zip(results.chunks_exact_mut(lane)) {
        work::spend(lane);
        let largest = largest(x);
        powers
            .iter_mut()
            .zip(x)
            .for_each(|(power, &x)| *power = scaled_exp_of_difference(x, largest));
        let share = fold_lane(powers, 0.0, f64::from, |a, b| a + b).recip();
        powers.iter_mut().for_each(|power| *power = (f64::from(*power) * share) as f32);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn log_softmax(x: &[f32], results: &mut [f32], lane: usize) {
    for (x, results) in x.chunks_exact(lane).zip(results.chunks_exact_mut(lane)) {
        work::spend(lane);
        let largest = largest(x);
        let below = |x: f32| f64::from(x) - f64::from(largest);
        // Leaving one largest's 1 out of the sum keeps the digits of a result that is near zero.
        let (before, from) = x.split_at(x.iter().position(|&x| x == largest).unwrap_or(0));
        let powers = |part| fold_lane(part, 0.0, |x| exp(below(x)), |a, b| a + b);
        let log_total = ln_1p(powers(before) + powers(&from[1..])) + below(from[0]);
        results.iter_mut().zip(x).for_each(|(result, &x)| *result = (below(x) - log_total) as f32);
    }
}
