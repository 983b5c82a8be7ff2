//! A bank of triangular filters, evenly spaced on the mel scale.

use super::{output_dtype, required_count};
use crate::ops::{Call, OpResult, Prepared, ensure};
use crate::tensor::{Claim, Tensor, TensorType};

pub(super) fn weight_matrix(call: &Call) -> OpResult<Prepared> {
    let (bands, length) = (required_count(call, 0, 0)?, required_count(call, 1, 0)?);
    (2..5).try_for_each(|slot| call.expect_one_element(slot))?;
    let (dtype, bins) = (output_dtype(call)?, length / 2 + 1);
    Prepared::single(TensorType::new(dtype, [bins, bands]), move |operands| {
        let [rate, low, high] = [2, 3, 4].map(|slot| operands[slot].at::<f64>(0));
        ensure!(rate > 0.0, "sample_rate must be 1 or more, not {rate}");
        let bin_of = |hertz: f64| ((length + 1) as f64 * hertz / rate).floor();
        ensure!(
            0.0 <= low && low <= high && bin_of(high) <= bins as f64,
            "{low} Hz to {high} Hz is not a range within the spectrum of {rate} samples a second"
        );
        // Even steps in mels are even ratios of `700 + hertz`. The spec leaves the corners open;
        // its tests take `bands + 2` steps, and round each corner down to a bin.
        let log_step = ((high - low) / (700.0 + low)).ln_1p() / (bands + 2) as f64;
        let corner = |k: usize| bin_of(low + (700.0 + low) * (k as f64 * log_step).exp_m1());
        let _scratch = Claim::of::<f64>(bands);
        let corners: Vec<_> = (0..bands + 2).map(corner).collect();
        Ok(Tensor::from_fn(dtype, [bins, bands], |i| {
            let bin = (i / bands) as f64;
            let [start, peak, end] = [0, 1, 2].map(|k| corners[i % bands + k]);
            match bin {
                _ if bin == peak => 1.0,
                _ if start < bin && bin < peak => (bin - start) / (peak - start),
                _ if peak < bin && bin < end => (end - bin) / (end - peak),
                _ => 0.0,
            }
        }))
    })
}
