//! Elementary functions for f32 results. They have no branches, so that loops over them vectorise,
//! and work in f64 to about 13 digits, so that nearly every result is correctly rounded.

use std::f64::consts::{LN_2, LOG2_E};

/// `1 / n!`, from n = 0.
const EXP_SERIES: [f64; 12] = {
    let (mut terms, mut n) = ([1.0; 12], 1);
    while n < terms.len() {
        terms[n] = terms[n - 1] / n as f64;
        n += 1;
    }
    terms
};

/// `erf(x) / x` for `|x| <= 4` in powers of `x * x / 8 - 1`, from mpmath's `chebyfit`.
const ERF_FIT: [f64; 24] = [
    0.3535309956433878,
    -0.17657623330136532,
    0.13167511689964084,
    -0.10771044253014905,
    0.09020899387698399,
    -0.07472786567162942,
    0.059886909359934994,
    -0.04576511177349191,
    0.03306059062184811,
    -0.022473555537373086,
    0.014349836806032582,
    -0.00860629367904577,
    0.0048527008914917595,
    -0.002577962875421378,
    0.0012946046887796594,
    -0.0006135610536966054,
    0.00027244442325580383,
    -0.00011675995435633769,
    5.0995742764843516e-05,
    -1.9474614222107485e-05,
    4.867587784831905e-06,
    -1.8477082233652099e-06,
    1.525078675158126e-06,
    -4.7677593373708656e-07,
];

#[inline(always)]
pub(super) fn exp(x: f64) -> f64 {
    // Adding this leaves a number's nearest integer in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    // Beyond these bounds an f32 is zero or infinite.
    let x = x.clamp(-200.0, 200.0);
    let rounded = x * LOG2_E + ROUNDER;
    let power_of_two = f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52);
    polynomial(&EXP_SERIES, x - (rounded - ROUNDER) * LN_2) * power_of_two
}

#[inline(always)]
pub(super) fn erf(x: f64) -> f64 {
    // From 3.92 on, the nearest f32 is 1.
    let x = x.clamp(-4.0, 4.0);
    x * polynomial(&ERF_FIT, x * x / 8.0 - 1.0)
}

/// Sums the even and the odd powers apart, so that their multiplications overlap.
#[inline(always)]
fn polynomial<const N: usize>(coefficients: &[f64; N], x: f64) -> f64 {
    let (square, mut even, mut odd) = (x * x, coefficients[N - 2], coefficients[N - 1]);
    for pair in (0..N / 2 - 1).rev() {
        even = even * square + coefficients[2 * pair];
        odd = odd * square + coefficients[2 * pair + 1];
    }
    even + odd * x
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_libm_across_every_exponent() {
        let edges = [0.0, -0.0, 3.9, 4.0, 88.7, 88.8, -103.9, -104.0, f32::INFINITY, f32::MIN];
        let spread = (0..=u32::MAX).step_by(40_009).map(f32::from_bits);
        for x in spread.chain(edges).chain([f32::NEG_INFINITY]).map(f64::from) {
            for (ours, theirs) in [(exp(x), libm::exp(x)), (erf(x), libm::erf(x))] {
                let same_single = (ours as f32).to_bits() == (theirs as f32).to_bits();
                let astride_a_tie = (ours / theirs - 1.0).abs() < 1e-12;
                assert!(
                    if x.is_nan() { ours.is_nan() } else { same_single || astride_a_tie },
                    "at {x:e}: {ours:e}, not {theirs:e}"
                );
            }
        }
    }
}
