//! The Rust types that stand for dtypes.

use half::{bf16, f16};

use super::DType;

/// A Rust type that a [`Tensor`](crate::Tensor) can hold: `bool`, the integers up to 64 bits,
/// `f32`, `f64`, and [`half`]'s `f16` and `bf16`. No other crate can implement it.
///
/// ```
/// use tensorcase::half::bf16;
/// use tensorcase::{DType, Element, Tensor};
///
/// assert_eq!(bf16::DTYPE, DType::BF16);
/// assert_eq!(Tensor::new([], &[bf16::ONE])?.as_bytes(), [0x80, 0x3f]);
/// # Ok::<(), tensorcase::Error>(())
/// ```
pub trait Element: Copy + sealed::Bits {
    /// The dtype of a tensor of this type.
    const DTYPE: DType;
}

pub(super) mod sealed {
    pub trait Bits {
        #[doc(hidden)]
        fn into_raw(self) -> u64;
        #[doc(hidden)]
        fn from_raw(bits: u64) -> Self;
    }
}

macro_rules! elements {
    ($($rust:ty as $raw:ty => $dtype:ident),*) => {$(
        impl Element for $rust {
            const DTYPE: DType = DType::$dtype;
        }

        impl sealed::Bits for $rust {
            fn into_raw(self) -> u64 {
                bytemuck::cast::<$rust, $raw>(self).into()
            }

            fn from_raw(bits: u64) -> Self {
                bytemuck::cast(bits as $raw)
            }
        }
    )*};
}

elements! {
    i8 as u8 => I8, i16 as u16 => I16, i32 as u32 => I32, i64 as u64 => I64,
    u8 as u8 => U8, u16 as u16 => U16, u32 as u32 => U32, u64 as u64 => U64,
    f16 as u16 => F16, bf16 as u16 => BF16, f32 as u32 => F32, f64 as u64 => F64
}

impl Element for bool {
    const DTYPE: DType = DType::Bool;
}

impl sealed::Bits for bool {
    fn into_raw(self) -> u64 {
        self.into()
    }

    fn from_raw(bits: u64) -> Self {
        bits != 0
    }
}
