//! Ops that walk an operand's axes in another order, in steps, or over and over.

use super::parts::{assembled, walked};
use crate::ops::{Call, OpResult, Part, Prepared, Source, Walk, axes, ensure, extents};
use crate::tensor::{Region, TensorType, shape};

pub(super) fn transpose(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let order: Vec<usize> = match call.ints("perm") {
        None => (0..x.rank()).rev().collect(),
        Some(perm) => {
            ensure!(
                perm.len() == x.rank() && (0..x.rank() as i64).all(|axis| perm.contains(&axis)),
                "perm {perm:?} is not a permutation of the axes of {x}"
            );
            perm.iter().map(|&axis| axis as usize).collect()
        }
    };
    let shape = order.iter().map(|&axis| x.shape[axis]).collect();
    walked(call, shape, order.into_iter().map(Walk::whole).collect())
}

pub(super) fn slice(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let starts = call.ints_or_list("starts", 1)?.expect("required, as an attribute or an operand");
    let ends = call.ints_or_list("ends", 2)?.expect("required, as an attribute or an operand");
    let count = starts.len();
    let written_axes = call.ints_or_list("axes", 3)?.unwrap_or_else(|| (0..count as i64).collect());
    let steps = call.int_list(4)?.unwrap_or_else(|| vec![1; count]);
    for (name, list) in [("ends", &ends), ("axes", &written_axes), ("steps", &steps)] {
        ensure!(list.len() == count, "starts has {count} entries, but {name} has {}", list.len());
    }
    ensure!(!steps.contains(&0), "steps {steps:?} has a step of 0");

    let mut shape = x.shape.clone();
    let mut walks: Vec<_> = (0..x.rank()).map(Walk::whole).collect();
    for (i, axis) in axes(&written_axes, x.rank())?.into_iter().enumerate() {
        let (start, len) = clamped_range(starts[i], ends[i], steps[i], x.shape[axis]);
        // A step that is never taken may be large enough to overflow a stride.
        let step = if len > 1 { steps[i] as isize } else { 1 };
        (shape[axis], walks[axis]) = (len, Walk::Along { axis, start, step });
    }
    walked(call, shape, walks)
}

/// The first index and the length of a slice of one axis. An empty slice starts at 0.
fn clamped_range(start: i64, end: i64, step: i64, extent: usize) -> (usize, usize) {
    if extent == 0 {
        return (0, 0);
    }
    let extent = extent as i64;
    let [start, end] = [start, end].map(|index| if index < 0 { index + extent } else { index });
    let (first, distance) = if step > 0 {
        let first = start.clamp(0, extent);
        (first, end.clamp(0, extent) - first)
    } else {
        let first = start.clamp(0, extent - 1);
        (first, first - end.clamp(-1, extent - 1))
    };
    if distance <= 0 {
        return (0, 0);
    }
    (first as usize, distance.unsigned_abs().div_ceil(step.unsigned_abs()) as usize)
}

pub(super) fn expand(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let asked = extents("shape", &call.int_list(1)?.expect("a required operand"))?;
    let shape = shape::broadcast(&x.shape, &asked)?;
    let missing = shape.len() - x.rank();
    let walk = |axis: usize| match axis.checked_sub(missing) {
        Some(own) if x.shape[own] == shape[axis] => Walk::whole(own),
        _ => Walk::Repeat,
    };
    let walks = (0..shape.len()).map(walk).collect();
    walked(call, shape, walks)
}

pub(super) fn mesh_grid(call: &Call) -> OpResult<Prepared> {
    let (x, y) = (call.input(0), call.input(1));
    ensure!(x.rank() == 1 && y.rank() == 1, "x and y must have rank 1, but are {x} and {y}");
    let grid = TensorType::new(x.dtype, [y.len(), x.len()]);
    let walks = [[Walk::Repeat, Walk::whole(0)], [Walk::whole(0), Walk::Repeat]];
    let part = |slot: usize| Part {
        input: slot,
        output: slot,
        target: Region::whole(&grid.shape),
        source: Source::Walks(walks[slot].to_vec()),
    };
    let parts = (0..call.output_count()).map(part).collect();
    assembled(vec![grid; call.output_count()], parts)
}
