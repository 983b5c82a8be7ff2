//! Ops that lay several operands side by side.

use super::parts::assembled;
use crate::ops::{Call, OpResult, Part, Prepared, Source, Walk, axis, check_addressable, ensure};
use crate::tensor::{Region, shape};

pub(super) fn concat(call: &Call) -> OpResult<Prepared> {
    let first = call.input(0);
    let axis = axis(call.int("axis").expect("a required attribute"), first.rank())?;
    let across = shape::without(&first.shape, &[axis]);

    let (mut output, mut parts) = (first.clone(), Vec::new());
    output.shape[axis] = 0;
    for (input, ty) in call.inputs().enumerate() {
        ensure!(
            ty.rank() == first.rank() && shape::without(&ty.shape, &[axis]) == across,
            "{first} and {ty} must agree on every axis but {axis}"
        );
        let start = output.shape[axis];
        output.shape[axis] += ty.shape[axis];
        // Checked as it grows, so that the next sum cannot overflow.
        check_addressable(&output)?;
        let target = Region::whole(&ty.shape).with(axis, start..output.shape[axis]);
        let source = Source::Walks((0..ty.rank()).map(Walk::whole).collect());
        parts.push(Part { input, output: 0, target, source });
    }
    assembled(vec![output], parts)
}
