//! Windows that are sums of cosines. Each is written in `s = sin(pi n / period)^2`, which does not
//! cancel near the ends as the cosines do.

use std::f64::consts::PI;

use super::{output_dtype, required_count};
use crate::ops::{Call, OpResult, Prepared};
use crate::tensor::{Tensor, TensorType};

pub(super) fn hann(call: &Call) -> OpResult<Prepared> {
    window(call, |s| s)
}

pub(super) fn hamming(call: &Call) -> OpResult<Prepared> {
    let (edge, rise): (f64, f64) = if call.version() < 29 {
        (4.0 / 46.0, 42.0 / 46.0)
    } else {
        let alpha = call.float("alpha").unwrap_or(0.54f32.into());
        let beta = call.float("beta").unwrap_or(0.46f32.into());
        (alpha - beta, 2.0 * beta)
    };
    window(call, move |s| rise.mul_add(s, edge))
}

/// `0.42 - 0.5 cos(x) + 0.08 cos(2x)`.
pub(super) fn blackman(call: &Call) -> OpResult<Prepared> {
    window(call, |s| s * (0.36 + 0.64 * s))
}

fn window(call: &Call, height: impl Fn(f64) -> f64 + Send + Sync + 'static) -> OpResult<Prepared> {
    let (size, dtype) = (required_count(call, 0, 0)?, output_dtype(call)?);
    let period = if call.flag("periodic", true)? { size } else { size.saturating_sub(1) };
    Prepared::literal(TensorType::new(dtype, [size]), move || {
        // Measuring from the nearer end keeps the window exactly symmetric.
        let sine = |n: usize| (PI * (n.min(period - n) as f64 / period as f64)).sin();
        Tensor::from_fn(dtype, [size], |n| height(sine(n) * sine(n)))
    })
}
