//! Gemm of the rows and columns that an exchange has brought to a tile.

use multiversion::multiversion;
use ndarray::ArrayViewMut2;

use super::Block;
use super::product::{
    Float, claim_copy, dense, lies_strided, matrix, multiply, rounding, strided, sums_in_f64,
};
use crate::device::tile::Target;
use crate::error::Result;
use crate::ops::Gemm;
use crate::tensor::Layout;

pub(super) fn run(gemm: Gemm, block: &Block, target: &mut Target) -> Result<()> {
    let depth = block.operand(0).layout.shape[usize::from(!gemm.transposes[0])];
    match sums_in_f64(target.dtype, block.whole.len(), depth) {
        true => floats::<f64>(gemm, block, target),
        false => floats::<f32>(gemm, block, target),
    }
}

fn floats<T: Float>(
    Gemm { transposes, alpha, beta }: Gemm,
    block: &Block,
    target: &mut Target,
) -> Result<()> {
    let _copies = [0, 1]
        .map(|slot| claim_copy::<T>(block.operand(slot), lies_strided::<T>(block.operand(slot))));
    let operands = [strided::<T>(block.operand(0))?, strided::<T>(block.operand(1))?];
    let [a, b] = [0, 1].map(|slot| {
        let (elements, Layout { offset, shape, strides }) = &operands[slot];
        let stored = matrix(elements, *offset, [shape[0], shape[1]], [strides[0], strides[1]]);
        if transposes[slot] { stored.reversed_axes() } else { stored }
    });
    let shape = [a.nrows(), b.ncols()];
    let (bias, strides) = match block.optional_operand(2).filter(|_| beta != 0.0) {
        Some(c) => (dense::<T>(c)?, Layout::row_major(&c.layout.shape).broadcast(&shape).strides),
        None => (vec![T::zero()].into(), [0, 0][..].into()),
    };
    rounding(target, |results: &mut [T]| {
        multiply(a, b, ArrayViewMut2::from_shape(shape, &mut *results).expect("a matrix"));
        for (row, products) in results.chunks_mut(shape[1]).enumerate() {
            let bias = &bias[row * strides[0] as usize..];
            finish(
                products,
                if strides[1] == 0 { &bias[..1] } else { &bias[..shape[1]] },
                alpha,
                beta,
            );
        }
    });
    Ok(())
}

/// `bias` has an element for each product, or one for all.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn finish<T: Float>(products: &mut [T], bias: &[T], alpha: f64, beta: f64) {
    let join =
        |product: &mut T, c: T| *product = T::of(alpha * (*product).into() + beta * c.into());
    match *bias {
        [c] => products.iter_mut().for_each(|product| join(product, c)),
        _ => products.iter_mut().zip(bias).for_each(|(product, &c)| join(product, c)),
    }
}
