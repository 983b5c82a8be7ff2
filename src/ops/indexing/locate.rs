//! Turns indices into row-major positions, for a gather and for the scatter that mirrors it.

use crate::ops::{Call, Gathering, OpResult, axis, ensure};
use crate::tensor::{Claim, Layout, Tensor, TensorType, shape};

/// Element `i` of `indices`, as an index along an axis of `data` that counts from the front.
pub(crate) fn index(indices: &Tensor, i: usize, data: &TensorType, axis: usize) -> OpResult<usize> {
    let (written, extent) = (indices.at::<i128>(i), data.shape[axis] as i128);
    ensure!(
        (-extent..extent).contains(&written),
        "index {written} is out of range for axis {axis} of {data}"
    );
    Ok(if written < 0 { written + extent } else { written } as usize)
}

pub(super) struct Selection {
    /// It is never of slices.
    pub(super) addressing: Gathering,
    /// The type of all that is addressed: a gather's result, or a scatter's updates.
    pub(super) selected: TensorType,
    /// The number of neighbouring elements at each address.
    pub(super) run: usize,
}

impl Selection {
    pub(super) fn of_elements(call: &Call) -> OpResult<Self> {
        let (data, indices) = (call.input(0), call.input(1));
        let axis = axis(call.int("axis").unwrap_or(0), data.rank())?;
        ensure!(
            indices.rank() == data.rank(),
            "data and indices must have one rank, but are {data} and {indices}"
        );
        ensure!(
            (0..data.rank()).all(|i| i == axis || indices.shape[i] <= data.shape[i]),
            "indices {indices} may be longer than data {data} only on axis {axis}"
        );
        let selected = TensorType::new(data.dtype, indices.shape.clone());
        Ok(Self { addressing: Gathering::Elements { axis }, selected, run: 1 })
    }

    /// A tuple must have at least `narrowest` coordinates.
    pub(super) fn of_tuples(call: &Call, narrowest: usize) -> OpResult<Self> {
        let (data, indices) = (call.input(0), call.input(1));
        let lower_rank = data.rank().min(indices.rank());
        ensure!(lower_rank > 0, "data and indices need an axis, but are {data} and {indices}");
        let batch = call.int("batch_dims").unwrap_or(0);
        ensure!(
            (0..lower_rank as i64).contains(&batch),
            "batch_dims {batch} is out of range for {data} and {indices}"
        );
        let batch = batch as usize;
        ensure!(
            data.shape[..batch] == indices.shape[..batch],
            "{data} and {indices} must agree on their first {batch} axes"
        );
        let (&width, tuples) = indices.shape.split_last().expect("an axis");
        let widest = data.rank() - batch;
        ensure!(
            (narrowest..=widest).contains(&width),
            "the last extent of indices {indices} must be from {narrowest} to {widest} for {data}"
        );
        let slice = &data.shape[batch + width..];
        let selected = TensorType::new(data.dtype, [tuples, slice].concat());
        Ok(Self {
            addressing: Gathering::Tuples { batch, width },
            selected,
            run: shape::count(slice),
        })
    }

    /// Where each addressed run starts in `data`.
    pub(super) fn starts(&self, data: &TensorType, indices: &Tensor) -> OpResult<Vec<usize>> {
        let strides = shape::strides(&data.shape);
        // A list that is collected from results may grow to twice its length.
        drop(Claim::of::<[usize; 2]>(self.selected.len() / self.run.max(1)));
        let offset = |i, axis| Ok(index(indices, i, data, axis)? * strides[axis]);
        match self.addressing {
            Gathering::Slices { .. } => unreachable!("a selection has elements or tuples"),
            Gathering::Elements { axis } => {
                let mut across = Layout::row_major(&data.shape);
                (across.shape, across.strides[axis]) = (indices.shape().into(), 0);
                across.positions().enumerate().map(|(i, at)| Ok(at + offset(i, axis)?)).collect()
            }
            // There may be a vast number of empty tuples, if each addresses nothing.
            Gathering::Tuples { width: 0, .. } => {
                Ok(vec![0; self.selected.len() / self.run.max(1)])
            }
            Gathering::Tuples { batch, width } => {
                let per_batch = shape::count(&indices.shape()[batch..]);
                let batch_len = shape::count(&data.shape[batch..]);
                let start = |first: usize| {
                    let within = (0..width).map(|i| offset(first + i, batch + i));
                    Ok(first / per_batch * batch_len + within.sum::<OpResult<usize>>()?)
                };
                (0..indices.len()).step_by(width).map(start).collect()
            }
        }
    }
}
