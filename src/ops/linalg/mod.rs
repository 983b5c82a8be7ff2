//! Products and determinants of vectors and matrices.

mod det;
mod einsum;
mod equation;
mod gemm;
mod matmul;
mod rows;

pub(super) use matmul::{Product, multiply};

use super::Op;

pub(super) const OPS: &[Op] = &[
    Op::new("Det", det::det),
    Op::new("Einsum", einsum::einsum),
    Op::new("Gemm", gemm::gemm),
    Op::new("GroupedMatMul", gemm::grouped_matmul),
    Op::new("MatMul", matmul::matmul),
];
