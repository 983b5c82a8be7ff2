//! The one `rtol` and `atol` that a test directory has for all its outputs.

use crate::compare::{Closeness, Tolerance};
use crate::error::{Error, Result};
use crate::tensor::Tensor;

/// An expected tensor, and how closely the case holds an output to it.
pub(super) struct Checked {
    pub(super) name: String,
    pub(super) tensor: Tensor,
    pub(super) tolerance: Tolerance,
}

/// A bound that admits all that the case does and little else. Leaving `data.json` out would mean
/// ONNX's default, which is looser by far for f32, so it is written even where it is inexact.
pub(super) fn covering(outputs: &[Checked], notes: &mut Vec<String>) -> Result<Closeness> {
    let own = |output: &Checked| output.tolerance.closeness(output.tensor.dtype());
    let shared = outputs.iter().map(|output| own(output).0).fold(Closeness::EQUAL, Closeness::or);
    let Closeness { rtol, atol } = shared;
    if !(rtol.is_finite() && atol.is_finite()) {
        return Err(Error::unsupported("no finite rtol and atol cover the case's tolerance"));
    }

    for output @ Checked { name, tensor, tolerance } in outputs {
        let has_zero = || (0..tensor.len()).any(|i| tensor.at::<f64>(i) == 0.0);
        let loses_sign = *tolerance == Tolerance::Bits && tensor.dtype().is_float() && has_zero();
        let note = if own(output) != (shared, true) {
            let wanted = tolerance.describe(tensor.dtype());
            format!(
                "data.json cannot say '{wanted}' of '{name}', and is looser: \
                 rtol {rtol:.1e}, atol {atol:.1e}"
            )
        } else if loses_sign {
            format!("data.json cannot say 'bits' of '{name}', and is looser: 0 matches -0")
        } else {
            continue;
        };
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    Ok(shared)
}
