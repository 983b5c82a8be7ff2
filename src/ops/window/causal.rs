//! A depthwise convolution along time, which carries its last samples from one call to the next.

use super::conv::biased;
use crate::ops::elementwise::sigmoid;
use crate::ops::sum::sum;
use crate::ops::{Call, OpResult, Prepared, ensure, refuse};
use crate::tensor::{Tensor, TensorType, Wide};

pub(super) fn causal_conv(call: &Call) -> OpResult<Prepared> {
    let (x, w) = (call.input(0), call.input(1));
    let &[batch, channels, len] = &x.shape[..] else {
        refuse!("input must have rank 3, but is {x}")
    };
    ensure!(
        w.rank() == 3 && w.shape[..2] == [channels, 1] && w.shape[2] >= 1,
        "input is {x}, so weight must have shape [{channels}, 1, k] with k at least 1, but is {w}"
    );
    let (taps, dilation) = (w.shape[2], call.int("dilation").unwrap_or(1));
    ensure!(dilation >= 1, "dilation must be at least 1, not {dilation}");
    let dilation = dilation as usize;
    let history = (taps - 1).saturating_mul(dilation);
    ensure!(history < i64::MAX as usize, "{taps} taps with dilation {dilation} span too much");
    let gated = match call.string("activation").unwrap_or("none") {
        "none" => false,
        "silu" | "swish" => true,
        other => refuse!("activation must be none, silu or swish, not '{other}'"),
    };
    let state = TensorType::new(x.dtype, [batch, channels, history]);
    call.expect_shape(2, &[channels])?;
    call.expect_shape(3, &state.shape)?;

    let state = (call.output_count() > 1).then_some(state);
    let outputs = [x.clone()].into_iter().chain(state.clone()).collect();
    Prepared::several(outputs, move |operands| {
        let (x, w, dtype) = (&operands[0], &operands[1], operands[0].dtype());
        // The bits of a sample, in a row's history followed by its input.
        let sample = |row: usize, time: usize| match time.checked_sub(history) {
            Some(time) => x.bits(row * len + time),
            None => operands.get(3).map_or(0, |past| past.bits(row * history + time)),
        };
        let add_bias = biased::<f64>(operands.get(2));
        let output = Tensor::from_fn(dtype, x.shape(), |i| {
            let (row, time, channel) = (i / len, i % len, i / len % channels);
            let term = |tap: usize| {
                let sample = f64::decode(dtype, sample(row, time + tap * dilation));
                w.at::<f64>(channel * taps + tap) * sample
            };
            let z = add_bias(channel, sum((0..taps).map(term)));
            if gated { z * sigmoid(z) } else { z }
        });
        let present = state.as_ref().map(|state| {
            Tensor::from_bits(dtype, &state.shape[..], |i| sample(i / history, len + i % history))
        });
        Ok([output].into_iter().chain(present).collect())
    })
}
