//! Copies whole runs of elements, for ops that parts cannot express.

use crate::tensor::{Bytes, Tensor, TensorType, shape};

/// A tensor of `shape`, filled with the `run` elements of `x` that follow each of `starts`.
pub(in crate::ops) fn runs(
    x: &Tensor,
    starts: impl IntoIterator<Item = usize>,
    run: usize,
    shape: &[usize],
) -> Tensor {
    let (ty, width) = (TensorType::new(x.dtype(), shape), x.dtype().storage_bytes());
    let mut bytes = Bytes::zeroed(ty.len() * width);
    // An empty result may be made of a vast number of empty runs.
    if ty.len() > 0 {
        for (target, start) in bytes.chunks_mut(run * width).zip(starts) {
            target.copy_from_slice(&x.as_bytes()[start * width..][..run * width]);
        }
    }
    Tensor::from_storage(ty, bytes).expect("elements of a tensor")
}

/// The slices of `x` at `picks` along an axis, under a shape of the right count.
pub(in crate::ops) fn take(x: &Tensor, axis: usize, picks: &[usize], shape: &[usize]) -> Tensor {
    let (extent, run) = (x.shape()[axis], shape::count(&x.shape()[axis + 1..]));
    let starts = (0..shape::count(&x.shape()[..axis]))
        .flat_map(|outer| picks.iter().map(move |pick| (outer * extent + pick) * run));
    runs(x, starts, run, shape)
}

/// A tensor of `shape` in which index `i` on each axis reads index `source(axis, i)` of `x`. An
/// element that has no source on some axis gets the bits `fill`.
pub(super) fn remapped(
    x: &Tensor,
    shape: &[usize],
    fill: u64,
    source: impl Fn(usize, usize) -> Option<usize>,
) -> Tensor {
    let Some((&columns, leading)) = shape.split_last() else { return x.clone() };
    let strides = shape::strides(x.shape());
    let row_start = |row: usize| -> Option<usize> {
        let index = shape::unravel(row, leading).into_iter().enumerate();
        index.map(|(axis, i)| Some(source(axis, i)? * strides[axis])).sum()
    };
    let (mut row, mut column, mut start) = (0, columns, None);
    Tensor::from_bits(x.dtype(), shape, |_| {
        if column == columns {
            (start, row, column) = (row_start(row), row + 1, 0);
        }
        let position = start.and_then(|start| Some(start + source(leading.len(), column)?));
        column += 1;
        position.map_or(fill, |position| x.bits(position))
    })
}
