//! The scale of one output's noise, and the two tests that a backend's errors must pass on it.

use super::perturb::epsilon;
use crate::compare::{Comparison, Tolerance};
use crate::tensor::{DType, Tensor, Wide};

/// No element may be off by more than this many units of its noise.
const MOST_UNITS: f64 = 8.0;
/// Nor may their root mean square exceed this many. It shows a small error that many elements share.
const MOST_UNITS_ON_AVERAGE: f64 = 1.5;
/// Fewer elements than this have no steady average.
pub(super) const FEWEST_TO_AVERAGE: usize = 16;
/// A bound that would let the output be off by this share of its size is of no use.
const USELESS_SHARE: f64 = 0.5;
/// Where the two tests are that wide, an error may still be about as small as a correct run's: up to
/// this many times the worst of theirs.
const MOST_TIMES_THE_WORST_RUN: f64 = 2.0;
/// About how many elements a statistic of a tensor looks at.
const LOOKED_AT: usize = 2048;

pub(crate) struct Scale {
    /// The output without errors. If it is a container, all else here is of its
    /// [elements](Tensor::elements), and so are the tensors that are compared.
    pub(crate) centre: Tensor,
    /// Of each element. One that rounding may make or keep from being finite has an infinite unit.
    units: Vec<f64>,
    /// The part of each unit that all elements share.
    usual: f64,
    /// Present if the two tests are too wide for a pass to mean anything.
    doubt: Option<Doubt>,
}

struct Doubt {
    why: String,
    /// A stricter bound on the root mean square of the errors, if there is a useful one.
    clearing_error: Option<f64>,
}

impl Scale {
    /// An element's unit is the furthest that it strayed, plus what is usual for the whole tensor,
    /// since a few runs may leave it still by chance.
    pub(super) fn new(centre: Tensor, samples: &[Tensor], spoilt_by: Option<String>) -> Self {
        if centre.dtype().is_container() {
            let samples = Vec::from_iter(samples.iter().map(Tensor::elements));
            return Self {
                centre: centre.clone(),
                ..Self::new(centre.elements(), &samples, spoilt_by)
            };
        } else if centre.dtype() == DType::String {
            return Self::of_strings(centre, samples);
        }
        let (dtype, values) = (centre.dtype(), centre.widen::<f64>());
        let mut units = vec![0.0f64; values.len()];
        for sample in samples {
            let strayed =
                sample.widen().into_iter().zip(&values).map(|(it, &centre)| distance(it, centre));
            units.iter_mut().zip(strayed).for_each(|(unit, strayed)| *unit = unit.max(strayed));
        }
        let ordinary = ordinary_elements(&centre);
        let usual =
            if dtype == DType::Bool { 0.0 } else { usual_distance(&centre, samples, &ordinary) };
        units.iter_mut().for_each(|unit| *unit += usual);

        let size = root_mean_square(ordinary.iter().map(|&i| values[i]));
        let noise = root_mean_square(ordinary.iter().map(|&i| units[i].min(4.0 * size + 1.0)));
        let is_open = units.iter().filter(|unit| unit.is_infinite()).count() * 2 > units.len();
        let is_useless =
            is_open || noise > 0.0 && MOST_UNITS_ON_AVERAGE * noise >= USELESS_SHARE * size;
        let doubt = is_useless.then(|| {
            let from = spoilt_by.map(|node| format!(", from {node} on")).unwrap_or_default();
            let why = format!("no useful bound exists, since rounding or chance changes it about as much as its own size{from}");
            let worst_run = samples.iter().map(|it| error_size(it, &centre)).fold(0.0, f64::max);
            let bound = MOST_TIMES_THE_WORST_RUN * worst_run;
            let is_useful = values.len() >= FEWEST_TO_AVERAGE && bound < USELESS_SHARE * size;
            Doubt { why, clearing_error: is_useful.then_some(bound) }
        });
        if dtype.is_minifloat() {
            // Half of a step is already much, and only a whole one can happen.
        } else if dtype.is_float() && !samples.is_empty() {
            // Kernels may flush a subnormal of their working precision.
            let working = if dtype == DType::F64 { dtype } else { DType::F32 };
            let least = f64::decode(dtype, 1).max(f64::decode(working, 1) / epsilon(working));
            for (unit, value) in units.iter_mut().zip(&values).filter(|(_, it)| it.is_finite()) {
                *unit = unit.max(0.5 * epsilon(dtype) * value.abs() + least);
            }
        } else if dtype.is_float() {
            units
                .iter_mut()
                .zip(&values)
                .filter(|(_, it)| it.is_finite())
                .for_each(|(unit, it)| *unit = 0.5 * epsilon(dtype) * it.abs());
        }
        Self { centre, units, usual, doubt }
    }

    /// No string is near another, so one that rounding changes may be anything.
    fn of_strings(centre: Tensor, samples: &[Tensor]) -> Self {
        let varies = |i| samples.iter().any(|sample| sample.bits(i) != centre.bits(i));
        let units =
            Vec::from_iter((0..centre.len()).map(|i| if varies(i) { f64::INFINITY } else { 0.0 }));
        let doubt = units.contains(&f64::INFINITY).then(|| Doubt {
            why: "no bound exists for strings that rounding changes".to_owned(),
            clearing_error: None,
        });
        Self { centre, units, usual: 0.0, doubt }
    }

    /// Why the two tests are too wide for a pass to mean anything, if they are.
    pub(crate) fn doubt(&self) -> Option<&str> {
        self.doubt.as_ref().map(|doubt| &*doubt.why)
    }

    /// Why it proves nothing that `got` passes the two tests, if it does not.
    pub(crate) fn obstacle(&self, got: &Tensor, want: &Tensor) -> Option<&str> {
        let Doubt { why, clearing_error } = self.doubt.as_ref()?;
        let clears = |bound| got.ty() == want.ty() && error_size(got, want) <= bound;
        (!clearing_error.is_some_and(clears)).then_some(why)
    }

    /// An element that is badly off, beyond `errors` and its own noise, and yet within the noise that
    /// is usual for the tensor. In halves that may hide a wrong sign.
    pub(crate) fn drowned_element(
        &self,
        got: &Tensor,
        want: &Tensor,
        errors: &[f64],
    ) -> Option<usize> {
        // Less than this of the largest element is what any formula may lose in f32.
        const SLIGHT: f64 = 1.0 / 65536.0;
        let slight = SLIGHT * want.widen::<f64>().into_iter().map(f64::abs).fold(0.0, f64::max);
        (0..want.len()).find(|&i| {
            let (error, size) =
                (distance(got.at(i), want.at(i)) - errors[i], want.at::<f64>(i).abs());
            error > (size / 2.0).max(slight).max(MOST_UNITS * (self.units[i] - self.usual))
                && error <= MOST_UNITS * self.units[i]
        })
    }

    /// Whether the output is empty, or all NaN.
    pub(crate) fn has_no_number(&self) -> bool {
        let centre = self.centre.elements();
        (0..centre.len()).all(|i| centre.at::<f64>(i).is_nan())
    }

    /// How far each element may be from the expected one.
    pub(crate) fn atols(&self) -> Tensor {
        Tensor::from_fn(DType::F64, self.centre.elements().shape(), |i| {
            (MOST_UNITS * self.units[i]).min(f64::MAX)
        })
    }

    /// Holds each element to its own bound. `want` has the output's type.
    pub(crate) fn comparison(&self, got: &Tensor, want: &Tensor) -> Comparison {
        let judged = if got.ty() == want.ty() { self.masked(got, want) } else { got.clone() };
        let only_atols = Tolerance::Within { ulp: None, rtol: 0.0, atol: 0.0 };
        Comparison::with_atols(&judged, want, only_atols, Some(self.atols()))
    }

    /// `got`, with the expected value in place of each element that may be anything.
    fn masked(&self, got: &Tensor, want: &Tensor) -> Tensor {
        let source = |i: usize| if self.units[i].is_infinite() { want } else { got };
        Tensor::from_bits(got.dtype(), got.shape(), |i| source(i).bits(i))
    }

    /// The worst error and the average one, each as a multiple of its bound. Both tensors have the
    /// output's type.
    pub(crate) fn excess(&self, got: &Tensor, want: &Tensor) -> Excess {
        let (mut worst, mut squares, mut count) = (0.0f64, 0.0, 0);
        let pairs = got.widen::<f64>().into_iter().zip(want.widen());
        for (i, ((a, b), unit)) in
            pairs.zip(&self.units).enumerate().filter(|(_, (_, it))| it.is_finite())
        {
            // Two large integers may be one f64.
            let is_lost = !got.dtype().is_float() && got.bits(i) != want.bits(i);
            let error = distance(a, b).max(f64::from(is_lost));
            // Elements that nothing moves, such as a Relu's zeros, would water the average down.
            if error == 0.0 && b == 0.0 && *unit <= self.usual && got.dtype().is_float() {
                continue;
            }
            let units = if error == 0.0 { 0.0 } else { error / unit };
            (worst, squares, count) = (worst.max(units), squares + units * units, count + 1);
        }
        let average = if count < FEWEST_TO_AVERAGE { 0.0 } else { (squares / count as f64).sqrt() };
        Excess { worst: worst / MOST_UNITS, average: average / MOST_UNITS_ON_AVERAGE }
    }
}

/// Above 1, rounding does not explain it.
#[derive(Clone, Copy)]
pub(crate) struct Excess {
    pub(crate) worst: f64,
    pub(crate) average: f64,
}

pub(super) fn distance(a: f64, b: f64) -> f64 {
    match a.is_finite() && b.is_finite() {
        true => (a - b).abs(),
        false if a == b || a.is_nan() && b.is_nan() => 0.0,
        false => f64::INFINITY,
    }
}

/// The root mean square of the distances between two tensors of one type.
fn error_size(a: &Tensor, b: &Tensor) -> f64 {
    root_mean_square((0..a.len()).map(|i| distance(a.at(i), b.at(i))))
}

/// The values are scaled first, so that their squares stay in range.
fn root_mean_square(values: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let count = values.len().max(1) as f64;
    let largest = values.clone().map(f64::abs).fold(f64::MIN_POSITIVE, f64::max).min(f64::MAX);
    largest * (values.map(|it| (it / largest).powi(2)).sum::<f64>() / count).sqrt()
}

/// Some positions from all over the tensor, but for those whose values are vast, as a mask's are.
pub(super) fn ordinary_elements(tensor: &Tensor) -> Vec<usize> {
    // An odd step does not fall in with the tensor's rows.
    let spread = (0..tensor.len()).step_by((tensor.len() / LOOKED_AT) | 1);
    let size = |i: usize| tensor.at::<f64>(i).abs();
    let mut sizes: Vec<_> =
        spread.clone().map(size).filter(|it| it.is_finite() && *it > 0.0).collect();
    sizes.sort_unstable_by(f64::total_cmp);
    let vast = sizes.get(sizes.len() / 4).map_or(f64::MAX, |small| (1e4 * small).max(1e3));
    spread.filter(|&i| size(i) <= vast).collect()
}

/// The root mean square of how far those elements strayed, with the furthest fiftieth reined in.
pub(super) fn usual_distance(centre: &Tensor, samples: &[Tensor], positions: &[usize]) -> f64 {
    let strayed = |sample: &Tensor| {
        Vec::from_iter(positions.iter().map(|&i| distance(sample.at(i), centre.at(i))))
    };
    let mut all: Vec<_> = samples.iter().flat_map(strayed).filter(|it| it.is_finite()).collect();
    all.sort_unstable_by(f64::total_cmp);
    let far = all.get(all.len() * 49 / 50).copied().unwrap_or(0.0);
    root_mean_square(all.iter().map(|it| it.min(far)))
}

/// A quick sign that a value is lost in its noise, by which to name the node where that began.
pub(super) fn is_drowned(centre: &Tensor, sample: &Tensor) -> bool {
    let spread = || (0..centre.len()).step_by((centre.len() / 64) | 1);
    let size: f64 = spread().map(|i| centre.at::<f64>(i).abs()).filter(|it| it.is_finite()).sum();
    spread().map(|i| distance(sample.at(i), centre.at(i))).sum::<f64>() > size / 16.0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ones, each moved up or down by `error`.
    fn ones_off_by(error: f64, seed: u64) -> Tensor {
        let sign = |i| if crate::tensor::unit_draw(seed, i) < 0.5 { -1.0 } else { 1.0 };
        Tensor::from_fn(DType::F32, [256], |i| 1.0 + error * sign(i))
    }

    #[test]
    fn loud_noise_clears_only_an_error_like_its_own_and_deafening_noise_none() {
        let want = ones_off_by(0.0, 0);
        let clears = |noise, error| {
            let samples = Vec::from_iter((0..6).map(|seed| ones_off_by(noise, seed)));
            let (scale, got) = (Scale::new(want.clone(), &samples, None), ones_off_by(error, 9));
            assert!(scale.excess(&got, &want).average <= 1.0);
            scale.obstacle(&got, &want).is_none()
        };
        assert!(clears(0.2, 0.3) && !clears(0.2, 0.45));
        assert!(!clears(0.3, 0.0));
    }
}
