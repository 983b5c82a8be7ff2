//! Turns a list of parts into an op that copies by them.

use crate::ops::{Access, Call, OpResult, Operands, Part, Prepared, Source, Walk};
use crate::tensor::{Bytes, Layout, Tensor, TensorType};

/// The first operand's elements in their own order, under a shape of the same count.
pub(in crate::ops) fn in_order(call: &Call, shape: Vec<usize>) -> OpResult<Prepared> {
    from_first(call, shape, Source::InOrder)
}

/// The first operand's elements, by one walk for each axis of `shape`.
pub(super) fn walked(call: &Call, shape: Vec<usize>, walks: Vec<Walk>) -> OpResult<Prepared> {
    from_first(call, shape, Source::Walks(walks))
}

fn from_first(call: &Call, shape: Vec<usize>, source: Source) -> OpResult<Prepared> {
    let part = Part::only(&shape, source);
    assembled(vec![TensorType::new(call.input(0).dtype, shape)], vec![part])
}

/// Results whose every element lies in exactly one part. Only the parts' operands are read.
pub(super) fn assembled(outputs: Vec<TensorType>, parts: Vec<Part>) -> OpResult<Prepared> {
    let access = Access::Move(parts.clone());
    let prepared = Prepared::several(outputs.clone(), move |operands| {
        let result = |(output, ty)| {
            let filling = |part: &&Part| part.output == output && !part.target.is_empty();
            assemble(ty, &parts.iter().filter(filling).collect::<Vec<_>>(), operands)
        };
        outputs.iter().enumerate().map(result).collect()
    })?;
    Ok(prepared.with_access(access))
}

fn assemble(ty: &TensorType, parts: &[&Part], operands: &Operands) -> OpResult<Tensor> {
    if let [Part { input, source: Source::InOrder, .. }] = parts {
        return Ok(operands[*input].reshaped(ty.shape.clone()));
    }
    let mut bytes = Bytes::zeroed(ty.len() * ty.dtype.storage_bytes());
    for part in parts {
        let operand = &operands[part.input];
        let to = Layout::row_major(&ty.shape).window(&part.target);
        let from = part.walked(&Layout::row_major(operand.shape()));
        copy(operand, from.unwrap_or_else(|| Layout::row_major(&to.shape)), &mut bytes, to);
    }
    Ok(Tensor::from_storage(ty.clone(), bytes)?)
}

/// Copies between two layouts of one shape.
fn copy(operand: &Tensor, mut from: Layout, result: &mut [u8], mut to: Layout) {
    // Trailing axes that are contiguous on both sides move as one run.
    let mut run = 1;
    while [&from, &to].iter().all(|side| side.strides.last() == Some(&(run as isize))) {
        run *= to.shape[to.shape.len() - 1];
        for side in [&mut from, &mut to] {
            side.shape.pop();
            side.strides.pop();
        }
    }
    let (bytes, width) = (operand.as_bytes(), operand.dtype().storage_bytes());
    for (from, to) in from.positions().zip(to.positions()) {
        result[to * width..][..run * width].copy_from_slice(&bytes[from * width..][..run * width]);
    }
}
