//! Losses, gradients, and the steps of optimisers.

pub(super) mod gradient;
mod loss;
mod optimiser;

use super::Op;

pub(super) const OPS: &[Op] = &[
    Op::new("NegativeLogLikelihoodLoss", loss::negative_log_likelihood).differentiable(),
    Op::new("SoftmaxCrossEntropyLoss", loss::softmax_cross_entropy).differentiable(),
    Op::new("ai.onnx.preview.training.Adagrad", optimiser::adagrad),
    Op::new("ai.onnx.preview.training.Adam", optimiser::adam),
    Op::new(gradient::GRADIENT, gradient::gradient).pinned(),
    Op::new("ai.onnx.preview.training.Momentum", optimiser::momentum),
];
