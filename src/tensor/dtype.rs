//! Element types, and the one table of facts about them.

use std::fmt;
use std::ops::RangeInclusive;

use super::container::Container;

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
    /// An 8-bit float with 4 bits of exponent, and no infinity.
    F8E4M3FN,
    /// The same, with no negative zero.
    F8E4M3FNUZ,
    /// An 8-bit float with 5 bits of exponent: the upper half of an `f16`.
    F8E5M2,
    /// The same, with no infinity and no negative zero.
    F8E5M2FNUZ,
    /// A power of two, or NaN.
    F8E8M0,
    /// A 6-bit float with 2 bits of exponent. It is always finite, as are the next two.
    F6E2M3,
    /// A 6-bit float with 3 bits of exponent.
    F6E3M2,
    /// A 4-bit float.
    F4E2M1,
    /// 4-bit signed integer.
    I4,
    /// 4-bit unsigned integer.
    U4,
    /// 2-bit signed integer.
    I2,
    /// 2-bit unsigned integer.
    U2,
    /// Text. See [`Tensor::from_strings`](crate::Tensor::from_strings).
    String,
    /// A sequence or an optional. See [`Tensor::from_items`](crate::Tensor::from_items).
    Container(Container),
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
    /// A handle to a string, or a byte of a container.
    NoNumber,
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
const FACTS: &[Facts; 26] = &[
    //  dtype       kind      name          NumPy              descr  ONNX bytes bits precision ULP
    row(Bool,       Boolean,  "bool",       "bool",            "|b1", 9,   1,    1,   0,        0),
    row(I8,         Signed,   "i8",         "int8",            "|i1", 3,   1,    8,   0,        0),
    row(I16,        Signed,   "i16",        "int16",           "<i2", 5,   2,    16,  0,        0),
    row(I32,        Signed,   "i32",        "int32",           "<i4", 6,   4,    32,  0,        0),
    row(I64,        Signed,   "i64",        "int64",           "<i8", 7,   8,    64,  0,        0),
    row(U8,         Unsigned, "u8",         "uint8",           "|u1", 2,   1,    8,   0,        0),
    row(U16,        Unsigned, "u16",        "uint16",          "<u2", 4,   2,    16,  0,        0),
    row(U32,        Unsigned, "u32",        "uint32",          "<u4", 12,  4,    32,  0,        0),
    row(U64,        Unsigned, "u64",        "uint64",          "<u8", 13,  8,    64,  0,        0),
    row(F16,        Float,    "f16",        "float16",         "<f2", 10,  2,    16,  11,       1),
    row(BF16,       Float,    "bf16",       "bfloat16",        "|V2", 16,  2,    16,  8,        1),
    row(F32,        Float,    "f32",        "float32",         "<f4", 1,   4,    32,  24,       4),
    row(F64,        Float,    "f64",        "float64",         "<f8", 11,  8,    64,  53,       4),
    row(F8E4M3FN,   Float,    "f8e4m3fn",   "float8_e4m3fn",   "|V1", 17,  1,    8,   4,        0),
    row(F8E4M3FNUZ, Float,    "f8e4m3fnuz", "float8_e4m3fnuz", "|V1", 18,  1,    8,   4,        0),
    row(F8E5M2,     Float,    "f8e5m2",     "float8_e5m2",     "|V1", 19,  1,    8,   3,        0),
    row(F8E5M2FNUZ, Float,    "f8e5m2fnuz", "float8_e5m2fnuz", "|V1", 20,  1,    8,   3,        0),
    row(F8E8M0,     Float,    "f8e8m0",     "float8_e8m0fnu",  "|V1", 24,  1,    8,   1,        0),
    row(F6E2M3,     Float,    "f6e2m3",     "float6_e2m3fn",   "|V1", 27,  1,    6,   4,        0),
    row(F6E3M2,     Float,    "f6e3m2",     "float6_e3m2fn",   "|V1", 28,  1,    6,   3,        0),
    row(F4E2M1,     Float,    "f4e2m1",     "float4_e2m1fn",   "|V1", 23,  1,    4,   2,        0),
    row(I4,         Signed,   "i4",         "int4",            "|V1", 22,  1,    4,   0,        0),
    row(U4,         Unsigned, "u4",         "uint4",           "|V1", 21,  1,    4,   0,        0),
    row(I2,         Signed,   "i2",         "int2",            "|V1", 26,  1,    2,   0,        0),
    row(U2,         Unsigned, "u2",         "uint2",           "|V1", 25,  1,    2,   0,        0),
    row(String,     NoNumber, "string",     "str",             "<U1", 8,   8,    64,  0,        0),
];

/// A container is held as bytes. Its name is its own.
const CONTAINER: &Facts = &row(U8, NoNumber, "", "", "", 0, 1, 8, 0, 0);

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

/// ONNX's element types that have no `DType`.
const FOREIGN: [(&str, i64); 2] = [("complex64", 14), ("complex128", 15)];

impl DType {
    /// Every dtype of a tensor, which leaves out the containers.
    pub(crate) const ALL: [DType; FACTS.len()] = {
        let (mut all, mut i) = ([Bool; FACTS.len()], 0);
        while i < all.len() {
            all[i] = FACTS[i].dtype;
            assert!(
                matches!(all[i].position(), Some(at) if at == i),
                "the table must follow the order of the variants"
            );
            i += 1;
        }
        all
    };

    /// Those that arithmetic is done on, and that every backend may be sent.
    pub(crate) const CLASSIC: [DType; 13] = *Self::ALL.first_chunk().expect("they come first");

    /// Among [`Self::ALL`].
    #[inline]
    #[rustfmt::skip]
    pub(super) const fn position(self) -> Option<usize> {
        Some(match self {
            Bool => 0, I8 => 1, I16 => 2, I32 => 3, I64 => 4, U8 => 5, U16 => 6, U32 => 7, U64 => 8,
            F16 => 9, BF16 => 10, F32 => 11, F64 => 12,
            F8E4M3FN => 13, F8E4M3FNUZ => 14, F8E5M2 => 15, F8E5M2FNUZ => 16, F8E8M0 => 17,
            F6E2M3 => 18, F6E3M2 => 19, F4E2M1 => 20, I4 => 21, U4 => 22, I2 => 23, U2 => 24,
            String => 25,
            Container(_) => return None,
        })
    }

    #[inline]
    const fn facts(self) -> &'static Facts {
        match self.position() {
            Some(position) => &FACTS[position],
            None => CONTAINER,
        }
    }

    #[inline]
    pub(crate) const fn is_classic(self) -> bool {
        matches!(self.position(), Some(position) if position < Self::CLASSIC.len())
    }

    /// Whether it is a float of eight bits or fewer, which only stores what is computed elsewhere.
    #[inline]
    pub(crate) const fn is_minifloat(self) -> bool {
        self.is_float() && self.storage_bytes() == 1
    }

    #[inline]
    pub(crate) const fn is_integer(self) -> bool {
        matches!(self.kind(), Signed | Unsigned)
    }

    #[inline]
    pub(crate) const fn is_container(self) -> bool {
        matches!(self, Container(_))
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

    /// The bit that holds the sign of a float or a signed integer, or 0 if it has none.
    #[inline]
    pub(crate) const fn sign_bit(self) -> u64 {
        if matches!(self, F8E8M0) { 0 } else { 1 << (self.bits() - 1) }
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

    /// Whether it is one of the halves, for which kernels often work in f32.
    #[inline]
    pub(crate) const fn is_narrow_float(self) -> bool {
        matches!(self, F16 | BF16)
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
            Boolean | Unsigned | NoNumber => 0..=self.bit_mask().into(),
            Float => unreachable!("{self} is not an integer dtype"),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        if let Container(container) = self { container.name() } else { self.facts().name }
    }

    /// Reads our spelling or that of NumPy and ml_dtypes, in any letter case.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        // ONNX has `float8e4m3fn` and `float4e2m1`.
        let is_onnx_name = |dtype: DType| {
            let rest =
                name.get(..5).filter(|it| it.eq_ignore_ascii_case("float")).map(|_| &name[5..]);
            dtype.is_minifloat()
                && rest.is_some_and(|it| it.eq_ignore_ascii_case(&dtype.name()[1..]))
        };
        let is_named = |&dtype: &DType| {
            name.eq_ignore_ascii_case(dtype.name())
                || name.eq_ignore_ascii_case(dtype.numpy_name())
                || is_onnx_name(dtype)
        };
        Self::ALL.into_iter().find(is_named).or_else(|| Self::container_named(name))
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
