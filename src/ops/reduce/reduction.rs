//! Turns a formula on a lane into an op that folds axes.

use std::marker::PhantomData;

use crate::ops::call::written_axes;
use crate::ops::lanes::{lane_len, lanes};
use crate::ops::{Access, Call, Fold, OpResult, Prepared, axes};
use crate::tensor::{DType, Positions, Tensor, TensorType, Wide, shape};

/// Which axes of the first operand are folded, and what becomes of them.
pub(super) struct Reduction {
    /// Ascending.
    pub(super) axes: Vec<usize>,
    /// Those of `axes` that the result lacks. The rest stay, with extent 1.
    pub(super) dropped: Vec<usize>,
}

impl Reduction {
    /// Reads the `axes`, `keepdims` and `noop_with_empty_axes` that ONNX's Reduce ops share.
    pub(super) fn read(call: &Call) -> OpResult<Self> {
        let rank = call.input(0).rank();
        let mut axes = axes(&written_axes(call)?.unwrap_or_default(), rank)?;
        if !call.flag("noop_with_empty_axes", false)? && axes.is_empty() {
            axes.extend(0..rank);
        }
        axes.sort_unstable();
        Self::along(call, axes)
    }

    /// Reads `keepdims`. The axes must ascend.
    pub(super) fn along(call: &Call, axes: Vec<usize>) -> OpResult<Self> {
        let dropped = if call.flag("keepdims", true)? { Vec::new() } else { axes.clone() };
        Ok(Self { axes, dropped })
    }

    pub(super) fn result_shape(&self, operand: &[usize]) -> Vec<usize> {
        shape::without(&shape::collapsed(operand, &self.axes), &self.dropped)
    }

    /// An op that gives `formula(lane)` for each lane, in the operand's dtype. Name a `fold` only if
    /// it is the same function: the device may then use its own kernel.
    pub(super) fn prepare<W: Wide>(
        self,
        call: &Call,
        fold: Option<Fold>,
        formula: impl Fn(Lane<W>) -> OpResult<W> + Send + Sync + 'static,
    ) -> OpResult<Prepared> {
        self.prepare_as(call, call.input(0).dtype, fold, formula)
    }

    /// As [`Reduction::prepare`], for a result of another dtype.
    pub(super) fn prepare_as<W: Wide, R: Wide>(
        self,
        call: &Call,
        dtype: DType,
        fold: Option<Fold>,
        formula: impl Fn(Lane<W>) -> OpResult<R> + Send + Sync + 'static,
    ) -> OpResult<Prepared> {
        let output = TensorType::new(dtype, self.result_shape(&call.input(0).shape));
        let terms = lane_len(&call.input(0).shape, &self.axes);
        let access = Access::Reduce { axes: self.axes.clone(), fold };
        let prepared = Prepared::single(output, move |operands| {
            let tensor = &operands[0];
            let mut lanes = lanes(tensor.shape(), &self.axes);
            Tensor::try_from_bits(dtype, self.result_shape(tensor.shape()), |_| {
                let positions = lanes.next().expect("one lane per result element");
                Ok(formula(Lane { tensor, positions, wide: PhantomData })?.encode(dtype))
            })
        })?;
        Ok(prepared.with_access(access).with_terms(terms))
    }
}

/// The elements behind one result element, widened as they are read. Clone it to read them twice.
#[derive(Clone)]
pub(super) struct Lane<'a, W> {
    tensor: &'a Tensor,
    positions: Positions,
    wide: PhantomData<W>,
}

impl<W: Wide> Iterator for Lane<'_, W> {
    type Item = W;

    #[inline]
    fn next(&mut self) -> Option<W> {
        self.positions.next().map(|position| self.tensor.at(position))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }
}

impl<W: Wide> ExactSizeIterator for Lane<'_, W> {}
