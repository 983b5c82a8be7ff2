//! Ops that fold axes away or scan along them.

mod arg;
mod folds;
mod gradient;
mod norms;
mod reduction;
mod scan;

use std::cmp::Ordering;

use super::Accumulator::{AtLeastF32, OwnDtype};
use super::Rounding::{NoCancellation, Product, ScaledSum, Selection, Sum};
use super::Unspecified::{
    EmptyMean, FormulaOverflow, IntegerLogarithm, IntegerOperands, RankOfNan, SquareOutOfRange,
};
use super::{Fold, Op};
use crate::tensor::widened;
use arg::extreme;
use norms::per_lane;
use scan::{cum_prod, cum_sum};

pub(super) const OPS: &[Op] = &[
    Op::new("ArgMax", |call| widened!(call.input(0).dtype, extreme(call, Ordering::Greater)))
        .exact()
        .unspecified(&[RankOfNan]),
    Op::new("ArgMin", |call| widened!(call.input(0).dtype, extreme(call, Ordering::Less)))
        .exact()
        .unspecified(&[RankOfNan]),
    Op::new("CumProd", |call| widened!(call.input(0).dtype, cum_prod(call)))
        .rounding(Product(OwnDtype)),
    Op::new("CumSum", |call| widened!(call.input(0).dtype, cum_sum(call)))
        .rounding(Sum(OwnDtype))
        .only_adds()
        .differentiable(),
    Op::new("LogCumSumExp", scan::log_cum_sum_exp),
    Op::new("ReduceL1", |call| widened!(call.input(0).dtype, per_lane(call, norms::l1)))
        .rounding(Sum(AtLeastF32))
        .gradient(gradient::l1),
    Op::new("ReduceL2", norms::l2)
        .rounding(NoCancellation)
        .unspecified(&[IntegerOperands, SquareOutOfRange])
        .gradient(gradient::l2),
    Op::new("ReduceLogSum", |call| per_lane(call, norms::log_sum))
        .unspecified(&[IntegerLogarithm, FormulaOverflow])
        .gradient(gradient::log_sum),
    Op::new("ReduceLogSumExp", |call| per_lane(call, norms::log_sum_exp))
        .unspecified(&[IntegerLogarithm, FormulaOverflow])
        .gradient(gradient::log_sum_exp),
    Op::new("ReduceMax", |call| folds::reduce(call, Fold::Max))
        .exact()
        .rounding(Selection(&[0]))
        .unspecified(&[RankOfNan])
        .gradient(gradient::extreme),
    Op::new("ReduceMean", |call| folds::reduce(call, Fold::Mean))
        .rounding(ScaledSum(AtLeastF32))
        .unspecified(&[EmptyMean])
        .gradient(gradient::mean),
    Op::new("ReduceMin", |call| folds::reduce(call, Fold::Min))
        .exact()
        .rounding(Selection(&[0]))
        .unspecified(&[RankOfNan])
        .gradient(gradient::extreme),
    Op::new("ReduceProd", |call| folds::reduce(call, Fold::Product))
        .rounding(Product(AtLeastF32))
        .gradient(gradient::product),
    Op::new("ReduceSum", |call| folds::reduce(call, Fold::Sum))
        .rounding(Sum(AtLeastF32))
        .only_adds()
        .gradient(gradient::sum),
    Op::new("ReduceSumSquare", |call| {
        widened!(call.input(0).dtype, per_lane(call, norms::sum_square))
    })
    .rounding(Sum(AtLeastF32))
    .gradient(gradient::sum_square),
    Op::new("SumTo", folds::sum_to).rounding(Sum(AtLeastF32)).gradient(gradient::sum),
];
