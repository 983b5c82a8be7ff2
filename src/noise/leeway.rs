//! What a backend's lower precision adds to the tolerance of one output.

use super::scale::{FEWEST_TO_AVERAGE, Scale, distance, ordinary_elements, usual_distance};
use crate::tensor::Tensor;

/// An element may be off by this many units, and their root mean square by the next. The first is
/// less than for a derived tolerance, since one of the runs rounds as the backend most likely does.
const MOST_UNITS: f64 = 2.0;
const MOST_UNITS_ON_AVERAGE: f64 = 0.8;

pub(crate) struct Leeway {
    /// Of each element; 0 where no rounding moved it.
    units: Vec<f64>,
    /// Whether each element overflowed in some run.
    overflows: Vec<bool>,
    /// Tells whether so much rounding leaves anything to judge.
    pub(crate) scale: Scale,
}

impl Leeway {
    /// `epsilon` is that of the lower precision.
    pub(super) fn new(scale: Scale, samples: &[Tensor], epsilon: f64) -> Self {
        let centre = &scale.centre;
        let usual = usual_distance(centre, samples, &ordinary_elements(centre));
        let unit = |i| {
            let value: f64 = centre.at(i);
            let strayed = samples.iter().map(|it| distance(it.at(i), value));
            match strayed.filter(|it| it.is_finite()).fold(0.0, f64::max) {
                0.0 => 0.0,
                strayed if !centre.dtype().is_float() => strayed / MOST_UNITS,
                strayed => (strayed + usual.min(strayed)).max(epsilon * value.abs() / MOST_UNITS),
            }
        };
        let overflows = |i| samples.iter().any(|it| distance(it.at(i), centre.at(i)).is_infinite());
        let positions = || 0..centre.len();
        Self {
            units: positions().map(unit).collect(),
            overflows: positions().map(overflows).collect(),
            scale,
        }
    }

    /// `got`, with the expected value in place of each element that the precision explains. `own` is
    /// what the case's tolerance allows an element. The three tensors have one type.
    pub(crate) fn forgiving(
        &self,
        got: &Tensor,
        want: &Tensor,
        own: impl Fn(usize) -> f64,
    ) -> Tensor {
        let units = |i: usize| match self.units[i] {
            0.0 => None,
            unit => match distance(got.at(i), want.at(i)) {
                f64::INFINITY => None,
                error => Some((error - own(i)).max(0.0) / unit),
            },
        };
        let is_explained = |units: &f64| *units <= MOST_UNITS;
        let explained: Vec<_> = (0..want.len()).filter_map(units).filter(is_explained).collect();
        let squares: f64 = explained.iter().map(|units| units * units).sum();
        // A small error that many elements share is no rounding.
        let is_biased = want.dtype().is_float()
            && explained.len() >= FEWEST_TO_AVERAGE
            && squares > explained.len() as f64 * MOST_UNITS_ON_AVERAGE.powi(2);
        let source = |i| {
            let overflowed = self.overflows[i] && !got.at::<f64>(i).is_finite();
            if overflowed || !is_biased && units(i).is_some_and(|it| is_explained(&it)) {
                want
            } else {
                got
            }
        };
        Tensor::from_bits(want.dtype(), want.shape(), |i| source(i).bits(i))
    }
}
