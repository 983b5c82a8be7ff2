//! A tolerance as a case writes it, which may differ by dtype and give each element its own `atol`.

use super::TensorSource;
use crate::compare::Tolerance;
use crate::error::{Error, Result};
use crate::tensor::{DType, Tensor};

#[derive(Clone, Debug, Default)]
pub(crate) struct Tolerances {
    pub(in crate::case) general: Allowance,
    pub(in crate::case) by_dtype: Vec<(DType, Allowance)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Allowance {
    pub(crate) tolerance: Tolerance,
    /// Takes the place of the tolerance's `atol`, element by element.
    pub(in crate::case) atols: Option<TensorSource>,
    /// The graph's own rounding noise takes the place of both.
    pub(crate) is_derived: bool,
}

impl From<Tolerance> for Tolerances {
    fn from(tolerance: Tolerance) -> Self {
        Self { general: Allowance { tolerance, ..Allowance::default() }, by_dtype: Vec::new() }
    }
}

impl Tolerances {
    pub(crate) fn may_be_derived(&self) -> bool {
        self.general.is_derived || self.by_dtype.iter().any(|(_, it)| it.is_derived)
    }

    /// With `derived` in place of the default, which is that of a single op.
    pub(crate) fn or_derived(&self) -> Self {
        let is_derived = self.general.is_derived || self.general.tolerance == Tolerance::Default;
        Self { general: Allowance { is_derived, ..self.general.clone() }, ..self.clone() }
    }

    pub(crate) fn of(&self, dtype: DType) -> &Allowance {
        let own = self.by_dtype.iter().find(|(own, _)| *own == dtype);
        own.map_or(&self.general, |(_, allowance)| allowance)
    }
}

impl Allowance {
    /// The `atol` of each element of an expected tensor, if they differ. Fails if the tolerance
    /// cannot be used on that tensor.
    pub(crate) fn atols(&self, want: &Tensor) -> Result<Option<Tensor>> {
        let can_fail =
            |tolerance: Tolerance| tolerance.check_can_fail(want.dtype()).map_err(Error::invalid);
        can_fail(self.tolerance)?;
        let Some(source) = self.atols.as_ref().filter(|_| want.dtype().is_float()) else {
            return Ok(None);
        };
        let atols = source.load()?;
        if atols.shape() != want.shape() {
            return Err(Error::invalid(format!(
                "'atol' is {}, but the expected tensor is {}",
                atols.ty(),
                want.ty()
            )));
        }
        // One vast atol leaves one element open. They may not all be.
        let least = (0..atols.len()).map(|i| atols.at(i)).reduce(f64::min);
        least.map_or(Ok(()), |atol| can_fail(self.tolerance.with_atol(atol)))?;
        match (0..atols.len()).find(|&i| !is_allowance(atols.at(i))) {
            Some(i) => Err(Error::invalid(format!(
                "'atol' must be finite and not negative, but holds {}",
                atols.element_text(i)
            ))),
            None => Ok(Some(atols)),
        }
    }
}

pub(in crate::case) fn is_allowance(value: f64) -> bool {
    value.is_finite() && value >= 0.0
}
