//! The layers of neural networks that normalise: softmax and its kin, and the normalisations.

mod gradient;
mod moments;
mod normalise;
mod precision;
mod softmax;
mod standardise;

pub(super) use gradient::{of_log_softmax, of_softmax};
pub(super) use precision::{cast, working_dtype};
pub(super) use softmax::{log_softmax, softmax, softmax_in};

use super::Op;
use super::Rounding::{Composite, NoCancellation, StashedInF32};
use super::Unspecified::{CancellingVariance, FormulaOverflow, RankOfNan, SquareOutOfRange};

pub(super) const OPS: &[Op] = &[
    Op::new("BatchNormalization", standardise::batch)
        .rounding(Composite)
        .unspecified(&[FormulaOverflow])
        .differentiable(),
    Op::new("GroupNormalization", standardise::group)
        .rounding(StashedInF32)
        .unspecified(&[SquareOutOfRange, CancellingVariance])
        .differentiable(),
    Op::new("Hardmax", softmax::hardmax_op).exact().unspecified(&[RankOfNan]).flat(),
    Op::new("InstanceNormalization", standardise::instance)
        .rounding(Composite)
        .unspecified(&[SquareOutOfRange, CancellingVariance])
        .differentiable(),
    Op::new("LRN", normalise::local_response)
        .rounding(Composite)
        .unspecified(&[SquareOutOfRange, CancellingVariance])
        .differentiable(),
    Op::new("LayerNormalization", standardise::layer)
        .rounding(StashedInF32)
        .unspecified(&[SquareOutOfRange, CancellingVariance])
        .differentiable(),
    Op::new("LogSoftmax", softmax::log_softmax_op).unspecified(&[FormulaOverflow]).differentiable(),
    Op::new("LpNormalization", normalise::lp)
        .rounding(Composite)
        .unspecified(&[SquareOutOfRange])
        .differentiable(),
    Op::new("MeanVarianceNormalization", normalise::mean_variance)
        .rounding(Composite)
        .unspecified(&[SquareOutOfRange, CancellingVariance])
        .differentiable(),
    Op::new("RMSNormalization", standardise::rms)
        .rounding(StashedInF32)
        .unspecified(&[SquareOutOfRange])
        .differentiable(),
    Op::new("Softmax", softmax::softmax_op)
        .rounding(NoCancellation)
        .unspecified(&[FormulaOverflow])
        .differentiable(),
];
