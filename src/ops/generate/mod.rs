//! Ops that make a tensor from what inference knows, and read no operand when they run.

mod literal;
mod pattern;

use super::Op;

pub(super) const OPS: &[Op] = &[
    Op::new("Constant", literal::constant).exact().constant(),
    Op::new("ConstantOfShape", pattern::constant_of_shape).exact(),
    Op::new("EyeLike", pattern::eye_like).exact().flat(),
    Op::new("Linspace", literal::linspace).exact(),
    Op::new("Range", pattern::range),
    Op::new("Shape", literal::shape).exact(),
    Op::new("Size", literal::size).exact(),
];
