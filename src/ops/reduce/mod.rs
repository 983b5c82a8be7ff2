//! Ops that fold axes away or scan along them, and the lanes and sums that other families share.

mod arg;
mod folds;
mod lanes;
mod norms;
mod reduction;
mod scan;
mod sum;

pub(super) use lanes::{lanes, map_lanes};
pub(super) use reduction::written_axes;
pub(super) use sum::{dot, mean, sum};

use std::cmp::Ordering;

use super::{Fold, Op};
use crate::tensor::widened;
use arg::extreme;
use norms::per_lane;
use scan::{cum_prod, cum_sum};

pub(super) const OPS: &[Op] = &[
    Op::new("ArgMax", |call| widened!(call.input(0).dtype, extreme(call, Ordering::Greater)))
        .exact(),
    Op::new("ArgMin", |call| widened!(call.input(0).dtype, extreme(call, Ordering::Less))).exact(),
    Op::new("CumProd", |call| widened!(call.input(0).dtype, cum_prod(call))),
    Op::new("CumSum", |call| widened!(call.input(0).dtype, cum_sum(call))),
    Op::new("LogCumSumExp", scan::log_cum_sum_exp),
    Op::new("ReduceL1", |call| widened!(call.input(0).dtype, per_lane(call, norms::l1))),
    Op::new("ReduceL2", norms::l2),
    Op::new("ReduceLogSum", |call| per_lane(call, norms::log_sum)),
    Op::new("ReduceLogSumExp", |call| per_lane(call, norms::log_sum_exp)),
    Op::new("ReduceMax", |call| folds::reduce(call, Fold::Max)).exact(),
    Op::new("ReduceMean", |call| folds::reduce(call, Fold::Mean)),
    Op::new("ReduceMin", |call| folds::reduce(call, Fold::Min)).exact(),
    Op::new("ReduceProd", |call| folds::reduce(call, Fold::Product)),
    Op::new("ReduceSum", |call| folds::reduce(call, Fold::Sum)),
    Op::new("ReduceSumSquare", |call| {
        widened!(call.input(0).dtype, per_lane(call, norms::sum_square))
    }),
    Op::new("SumTo", folds::sum_to),
];
