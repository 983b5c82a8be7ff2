//! Random graphs whose gradients can be checked: their ops have rules, and their inputs do not tie.

use super::{Palette, Patterns, Sample, of_dtype, spliced};
use crate::error::Result;
use crate::tensor::{Rng, Tensor};

/// A graph of any of the three kinds. It may still have to be lowered to the `newest` opset.
pub(crate) fn differentiable(
    rng: &mut Rng,
    palette: &Palette,
    patterns: &Patterns,
    newest: Option<u32>,
) -> Result<Sample> {
    let spliced = if rng.one_in(4) { spliced::sample(rng, palette, patterns)? } else { None };
    let mut sample = match spliced {
        Some(sample) => sample,
        None if !palette.is_narrowed() && rng.one_in(4) => {
            let dtype = palette.dtype(rng);
            of_dtype(rng, dtype, false)?
        }
        None => palette.tame_sample(rng, newest)?,
    };
    for input in sample.inputs.values_mut().filter(|it| it.dtype().is_float()) {
        // Round numbers are where the kinks are.
        let mut shaken = |x: f64| {
            let share = (1 + rng.below(100_000)) as f64 / 1e6;
            if x == 0.0 { share } else { x * (1.0 - share) }
        };
        *input = Tensor::from_fn(input.dtype(), input.shape(), |i| shaken(input.at(i)));
    }
    Ok(sample)
}
