//! How much of a result is wrong, and by how far.

use std::fmt;

/// Another processor may move an error by a few steps, which is a small factor of any tolerance.
const DRIFT: f64 = 8.0;

/// JSON reports store these fields under their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Extent {
    /// The elements outside the tolerance.
    pub(crate) elements: usize,
    /// Those of them in which a NaN or an infinity stands against something else.
    pub(crate) not_finite: usize,
    /// The greatest error of the others, as a multiple of what the tolerance allows that element.
    /// An exact tolerance counts as allowing one step.
    pub(crate) worst: f64,
    /// Whether any of them is an integer or a bool, which rounding does not move.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_discrete: bool,
}

impl Extent {
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            elements: self.elements + other.elements,
            not_finite: self.not_finite + other.not_finite,
            worst: self.worst.max(other.worst),
            is_discrete: self.is_discrete || other.is_discrete,
        }
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            elements: self.elements.max(other.elements),
            not_finite: self.not_finite.max(other.not_finite),
            worst: self.worst.max(other.worst),
            is_discrete: self.is_discrete || other.is_discrete,
        }
    }

    /// With the two digits of `worst` that are worth storing.
    pub(crate) fn rounded(self) -> Self {
        let worst = format!("{:.1e}", self.worst.min(1e300)).parse().expect("a number");
        Self { worst, ..self }
    }

    /// Whether this is more than ordinary drift between processors could make of `known`.
    pub(crate) fn is_clearly_beyond(self, known: Self) -> bool {
        // Errors that only just miss the tolerance come and go with rounding. Gross ones do not.
        let is_marginal = self.worst <= 2.0 * DRIFT && !self.is_discrete;
        let more = if is_marginal { known.elements.max(3) } else { known.elements / 2 };
        self.worst > DRIFT * known.worst.max(1.0)
            || self.not_finite > known.not_finite.saturating_add(known.not_finite / 2)
            || self.elements > known.elements.saturating_add(more)
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} wrong", self.elements)?;
        if self.not_finite > 0 {
            write!(f, " ({} not finite)", self.not_finite)?;
        }
        if self.elements > self.not_finite {
            write!(f, ", by up to {} times the tolerance", Short(self.worst))?;
        }
        Ok(())
    }
}

/// A number in full if it is small, and otherwise with an exponent.
pub(crate) struct Short(pub(crate) f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 < 1e4 { write!(f, "{}", self.0) } else { write!(f, "{:e}", self.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_wrong_integers_are_not_drift() {
        let wrong = |elements| Extent { elements, worst: 1.0, is_discrete: true, not_finite: 0 };
        assert!(wrong(2).is_clearly_beyond(wrong(1)) && !wrong(11).is_clearly_beyond(wrong(10)));
    }

    #[test]
    fn drift_is_known_and_anything_clearly_larger_is_not() {
        let extent = |(elements, not_finite, worst)| Extent {
            elements,
            not_finite,
            worst,
            is_discrete: false,
        };
        for (known, now, is_beyond) in [
            ((1, 0, 1.2), (3, 0, 4.0), false),
            ((900, 0, 500.0), (950, 0, 900.0), false),
            ((4, 4, 0.0), (1, 0, 2.0), false),
            ((1, 0, 1.2), (1, 0, 100.0), true),
            ((1, 0, 1.2), (1000, 0, 1.2), true),
            ((1, 0, 1e6), (4, 0, 1e6), true),
            ((2, 0, 1e6), (2, 1, 1e6), true),
            ((1, 1, 0.0), (2, 1, 1e6), true),
        ] {
            assert_eq!(
                extent(now).is_clearly_beyond(extent(known)),
                is_beyond,
                "{known:?} {now:?}"
            );
        }
    }
}
