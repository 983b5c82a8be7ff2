//! MatMul of the rows and columns that an exchange has brought to a tile.

use ndarray::{ArrayView2, ArrayViewMut2, ShapeBuilder};

use super::product::{Float, claim_copy, lies_strided, multiply, rounding, strided, sums_in_f64};
use crate::device::tile::{Operand, Target};
use crate::error::Result;
use crate::tensor::{Claim, Layout, Tensor, TensorType, work};

pub(super) fn run(a: &Operand, b: &Operand, target: &mut Target, whole: &TensorType) -> Result<()> {
    let depth = a.layout.shape[a.layout.shape.len() - 1];
    if depth == 0 || target.layout.len() == 0 {
        target.fill(|bytes| bytes.fill(0));
        Ok(())
    } else if !target.dtype.is_float() {
        integers(&a.to_tensor()?, &b.to_tensor()?, target);
        Ok(())
    } else if sums_in_f64(target.dtype, whole.len(), depth) {
        floats::<f64>(a, b, target)
    } else {
        floats::<f32>(a, b, target)
    }
}

/// An operand as a stack of matrices.
struct Stack {
    /// For each matrix of the result, where this operand's starts.
    starts: Layout,
    shape: (usize, usize),
    strides: (usize, usize),
}

impl Stack {
    fn pair(a: &Layout, b: &Layout, result: &[usize]) -> [Self; 2] {
        let matrix_axes = usize::from(a.shape.len() > 1) + usize::from(b.shape.len() > 1);
        let batch = &result[..result.len() - matrix_axes];
        [(a, true), (b, false)].map(|(layout, is_lhs)| {
            let axis = |back: usize| {
                let axis = layout.shape.len().checked_sub(back);
                axis.map_or((1, 1), |axis| (layout.shape[axis], layout.strides[axis] as usize))
            };
            // A vector is a row on the left, and a column on the right.
            let is_column = !is_lhs && layout.shape.len() == 1;
            let (down, across) = if is_column { (axis(1), axis(2)) } else { (axis(2), axis(1)) };
            let starts = layout.leading(layout.shape.len().saturating_sub(2)).broadcast(batch);
            Self { starts, shape: (down.0, across.0), strides: (down.1, across.1) }
        })
    }

    fn matrix<'a, T>(&self, elements: &'a [T], start: usize) -> ArrayView2<'a, T> {
        ArrayView2::from_shape(self.shape.strides(self.strides), &elements[start..])
            .expect("a matrix within its operand")
    }
}

/// Calls `multiply` with where each pair of matrices starts, and their part of `results`.
fn batched<T>([a, b]: &[Stack; 2], results: &mut [T], multiply: impl Fn(usize, usize, &mut [T])) {
    let starts = a.starts.positions().zip(b.starts.positions());
    for ((a_start, b_start), result) in starts.zip(results.chunks_mut(a.shape.0 * b.shape.1)) {
        multiply(a_start, b_start, result);
    }
}

fn floats<T: Float>(a: &Operand, b: &Operand, target: &mut Target) -> Result<()> {
    let _copies =
        [claim_copy::<T>(a, lies_strided::<T>(a)), claim_copy::<T>(b, lies_strided::<T>(b))];
    let ((a, a_layout), (b, b_layout)) = (strided::<T>(a)?, strided::<T>(b)?);
    let stacks = Stack::pair(&a_layout, &b_layout, &target.layout.shape);
    let [lhs, rhs] = &stacks;
    rounding(target, |results: &mut [T]| {
        batched(&stacks, results, |a_start, b_start, result| {
            let out = ArrayViewMut2::from_shape((lhs.shape.0, rhs.shape.1), result);
            multiply(lhs.matrix(&a, a_start), rhs.matrix(&b, b_start), out.expect("a matrix"));
        });
    });
    Ok(())
}

/// Works on bit patterns, since the low bits of a sum of products do not depend on the operands'
/// signs. ndarray's integer `dot` is many times slower than this loop.
fn integers(a: &Tensor, b: &Tensor, target: &mut Target) {
    let [a_layout, b_layout] = [a, b].map(|operand| Layout::row_major(operand.shape()));
    let stacks = Stack::pair(&a_layout, &b_layout, &target.layout.shape);
    let (depth, columns) = stacks[1].shape;
    let _scratch = Claim::of::<u64>(target.layout.len() + columns);
    let mut totals = vec![0u64; target.layout.len()];
    batched(&stacks, &mut totals, |a_start, b_start, result| {
        let mut b_row = vec![0; columns];
        for inner in 0..depth {
            work::spend(result.len());
            for (column, word) in b_row.iter_mut().enumerate() {
                *word = b.bits(b_start + inner * columns + column);
            }
            for (row, totals) in result.chunks_mut(columns).enumerate() {
                let scale = a.bits(a_start + row * depth + inner);
                for (total, &word) in totals.iter_mut().zip(&b_row) {
                    *total = total.wrapping_add(scale.wrapping_mul(word));
                }
            }
        }
    });
    target.write(Tensor::from_bits(target.dtype, [totals.len()], |i| totals[i]).as_bytes());
}
