//! Arithmetic in twice the precision of f64, for the few formulas that would lose too much in one.

/// A number held as its nearest f64 and the remainder.
#[derive(Clone, Copy)]
pub(super) struct Extended(pub(super) f64, pub(super) f64);

impl From<f64> for Extended {
    fn from(x: f64) -> Self {
        Self(x, 0.0)
    }
}

impl Extended {
    fn corrected(rough: f64, correction: f64) -> Self {
        if !rough.is_finite() || !correction.is_finite() {
            return rough.into();
        }
        let nearest = rough + correction;
        Self(nearest, correction - (nearest - rough))
    }

    pub(super) fn negated(self) -> Self {
        Self(-self.0, -self.1)
    }

    pub(super) fn plus(self, other: Self) -> Self {
        let rough = self.0 + other.0;
        let taken = rough - self.0;
        Self::corrected(rough, (self.0 - (rough - taken)) + (other.0 - taken) + (self.1 + other.1))
    }

    pub(super) fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    pub(super) fn times(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        let rough = self.0 * other.0;
        let lost = self.0.mul_add(other.0, -rough);
        Self::corrected(rough, lost + (self.0 * other.1 + self.1 * other.0))
    }

    pub(super) fn over(self, other: Self) -> Self {
        let rough = self.0 / other.0;
        Self::corrected(rough, self.minus(other.times(rough)).0 / other.0)
    }
}
