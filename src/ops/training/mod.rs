//! Losses, and the steps of optimisers.

mod loss;
mod optimiser;

use super::Op;

pub(super) const OPS: &[Op] = &[
    Op::new("NegativeLogLikelihoodLoss", loss::negative_log_likelihood),
    Op::new("SoftmaxCrossEntropyLoss", loss::softmax_cross_entropy),
    Op::new("ai.onnx.preview.training.Adagrad", optimiser::adagrad),
    Op::new("ai.onnx.preview.training.Adam", optimiser::adam),
    Op::new("ai.onnx.preview.training.Momentum", optimiser::momentum),
];
