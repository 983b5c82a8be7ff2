//! A tolerance as a case writes it, which may differ by dtype and give each element its own `atol`.

use super::fields::Fields;
use super::read::{self, Read, mistake};
use super::tensors::TensorReader;
use super::{TensorSource, keys};
use crate::compare::Tolerance;
use crate::error::{Error, Result};
use crate::tensor::{DType, Tensor};
use crate::yaml::Node;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tolerances {
    general: Allowance,
    by_dtype: Vec<(DType, Allowance)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Allowance {
    pub(crate) tolerance: Tolerance,
    /// Takes the place of the tolerance's `atol`, element by element.
    atols: Option<TensorSource>,
}

impl From<Tolerance> for Tolerances {
    fn from(tolerance: Tolerance) -> Self {
        Self { general: Allowance { tolerance, atols: None }, by_dtype: Vec::new() }
    }
}

impl Tolerances {
    pub(crate) fn of(&self, dtype: DType) -> &Allowance {
        let own = self.by_dtype.iter().find(|(own, _)| *own == dtype);
        own.map_or(&self.general, |(_, allowance)| allowance)
    }

    pub(super) fn read(node: &Node, tensors: &TensorReader) -> Read<Self> {
        if node.as_str().is_some() {
            return Ok(Self { general: allowance(node, tensors)?, by_dtype: Vec::new() });
        }
        let fields = Fields::of(node, &keys::TOLERANCES)?;
        let own = |entry: &crate::yaml::Entry| {
            Some((DType::from_name(&entry.key)?, allowance(&entry.value, tensors)))
        };
        let by_dtype = fields.present().filter_map(own).map(|(dtype, read)| Ok((dtype, read?)));
        let by_dtype = by_dtype.collect::<Read<Vec<_>>>()?;
        let only_by_dtype = !by_dtype.is_empty() && by_dtype.len() == fields.present().count();
        let general = if only_by_dtype { Allowance::default() } else { within(fields, tensors)? };
        Ok(Self { general, by_dtype })
    }
}

impl Allowance {
    /// The `atol` of each element of an expected tensor, if they differ.
    pub(crate) fn atols(&self, want: &Tensor) -> Result<Option<Tensor>> {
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
        match (0..atols.len()).find(|&i| !is_allowance(atols.at(i))) {
            Some(i) => Err(Error::invalid(format!(
                "'atol' must be finite and not negative, but holds {}",
                atols.element_text(i)
            ))),
            None => Ok(Some(atols)),
        }
    }
}

fn is_allowance(value: f64) -> bool {
    value.is_finite() && value >= 0.0
}

fn allowance(node: &Node, tensors: &TensorReader) -> Read<Allowance> {
    match node.as_str() {
        Some("exact") => Ok(Allowance { tolerance: Tolerance::Exact, atols: None }),
        Some("bits") => Ok(Allowance { tolerance: Tolerance::Bits, atols: None }),
        _ => within(Fields::of(node, &keys::TOLERANCE)?, tensors),
    }
}

fn within(fields: Fields, tensors: &TensorReader) -> Read<Allowance> {
    if fields.present().next().is_none() {
        mistake!(fields.place, "the tolerance is empty; give ulp, rtol or atol, or write exact");
    }
    let number = |name| {
        let number = fields.optional(name, |node| match node.to_f64()? {
            value if is_allowance(value) => Ok(value),
            value => {
                mistake!(node.place, "'{name}' must be finite and not negative, but is {value}")
            }
        });
        number.map(Option::unwrap_or_default)
    };
    let (atol, atols) = match fields.get("atol").filter(|node| node.as_mapping().is_some()) {
        Some(node) => (0.0, Some(tensors.with_values(node, "an 'atol' for each element")?)),
        None => (number("atol")?, None),
    };
    let ulp = fields.optional("ulp", |node| read::integer(node, "'ulp'"))?;
    Ok(Allowance { tolerance: Tolerance::Within { ulp, rtol: number("rtol")?, atol }, atols })
}
