//! A value that may be absent.

use super::holding;
use crate::ops::{Call, OpResult, Prepared, ensure, refuse};
use crate::tensor::{DType, Tensor, TensorType};

pub(super) fn optional(call: &Call) -> OpResult<Prepared> {
    let (element, written) = (call.optional_input(0), call.string("type"));
    let item = match (element, written.map(DType::from_name)) {
        (_, Some(None)) => refuse!("type names no dtype"),
        (Some(element), Some(Some(dtype))) if dtype != element.dtype => {
            refuse!("type is {dtype}, but the input is {element}")
        }
        (Some(element), _) => element.dtype,
        (None, Some(Some(dtype))) => dtype,
        (None, None) => refuse!("it needs an input or a type"),
    };
    let Some(dtype) = item.optional() else { refuse!("an optional cannot hold {item}") };
    Prepared::single(holding(dtype, element), move |operands| {
        Ok(Tensor::from_items(dtype, &Vec::from_iter(operands.iter().cloned()))?)
    })
}

/// A tensor or a sequence is always there, and an empty optional has no bytes.
pub(super) fn has_element(call: &Call) -> OpResult<Prepared> {
    let has = call.optional_input(0).is_some_and(|it| !it.dtype.is_optional() || it.len() > 0);
    Prepared::literal(TensorType::new(DType::Bool, []), move || {
        Tensor::scalar(DType::Bool, i128::from(has))
    })
}

pub(super) fn get_element(call: &Call) -> OpResult<Prepared> {
    if !call.input(0).dtype.is_optional() {
        return Prepared::single(call.input(0).clone(), |operands| Ok(operands[0].clone()));
    }
    let element = |optional: &Tensor| {
        let mut items = optional.to_items()?;
        ensure!(!items.is_empty(), "the optional is empty");
        Ok(items.remove(0))
    };
    Prepared::single(element(&call.value(0)?)?.ty().clone(), move |operands| element(&operands[0]))
}
