//! Element types and their names.

use std::fmt;
use std::ops::RangeInclusive;

/// The type of a tensor's elements. It prints as a case file writes it, such as `bf16`.
///
/// Its order only lets it be a key: neither that nor the variants' numbers mean anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DType {
    /// `true` or `false`, one byte each.
    Bool,
    /// 8-bit signed integer.
    I8,
    /// 16-bit signed integer.
    I16,
    /// 32-bit signed integer.
    I32,
    /// 64-bit signed integer.
    I64,
    /// 8-bit unsigned integer.
    U8,
    /// 16-bit unsigned integer.
    U16,
    /// 32-bit unsigned integer.
    U32,
    /// 64-bit unsigned integer.
    U64,
    /// IEEE 754 half precision.
    F16,
    /// The upper half of an `f32`.
    BF16,
    /// IEEE 754 single precision.
    F32,
    /// IEEE 754 double precision.
    F64,
}

use DType::*;

/// Our name, NumPy's name and ONNX's `TensorProto.DataType` code, in the order of the variants.
const NAMES: [(&str, &str, i64); 13] = [
    ("bool", "bool", 9),
    ("i8", "int8", 3),
    ("i16", "int16", 5),
    ("i32", "int32", 6),
    ("i64", "int64", 7),
    ("u8", "uint8", 2),
    ("u16", "uint16", 4),
    ("u32", "uint32", 12),
    ("u64", "uint64", 13),
    ("f16", "float16", 10),
    ("bf16", "bfloat16", 16),
    ("f32", "float32", 1),
    ("f64", "float64", 11),
];

/// ONNX's element types that have no `DType` yet.
const FOREIGN: [(&str, i64); 15] = [
    ("string", 8),
    ("complex64", 14),
    ("complex128", 15),
    ("float8e4m3fn", 17),
    ("float8e4m3fnuz", 18),
    ("float8e5m2", 19),
    ("float8e5m2fnuz", 20),
    ("uint4", 21),
    ("int4", 22),
    ("float4e2m1", 23),
    ("float8e8m0", 24),
    ("uint2", 25),
    ("int2", 26),
    ("float6e2m3", 27),
    ("float6e3m2", 28),
];

impl DType {
    pub(crate) const ALL: [DType; 13] =
        [Bool, I8, I16, I32, I64, U8, U16, U32, U64, F16, BF16, F32, F64];

    /// Bytes per element.
    #[inline]
    pub(crate) fn width(self) -> usize {
        match self {
            Bool | I8 | U8 => 1,
            I16 | U16 | F16 | BF16 => 2,
            I32 | U32 | F32 => 4,
            I64 | U64 | F64 => 8,
        }
    }

    #[inline]
    pub(crate) fn is_float(self) -> bool {
        matches!(self, F16 | BF16 | F32 | F64)
    }

    #[inline]
    pub(crate) fn is_signed_integer(self) -> bool {
        matches!(self, I8 | I16 | I32 | I64)
    }

    /// The values of an integer or bool dtype.
    pub(crate) fn integer_range(self) -> RangeInclusive<i128> {
        let bits = 8 * self.width();
        match self {
            Bool => 0..=1,
            _ if self.is_signed_integer() => -(1 << (bits - 1))..=(1 << (bits - 1)) - 1,
            _ => 0..=(1 << bits) - 1,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    /// Reads our spelling or NumPy's, in any letter case.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|&dtype| {
            let (ours, numpy, _) = NAMES[dtype as usize];
            name.eq_ignore_ascii_case(ours) || name.eq_ignore_ascii_case(numpy)
        })
    }

    pub(crate) fn numpy_name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub(crate) fn onnx_code(self) -> i64 {
        NAMES[self as usize].2
    }

    pub(crate) fn from_onnx_code(code: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|dtype| dtype.onnx_code() == code)
    }

    /// The name of an element type that ONNX defines and we lack.
    pub(crate) fn foreign_name(code: i64) -> Option<&'static str> {
        FOREIGN.iter().find(|entry| entry.1 == code).map(|entry| entry.0)
    }

    /// The code of an element type that ONNX defines and we lack.
    pub(crate) fn foreign_code(name: &str) -> Option<i64> {
        FOREIGN.iter().find(|entry| entry.0.eq_ignore_ascii_case(name)).map(|entry| entry.1)
    }
}

impl fmt::Display for DType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
