//! What a normalisation loses to its variance. ONNX's function bodies take the square of the mean
//! from the mean of the squares, and kernels do too, so a lane whose mean dwarfs its spread is
//! computed far less well than its operands' errors would suggest.

use super::interval::epsilon;
use super::{BoundedNode, Bounds};
use crate::tensor::{DType, Rng, Tensor};

const PROBES: usize = 3;

/// The node's first result, with each element of its first operand changed.
fn with_changed_data(
    bounded: &BoundedNode,
    mut change: impl FnMut(usize, f64) -> f64,
) -> Option<Vec<f64>> {
    let results = bounded.evaluate(|slot, Bounds { centre, .. }| match slot {
        0 => Tensor::from_fn(centre.dtype(), centre.shape(), |i| change(i, centre.at(i))),
        _ => centre.clone(),
    });
    Some(results.ok()?[0].widen())
}

/// The further error in the first result, whose elements reach `peak`. `None` if each lane has one
/// element: a kernel may then cancel terms that only epsilon keeps finite.
pub(super) fn error(bounded: &BoundedNode, centre: &Tensor, work: DType, peak: f64) -> Option<f64> {
    let ramp = |sign: f64| with_changed_data(bounded, |i, _| sign * (i % 251) as f64);
    if ramp(1.0)? == ramp(-1.0)? {
        return None;
    }
    // A relative change in the data comes out multiplied by the ratio of the mean to the spread.
    // Rounding in the variance comes out multiplied by the square of that.
    let (nudge, mut rng, mut gain) = (4.0 * epsilon(centre.dtype()), Rng::new(0), 0f64);
    for _ in 0..PROBES {
        let nudged = |_, x: f64| x * if rng.one_in(2) { 1.0 + nudge } else { 1.0 - nudge };
        for (i, other) in with_changed_data(bounded, nudged)?.into_iter().enumerate() {
            gain = gain.max((other - centre.at::<f64>(i)).abs() / nudge);
        }
    }
    Some(2.0 * epsilon(work) * gain * gain / peak)
}
