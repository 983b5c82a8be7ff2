//! The layers of neural networks that normalise: softmax and its kin, and the normalisations.

mod moments;
mod normalise;
mod precision;
mod softmax;
mod standardise;

pub(super) use precision::{cast, working_dtype};
use softmax::by_lane;
pub(super) use softmax::{log_softmax, softmax, softmax_in};

use super::Op;
use super::Rounding::{NoCancellation, StashedInF32};
use super::Unspecified::{FormulaOverflow, RankOfNan, SquareOutOfRange};

pub(super) const OPS: &[Op] = &[
    Op::new("BatchNormalization", standardise::batch),
    Op::new("GroupNormalization", standardise::group).rounding(StashedInF32),
    Op::new("Hardmax", |call| by_lane(call, softmax::hardmax)).exact().unspecified(&[RankOfNan]),
    Op::new("InstanceNormalization", standardise::instance),
    Op::new("LRN", normalise::local_response),
    Op::new("LayerNormalization", standardise::layer)
        .rounding(StashedInF32)
        .unspecified(&[SquareOutOfRange]),
    Op::new("LogSoftmax", |call| by_lane(call, softmax::log_softmax))
        .unspecified(&[FormulaOverflow]),
    Op::new("LpNormalization", normalise::lp),
    Op::new("MeanVarianceNormalization", normalise::mean_variance),
    Op::new("RMSNormalization", standardise::rms).rounding(StashedInF32),
    Op::new("Softmax", softmax::softmax_op)
        .rounding(NoCancellation)
        .unspecified(&[FormulaOverflow]),
];
