//! Products of vectors and matrices.

mod matmul;

use super::Op;

pub(super) const OPS: &[Op] = &[Op::new("MatMul", matmul::matmul)];
