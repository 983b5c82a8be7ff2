//! Element types, and the one table of facts about them.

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
use NumberKind::*;

/// What a dtype's bits stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberKind {
    Boolean,
    Signed,
    Unsigned,
    Float,
}

/// All that is known of one dtype. The method of [`DType`] that reads a field explains it.
struct Facts {
    dtype: DType,
    kind: NumberKind,
    name: &'static str,
    numpy_name: &'static str,
    numpy_descr: &'static str,
    onnx_code: i64,
    storage_bytes: usize,
    bits: u32,
    precision: u32,
    default_ulp: u64,
}

/// In the order of the variants.
#[rustfmt::skip]
const FACTS: &[Facts; 13] = &[
    //  dtype  kind            name    NumPy       descr  ONNX  bytes  bits  precision  ULP
    row(Bool,  Boolean,        "bool", "bool",     "|b1", 9,    1,     1,    0,         0),
    row(I8,    Signed,         "i8",   "int8",     "|i1", 3,    1,     8,    0,         0),
    row(I16,   Signed,         "i16",  "int16",    "<i2", 5,    2,     16,   0,         0),
    row(I32,   Signed,         "i32",  "int32",    "<i4", 6,    4,     32,   0,         0),
    row(I64,   Signed,         "i64",  "int64",    "<i8", 7,    8,     64,   0,         0),
    row(U8,    Unsigned,       "u8",   "uint8",    "|u1", 2,    1,     8,    0,         0),
    row(U16,   Unsigned,       "u16",  "uint16",   "<u2", 4,    2,     16,   0,         0),
    row(U32,   Unsigned,       "u32",  "uint32",   "<u4", 12,   4,     32,   0,         0),
    row(U64,   Unsigned,       "u64",  "uint64",   "<u8", 13,   8,     64,   0,         0),
    row(F16,   Float,          "f16",  "float16",  "<f2", 10,   2,     16,   11,        1),
    row(BF16,  Float,          "bf16", "bfloat16", "|V2", 16,   2,     16,   8,         1),
    row(F32,   Float,          "f32",  "float32",  "<f4", 1,    4,     32,   24,        4),
    row(F64,   Float,          "f64",  "float64",  "<f8", 11,   8,     64,   53,        4),
];

#[expect(clippy::too_many_arguments, reason = "one for each column of the table")]
const fn row(
    dtype: DType,
    kind: NumberKind,
    name: &'static str,
    numpy_name: &'static str,
    numpy_descr: &'static str,
    onnx_code: i64,
    storage_bytes: usize,
    bits: u32,
    precision: u32,
    default_ulp: u64,
) -> Facts {
    Facts {
        dtype,
        kind,
        name,
        numpy_name,
        numpy_descr,
        onnx_code,
        storage_bytes,
        bits,
        precision,
        default_ulp,
    }
}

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
    pub(crate) const ALL: [DType; FACTS.len()] = {
        let (mut all, mut i) = ([Bool; FACTS.len()], 0);
        while i < all.len() {
            all[i] = FACTS[i].dtype;
            assert!(all[i] as usize == i, "the table must follow the order of the variants");
            i += 1;
        }
        all
    };

    #[inline]
    const fn facts(self) -> &'static Facts {
        &FACTS[self as usize]
    }

    #[inline]
    pub(crate) const fn kind(self) -> NumberKind {
        self.facts().kind
    }

    /// The bytes that one element takes in a tensor, a tile or a file: 1, 2, 4 or 8.
    #[inline]
    pub(crate) const fn storage_bytes(self) -> usize {
        self.facts().storage_bytes
    }

    /// How many of an element's stored bits hold its value, counted from the lowest.
    #[inline]
    pub(crate) const fn bits(self) -> u32 {
        self.facts().bits
    }

    /// The largest bit pattern of an element.
    #[inline]
    pub(crate) const fn bit_mask(self) -> u64 {
        u64::MAX >> (u64::BITS - self.bits())
    }

    /// The bit that holds the sign of a float or a signed integer.
    #[inline]
    pub(crate) const fn sign_bit(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// The bits in a float's significand, its implicit one included. Other kinds have none.
    #[inline]
    pub(crate) const fn precision(self) -> u32 {
        self.facts().precision
    }

    /// The units in the last place by which a result may be off, if a case gives no tolerance.
    #[inline]
    pub(crate) const fn default_ulp(self) -> u64 {
        self.facts().default_ulp
    }

    #[inline]
    pub(crate) const fn is_float(self) -> bool {
        matches!(self.kind(), Float)
    }

    /// Whether it is a float with less precision than f32, so that kernels often work in f32.
    #[inline]
    pub(crate) const fn is_narrow_float(self) -> bool {
        self.is_float() && self.precision() < F32.precision()
    }

    #[inline]
    pub(crate) const fn is_signed_integer(self) -> bool {
        matches!(self.kind(), Signed)
    }

    /// The values of an integer or bool dtype.
    #[inline]
    pub(crate) fn integer_range(self) -> RangeInclusive<i128> {
        match self.kind() {
            Signed => -i128::from(self.sign_bit())..=i128::from(self.sign_bit() - 1),
            Boolean | Unsigned => 0..=self.bit_mask().into(),
            Float => unreachable!("{self} is not an integer dtype"),
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        self.facts().name
    }

    /// Reads our spelling or NumPy's, in any letter case.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dtype| {
            name.eq_ignore_ascii_case(dtype.name()) || name.eq_ignore_ascii_case(dtype.numpy_name())
        })
    }

    pub(crate) const fn numpy_name(self) -> &'static str {
        self.facts().numpy_name
    }

    /// The `descr` of an `.npy` header: a byte order, a letter for the kind, and the size. A dtype
    /// that NumPy lacks is stored as void.
    pub(crate) const fn numpy_descr(self) -> &'static str {
        self.facts().numpy_descr
    }

    /// Its number in ONNX's `TensorProto.DataType`.
    pub(crate) const fn onnx_code(self) -> i64 {
        self.facts().onnx_code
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
