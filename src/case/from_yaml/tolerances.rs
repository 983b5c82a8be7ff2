//! Reads a `tolerance`.

use super::fields::Fields;
use super::keys;
use super::read::{self, Read, mistake};
use super::tensors::TensorReader;
use crate::case::data::{Allowance, Tolerances, is_allowance};
use crate::compare::Tolerance;
use crate::tensor::DType;
use crate::yaml::{Entry, Error, Node};

pub(super) fn tolerances(node: &Node, tensors: &TensorReader) -> Read<Tolerances> {
    if node.as_str().is_some() {
        return Ok(Tolerances { general: allowance(node, tensors)?, by_dtype: Vec::new() });
    }
    let fields = Fields::of(node, &keys::TOLERANCES)?;
    let own =
        |entry: &Entry| Some((DType::from_name(&entry.key)?, allowance(&entry.value, tensors)));
    let by_dtype = fields.present().filter_map(own).map(|(dtype, read)| Ok((dtype, read?)));
    let mut by_dtype = by_dtype.collect::<Read<Vec<_>>>()?;
    if let Some(steps) = fields.optional("steps", |node| read::integer(node, "'steps'"))? {
        let integers = DType::ALL.into_iter().filter(|it| it.is_integer());
        let allowance = Allowance { tolerance: Tolerance::Steps(steps), ..Allowance::default() };
        by_dtype.extend(integers.map(|dtype| (dtype, allowance.clone())));
    }
    let is_general = |key| fields.get(key).is_some();
    let only_by_dtype =
        !by_dtype.is_empty() && !["ulp", "rtol", "atol"].into_iter().any(is_general);
    let general = if only_by_dtype { Allowance::default() } else { within(fields, tensors)? };
    Ok(Tolerances { general, by_dtype })
}

fn allowance(node: &Node, tensors: &TensorReader) -> Read<Allowance> {
    match node.as_str() {
        Some("exact") => Ok(Allowance { tolerance: Tolerance::Exact, ..Allowance::default() }),
        Some("bits") => Ok(Allowance { tolerance: Tolerance::Bits, ..Allowance::default() }),
        Some("derived") => Ok(Allowance { is_derived: true, ..Allowance::default() }),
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
    let tolerance = Tolerance::Within { ulp, rtol: number("rtol")?, atol };
    // What spans the widest dtype spans them all. Each output's own dtype is tried later.
    tolerance.check_can_fail(DType::F64).map_err(|why| Error::new(fields.place, why))?;
    Ok(Allowance { tolerance, atols, is_derived: false })
}
