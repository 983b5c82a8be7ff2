//! How far an element may lie from the expected one.

use approx::AbsDiffEq;

use crate::tensor::{DType, Wide};

/// How far an element may lie from the expected one. Bools are always exact, and so are integers
/// but under `Steps`.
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
    /// For integers alone: at most this far apart.
    Steps(u64),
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
            Tolerance::Exact | Tolerance::Steps(_) => steps == 0,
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

    /// About how far from a finite `want` it admits, and at least one step.
    pub(crate) fn width_at(self, dtype: DType, want: f64) -> f64 {
        let step =
            (want.abs() * 0.5f64.powi(dtype.precision() as i32 - 1)).max(f64::decode(dtype, 1));
        match self {
            Tolerance::Default => step * dtype.default_ulp().max(1) as f64,
            Tolerance::Exact | Tolerance::Bits | Tolerance::Steps(_) => step,
            Tolerance::Within { ulp, rtol, atol } => {
                (step * ulp.unwrap_or(0).max(1) as f64).max(atol + rtol * want.abs())
            }
        }
    }

    /// How far apart two integers may be.
    pub(crate) fn integer_steps(self) -> u64 {
        if let Tolerance::Steps(steps) = self { steps } else { 0 }
    }

    /// Refuses a tolerance under which an element of this dtype could hardly be wrong.
    pub(crate) fn check_can_fail(self, dtype: DType) -> Result<(), String> {
        if let Tolerance::Steps(steps) = self
            && dtype.is_integer()
            && i128::from(steps) >= *dtype.integer_range().end()
        {
            return Err(format!("{steps} steps span the range of {dtype}, so they check nothing"));
        }
        let (Tolerance::Within { ulp, rtol, atol }, true) = (self, dtype.is_float()) else {
            return Ok(());
        };
        let steps_to_largest = dtype.largest_bits();
        if rtol >= 1.0 {
            Err(format!("an 'rtol' of {rtol:?} admits 0 for every value; it must be below 1"))
        } else if atol >= f64::decode(dtype, steps_to_largest) {
            Err(format!("an 'atol' of {atol:?} spans the range of {dtype}, so it checks nothing"))
        } else if let Some(ulp) = ulp.filter(|&ulp| ulp >= steps_to_largest) {
            Err(format!("{ulp} ULP span the range of {dtype}, so they check nothing"))
        } else {
            Ok(())
        }
    }

    /// What this tolerance means for a dtype, for messages.
    pub(crate) fn describe(self, dtype: DType) -> String {
        match self {
            Tolerance::Steps(steps) => format!("steps {steps}"),
            _ if !dtype.is_float() => "exact".to_owned(),
            Tolerance::Default if dtype.default_ulp() == 0 => "exact".to_owned(),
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
