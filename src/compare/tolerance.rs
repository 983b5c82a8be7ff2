//! How far a float may lie from the expected one.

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
