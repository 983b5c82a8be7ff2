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
use super::Rounding::{Composite, NoCancellation, StashedInF32};
use super::Unspecified::{CancellingVariance, FormulaOverflow, RankOfNan, SquareOutOfRange};

pub(super) const OPS: &[Op] = &[
    Op::new("BatchNormalization", standardise::batch)
        .rounding(Composite)
        .unspecified(&[FormulaOverflow]),
    Op::new("GroupNormalization", standardise::group)
        .rounding(StashedInF32)
        .unspecified(&[SquareOutOfRange, CancellingVariance]),
    Op::new("Hardmax", |call| by_lane(call, softmax::hardmax)).exact().unspecified(&[RankOfNan]),
    Op::new("InstanceNormalization", standardise::instance)
        .rounding(Composite)
        .unspecified(&[SquareOutOfRange, CancellingVariance]),
    Op::new("LRN", normalise::local_response)
        .rounding(Composite)
        .unspecified(&[SquareOutOfRange, CancellingVariance]),
    Op::new("LayerNormalization", standardise::layer)
        .rounding(StashedInF32)
        .unspecified(&[SquareOutOfRange, CancellingVariance]),
    Op::new("LogSoftmax", |call| by_lane(call, softmax::log_softmax))
        .unspecified(&[FormulaOverflow]),
    Op::new("LpNormalization", normalise::lp).rounding(Composite).unspecified(&[SquareOutOfRange]),
    Op::new("MeanVarianceNormalization", normalise::mean_variance)
        .rounding(Composite)
        .unspecified(&[SquareOutOfRange, CancellingVariance]),
    Op::new("RMSNormalization", standardise::rms)
        .rounding(StashedInF32)
        .unspecified(&[SquareOutOfRange]),
    Op::new("Softmax", softmax::softmax_op)
        .rounding(NoCancellation)
        .unspecified(&[FormulaOverflow]),
];
