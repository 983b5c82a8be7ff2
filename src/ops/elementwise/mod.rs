//! Ops whose every result element follows from the operand elements at its own index.

mod arithmetic;
mod cast;
mod map;

pub(super) use arithmetic::{larger, smaller};
use map::{binary, compare, numeric, unary, variadic};

use super::InPlace::{Lhs, LhsOrRhs, Operand};
use super::Law::{KeepsItsOwnType, Neutral, OwnInverse};
use super::Op;
use crate::tensor::Wide;

pub(super) const OPS: &[Op] = &[
    Op::new("Abs", numeric!(unary, |x| x.abs())).exact().in_place(Operand),
    Op::new("Add", numeric!(binary, Wide::plus))
        .exact()
        .in_place(LhsOrRhs)
        .law(Neutral { value: -0.0, commutes: true }),
    Op::new("Cast", cast::cast).exact().in_place(Operand).law(KeepsItsOwnType),
    Op::new("Div", arithmetic::div)
        .exact()
        .in_place(LhsOrRhs)
        .law(Neutral { value: 1.0, commutes: false }),
    Op::new("Equal", numeric!(compare, |a, b| a == b)).exact().in_place(LhsOrRhs),
    Op::new("Exp", |call| unary(call, f64::exp)).in_place(Operand),
    Op::new("Greater", numeric!(compare, |a, b| a > b)).exact().in_place(LhsOrRhs),
    Op::new("GreaterOrEqual", numeric!(compare, |a, b| a >= b)).exact().in_place(LhsOrRhs),
    Op::new("LeakyRelu", arithmetic::leaky_relu).in_place(Operand),
    Op::new("Less", numeric!(compare, |a, b| a < b)).exact().in_place(LhsOrRhs),
    Op::new("LessOrEqual", numeric!(compare, |a, b| a <= b)).exact().in_place(LhsOrRhs),
    Op::new("Max", numeric!(variadic, larger)).exact().in_place(LhsOrRhs),
    Op::new("Min", numeric!(variadic, smaller)).exact().in_place(LhsOrRhs),
    Op::new("Mul", numeric!(binary, Wide::times))
        .exact()
        .in_place(LhsOrRhs)
        .law(Neutral { value: 1.0, commutes: true }),
    Op::new("Neg", numeric!(unary, |x| -x)).exact().in_place(Operand).law(OwnInverse),
    Op::new("Not", |call| unary(call, |x: i128| 1 - x)).exact().in_place(Operand).law(OwnInverse),
    Op::new("Pow", arithmetic::pow).in_place(Lhs),
    Op::new("Relu", numeric!(unary, |x| larger(x, Wide::ZERO))).exact().in_place(Operand),
    Op::new("Sqrt", |call| unary(call, f64::sqrt)).exact().in_place(Operand),
    Op::new("Sub", numeric!(binary, Wide::minus))
        .exact()
        .in_place(LhsOrRhs)
        .law(Neutral { value: 0.0, commutes: false }),
];
