//! Which scale and zero point belong to which element.

use crate::ops::{Call, OpResult, axis, ensure};
use crate::tensor::{TensorType, shape};

#[derive(Clone, Copy)]
pub(super) enum Granularity {
    PerTensor,
    /// `inner` elements lie between neighbours on the axis, which has `extent` of them.
    PerAxis {
        extent: usize,
        inner: usize,
    },
    /// Each run of `block` indices on the axis shares a scale.
    Blocked {
        extent: usize,
        inner: usize,
        block: usize,
    },
}

fn is_per_tensor(parameter: &TensorType) -> bool {
    parameter.len() == 1 && parameter.rank() <= 1
}

/// Refuses a zero point, in the slot after `scale`, that is not laid out as that scale is.
pub(super) fn check_zero_point(call: &Call, scale: usize) -> OpResult<()> {
    let (a, Some(b)) = (call.input(scale), call.optional_input(scale + 1)) else { return Ok(()) };
    ensure!(
        a.shape == b.shape || (is_per_tensor(a) && is_per_tensor(b)),
        "{} and {} must have the same shape, but are {a} and {b}",
        call.input_name(scale),
        call.input_name(scale + 1)
    );
    Ok(())
}

impl Granularity {
    /// Of a node whose operands are the data, a scale and perhaps a zero point.
    pub(super) fn read(call: &Call) -> OpResult<Self> {
        let (x, scale) = (call.input(0), call.input(1));
        let (written, block) = (call.int("axis").unwrap_or(1), call.int("block_size").unwrap_or(0));
        ensure!(block >= 0, "block_size must not be negative, but is {block}");
        check_zero_point(call, 1)?;
        if is_per_tensor(scale) && (block == 0 || scale.rank() != x.rank()) {
            return Ok(Self::PerTensor);
        }
        ensure!(call.version() >= 13, "before opset 13 the scale must be a scalar, but is {scale}");
        let (axis, block) = (axis(written, x.rank())?, block as usize);
        let (extent, inner) = (x.shape[axis], shape::count(&x.shape[axis + 1..]));
        let (granularity, needed) = if block == 0 {
            (Self::PerAxis { extent, inner }, vec![extent])
        } else {
            let mut blocks = x.shape.clone();
            blocks[axis] = extent.div_ceil(block);
            (Self::Blocked { extent, inner, block }, blocks)
        };
        ensure!(
            scale.shape == needed,
            "the scale is {scale}, but axis {axis} of {x} with block_size {block} needs {needed:?}"
        );
        Ok(granularity)
    }

    /// The position of an element's scale and zero point.
    #[inline]
    pub(super) fn parameter(self, element: usize) -> usize {
        match self {
            Self::PerTensor => 0,
            Self::PerAxis { extent, inner } => element / inner % extent,
            Self::Blocked { extent, inner, block } => {
                let (outer, along) = (element / inner / extent, element / inner % extent);
                (outer * extent.div_ceil(block) + along / block) * inner + element % inner
            }
        }
    }
}
