//! How far a float may lie from the expected one.

use approx::AbsDiffEq;

use crate::tensor::DType;

/// How far a float may lie from the expected one. Integers and bools are always exact.
///
/// Under every tolerance NaN matches NaN only, and an infinity matches the same infinity only.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tolerance {
    /// 4 ULP for f32 and f64, and 1 ULP for f16 and bf16.
    #[default]
    Default,
    /// Equal values; the two zeros are equal.
    Exact,
    /// Equal bits, except that any NaN matches any NaN.
    Bits,
    /// Within `ulp` steps, or within NumPy's `atol + rtol * |want|`; either suffices.
    Within { ulp: Option<u64>, rtol: f64, atol: f64 },
}

impl Tolerance {
    pub(crate) fn with_atol(self, atol: f64) -> Self {
        match self {
            Tolerance::Within { ulp, rtol, .. } => Tolerance::Within { ulp, rtol, atol },
            other => other,
        }
    }

    /// Whether two finite floats with different bits are close enough.
    pub(super) fn admits(self, dtype: DType, got: f64, want: f64, steps: u64) -> bool {
        match self {
            Tolerance::Default => steps <= dtype.default_ulp(),
            Tolerance::Exact => steps == 0,
            Tolerance::Bits => false,
            Tolerance::Within { ulp, rtol, atol } => {
                // Where the distance overflows f64, an infinite bound would admit anything.
                let scale = if (got - want).is_finite() { 1.0 } else { 0.5 };
                let (got, want) = (got * scale, want * scale);
                steps <= ulp.unwrap_or(0)
                    || got.abs_diff_eq(&want, atol * scale + rtol * want.abs())
            }
        }
    }

    /// What this tolerance means for a dtype, for messages.
    pub(crate) fn describe(self, dtype: DType) -> String {
        match self {
            _ if !dtype.is_float() => "exact".to_owned(),
            Tolerance::Default => format!("{} ULP", dtype.default_ulp()),
            Tolerance::Exact => "exact".to_owned(),
            Tolerance::Bits => "bits".to_owned(),
            Tolerance::Within { ulp: Some(ulp), rtol: 0.0, atol: 0.0 } => format!("{ulp} ULP"),
            Tolerance::Within { ulp, rtol, atol } => {
                let either = ulp.map(|ulp| format!("{ulp} ULP, or ")).unwrap_or_default();
                format!("{either}rtol {rtol:?}, atol {atol:?}")
            }
        }
    }
}

/// The representable steps between two finite floats, given by their bits. The zeros coincide.
pub(super) fn ulp_distance(dtype: DType, a: u64, b: u64) -> u64 {
    let sign = dtype.sign_bit();
    let (a_size, b_size) = (a & !sign, b & !sign);
    if a & sign == b & sign { a_size.abs_diff(b_size) } else { a_size + b_size }
}
