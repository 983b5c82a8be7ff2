//! Arithmetic in each dtype's own Rust type.

use bytemuck::Pod;
use half::{bf16, f16};

pub(super) trait Native: Pod + PartialOrd {
    /// What sums and products are accumulated in: `f64`, or a 64-bit integer that wraps.
    type Total: Native;

    const ZERO: Self;
    const ONE: Self;
    const LOWEST: Self;
    const HIGHEST: Self;

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn neg(self) -> Self;
    fn abs(self) -> Self;
    /// NaN wins, and +0 is above -0.
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn total(self) -> Self::Total;
}

macro_rules! integers {
    ($($rust:ty => $total:ty),*) => {$(
        impl Native for $rust {
            type Total = $total;

            const ZERO: Self = 0;
            const ONE: Self = 1;
            const LOWEST: Self = Self::MIN;
            const HIGHEST: Self = Self::MAX;

            #[inline]
            fn add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline]
            fn sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline]
            fn mul(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline]
            fn neg(self) -> Self {
                self.wrapping_neg()
            }

            #[inline]
            fn abs(self) -> Self {
                self.abs_diff(0) as Self
            }

            #[inline]
            fn max(self, other: Self) -> Self {
                Ord::max(self, other)
            }

            #[inline]
            fn min(self, other: Self) -> Self {
                Ord::min(self, other)
            }

            #[inline]
            fn total(self) -> $total {
                self.into()
            }
        }
    )*};
}

integers!(i8 => i64, i16 => i64, i32 => i64, i64 => i64, u8 => u64, u16 => u64, u32 => u64, u64 => u64);

// `half` computes in f32, which has bits enough that rounding twice changes no sum or product.
macro_rules! floats {
    ($($rust:ty: $zero:expr, $one:expr);*) => {$(
        impl Native for $rust {
            type Total = f64;

            const ZERO: Self = $zero;
            const ONE: Self = $one;
            const LOWEST: Self = Self::NEG_INFINITY;
            const HIGHEST: Self = Self::INFINITY;

            #[inline]
            fn add(self, other: Self) -> Self {
                self + other
            }

            #[inline]
            fn sub(self, other: Self) -> Self {
                self - other
            }

            #[inline]
            fn mul(self, other: Self) -> Self {
                self * other
            }

            #[inline]
            fn neg(self) -> Self {
                -self
            }

            #[inline]
            fn abs(self) -> Self {
                self.copysign($one)
            }

            #[inline]
            fn max(self, other: Self) -> Self {
                let tie = Self::from_bits(self.to_bits() & other.to_bits());
                if self == other { tie } else if self > other || self.is_nan() { self } else { other }
            }

            #[inline]
            fn min(self, other: Self) -> Self {
                let tie = Self::from_bits(self.to_bits() | other.to_bits());
                if self == other { tie } else if self < other || self.is_nan() { self } else { other }
            }

            #[inline]
            fn total(self) -> f64 {
                self.into()
            }
        }
    )*};
}

floats!(f16: f16::ZERO, f16::ONE; bf16: bf16::ZERO, bf16::ONE; f32: 0.0, 1.0; f64: 0.0, 1.0);

/// Calls a function that is generic over [`Native`] with a dtype's type. A bool is a `u8`.
macro_rules! natively {
    ($dtype:expr, $function:ident($($argument:expr),* $(,)?)) => {
        match $dtype {
            DType::Bool | DType::U8 => $function::<u8>($($argument),*),
            DType::U16 => $function::<u16>($($argument),*),
            DType::U32 => $function::<u32>($($argument),*),
            DType::U64 => $function::<u64>($($argument),*),
            DType::I8 => $function::<i8>($($argument),*),
            DType::I16 => $function::<i16>($($argument),*),
            DType::I32 => $function::<i32>($($argument),*),
            DType::I64 => $function::<i64>($($argument),*),
            DType::F16 => $function::<half::f16>($($argument),*),
            DType::BF16 => $function::<half::bf16>($($argument),*),
            DType::F32 => $function::<f32>($($argument),*),
            DType::F64 => $function::<f64>($($argument),*),
            other => unreachable!("{other} has no arithmetic"),
        }
    };
}
pub(super) use natively;
