//! The two types that plain arithmetic works in: `f64` for floats and `i128` for everything else.
//!
//! Every element widens without loss, and narrowing rounds once, so an op needs no body per dtype.

use half::{bf16, f16};

use super::{DType, minifloat};

pub(crate) trait Wide: Copy + PartialOrd + std::fmt::Debug + Send + Sync + 'static {
    const ZERO: Self;
    const ONE: Self;

    /// Widens an element given by its bit pattern.
    fn decode(dtype: DType, bits: u64) -> Self;
    /// Narrows to a bit pattern, as Cast does: floats round to nearest even, integers wrap, a float
    /// into an integer truncates and saturates with NaN giving 0, and a bool is "not zero".
    fn encode(self, dtype: DType) -> u64;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn to_f64(self) -> f64;

    /// An f64 that rounds to any narrower format as the value itself would.
    fn to_odd_f64(self) -> f64 {
        self.to_f64()
    }

    /// `None` for integers.
    fn floats(_values: &[Self]) -> Option<&[f64]> {
        None
    }

    fn floats_mut(_values: &mut [Self]) -> Option<&mut [f64]> {
        None
    }

    fn is_nan(self) -> bool {
        self.partial_cmp(&self).is_none()
    }

    /// The value after a trip through `dtype`.
    fn rounded(self, dtype: DType) -> Self {
        Self::decode(dtype, self.encode(dtype))
    }
}

/// Calls a function that is generic over [`Wide`] with the type that suits a dtype.
macro_rules! widened {
    ($dtype:expr, $function:ident($($argument:expr),* $(,)?)) => {
        if $dtype.is_float() {
            $function::<f64>($($argument),*)
        } else {
            $function::<i128>($($argument),*)
        }
    };
}
pub(crate) use widened;

/// A pattern for the integer dtypes. Unlike `_`, it makes a new dtype fail to compile until it has a
/// conversion of its own.
macro_rules! any_integer {
    () => {
        DType::I8
            | DType::I16
            | DType::I32
            | DType::I64
            | DType::U8
            | DType::U16
            | DType::U32
            | DType::U64
            | DType::I4
            | DType::U4
            | DType::I2
            | DType::U2
            // A string's handle and a container's byte are only ever moved, as integers.
            | DType::String
            | DType::Container(_)
    };
}

macro_rules! any_minifloat {
    () => {
        DType::F8E4M3FN
            | DType::F8E4M3FNUZ
            | DType::F8E5M2
            | DType::F8E5M2FNUZ
            | DType::F8E8M0
            | DType::F6E2M3
            | DType::F6E3M2
            | DType::F4E2M1
    };
}

impl Wide for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    fn floats(values: &[Self]) -> Option<&[f64]> {
        Some(values)
    }

    fn floats_mut(values: &mut [Self]) -> Option<&mut [f64]> {
        Some(values)
    }

    #[inline(always)]
    fn decode(dtype: DType, bits: u64) -> Self {
        match dtype {
            DType::F32 => f32::from_bits(bits as u32).into(),
            DType::F64 => f64::from_bits(bits),
            DType::F16 => f16::from_bits(bits as u16).to_f32().into(),
            DType::BF16 => bf16::from_bits(bits as u16).to_f32().into(),
            any_minifloat!() => minifloat::decode(dtype, bits),
            DType::Bool | any_integer!() => integer_of(dtype, bits) as f64,
        }
    }

    #[inline]
    fn encode(self, dtype: DType) -> u64 {
        match dtype {
            DType::F32 => (self as f32).to_bits().into(),
            DType::F64 => self.to_bits(),
            DType::F16 => f16::from_f32(to_odd_f32(self)).to_bits().into(),
            DType::BF16 => bf16::from_f32(to_odd_f32(self)).to_bits().into(),
            any_minifloat!() => minifloat::encode(dtype, self),
            DType::Bool => (self != 0.0).into(),
            any_integer!() => {
                let range = dtype.integer_range();
                wrap((self as i128).clamp(*range.start(), *range.end()), dtype)
            }
        }
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    #[inline]
    fn times(self, other: Self) -> Self {
        self * other
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self
    }
}

impl Wide for i128 {
    const ZERO: Self = 0;
    const ONE: Self = 1;

    fn to_odd_f64(self) -> f64 {
        to_odd_f64(self)
    }

    #[inline]
    fn decode(dtype: DType, bits: u64) -> Self {
        if dtype.is_float() { f64::decode(dtype, bits) as i128 } else { integer_of(dtype, bits) }
    }

    #[inline]
    fn encode(self, dtype: DType) -> u64 {
        match dtype {
            DType::Bool => (self != 0).into(),
            DType::F64 => (self as f64).to_bits(),
            DType::F32 | DType::F16 | DType::BF16 | any_minifloat!() => {
                to_odd_f64(self).encode(dtype)
            }
            any_integer!() => wrap(self, dtype),
        }
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline]
    fn times(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self as f64
    }
}

#[inline]
fn integer_of(dtype: DType, bits: u64) -> i128 {
    let unused = u64::BITS - dtype.bits();
    if dtype.is_signed_integer() { ((bits << unused) as i64 >> unused).into() } else { bits.into() }
}

#[inline]
fn wrap(value: i128, dtype: DType) -> u64 {
    value as u64 & dtype.bit_mask()
}

/// Truncates, and sets the lowest bit if that lost anything, so that a second rounding to a
/// narrower type gives the correctly rounded result. `half`'s own `from_f64` rounds twice.
#[inline]
fn to_odd_f32(value: f64) -> f32 {
    let nearest = value as f32;
    if f64::from(nearest) == value || value.is_nan() {
        return nearest;
    }
    let overshot = f64::from(nearest).abs() > value.abs();
    f32::from_bits((nearest.to_bits() - u32::from(overshot)) | 1)
}

/// As [`to_odd_f32`], for an integer of more than 53 bits.
fn to_odd_f64(value: i128) -> f64 {
    let magnitude = value.unsigned_abs();
    let excess = (128 - magnitude.leading_zeros()).saturating_sub(53);
    let inexact = magnitude & ((1 << excess) - 1) != 0;
    let odd = (((magnitude >> excess) | u128::from(inexact)) << excess) as f64;
    if value < 0 { -odd } else { odd }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_beside_a_tie_round_once() {
        assert_eq!((1.0 + 2f64.powi(-11) + 2f64.powi(-40)).encode(DType::F16), 0x3c01);
        assert_eq!((1.0 + 2f64.powi(-8) + 2f64.powi(-22)).encode(DType::BF16), 0x3f81);
        assert_eq!(((1i128 << 60) + (1 << 36) + 1).encode(DType::F32), 0x5d80_0001);
    }

    #[test]
    fn every_half_tie_goes_to_even_and_its_neighbours_do_not() {
        for (dtype, largest) in [(DType::F16, 0x7bff), (DType::BF16, 0x7f7f)] {
            for low in 0..largest {
                let tie = (f64::decode(dtype, low) + f64::decode(dtype, low + 1)) / 2.0;
                assert_eq!(tie.encode(dtype), low + low % 2);
                assert_eq!(tie.next_down().encode(dtype), low);
                assert_eq!(tie.next_up().encode(dtype), low + 1);
            }
        }
    }

    #[test]
    fn floats_saturate_and_integers_wrap() {
        assert_eq!(300.7.encode(DType::U8), 255);
        assert_eq!((-300.7).encode(DType::I8), 0x80);
        assert_eq!(f64::NAN.encode(DType::I32), 0);
        assert_eq!(1e300.encode(DType::F16), 0x7c00);
        assert_eq!(300i128.rounded(DType::U8), 44);
        assert_eq!(128i128.rounded(DType::I8), -128);
    }
}
