//! Softmax of f32 lanes that lie along the last axes.

use bytemuck::cast_slice_mut;
use multiversion::multiversion;

use super::elementary::exp;
use super::reduce::{LANES, fold_groups};
use crate::device::cursor::Cursor;
use crate::device::tile::{Operand, Target};
use crate::error::Result;
use crate::tensor::Claim;

pub(super) fn run(lane: usize, operand: &Operand, target: &mut Target) -> Result<()> {
    let (bytes, mut cursor) =
        (operand.bytes()?, Cursor::starting_at(operand.first, operand.layout));
    target.fill(|result| {
        let _scratch = Claim::of::<f32>(lane);
        let mut powers = vec![0.0; lane];
        for elements in result.chunks_exact_mut(lane * size_of::<f32>()) {
            cursor.read(bytes, size_of::<f32>(), elements);
            rewrite(cast_slice_mut(elements), &mut powers);
        }
    });
    Ok(())
}

#[multiversion(targets("x86_64+avx2"))]
fn rewrite(lane: &mut [f32], powers: &mut [f64]) {
    // This passes over a NaN, which then reaches every result through the total.
    let largest = fold(lane, f32::NEG_INFINITY, |a, b| if b > a { b } else { a });
    for (power, &x) in powers.iter_mut().zip(&*lane) {
        *power = exp(f64::from(x) - f64::from(largest));
    }
    let share = fold(powers, 0.0, |a, b| a + b).recip();
    for (x, power) in lane.iter_mut().zip(&*powers) {
        *x = (power * share) as f32;
    }
}

#[inline(always)]
fn fold<T: Copy>(elements: &[T], neutral: T, join: impl Fn(T, T) -> T) -> T {
    let (groups, rest) = elements.as_chunks::<LANES>();
    let parts = fold_groups([neutral; LANES], groups, &join);
    parts.into_iter().chain(rest.iter().copied()).fold(neutral, join)
}
