//! Finds trouble that no step from the point would show.
//!
//! An op may sit at the edge of its domain on an operand that does not move, as the root of a
//! product with 0 does. The differences are then 0, but a correct backward pass multiplies 0 by an
//! infinite slope. Or the graph's own rounding may take another way than f64 does.

use super::evaluate::{Dependents, Trace};
use super::widened;
use crate::error::{Error, Result};
use crate::ir::{Node, ValueId};
use crate::tensor::{DType, Tensor};

/// `centre` is the run in f64 at the point, and `step` the share by which operands are nudged.
pub(super) fn check(dependents: &Dependents, centre: &Trace, step: f64) -> Result<()> {
    let trouble = |value, what: &str| {
        Err(Error::unsupported(format!("{what}{}", dependents.place_of(value))))
    };
    for (value, wide) in &centre.0 {
        if wide.dtype() == DType::F64 && wide.widen::<f64>().iter().any(|it| it.is_nan()) {
            return trouble(*value, "there is a NaN in a value");
        } else if dependents.varying.contains(value)
            && !is_alike(&widened(&dependents.written[*value]), wide)
        {
            return trouble(*value, "rounding or overflow decides a value");
        }
    }
    let has_infinity = |value: ValueId| {
        let tensor = dependents.written.get(value).filter(|it| it.dtype().is_float());
        tensor.is_some_and(|it| it.widen::<f64>().iter().any(|it| it.is_infinite()))
    };
    // An infinity may be handed on, as that of a mask is, but not made.
    let makes_infinity =
        |node: &Node| node.results().any(has_infinity) && !node.reads().any(has_infinity);
    for node in &dependents.nodes {
        let at = |share| dependents.alone(node, |value| nudged(&dependents.written[value], share));
        let still = at(0.0)?;
        let keeps_its_kind =
            |share| {
                at(share).is_ok_and(|moved| {
                    moved.0.iter().zip(&still.0).all(|(a, b)| {
                        a.0 != b.0 || a.1.dtype() != DType::F64 || is_alike(&a.1, &b.1)
                    })
                })
            };
        if makes_infinity(node) || !keeps_its_kind(step) || !keeps_its_kind(-step) {
            return trouble(
                node.results().next().expect("a result"),
                "the point is too near a kink, at the edge of the domain",
            );
        }
    }
    Ok(())
}

/// Of one type, and finite in the same places, or equal if they hold no floats.
fn is_alike(a: &Tensor, b: &Tensor) -> bool {
    let is_finite = |tensor: &Tensor, i| tensor.at::<f64>(i).is_finite();
    match a.dtype() {
        DType::F64 => a.ty() == b.ty() && (0..a.len()).all(|i| is_finite(a, i) == is_finite(b, i)),
        _ => a == b,
    }
}

/// Each float moves by this share of itself, and a zero by that much.
fn nudged(tensor: &Tensor, share: f64) -> Tensor {
    let moved = |x: f64| if x == 0.0 { x + share } else { x * (1.0 + share) };
    match tensor.dtype().is_float() {
        true => Tensor::from_fn(DType::F64, tensor.shape(), |i| moved(tensor.at(i))),
        false => tensor.clone(),
    }
}
