//! The narrower formats in which a backend may say that it computes a dtype.

use crate::tensor::random::split_mix;
use crate::tensor::{DType, Tensor, unit_draw};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Format {
    pub(crate) name: &'static str,
    /// Of the significand, its implicit one included.
    bits: u32,
    /// Of the smallest and the largest normal numbers.
    exponents: (i32, i32),
}

impl Format {
    pub(crate) const ALL: [Format; 4] = [
        Format { name: "tf32", bits: 11, exponents: (-126, 127) },
        Format { name: "bf16", bits: 8, exponents: (-126, 127) },
        Format { name: "f16", bits: 11, exponents: (-14, 15) },
        Format { name: "f32", bits: 24, exponents: (-126, 127) },
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name == name)
    }

    /// `to_whole` rounds a count of steps.
    fn round(self, value: f64, to_whole: impl Fn(f64) -> f64) -> f64 {
        if value == 0.0 || !value.is_finite() {
            return value;
        }
        let exponent = libm::ilogb(value).max(self.exponents.0);
        let step = libm::scalbn(1.0, exponent + 1 - self.bits as i32);
        let rounded = to_whole(value / step) * step;
        if rounded.abs() < libm::scalbn(2.0, self.exponents.1) {
            rounded
        } else {
            value * f64::INFINITY
        }
    }
}

/// What a backend computes each float dtype in, where that is not as usual. Sums are still kept in
/// f32, unless a half is said to be computed in itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Precision(pub(crate) Vec<(DType, Format)>);

impl Precision {
    pub(crate) const USUAL: &'static Self = &Self(Vec::new());

    fn of(&self, dtype: DType) -> Option<Format> {
        self.0.iter().find(|(own, _)| *own == dtype).map(|(_, format)| *format)
    }

    /// Whether some value of the dtype may be lost in its format.
    pub(super) fn narrows(&self, dtype: DType) -> bool {
        self.of(dtype)
            .is_some_and(|it| it.name != dtype.name() && it.bits < dtype.precision().max(12))
    }

    pub(super) fn sums_in_halves(&self, dtype: DType) -> bool {
        dtype.is_narrow_float() && self.of(dtype).is_some_and(|it| it.name == dtype.name())
    }

    /// The gap between 1 and the next number in the dtype's format, or 0 if that loses nothing.
    pub(super) fn epsilon(&self, dtype: DType) -> f64 {
        let format = self.of(dtype).filter(|_| self.narrows(dtype) || self.sums_in_halves(dtype));
        format.map_or(0.0, |it| 0.5f64.powi(it.bits as i32 - 1))
    }

    /// Run 0 rounds to nearest, as most backends do. The others round each element up or down at
    /// random, which stands for rounding in other places. Hardware may also cut f32 to tf32.
    pub(super) fn rounded(&self, tensor: &Tensor, run: usize, seed: u64) -> Tensor {
        let Some(format) = self.of(tensor.dtype()).filter(|_| self.narrows(tensor.dtype())) else {
            return tensor.clone();
        };
        let seed = split_mix(seed, 1);
        Tensor::from_fn(tensor.dtype(), tensor.shape(), |i| match run {
            0 => format.round(tensor.at(i), f64::round_ties_even),
            1 if format.name == "tf32" => format.round(tensor.at(i), f64::trunc),
            _ => format.round(tensor.at(i), |steps| (steps + unit_draw(seed, i) * 0.999).floor()),
        })
    }
}

#[cfg(test)]
mod tests {
    use half::{bf16, f16};

    use super::*;

    #[test]
    fn rounding_to_nearest_is_that_of_the_half_crate() {
        let [_, to_bf16, to_f16, _] = Format::ALL;
        for draw in 0..20_000 {
            let value = f32::from_bits(split_mix(7, draw) as u32);
            let ours = |format: Format| format.round(value.into(), f64::round_ties_even) as f32;
            assert!(value.is_nan() || ours(to_bf16) == bf16::from_f32(value).to_f32(), "{value}");
            assert!(value.is_nan() || ours(to_f16) == f16::from_f32(value).to_f32(), "{value}");
        }
    }
}
