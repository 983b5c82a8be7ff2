//! The casts that models make.

use half::{bf16, f16};

use super::elementwise::{Loop, zip};
use crate::tensor::DType::{self, BF16, Bool, F16, F32, F64, I32, I64, U8};

pub(super) fn cast(from: DType, to: DType) -> Option<Loop> {
    macro_rules! converting {
        (|$x:ident: $from:ty| $body:expr) => {
            |a, b, out| zip(a, b, out, |$x: $from, _| $body)
        };
    }
    // Rust's `as` rounds to nearest even, wraps integers, and saturates a float with NaN giving 0.
    Some(match (from, to) {
        _ if from == to => |x, _, out| out.copy_from_slice(x),
        (F32, F16) => converting!(|x: f32| f16::from_f32(x)),
        (F32, BF16) => converting!(|x: f32| bf16::from_f32(x)),
        (F32, F64) => converting!(|x: f32| f64::from(x)),
        (F32, I32) => converting!(|x: f32| x as i32),
        (F32, I64) => converting!(|x: f32| x as i64),
        (F32, Bool) => converting!(|x: f32| u8::from(x != 0.0)),
        (F16, F32) => converting!(|x: f16| x.to_f32()),
        (BF16, F32) => converting!(|x: bf16| x.to_f32()),
        (F64, F32) => converting!(|x: f64| x as f32),
        (I32, F32) => converting!(|x: i32| x as f32),
        (I64, F32) => converting!(|x: i64| x as f32),
        (Bool | U8, F32) => converting!(|x: u8| f32::from(x)),
        (I32, I64) => converting!(|x: i32| i64::from(x)),
        (I64, I32) => converting!(|x: i64| x as i32),
        (I64, Bool) => converting!(|x: i64| u8::from(x != 0)),
        (Bool | U8, I64) => converting!(|x: u8| i64::from(x)),
        _ => return None,
    })
}
