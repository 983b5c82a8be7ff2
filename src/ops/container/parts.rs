//! Cutting a tensor into a sequence, and joining one into a tensor.

use crate::ops::{Call, OpResult, Prepared, axis, ensure, extents, refuse};
use crate::tensor::{Claim, Tensor, TensorType, shape};

/// Far more than any model has, and few enough that empty parts cannot fill the memory.
const MAX_PARTS: usize = 1 << 24;

pub(super) fn split(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let axis = axis(call.int("axis").unwrap_or(0), x.rank())?;
    let (extent, split) = (x.shape[axis], call.optional_value(1)?);
    let keeps_axis = call.flag("keepdims", true)? || split.is_some();
    let written = split.iter().flat_map(|it| (0..it.len()).map(|i| it.at::<i128>(i) as i64));
    let mut lengths = extents("split", &Vec::from_iter(written))?;
    match split.as_ref().map_or(0, Tensor::rank) {
        0 => {
            let each = lengths.first().copied().unwrap_or(1);
            ensure!(each > 0, "a scalar split must be positive");
            if extent / each > MAX_PARTS {
                return Err(crate::Error::limit(format!(
                    "the sequence is over the limit of {MAX_PARTS} parts"
                ))
                .into());
            }
            lengths = (0..extent).step_by(each).map(|start| each.min(extent - start)).collect();
        }
        1 => {
            let total = lengths.iter().copied().fold(0, usize::saturating_add);
            ensure!(
                total == extent,
                "split adds up to {total}, but axis {axis} of {x} has {extent}"
            );
        }
        _ => refuse!("split must have rank 0 or 1, but is {}", call.input(1)),
    }
    let (whole, dtype) = (x.clone(), x.dtype.sequence().expect("a tensor's dtype"));
    let part = move |length: usize| {
        let mut ty = whole.clone();
        ty.shape.splice(axis..=axis, keeps_axis.then_some(length));
        ty
    };
    let bytes = lengths.iter().map(|&it| part(it).bytes_as_item()).fold(0, usize::saturating_add);
    Prepared::single(TensorType::new(dtype, [bytes]), move |operands| {
        let (x, mut start) = (&operands[0], 0);
        let (inner, _parts) =
            (shape::count(&x.shape()[axis + 1..]), Claim::of::<[Tensor; 3]>(lengths.len()));
        let cut = |&length: &usize| {
            let (ty, run, first) = (part(length), length * inner, start * inner);
            start += length;
            x.pick(&ty.shape[..], (0..ty.len()).map(|i| i / run * extent * inner + first + i % run))
        };
        Ok(Tensor::from_items(dtype, &Vec::from_iter(lengths.iter().map(cut)))?)
    })
}

pub(super) fn concat(call: &Call) -> OpResult<Prepared> {
    let (written, stacks) =
        (call.int("axis").expect("a required attribute"), call.flag("new_axis", false)?);
    let items = call.value(0)?.to_items()?;
    let Some(first) = items.first() else { refuse!("the sequence is empty") };
    let axis = axis(written, first.rank() + usize::from(stacks))?;
    let mut ty = first.ty().clone();
    ty.shape.splice(axis..axis + usize::from(!stacks), [0]);
    for item in &items {
        let agrees = |at: usize| item.shape()[at] == first.shape()[at] || at == axis && !stacks;
        ensure!(
            item.rank() == first.rank() && (0..item.rank()).all(agrees),
            "{} and {} cannot be joined on axis {axis}",
            first.ty(),
            item.ty()
        );
        ty.shape[axis] = ty.shape[axis].saturating_add(if stacks { 1 } else { item.shape()[axis] });
    }
    Prepared::single(ty.clone(), move |operands| {
        let items = operands[0].to_items()?;
        let rows = if ty.len() == 0 { 0 } else { shape::count(&ty.shape[..axis]) };
        let row_of = |row: usize, item: &'_ Tensor| {
            row * (item.len() / rows)..(row + 1) * (item.len() / rows)
        };
        let items = &items;
        let mut bits = (0..rows)
            .flat_map(|row| items.iter().flat_map(move |it| row_of(row, it).map(|i| it.bits(i))));
        Ok(Tensor::from_bits(ty.dtype, &ty.shape[..], |_| {
            bits.next().expect("one for each element")
        }))
    })
}
