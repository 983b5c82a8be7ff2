//! A long Fourier transform as many short ones, since rustfft cannot be stopped within one.

use std::f64::consts::TAU;

use rustfft::num_complex::Complex64;
use rustfft::{FftDirection, FftPlannerScalar};

use crate::tensor::{Claim, work};

/// rustfft plans and does a transform of this length in a fraction of a second.
const LONGEST_PIECE: usize = 1 << 16;

pub(super) struct Transformer {
    /// The scalar planner's rounding does not depend on the processor's vector units.
    planner: FftPlannerScalar<f64>,
    scratch: Vec<Complex64>,
    longest_piece: usize,
}

impl Transformer {
    pub(super) fn new() -> Self {
        Self { planner: FftPlannerScalar::new(), scratch: Vec::new(), longest_piece: LONGEST_PIECE }
    }

    /// In place, and unscaled.
    pub(super) fn run(&mut self, signal: &mut [Complex64], direction: FftDirection) {
        let length = signal.len();
        work::spend(length);
        if length <= self.longest_piece {
            let plan = self.planner.plan_fft(length, direction);
            self.scratch.resize(plan.get_inplace_scratch_len(), Complex64::ZERO);
            return plan.process_with_scratch(signal, &mut self.scratch);
        }
        match (2..=length.isqrt()).rfind(|&factor| length.is_multiple_of(factor)) {
            Some(factor) => self.cooley_tukey(signal, factor, direction),
            None => self.bluestein(signal, direction),
        }
    }

    /// Transforms each of `parts` interleaved signals, and then across them.
    fn cooley_tukey(&mut self, signal: &mut [Complex64], parts: usize, direction: FftDirection) {
        let (length, each) = (signal.len(), signal.len() / parts);
        let _scratch = Claim::of::<Complex64>(length);
        let mut spectra = Vec::with_capacity(length);
        for part in 0..parts {
            spectra.extend(signal[part..].iter().step_by(parts));
            let spectrum = &mut spectra[part * each..];
            self.run(spectrum, direction);
            (0..each).for_each(|k| spectrum[k] *= root(part * k, length, direction));
        }
        for k in 0..each {
            let mut across: Vec<_> = spectra[k..].iter().step_by(each).copied().collect();
            self.run(&mut across, direction);
            signal[k..].iter_mut().step_by(each).zip(across).for_each(|(to, term)| *to = term);
        }
    }

    /// A transform of prime length is a convolution with a chirp, which may be padded.
    fn bluestein(&mut self, signal: &mut [Complex64], direction: FftDirection) {
        let (length, padded) = (signal.len(), (2 * signal.len()).next_power_of_two());
        let chirp = |k: usize| {
            root(((k as u128).pow(2) % (2 * length as u128)) as usize, 2 * length, direction)
        };
        let _scratch = Claim::of::<Complex64>(2 * padded);
        let [mut terms, mut filter] = [(); 2].map(|()| vec![Complex64::ZERO; padded]);
        for (k, number) in signal.iter().enumerate() {
            let chirp = chirp(k);
            terms[k] = number * chirp;
            (filter[k], filter[(padded - k) % padded]) = (chirp.conj(), chirp.conj());
        }
        self.run(&mut terms, FftDirection::Forward);
        self.run(&mut filter, FftDirection::Forward);
        terms.iter_mut().zip(filter).for_each(|(term, weight)| *term *= weight);
        self.run(&mut terms, FftDirection::Inverse);
        (0..length).for_each(|k| signal[k] = terms[k] * chirp(k) / padded as f64);
    }
}

/// The root of unity that is `steps` of `whole` round the circle.
fn root(steps: usize, whole: usize, direction: FftDirection) -> Complex64 {
    work::spend(1);
    let (sin, cos) = libm::sincos(TAU * (steps as f64 / whole as f64));
    Complex64::new(cos, if direction == FftDirection::Forward { -sin } else { sin })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tensor::unit_draw;

    #[test]
    fn pieces_give_what_rustfft_gives_whole() {
        for length in 1..80 {
            for direction in [FftDirection::Forward, FftDirection::Inverse] {
                let number = |i| Complex64::new(unit_draw(1, i), unit_draw(2, i));
                let mut whole: Vec<_> = (0..length).map(number).collect();
                let mut cut = whole.clone();
                FftPlannerScalar::new().plan_fft(length, direction).process(&mut whole);
                Transformer { longest_piece: 4, ..Transformer::new() }.run(&mut cut, direction);
                assert!(whole.iter().zip(cut).all(|(a, b)| (a - b).norm() < 1e-12), "{length}");
            }
        }
    }
}
