//! Losses that pick each sample's log-probability by its label.

use crate::ops::lanes::map_lanes;
use crate::ops::nn::log_softmax;
use crate::ops::sum::{mean, sum};
use crate::ops::{Call, OpResult, Operands, Prepared, ensure, refuse};
use crate::tensor::{Claim, DType, Tensor, TensorType, shape};

pub(super) fn negative_log_likelihood(call: &Call) -> OpResult<Prepared> {
    let loss = Loss::read(call)?;
    Prepared::single(loss.output.clone(), move |operands| loss.of(&operands[0], operands))
}

pub(super) fn softmax_cross_entropy(call: &Call) -> OpResult<Prepared> {
    let loss = Loss::read(call)?;
    Prepared::several(vec![loss.output.clone(), call.input(0).clone()], move |operands| {
        // The loss reads the log-probabilities before they are rounded.
        let scores = &operands[0];
        let wide = map_lanes(&converted(scores, DType::F64), &[1], log_softmax);
        Ok(vec![loss.of(&wide, operands)?, converted(&wide, scores.dtype())])
    })
}

fn converted(x: &Tensor, dtype: DType) -> Tensor {
    Tensor::from_fn(dtype, x.shape(), |i| x.at::<f64>(i))
}

#[derive(Clone, Copy, PartialEq)]
enum Reduction {
    None,
    Sum,
    Mean,
}

struct Loss {
    output: TensorType,
    reduction: Reduction,
    ignored: Option<i128>,
}

impl Loss {
    fn read(call: &Call) -> OpResult<Self> {
        let (scores, name) = (call.input(0), call.input_name(0));
        ensure!(scores.rank() >= 2, "{name} must have rank 2 or more, but is {scores}");
        let samples = shape::without(&scores.shape, &[1]);
        call.expect_shape(1, &samples)?;
        call.expect_shape(2, &[scores.shape[1]])?;
        let (reduction, shape) = match call.string("reduction").unwrap_or("mean") {
            "none" => (Reduction::None, samples),
            "sum" => (Reduction::Sum, Vec::new()),
            "mean" => (Reduction::Mean, Vec::new()),
            other => refuse!("reduction must be none, sum or mean, not '{other}'"),
        };
        let ignored = call.int("ignore_index").map(i128::from);
        Ok(Self { output: TensorType::new(scores.dtype, shape), reduction, ignored })
    }

    fn of(&self, log_probabilities: &Tensor, operands: &Operands) -> OpResult<Tensor> {
        let labels = &operands[1];
        let classes = log_probabilities.shape()[1];
        let inner = shape::count(&labels.shape()[1..]);
        let _scratch = Claim::of::<[f64; 2]>(labels.len());
        let (mut losses, mut weights) = (vec![0.0; labels.len()], vec![0.0; labels.len()]);
        for i in 0..labels.len() {
            let label: i128 = labels.at(i);
            if Some(label) == self.ignored {
                continue;
            }
            ensure!(
                (0..classes as i128).contains(&label),
                "the label {label} is out of range for {classes} classes"
            );
            let class = label as usize;
            weights[i] = operands.get(2).map_or(1.0, |weights| weights.at(class));
            let position = (i / inner * classes + class) * inner + i % inner;
            losses[i] = -log_probabilities.at::<f64>(position) * weights[i];
        }
        let TensorType { dtype, shape } = &self.output;
        Ok(Tensor::from_fn(*dtype, &**shape, |i| match self.reduction {
            Reduction::None => losses[i],
            Reduction::Sum => sum(losses.iter().copied()),
            // Means, since the sums may overflow where their ratio does not.
            Reduction::Mean => mean(losses.iter().copied()) / mean(weights.iter().copied()),
        }))
    }
}
