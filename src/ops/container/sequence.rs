//! Making a sequence, and adding, taking and counting its tensors.

use super::holding;
use crate::ops::{Call, OpResult, Prepared, ensure};
use crate::tensor::{DType, Tensor, TensorType};

fn sequence_of(item: DType) -> DType {
    item.sequence().expect("a tensor's dtype")
}

pub(super) fn empty(call: &Call) -> OpResult<Prepared> {
    let dtype = sequence_of(call.dtype("dtype")?.unwrap_or(DType::F32));
    Prepared::literal(holding(dtype, []), move || Tensor::zeros(dtype, [0]))
}

pub(super) fn construct(call: &Call) -> OpResult<Prepared> {
    let dtype = sequence_of(call.input(0).dtype);
    Prepared::single(holding(dtype, call.inputs()), move |operands| {
        Ok(Tensor::from_items(dtype, &Vec::from_iter(operands.iter().cloned()))?)
    })
}

pub(super) fn length(_: &Call) -> OpResult<Prepared> {
    Prepared::single(TensorType::new(DType::I64, []), |operands| {
        Ok(Tensor::scalar(DType::I64, operands[0].to_items()?.len() as i128))
    })
}

/// A place among `len` items, counted from the back if it is negative. `places` is one more than
/// `len` where the end is a place too. The default is the last.
fn position(given: Option<&Tensor>, len: usize, places: usize) -> OpResult<usize> {
    let written = given.map_or(places as i128 - 1, |it| it.at(0));
    ensure!(
        (-(len as i128)..places as i128).contains(&written),
        "position {written} is out of range for a sequence of {len}"
    );
    Ok((if written < 0 { written + len as i128 } else { written }) as usize)
}

pub(super) fn insert(call: &Call) -> OpResult<Prepared> {
    let (sequence, tensor) = (call.input(0), call.input(1));
    ensure!(sequence.dtype.item() == Some(tensor.dtype), "{sequence} cannot hold {tensor}");
    call.expect_one_element(2)?;
    let (dtype, bytes) = (sequence.dtype, sequence.len().saturating_add(tensor.bytes_as_item()));
    Prepared::single(TensorType::new(dtype, [bytes]), move |operands| {
        let mut items = operands[0].to_items()?;
        items.insert(position(operands.get(2), items.len(), items.len() + 1)?, operands[1].clone());
        Ok(Tensor::from_items(dtype, &items)?)
    })
}

pub(super) fn at(call: &Call) -> OpResult<Prepared> {
    at_a_position(call, |_, mut items, position| Ok(items.swap_remove(position)))
}

pub(super) fn erase(call: &Call) -> OpResult<Prepared> {
    at_a_position(call, |dtype, mut items, position| {
        items.remove(position);
        Ok(Tensor::from_items(dtype, &items)?)
    })
}

/// An op whose result's type depends on which item its second operand names.
fn at_a_position(
    call: &Call,
    make: fn(DType, Vec<Tensor>, usize) -> OpResult<Tensor>,
) -> OpResult<Prepared> {
    call.expect_one_element(1)?;
    let result = move |sequence: &Tensor, given: Option<&Tensor>| {
        let items = sequence.to_items()?;
        let position = position(given, items.len(), items.len())?;
        make(sequence.dtype(), items, position)
    };
    let ty = result(&call.value(0)?, call.optional_value(1)?.as_ref())?.ty().clone();
    Prepared::single(ty, move |operands| result(&operands[0], operands.get(1)))
}
