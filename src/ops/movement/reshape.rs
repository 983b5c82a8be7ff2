//! Ops that keep the elements in order and change only the shape.

use super::in_order;
use crate::ops::call::written_axes;
use crate::ops::{Call, OpResult, Prepared, axes, axis, check_addressable, ensure, refuse};
use crate::tensor::{TensorType, shape};

pub(super) fn identity(call: &Call) -> OpResult<Prepared> {
    in_order(call, call.input(0).shape.clone())
}

pub(super) fn reshape(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let Some(written) = call.ints_or_list("shape", 1)? else {
        refuse!("the attribute shape is missing")
    };
    let zero_is_zero = call.flag("allowzero", false)?;

    let (mut shape, mut inferred) = (Vec::new(), None);
    for (axis, &extent) in written.iter().enumerate() {
        shape.push(match extent {
            -1 => {
                ensure!(inferred.replace(axis).is_none(), "shape {written:?} has more than one -1");
                1
            }
            0 if !zero_is_zero => {
                ensure!(axis < x.rank(), "shape {written:?} copies axis {axis}, which {x} lacks");
                x.shape[axis]
            }
            0.. => extent as usize,
            _ => refuse!("shape {written:?} has an extent below -1"),
        });
    }
    let count = |shape: &[usize]| shape.iter().fold(1usize, |count, &n| count.saturating_mul(n));
    if let Some(axis) = inferred {
        ensure!(
            count(&shape) > 0,
            "the -1 in shape {written:?} is ambiguous beside an extent of 0"
        );
        shape[axis] = x.len() / count(&shape);
    }
    ensure!(count(&shape) == x.len(), "{x} cannot take the shape {written:?}");
    in_order(call, shape)
}

pub(super) fn flatten(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    // The cut falls between axes, so the rank itself is legal too.
    let cut = match call.int("axis").unwrap_or(1) {
        written if written == x.rank() as i64 => x.rank(),
        written => axis(written, x.rank())?,
    };
    let (rows, columns) = x.shape.split_at(cut);
    in_order(call, vec![shape::count(rows), shape::count(columns)])
}

pub(super) fn squeeze(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let dropped = match written_axes(call)? {
        Some(written) => axes(&written, x.rank())?,
        None => (0..x.rank()).filter(|&axis| x.shape[axis] == 1).collect(),
    };
    for &axis in &dropped {
        ensure!(x.shape[axis] == 1, "axis {axis} of {x} does not have extent 1");
    }
    in_order(call, shape::without(&x.shape, &dropped))
}

pub(super) fn unsqueeze(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let written = match call.optional_input(1) {
        // The spec asks for a list, but ONNX's own function bodies give a scalar.
        Some(axes) if axes.rank() == 0 => vec![call.value(1)?.at::<i128>(0) as i64],
        _ => written_axes(call)?.expect("required, as an attribute or an operand"),
    };
    let mut output = TensorType::new(x.dtype, vec![1; x.rank() + written.len()]);
    // Bounds the rank before the axes are compared pair by pair.
    check_addressable(&output)?;
    let added = axes(&written, output.rank())?;
    let kept = (0..output.rank()).filter(|axis| !added.contains(axis));
    for (axis, &extent) in kept.zip(&x.shape) {
        output.shape[axis] = extent;
    }
    in_order(call, output.shape)
}
