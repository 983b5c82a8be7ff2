//! The larger and the smaller of two numbers, with a rank for NaN and for the two zeros.

use crate::tensor::Wide;

/// IEEE 754's `maximum`: NaN if either is NaN, and +0 is larger than -0.
#[inline]
pub(super) fn larger<W: Wide>(a: W, b: W) -> W {
    if a > b || a.is_nan() || (a == b && b.to_f64().is_sign_negative()) { a } else { b }
}

/// IEEE 754's `minimum`; see [`larger`].
#[inline]
pub(super) fn smaller<W: Wide>(a: W, b: W) -> W {
    if a < b || a.is_nan() || (a == b && a.to_f64().is_sign_negative()) { a } else { b }
}
