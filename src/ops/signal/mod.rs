//! Fourier transforms, and the windows and filter banks that go with them.

mod fourier;
mod mel;
mod pieces;
mod window;

use super::{Call, Op, OpResult, ensure};
use crate::tensor::DType;

pub(super) const OPS: &[Op] = &[
    Op::new("BlackmanWindow", window::blackman),
    Op::new("DFT", fourier::dft),
    Op::new("HammingWindow", window::hamming),
    Op::new("HannWindow", window::hann),
    Op::new("MelWeightMatrix", mel::weight_matrix),
    Op::new("STFT", fourier::stft),
];

/// The value of an operand that holds one integer, on which a shape depends.
fn integer(call: &Call, slot: usize) -> OpResult<Option<i64>> {
    call.expect_one_element(slot)?;
    Ok(call.optional_value(slot)?.map(|value| value.at::<i128>(0) as i64))
}

/// As [`integer`], for a count that is `least` or more.
fn count(call: &Call, slot: usize, least: i64) -> OpResult<Option<usize>> {
    let Some(count) = integer(call, slot)? else { return Ok(None) };
    ensure!(count >= least, "{} must be {least} or more, not {count}", call.input_name(slot));
    Ok(Some(count as usize))
}

fn required_count(call: &Call, slot: usize, least: i64) -> OpResult<usize> {
    Ok(count(call, slot, least)?.expect("a required operand"))
}

fn output_dtype(call: &Call) -> OpResult<DType> {
    Ok(call.dtype("output_datatype")?.unwrap_or(DType::F32))
}
