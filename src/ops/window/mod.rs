//! Ops that slide a window over spatial axes: convolution, pooling and their inverses.

mod causal;
mod conv;
mod deform;
mod geometry;
mod gradient;
mod pool;
mod quantised;
mod transposed;

use super::Accumulator::AtLeastF32;
use super::Op;
use super::Rounding::{Requantised, ScaledSum, Selection, Sum};
use super::Unspecified::{NonFiniteOperands, RankOfNan, StrayWindows};
use pool::Pool;

pub(super) const OPS: &[Op] = &[
    Op::new("AveragePool", |call| pool::average(call, Pool::sliding(call)?))
        .rounding(ScaledSum(AtLeastF32))
        .unspecified(&[StrayWindows])
        .differentiable(),
    Op::new("CausalConvWithState", causal::causal_conv),
    Op::new("Col2Im", transposed::col_to_im),
    Op::new("Conv", conv::conv)
        .rounding(Sum(AtLeastF32))
        .unspecified(&[StrayWindows, NonFiniteOperands])
        .differentiable(),
    Op::new("ConvInteger", quantised::conv_integer).exact(),
    Op::new("ConvTranspose", transposed::conv_transpose)
        .rounding(Sum(AtLeastF32))
        .unspecified(&[NonFiniteOperands])
        .differentiable(),
    Op::new("DeformConv", deform::deform_conv),
    Op::new("GlobalAveragePool", |call| pool::average(call, Pool::global(call)?))
        .rounding(ScaledSum(AtLeastF32))
        .unspecified(&[StrayWindows])
        .differentiable(),
    Op::new("GlobalLpPool", |call| pool::lp(call, Pool::global(call)?))
        .unspecified(&[StrayWindows])
        .differentiable(),
    Op::new("GlobalMaxPool", |call| pool::max(call, Pool::global(call)?))
        .exact()
        .rounding(Selection(&[0]))
        .unspecified(&[StrayWindows, RankOfNan])
        .gradient(gradient::global_max),
    Op::new("LpPool", |call| pool::lp(call, Pool::sliding(call)?))
        .unspecified(&[StrayWindows])
        .differentiable(),
    // Not exact: the spec leaves open which of two equal elements gives the index.
    Op::new("MaxPool", |call| pool::max(call, Pool::sliding(call)?))
        .rounding(Selection(&[0]))
        .unspecified(&[StrayWindows, RankOfNan])
        .gradient(gradient::max),
    Op::new("MaxUnpool", pool::max_unpool),
    Op::new("QLinearConv", quantised::q_linear_conv)
        .rounding(Requantised)
        .unspecified(&[StrayWindows]),
];
