//! Normalisations that divide by a deviation, then scale and shift by operands 1 and 2.

use super::gradient::{Standardising, Statistics};
use super::moments::Moments;
use super::precision::{cast, lossy_stash_type, stash_type};
use crate::ops::lanes::{lane_len, lanes};
use crate::ops::{Call, Idiom, Lanes, OpResult, Operands, Prepared, Tape, axis, ensure};
use crate::tensor::{DType, Layout, Tensor, TensorType, Wide, shape};

/// How a node's operand is cut into lanes, and how its scale and bias line up with it.
struct Normalisation {
    output: TensorType,
    /// The operand's shape, with axes split or joined as suits the op.
    view: Vec<usize>,
    axes: Vec<usize>,
    /// The shape under which scale and bias broadcast to `view`, if it is not their own.
    parameters: Option<Vec<usize>>,
    /// What each lane is cast to, before and after it is standardised.
    stash: Option<DType>,
}

impl Normalisation {
    /// Lanes that span `axis` and every axis after it.
    fn trailing(call: &Call, dtype: DType) -> OpResult<Self> {
        let x = call.input(0);
        for (slot, ty) in call.inputs().enumerate().skip(1) {
            let name = call.input_name(slot);
            ensure!(
                shape::broadcasts_to(&ty.shape, &x.shape),
                "{name} is {ty}, which does not broadcast to {x}"
            );
        }
        Ok(Self {
            output: TensorType::new(dtype, x.shape.clone()),
            view: x.shape.clone(),
            axes: (axis(call.int("axis").unwrap_or(-1), x.rank())?..x.rank()).collect(),
            parameters: None,
            stash: lossy_stash_type(call)?,
        })
    }

    /// Lanes along `axes` of `[batch, group, channel in the group, position]`. Without `groups`,
    /// each channel is one.
    fn by_channel(call: &Call, groups: Option<i64>, axes: &[usize]) -> OpResult<Self> {
        let x = call.input(0);
        let channels = x.shape.get(1).copied().unwrap_or(1);
        for (slot, ty) in call.inputs().enumerate().skip(1) {
            let name = call.input_name(slot);
            ensure!(ty.shape == [channels], "{name} is {ty}, but {x} has {channels} channels");
        }
        let mut split = [channels, 1];
        if let Some(groups) = groups {
            ensure!(
                groups > 0 && channels.is_multiple_of(groups as usize),
                "the {channels} channels of {x} do not split into {groups} groups"
            );
            if channels > 0 {
                split = [groups as usize, channels / groups as usize];
            }
        }
        Ok(Self {
            output: x.clone(),
            view: vec![x.shape[0], split[0], split[1], x.shape.iter().skip(2).product()],
            axes: axes.to_vec(),
            parameters: Some(vec![split[0], split[1], 1]),
            stash: None,
        })
    }

    /// Lanes along the batch axis alone, with parameters for each element of a sample.
    fn by_activation(call: &Call) -> OpResult<Self> {
        let x = call.input(0);
        (1..call.input_count()).try_for_each(|slot| call.expect_shape(slot, &x.shape[1..]))?;
        let view = x.shape.clone();
        Ok(Self { output: x.clone(), view, axes: vec![0], parameters: None, stash: None })
    }

    /// Hands `standardise` each lane and its number. An empty operand has no lanes.
    fn run(&self, operands: &Operands, mut standardise: impl FnMut(usize, &mut [f64])) -> Tensor {
        let dtype = self.output.dtype;
        let mut result = Tensor::zeros(dtype, self.output.shape.clone());
        if result.len() == 0 {
            return result;
        }
        let mut order: Vec<_> = (0..self.view.len()).collect();
        order.sort_by_key(|axis| self.axes.contains(axis));
        let in_lane_order = |slot: usize| {
            let tensor = operands.get(slot)?;
            let stored = Layout::row_major(self.parameters.as_deref().unwrap_or(tensor.shape()));
            let positions = stored.broadcast(&self.view).permuted(&order).positions();
            Some(positions.map(|position| tensor.at::<f64>(position)))
        };
        let (mut scales, mut biases) = (in_lane_order(1), in_lane_order(2));
        let (x, mut values, mut writer) = (&operands[0], Vec::new(), result.writer());
        for (number, lane) in lanes(&self.view, &self.axes).enumerate() {
            x.widen_into(lane.clone(), &mut values);
            cast(&mut values, self.stash);
            standardise(number, &mut values);
            cast(&mut values, self.stash);
            for (position, value) in lane.zip(&values) {
                let scale = scales.as_mut().and_then(Iterator::next).expect("a scale");
                // Only -0 leaves every value as it is.
                let bias = biases.as_mut().and_then(Iterator::next).unwrap_or(-0.0);
                writer.set(position, value * scale + bias);
            }
        }
        result
    }

    fn rule(&self, statistics: Statistics, epsilon: f64) -> impl Fn(Tape) + use<> {
        let (view, axes, parameters) =
            (self.view.clone(), self.axes.clone(), self.parameters.clone());
        let standardising = Standardising { view, axes, parameters, statistics, epsilon };
        move |tape| standardising.rule(tape)
    }

    /// `None` if the node casts what it works on.
    fn idiom(&self, call: &Call, lanes: Lanes) -> Option<Idiom> {
        let is_plain = self.stash.is_none() && call.input(0).dtype == self.output.dtype;
        is_plain.then(|| Idiom::Standardisation { lanes, epsilon: epsilon(call) })
    }

    fn prepared(self, call: &Call, statistics: Statistics) -> OpResult<Prepared> {
        let moments = if statistics == Statistics::AboutZero {
            Moments::about_zero
        } else {
            Moments::about_mean
        };
        let (epsilon, terms) = (epsilon(call), lane_len(&self.view, &self.axes));
        let rule = self.rule(statistics, epsilon);
        let lanes = match self.parameters {
            Some(_) => Lanes::Channels(self.view[2]),
            None => {
                Lanes::Trailing { axis: self.axes[0], centred: statistics != Statistics::AboutZero }
            }
        };
        let idiom = self.idiom(call, lanes);
        let prepared = Prepared::single(self.output.clone(), move |operands| {
            Ok(self.run(operands, |_, lane| _ = moments(lane).standardise(lane, epsilon)))
        })?;
        Ok(prepared.with_terms(terms).with_idiom(idiom).with_rule(rule))
    }
}

fn epsilon(call: &Call) -> f64 {
    call.float("epsilon").unwrap_or(1e-5f32.into())
}

pub(super) fn expect_channel_axis(call: &Call) -> OpResult<()> {
    let x = call.input(0);
    ensure!(x.rank() >= 2, "{x} lacks a batch axis or a channel axis");
    Ok(())
}

pub(super) fn instance(call: &Call) -> OpResult<Prepared> {
    expect_channel_axis(call)?;
    Normalisation::by_channel(call, None, &[3])?.prepared(call, Statistics::OfLane)
}

pub(super) fn group(call: &Call) -> OpResult<Prepared> {
    expect_channel_axis(call)?;
    let norm = Normalisation::by_channel(call, call.int("num_groups"), &[2, 3])?;
    Normalisation { stash: lossy_stash_type(call)?, ..norm }.prepared(call, Statistics::OfLane)
}

pub(super) fn rms(call: &Call) -> OpResult<Prepared> {
    Normalisation::trailing(call, call.input(1).dtype)?.prepared(call, Statistics::AboutZero)
}

pub(super) fn layer(call: &Call) -> OpResult<Prepared> {
    let (norm, epsilon) = (Normalisation::trailing(call, call.input(0).dtype)?, epsilon(call));
    let stash = stash_type(call)?;
    if call.output_count() == 1 {
        return norm.prepared(call, Statistics::OfLane);
    }
    let saved = TensorType::new(stash, shape::collapsed(&norm.view, &norm.axes));
    let outputs = vec![norm.output.clone(), saved.clone(), saved.clone()];
    let terms = lane_len(&norm.view, &norm.axes);
    let rule = norm.rule(Statistics::OfLane, epsilon);
    let prepared = Prepared::several(outputs, move |operands| {
        let mut means = Tensor::from_fn(stash, saved.shape.clone(), |_| f64::NAN);
        let mut inverses = means.clone();
        let y = norm.run(operands, |number, lane| {
            let moments = Moments::about_mean(lane);
            means.set_bits(number, moments.mean.encode(stash));
            inverses.set_bits(number, moments.standardise(lane, epsilon).recip().encode(stash));
        });
        Ok(vec![y, means, inverses])
    })?;
    Ok(prepared.with_terms(terms).with_rule(rule))
}

pub(super) fn batch(call: &Call) -> OpResult<Prepared> {
    ensure!(call.input(0).rank() > 0, "{} lacks a batch axis", call.input(0));
    let epsilon = epsilon(call);
    let momentum = call.float("momentum").unwrap_or(0.9f32.into());
    let asks_for_statistics = (1..call.output_count()).any(|slot| call.wants_output(slot));
    let (training, switch) = match call.version() {
        ..7 => (call.int("is_test").unwrap_or(0) == 0, "is_test is 0"),
        // Between the two attributes, asking for the statistics is what turns training on.
        version => {
            (call.flag("training_mode", version < 14 && asks_for_statistics)?, "training_mode is 1")
        }
    };
    ensure!(training || !asks_for_statistics, "it makes only Y unless {switch}");
    // Before opset 7 the text gives the parameters one entry per channel, whatever `spatial` is.
    let is_per_channel = call.version() < 7 && !training && call.input(1).rank() == 1;
    let norm = match call.flag("spatial", true)? || is_per_channel || call.input(0).rank() == 1 {
        true => Normalisation::by_channel(call, None, &[0, 3])?,
        false => Normalisation::by_activation(call)?,
    };

    let mut outputs = vec![call.input(3).clone(); call.output_count()];
    outputs[0] = norm.output.clone();
    let count = outputs.len();
    let is_by_channel = norm.parameters.is_some() && call.input(0).rank() > 1;
    let idiom = norm.idiom(call, Lanes::Given).filter(|_| is_by_channel && !training);
    let rule = norm
        .rule(if training { Statistics::Running { momentum } } else { Statistics::Given }, epsilon);
    let prepared = Prepared::several(outputs, move |operands| {
        let given = [&operands[3], &operands[4]];
        let mut seen = [(); 2].map(|()| vec![f64::NAN; given[0].len()]);
        let y = norm.run(operands, |channel, lane| {
            if training {
                let moments = Moments::about_mean(lane);
                (seen[0][channel], seen[1][channel]) = (moments.mean, moments.variance());
                moments.standardise(lane, epsilon);
            } else {
                let [mean, variance] = given.map(|tensor| tensor.at::<f64>(channel));
                let root = (variance + epsilon).sqrt();
                lane.iter_mut().for_each(|x| *x = (*x - mean) / root);
            }
        });
        // The running mean and variance, then (before opset 14) those of this batch.
        let statistic = |slot: usize| {
            let (given, seen) = (given[slot % 2], &seen[slot % 2]);
            Tensor::from_fn(given.dtype(), given.shape(), |i| match slot {
                0 | 1 => given.at::<f64>(i) * momentum + seen[i] * (1.0 - momentum),
                _ => seen[i],
            })
        };
        Ok([y].into_iter().chain((0..count - 1).map(statistic)).collect())
    })?;
    Ok(prepared.with_idiom(idiom).with_rule(rule))
}
