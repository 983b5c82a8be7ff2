//! Ops that fold axes away, and the lanes and sums that other families share.

mod folds;
mod lanes;
mod reduction;
mod sum;

pub(super) use lanes::{lanes, map_lanes};
pub(super) use reduction::written_axes;
pub(super) use sum::{dot, mean, sum};

use super::{Fold, Op};

pub(super) const OPS: &[Op] = &[
    Op::new("ReduceMax", |call| folds::reduce(call, Fold::Max)).exact(),
    Op::new("ReduceMean", |call| folds::reduce(call, Fold::Mean)),
    Op::new("ReduceMin", |call| folds::reduce(call, Fold::Min)).exact(),
    Op::new("ReduceProd", |call| folds::reduce(call, Fold::Product)),
    Op::new("ReduceSum", |call| folds::reduce(call, Fold::Sum)),
    Op::new("SumTo", folds::sum_to),
];
