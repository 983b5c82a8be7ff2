//! Products and determinants of vectors and matrices.

mod det;
mod einsum;
mod equation;
mod gemm;
mod gradient;
mod matmul;
mod rows;

pub(super) use gradient::of_product;
pub(super) use matmul::{Product, multiply};

use super::Accumulator::AtLeastF32;
use super::Op;
use super::Rounding::{ScaledSum, Sum};

pub(super) const OPS: &[Op] = &[
    Op::new("Det", det::det),
    Op::new("Einsum", einsum::einsum).rounding(Sum(AtLeastF32)).differentiable(),
    Op::new("Gemm", gemm::gemm).rounding(ScaledSum(AtLeastF32)).differentiable(),
    Op::new("GroupedMatMul", gemm::grouped_matmul),
    Op::new("MatMul", matmul::matmul).rounding(Sum(AtLeastF32)).gradient(gradient::matmul),
];
