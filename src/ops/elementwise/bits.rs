//! Ops on bit patterns.

use super::map::{binary, on_bits};
use crate::ops::{Call, OpResult, Prepared, ensure, refuse};
use crate::tensor::DType;

pub(super) fn bit_cast(call: &Call) -> OpResult<Prepared> {
    let (from, to) = (call.input(0).dtype, call.dtype("to")?.expect("a required attribute"));
    let width = |dtype: DType| if dtype == DType::Bool { 8 } else { dtype.bits() };
    ensure!(width(from) == width(to), "{from} and {to} differ in width");
    on_bits(call, to, move |[bits]| {
        ensure!(to != DType::Bool || bits <= 1, "a byte other than 0 or 1 is not a bool");
        Ok(bits)
    })
}

pub(super) fn bit_shift(call: &Call) -> OpResult<Prepared> {
    // Operands are 64 bits at most, so a shift by 64 leaves only the fill.
    let distance = |by: i128| if (0..64).contains(&by) { by } else { 64 };
    match call.string("direction").expect("a required attribute") {
        "LEFT" => binary(call, move |x: i128, by| x << distance(by)),
        "RIGHT" => binary(call, move |x: i128, by| x >> distance(by)),
        other => refuse!("direction must be LEFT or RIGHT, not '{other}'"),
    }
}

pub(super) fn select(call: &Call) -> OpResult<Prepared> {
    on_bits(call, call.input(1).dtype, |[condition, x, y]| Ok(if condition != 0 { x } else { y }))
}
