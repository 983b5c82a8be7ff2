//! Elementary functions for f32 results. They have no branches, so that loops over them vectorise,
//! and work in f64 to 11 digits or more, so that nearly every result is correctly rounded.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI, LN_2, LOG2_E};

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

/// `erfc(z) * exp(z * z) / t` for `0 <= z <= 16`, with `t = 2 / (2 + z)`, in powers of
/// `2.25 * t - 1.25`, from mpmath's `chebyfit`.
const ERFC_FIT: [f64; 16] = [
    0.5507153860856642,
    0.3335522951689695,
    0.11454600384823387,
    0.009190246943264974,
    -0.007649108328813774,
    -0.0011799761060296392,
    0.0008664726698863357,
    5.57778924107204e-05,
    -0.0001222092923245142,
    1.7012912263750177e-05,
    1.4413102301960307e-05,
    -6.718060154375953e-06,
    -6.616661954266918e-07,
    1.2773920474927238e-06,
    -9.620824893506411e-08,
    -1.1635495288819652e-07,
];

/// Adding this leaves a number's nearest integer in the low bits.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// [`sine`] keeps its digits for an operand below this.
pub(super) const MOST_RADIANS: f32 = 1e5;

#[inline(always)]
pub(super) fn exp(x: f64) -> f64 {
    // Beyond these bounds the result is zero or infinite in f32, even as a factor of another f32.
    let bounded = x.clamp(-200.0, 200.0);
    let rounded = bounded * LOG2_E + ROUNDER;
    let power_of_two = f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52);
    let power = polynomial(&EXP_SERIES, bounded - (rounded - ROUNDER) * LN_2) * power_of_two;
    if x < -200.0 { 0.0 } else { power }
}

/// `exp(x - largest)` times 2^64, which keeps it clear of the subnormals, to about an ULP. It works
/// in f32, since softmax takes much of a transformer's time.
#[inline(always)]
pub(super) fn scaled_exp_of_difference(x: f32, largest: f32) -> f32 {
    const ROUNDER: f32 = (3 << 22) as f32;
    // ln 2 in two parts, the first so short that its multiples are exact.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    let difference = x - largest;
    // The exponential would magnify the difference's rounding error, so it is put back.
    let taken = difference - x;
    let lost = (x - (difference - taken)) - (largest + taken);
    let rounded = difference * std::f32::consts::LOG2_E + ROUNDER;
    let halvings = rounded - ROUNDER;
    let r = (difference - halvings * LN_2[0]) + (lost - halvings * LN_2[1]);
    let (square, term) = (r * r, |n: usize| EXP_SERIES[n] as f32);
    let tail =
        term(2) + r * term(3) + square * (term(4) + r * term(5) + square * (term(6) + r * term(7)));
    let power = (1.0 + (r + square * tail))
        * f32::from_bits(rounded.to_bits().wrapping_add(127 + 64) << 23);
    if difference < -110.0 { 0.0 } else { power }
}

#[inline(always)]
pub(super) fn exp_m1(x: f64) -> f64 {
    let series =
        x * polynomial(&[1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0], x);
    if x.abs() < 0.02 { series } else { exp(x) - 1.0 }
}

/// Of an operand that is no subnormal f64.
#[inline(always)]
pub(super) fn ln(x: f64) -> f64 {
    const ODD_RECIPROCALS: [f64; 8] =
        [1.0, 1.0 / 3.0, 0.2, 1.0 / 7.0, 1.0 / 9.0, 1.0 / 11.0, 1.0 / 13.0, 1.0 / 15.0];
    const TWO_TO_52: f64 = (1u64 << 52) as f64;
    // The operand is a power of two times a mantissa between the roots of a half and of two.
    let least = FRAC_1_SQRT_2.to_bits();
    let shifted = x.to_bits().wrapping_add(1f64.to_bits() - least);
    let exponent = f64::from_bits(shifted >> 52 | TWO_TO_52.to_bits()) - (TWO_TO_52 + 1023.0);
    let mantissa = f64::from_bits((shifted & ((1 << 52) - 1)) + least);
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let ordinary = exponent * LN_2 + 2.0 * ratio * polynomial(&ODD_RECIPROCALS, ratio * ratio);
    let special = if x == 0.0 {
        f64::NEG_INFINITY
    } else if x > 0.0 {
        x
    } else {
        f64::NAN
    };
    if x > 0.0 && x < f64::INFINITY { ordinary } else { special }
}

#[inline(always)]
pub(super) fn ln_1p(x: f64) -> f64 {
    if x.abs() < 1e-4 { x * (1.0 - x * (0.5 - x / 3.0)) } else { ln(1.0 + x) }
}

#[inline(always)]
pub(super) fn tanh(x: f64) -> f64 {
    let falling = exp_m1(-2.0 * x.abs());
    (falling / (falling + 2.0)).copysign(x)
}

#[inline(always)]
pub(super) fn sigmoid(x: f64) -> f64 {
    let small = exp(-x.abs());
    (if x < 0.0 { small } else { 1.0 }) / (1.0 + small)
}

/// The normal distribution's probability below `x`, with all its digits in the lower tail too.
#[inline(always)]
pub(super) fn normal_below(x: f64) -> f64 {
    let t = 2.0 / (2.0 + x.abs() * FRAC_1_SQRT_2);
    let tail = 0.5 * t * polynomial(&ERFC_FIT, 2.25 * t - 1.25) * exp(-0.5 * x * x);
    if x < 0.0 { tail } else { 1.0 - tail }
}

/// Of `x` and this many right angles.
#[inline(always)]
pub(super) fn sine(x: f64, right_angles: u64) -> f64 {
    // A right angle in two parts, the first so short that its multiples are exact.
    const RIGHT_ANGLE: [f64; 2] = [1.570_796_326_734_125_6, 6.077_100_506_506_192e-11];
    const fn series(first: usize) -> [f64; 8] {
        let (mut terms, mut n) = ([1.0; 8], 1);
        while n < terms.len() {
            terms[n] = -terms[n - 1] / ((2 * n + first - 1) * (2 * n + first)) as f64;
            n += 1;
        }
        terms
    }
    let rounded = x * FRAC_2_PI + ROUNDER;
    let (turns, quadrant) = (rounded - ROUNDER, rounded.to_bits().wrapping_add(right_angles));
    let rest = (x - turns * RIGHT_ANGLE[0]) - turns * RIGHT_ANGLE[1];
    let sine = rest * polynomial(&const { series(1) }, rest * rest);
    let size = if quadrant & 1 == 0 { sine } else { polynomial(&const { series(0) }, rest * rest) };
    if quadrant & 2 == 0 { size } else { -size }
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
            let angle = x % f64::from(MOST_RADIANS);
            let pairs = [
                (exp(x), libm::exp(x)),
                (erf(x), libm::erf(x)),
                (exp_m1(x), libm::expm1(x)),
                (ln(x), libm::log(x)),
                (ln_1p(x), libm::log1p(x)),
                (tanh(x), libm::tanh(x)),
                (normal_below(x), 0.5 * libm::erfc(-x * FRAC_1_SQRT_2)),
                (sine(angle, 0), libm::sin(angle)),
                (sine(angle, 1), libm::cos(angle)),
            ];
            for (function, (ours, theirs)) in pairs.into_iter().enumerate() {
                let same_single = (ours as f32).to_bits() == (theirs as f32).to_bits();
                let astride_a_tie = (ours / theirs - 1.0).abs() < 1e-10;
                assert!(
                    if theirs.is_nan() { ours.is_nan() } else { same_single || astride_a_tie },
                    "function {function} at {x:e}: {ours:e}, not {theirs:e}"
                );
            }
        }
    }

    #[test]
    fn the_exponential_of_a_difference_keeps_its_digits() {
        for step in 0..20_000 {
            let (x, largest) = (3.3 - step as f32 * 0.005_37, 3.300_001);
            let exact = libm::exp(f64::from(x) - f64::from(largest)) * 2f64.powi(64);
            let error = f64::from(scaled_exp_of_difference(x, largest)) / exact - 1.0;
            assert!(error.abs() < f64::from(f32::EPSILON), "{error:e} at {x}");
        }
    }
}
