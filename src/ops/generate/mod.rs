//! Ops that make a tensor from attributes and shapes, reading no operand's elements.

mod literal;

use super::Op;

pub(super) const OPS: &[Op] = &[
    Op::new("Constant", literal::constant).exact().constant(),
    Op::new("Linspace", literal::linspace).exact(),
    Op::new("Shape", literal::shape).exact(),
];
