//! Tolerances restated by NumPy's rule, for formats that know no other.

use super::Tolerance;
use crate::tensor::{DType, Wide};

/// Admits `|got - want| <= atol + rtol * |want|`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Closeness {
    pub(crate) rtol: f64,
    pub(crate) atol: f64,
}

impl Closeness {
    pub(crate) const EQUAL: Self = Self { rtol: 0.0, atol: 0.0 };

    /// Admits whatever either does.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { rtol: self.rtol.max(other.rtol), atol: self.atol.max(other.atol) }
    }

    /// A step adds at most epsilon of the value that it starts from, or the smallest subnormal.
    fn covering_steps(dtype: DType, steps: u64) -> Self {
        let epsilon = f64::decode(dtype, 1f64.encode(dtype) + 1) - 1.0;
        let rtol = (steps as f64 * epsilon.ln_1p()).exp_m1();
        Self { rtol, atol: steps as f64 * f64::decode(dtype, 1) * (1.0 + rtol) }
    }
}

impl Tolerance {
    /// A bound that admits all that this does, and whether it admits no more, the sign of zero
    /// aside. For a count of ULP it admits about twice as many.
    pub(crate) fn closeness(self, dtype: DType) -> (Closeness, bool) {
        let (steps, written) = match self {
            Tolerance::Steps(steps) => (0, Closeness { rtol: 0.0, atol: steps as f64 }),
            _ if !dtype.is_float() => (0, Closeness::EQUAL),
            Tolerance::Exact | Tolerance::Bits => (0, Closeness::EQUAL),
            Tolerance::Default => (dtype.default_ulp(), Closeness::EQUAL),
            Tolerance::Within { ulp, rtol, atol } => (ulp.unwrap_or(0), Closeness { rtol, atol }),
        };
        if steps == 0 {
            return (written, true);
        }
        let covering = written.or(Closeness::covering_steps(dtype, steps));
        (covering, covering == written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_of_ulp_is_covered_at_every_f16_with_little_to_spare() {
        let value = |bits: u64| f64::decode(DType::F16, bits);
        for steps in [1, 4] {
            let tolerance = Tolerance::Within { ulp: Some(steps), rtol: 0.0, atol: 0.0 };
            let (Closeness { rtol, atol }, exact) = tolerance.closeness(DType::F16);
            assert!(!exact);
            for want in 0..0x7bff - 3 * steps {
                let admits = |got| (value(got) - value(want)).abs() <= atol + rtol * value(want);
                assert!(admits(want + steps) && admits(want.saturating_sub(steps)), "{want:#x}");
                assert!(!admits(want + 3 * steps + 1), "{want:#x}");
            }
        }
    }
}
