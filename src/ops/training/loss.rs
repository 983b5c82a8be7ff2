//! Losses that pick each sample's log-probability by its label.

use crate::ops::lanes::map_lanes;
use crate::ops::nn::{log_softmax, of_log_softmax};
use crate::ops::sum::{mean, sum};
use crate::ops::term::int;
use crate::ops::{Call, OpResult, Operands, Prepared, Tape, Term, ensure, refuse};
use crate::tensor::{Claim, DType, Tensor, TensorType, shape};

pub(super) fn negative_log_likelihood(call: &Call) -> OpResult<Prepared> {
    let loss = Loss::read(call)?;
    let same = loss.clone();
    let prepared =
        Prepared::single(loss.output.clone(), move |operands| loss.of(&operands[0], operands))?;
    Ok(prepared.with_rule(move |tape| {
        let tape = tape.widened();
        let gradient = same.back_to(tape.operand(0), tape.arriving(), tape);
        tape.give(0, || gradient);
    }))
}

pub(super) fn softmax_cross_entropy(call: &Call) -> OpResult<Prepared> {
    let loss = Loss::read(call)?;
    let same = loss.clone();
    let prepared =
        Prepared::several(vec![loss.output.clone(), call.input(0).clone()], move |operands| {
            // The loss reads the log-probabilities before they are rounded.
            let scores = &operands[0];
            let wide = map_lanes(&converted(scores, DType::F64), &[1], log_softmax);
            Ok(vec![loss.of(&wide, operands)?, converted(&wide, scores.dtype())])
        })?;
    Ok(prepared.with_rule(move |tape| {
        let tape = tape.widened();
        let logs = tape.operand(0).op("LogSoftmax", &[], &[("axis", int(1))]);
        let through_loss = tape.arriving_at(0).map(|g| same.back_to(logs, g, tape));
        let total = through_loss.into_iter().chain(tape.arriving_at(1)).reduce(|a, b| a + b);
        tape.give(0, || of_log_softmax(total.expect("a gradient arrives"), logs, &[1]));
        tape.may_give_nothing(2);
    }))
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

#[derive(Clone)]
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

    /// Gives the weights their gradient, and returns that of the log-probabilities.
    fn back_to<'a>(&self, log_probabilities: Term<'a>, g: Term<'a>, tape: Tape<'a>) -> Term<'a> {
        let (extents, along) = (log_probabilities.shape(), [("axis", int(1))]);
        let samples = shape::collapsed(&extents, &[1]);
        let labels = tape.operand(1).cast(DType::I64).reshaped(&samples);
        let is_ignored = self.ignored.map(|label| labels.with("Equal", g.list([label])));
        let counted = |term: Term<'a>| is_ignored.map_or(term, |it| term.except_where(it));
        let classes = counted(labels);
        let weights = match tape.optional_operand(2) {
            Some(weights) => weights.with("Gather", classes),
            None => g.filled(&samples, 1.0),
        };
        let mut losses = -log_probabilities.op("GatherElements", &[classes], &along);
        let shares = match self.reduction {
            Reduction::None => g.reshaped(&samples),
            Reduction::Sum => g,
            Reduction::Mean => {
                losses = losses - tape.result(0);
                g / counted(weights).summed_to(&[])
            }
        };
        tape.give(2, || counted(shares * losses).scattered(classes, extents[1]));
        g.filled(&extents, 0.0).op(
            "ScatterElements",
            &[classes, counted(-shares * weights)],
            &along,
        )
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
