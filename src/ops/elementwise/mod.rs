//! Ops whose every result element follows from the operand elements at its own index.

mod activation;
mod arithmetic;
mod bits;
mod cast;
mod gradient;
mod map;
mod old_broadcast;

use std::f64::consts::FRAC_2_SQRT_PI;

pub(super) use activation::{coefficient, sigmoid, softplus, softsign};
use activation::{prelu, shrink};
use arithmetic::clip;
use map::{binary, compare, numeric, variadic};
pub(super) use map::{on_bits, unary};

use super::Accumulator::OwnDtype;
use super::Discontinuity::{Equality, Multiples, NonPositiveBase, Pole, RightAngles};
use super::InPlace::{Lhs, LhsOrRhs, Operand};
use super::Law::{KeepsItsOwnType, Neutral, OwnInverse};
use super::Op;
use super::Rounding::{Addition, ByWayOfOne, Estimated, Fusable, Gated, ScaledSum, Sinusoid, Sum};
use super::Unspecified::{
    CastOutOfRange, ComparedNan, DefaultLimits, ExtremePower, HugeOperand, IntegerDivision,
    IntegerOperands, LongShift, ZeroDivisor,
};
use super::extrema::{larger, smaller};
use crate::tensor::{Wide, widened};

pub(super) const OPS: &[Op] = &[
    Op::new("Abs", numeric!(unary, |x| x.abs()))
        .exact()
        .in_place(Operand)
        .chain(|g, x, _| g * x.apply("Sign")),
    Op::new("Acos", |call| unary(call, f64::acos))
        .in_place(Operand)
        .chain(|g, x, _| -g / ((1.0 - x) * (1.0 + x)).apply("Sqrt")),
    // libm's own gives a number for some large negative operands.
    Op::new("Acosh", |call| unary(call, |x: f64| if x < 1.0 { f64::NAN } else { libm::acosh(x) }))
        .in_place(Operand)
        .chain(|g, x, _| g / (x - 1.0).apply("Sqrt") / (x + 1.0).apply("Sqrt")),
    Op::new("Add", numeric!(binary, Wide::plus))
        .exact()
        .in_place(LhsOrRhs)
        .law(Neutral { value: -0.0, commutes: true })
        .rounding(Addition)
        .gradient(gradient::sum),
    Op::new("And", |call| binary(call, |a: i128, b| a & b)).exact().in_place(LhsOrRhs),
    Op::new("Asin", |call| unary(call, f64::asin))
        .in_place(Operand)
        .chain(|g, x, _| g / ((1.0 - x) * (1.0 + x)).apply("Sqrt")),
    Op::new("Asinh", |call| unary(call, libm::asinh))
        .in_place(Operand)
        .chain(|g, x, _| g / (x.squared() + 1.0).apply("Sqrt")),
    Op::new("Atan", |call| unary(call, f64::atan))
        .in_place(Operand)
        .chain(|g, x, _| g / (x.squared() + 1.0)),
    Op::new("Atanh", |call| unary(call, libm::atanh))
        .in_place(Operand)
        .chain(|g, x, _| g / ((1.0 - x) * (1.0 + x))),
    Op::new("BitCast", bits::bit_cast).partial().exact().in_place(Operand),
    Op::new("BitShift", bits::bit_shift).exact().in_place(LhsOrRhs).unspecified(&[LongShift]),
    Op::new("BitwiseAnd", |call| binary(call, |a: i128, b| a & b)).exact().in_place(LhsOrRhs),
    Op::new("BitwiseNot", |call| unary(call, |x: i128| !x)).exact().in_place(Operand),
    Op::new("BitwiseOr", |call| binary(call, |a: i128, b| a | b)).exact().in_place(LhsOrRhs),
    Op::new("BitwiseXor", |call| binary(call, |a: i128, b| a ^ b)).exact().in_place(LhsOrRhs),
    Op::new("Cast", cast::cast)
        .exact()
        .in_place(Operand)
        .law(KeepsItsOwnType)
        .rounding(Fusable)
        .unspecified(&[CastOutOfRange])
        .gradient(gradient::cast),
    Op::new("CastLike", cast::cast_like)
        .exact()
        .unspecified(&[CastOutOfRange])
        .gradient(gradient::cast),
    Op::new("Ceil", |call| unary(call, f64::ceil)).exact().in_place(Operand).flat(),
    Op::new("Celu", activation::celu)
        .in_place(Operand)
        .rounding(ByWayOfOne)
        .unspecified(&[ComparedNan])
        .differentiable(),
    Op::new("Clip", |call| widened!(call.input(0).dtype, clip(call)))
        .exact()
        .in_place(Operand)
        .unspecified(&[ComparedNan, DefaultLimits])
        .differentiable(),
    Op::new("Cos", |call| unary(call, f64::cos))
        .in_place(Operand)
        .rounding(Sinusoid)
        .chain(|g, x, _| -g * x.apply("Sin")),
    Op::new("Cosh", |call| unary(call, f64::cosh))
        .in_place(Operand)
        .chain(|g, x, _| g * x.apply("Sinh")),
    Op::new("Div", arithmetic::div)
        .partial()
        .exact()
        .in_place(LhsOrRhs)
        .law(Neutral { value: 1.0, commutes: false })
        .rounding(Estimated)
        .jumps_at(Pole)
        .unspecified(&[IntegerDivision, ZeroDivisor])
        .gradient(gradient::div),
    Op::new("Elu", activation::elu).in_place(Operand).rounding(ByWayOfOne).differentiable(),
    Op::new("Equal", numeric!(compare, |a, b| a == b))
        .exact()
        .in_place(LhsOrRhs)
        .jumps_at(Equality),
    Op::new("Erf", |call| unary(call, libm::erf))
        .in_place(Operand)
        .rounding(ByWayOfOne)
        .chain(|g, x, _| g * (-x.squared()).apply("Exp") * FRAC_2_SQRT_PI),
    Op::new("Exp", |call| unary(call, f64::exp)).in_place(Operand).chain(|g, _, y| g * y),
    Op::new("Expm1", |call| unary(call, f64::exp_m1))
        .in_place(Operand)
        .chain(|g, x, _| g * x.apply("Exp")),
    Op::new("Floor", |call| unary(call, f64::floor)).exact().in_place(Operand).flat(),
    Op::new("GeGLU", |call| activation::gelu(call)?.gated(call, "Gelu"))
        .in_place(LhsOrRhs)
        .differentiable(),
    Op::new("Gelu", |call| activation::gelu(call)?.alone(call))
        .in_place(Operand)
        .rounding(Gated { f32_constants: true })
        .unspecified(&[HugeOperand])
        .differentiable(),
    Op::new("Greater", numeric!(compare, |a, b| a > b)).exact().in_place(LhsOrRhs),
    Op::new("GreaterOrEqual", numeric!(compare, |a, b| a >= b)).exact().in_place(LhsOrRhs),
    Op::new("HardSigmoid", activation::hard_sigmoid)
        .in_place(Operand)
        .rounding(ByWayOfOne)
        .unspecified(&[ComparedNan])
        .differentiable(),
    Op::new("HardSwish", |call| unary(call, activation::hard_swish))
        .in_place(Operand)
        .rounding(Gated { f32_constants: true })
        .unspecified(&[HugeOperand])
        .chain(gradient::hard_swish),
    Op::new("IsInf", arithmetic::is_inf).exact().in_place(Operand),
    Op::new("IsNaN", |call| arithmetic::classify(call, f64::is_nan)).exact().in_place(Operand),
    Op::new("LeakyRelu", activation::leaky_relu).in_place(Operand).differentiable(),
    Op::new("Less", numeric!(compare, |a, b| a < b)).exact().in_place(LhsOrRhs),
    Op::new("LessOrEqual", numeric!(compare, |a, b| a <= b)).exact().in_place(LhsOrRhs),
    Op::new("Log", |call| unary(call, f64::ln)).in_place(Operand).chain(|g, x, _| g / x),
    Op::new("Log1p", |call| unary(call, f64::ln_1p))
        .in_place(Operand)
        .chain(|g, x, _| g / (x + 1.0)),
    Op::new("Max", numeric!(variadic, larger))
        .exact()
        .in_place(LhsOrRhs)
        .unspecified(&[ComparedNan])
        .gradient(gradient::extreme),
    Op::new("Mean", arithmetic::mean_of_operands)
        .in_place(LhsOrRhs)
        .rounding(ScaledSum(OwnDtype))
        .gradient(gradient::mean),
    Op::new("Min", numeric!(variadic, smaller))
        .exact()
        .in_place(LhsOrRhs)
        .unspecified(&[ComparedNan])
        .gradient(gradient::extreme),
    Op::new("Mish", |call| unary(call, activation::mish))
        .in_place(Operand)
        .rounding(Gated { f32_constants: false })
        .unspecified(&[HugeOperand])
        .chain(gradient::mish),
    Op::new("Mod", arithmetic::modulo)
        .partial()
        .exact()
        .in_place(LhsOrRhs)
        .jumps_at(Multiples)
        .unspecified(&[IntegerDivision])
        .gradient(gradient::modulo),
    Op::new("Mul", numeric!(binary, Wide::times))
        .exact()
        .in_place(LhsOrRhs)
        .law(Neutral { value: 1.0, commutes: true })
        .rounding(Fusable)
        .gradient(gradient::mul),
    Op::new("Neg", numeric!(unary, |x| -x))
        .exact()
        .in_place(Operand)
        .law(OwnInverse)
        .gradient(|tape| tape.give(0, || -tape.arriving())),
    Op::new("Not", |call| unary(call, |x: i128| 1 - x)).exact().in_place(Operand).law(OwnInverse),
    Op::new("Or", |call| binary(call, |a: i128, b| a | b)).exact().in_place(LhsOrRhs),
    Op::new("PRelu", |call| widened!(call.input(0).dtype, prelu(call)))
        .in_place(Lhs)
        .gradient(gradient::prelu),
    Op::new("Pow", arithmetic::pow)
        .partial()
        .in_place(Lhs)
        .jumps_at(NonPositiveBase)
        .unspecified(&[ExtremePower])
        .gradient(gradient::pow),
    Op::new("Reciprocal", |call| unary(call, f64::recip))
        .exact()
        .in_place(Operand)
        .rounding(Estimated)
        .jumps_at(Pole)
        .unspecified(&[ZeroDivisor])
        .chain(|g, _, y| -g * y * y),
    Op::new("Relu", numeric!(unary, |x| larger(x, Wide::ZERO)))
        .exact()
        .in_place(Operand)
        .unspecified(&[ComparedNan])
        .gradient(gradient::relu),
    Op::new("Round", |call| unary(call, f64::round_ties_even)).exact().in_place(Operand).flat(),
    Op::new("Selu", activation::selu).in_place(Operand).rounding(ByWayOfOne).differentiable(),
    Op::new("Shrink", |call| widened!(call.input(0).dtype, shrink(call)))
        .in_place(Operand)
        .unspecified(&[IntegerOperands, ComparedNan])
        .differentiable(),
    Op::new("Sigmoid", |call| unary(call, sigmoid))
        .in_place(Operand)
        .rounding(ByWayOfOne)
        .chain(|g, _, y| g * y * (1.0 - y)),
    Op::new("Sign", numeric!(unary, arithmetic::sign))
        .exact()
        .in_place(Operand)
        .unspecified(&[ComparedNan])
        .flat(),
    Op::new("Sin", |call| unary(call, f64::sin))
        .in_place(Operand)
        .rounding(Sinusoid)
        .chain(|g, x, _| g * x.apply("Cos")),
    Op::new("Sinh", |call| unary(call, f64::sinh))
        .in_place(Operand)
        .chain(|g, x, _| g * x.apply("Cosh")),
    Op::new("Softplus", |call| unary(call, softplus))
        .in_place(Operand)
        .rounding(ByWayOfOne)
        .chain(|g, x, _| g * x.apply("Sigmoid")),
    Op::new("Softsign", |call| unary(call, softsign))
        .in_place(Operand)
        .chain(|g, x, _| g / (x.apply("Abs") + 1.0).squared()),
    Op::new("Sqrt", |call| unary(call, f64::sqrt))
        .exact()
        .in_place(Operand)
        .rounding(Estimated)
        .chain(|g, _, y| g / (2.0 * y)),
    Op::new("Sub", numeric!(binary, Wide::minus))
        .exact()
        .in_place(LhsOrRhs)
        .law(Neutral { value: 0.0, commutes: false })
        .rounding(Addition)
        .gradient(gradient::sub),
    Op::new("Sum", arithmetic::sum_of_operands)
        .in_place(LhsOrRhs)
        .rounding(Sum(OwnDtype))
        .gradient(gradient::sum),
    Op::new("SwiGLU", |call| activation::swish(call).gated(call, "Swish"))
        .in_place(LhsOrRhs)
        .differentiable(),
    Op::new("Swish", |call| activation::swish(call).alone(call))
        .in_place(Operand)
        .rounding(Gated { f32_constants: false })
        .differentiable(),
    Op::new("Tan", |call| unary(call, f64::tan))
        .in_place(Operand)
        .jumps_at(RightAngles)
        .chain(|g, _, y| g * (y.squared() + 1.0)),
    Op::new("Tanh", |call| unary(call, f64::tanh))
        .in_place(Operand)
        .rounding(ByWayOfOne)
        .chain(|g, _, y| g * ((1.0 - y) * (1.0 + y))),
    Op::new("ThresholdedRelu", activation::thresholded_relu)
        .in_place(Operand)
        .unspecified(&[ComparedNan])
        .differentiable(),
    Op::new("Where", bits::select).exact().in_place(Operand).gradient(gradient::select),
    Op::new("Xor", |call| binary(call, |a: i128, b| a ^ b)).exact().in_place(LhsOrRhs),
];
