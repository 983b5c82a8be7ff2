//! The block formats of GGUF files. The spec fixes every rounding, so the arithmetic is in f32.

mod codebooks;
mod indexed;

use half::f16;

use crate::ops::{Call, OpResult, Prepared, ensure, extents, refuse};
use crate::tensor::{DType, Tensor, TensorType, shape};

/// A name, the elements and the bytes in a block, and the value of a block's `i`th element.
type Format = (&'static str, usize, usize, fn(Block, usize) -> f32);

const FORMATS: &[Format] = &[
    ("iq1_m", 256, 56, indexed::iq1_m),
    ("iq1_s", 256, 50, indexed::iq1_s),
    ("iq2_s", 256, 82, indexed::iq2_s),
    ("iq2_xs", 256, 74, indexed::iq2_xs),
    ("iq2_xxs", 256, 66, indexed::iq2_xxs),
    ("iq3_s", 256, 110, indexed::iq3_s),
    ("iq3_xxs", 256, 98, indexed::iq3_xxs),
    ("iq4_nl", 32, 18, |b, i| b.half(0) * NONLINEAR[b.field(2, 4, 16, i) as usize]),
    ("iq4_xs", 256, 136, iq4_xs),
    ("mxfp4", 32, 17, |b, i| {
        let half_scale = 2f64.powi(i32::from(b.0[0]) - 128) as f32;
        half_scale * doubled_e2m1(b.field(1, 4, 16, i))
    }),
    ("nvfp4", 64, 36, |b, i| halved_e4m3(b.0[i / 16]) * doubled_e2m1(b.field(4, 4, 8, i))),
    ("q1_0", 128, 18, |b, i| b.half(0) * (2.0 * b.number(2, 1, 1, i) - 1.0)),
    ("q2_0", 64, 18, |b, i| b.half(0) * (b.number(2, 2, 1, i) - 1.0)),
    ("q2_k", 256, 84, |b, i| {
        let [scale, minimum] = [0, 1].map(|nibble| b.number(i / 16, 4, 1, nibble));
        b.half(80) * scale * b.number(16, 2, 32, i) - b.half(82) * minimum
    }),
    ("q3_k", 256, 110, |b, i| {
        let scale = b.number(96, 4, 8, i / 16) + 16.0 * b.number(104, 2, 4, i / 16) - 32.0;
        b.half(108) * scale * (b.number(32, 2, 32, i) + 4.0 * b.number(0, 1, 32, i) - 4.0)
    }),
    ("q4_0", 32, 18, |b, i| b.half(0) * (b.number(2, 4, 16, i) - 8.0)),
    ("q4_1", 32, 20, |b, i| b.half(0) * b.number(4, 4, 16, i) + b.half(2)),
    ("q4_k", 256, 144, |b, i| with_six_bit_scales(b, i / 32, b.number(16, 4, 32, i))),
    ("q5_0", 32, 22, |b, i| b.half(0) * (five_bits(b, 2, i) - 16.0)),
    ("q5_1", 32, 24, |b, i| b.half(0) * five_bits(b, 4, i) + b.half(2)),
    ("q5_k", 256, 176, |b, i| {
        with_six_bit_scales(b, i / 32, b.number(48, 4, 32, i) + 16.0 * b.number(16, 1, 32, i))
    }),
    ("q6_k", 256, 210, |b, i| {
        let code = b.number(0, 4, 64, i) + 16.0 * b.number(128, 2, 32, i) - 32.0;
        b.half(208) * b.signed(192 + i / 16) * code
    }),
    ("q8_0", 32, 34, |b, i| b.half(0) * b.signed(2 + i)),
    ("q8_1", 32, 36, |b, i| b.half(0) * b.signed(4 + i)),
    ("q8_k", 256, 292, |b, i| f32::from_le_bytes(b.bytes(0)) * b.signed(4 + i)),
    ("tq1_0", 256, 54, tq1_0),
    ("tq2_0", 256, 66, |b, i| b.half(64) * (b.number(0, 2, 32, i) - 1.0)),
];

const NONLINEAR: [f32; 16] = [
    -127.0, -104.0, -83.0, -65.0, -49.0, -35.0, -22.0, -10.0, 1.0, 13.0, 25.0, 38.0, 53.0, 69.0,
    89.0, 113.0,
];

pub(super) fn dequantize(call: &Call) -> OpResult<Prepared> {
    let written = call.string("format").expect("a required attribute");
    let name = written.strip_prefix("gguf:").unwrap_or_default();
    let Some(&(_, elements, bytes, decode)) = FORMATS.iter().find(|format| format.0 == name) else {
        refuse!("'{written}' names no format")
    };
    let shape = extents("shape", call.ints("shape").expect("a required attribute"))?;
    ensure!(
        shape.last().is_some_and(|last| last % elements == 0),
        "shape {shape:?} must end in a multiple of {elements}, the block size of {written}"
    );
    let Some(count) = shape::checked_count(&shape) else { refuse!("shape {shape:?} is too large") };
    let (x, needed) = (call.input(0), count / elements * bytes);
    ensure!(x.shape == [needed], "shape {shape:?} in {written} takes u8[{needed}], but x is {x}");
    let dtype = call.dtype("output_dtype")?.unwrap_or(DType::F32);
    Prepared::single(TensorType::new(dtype, shape.clone()), move |operands| {
        Ok(Tensor::from_fn(dtype, shape.clone(), |i| {
            let block = Block(&operands[0].as_bytes()[i / elements * bytes..][..bytes]);
            f64::from(decode(block, i % elements))
        }))
    })
}

#[derive(Clone, Copy)]
struct Block<'a>(&'a [u8]);

impl Block<'_> {
    fn bytes<const N: usize>(self, at: usize) -> [u8; N] {
        std::array::from_fn(|i| self.0[at + i])
    }

    fn byte(self, at: usize) -> usize {
        self.0[at].into()
    }

    /// The `count` bits that follow the first `skip` bits from byte `at` on, lowest first.
    fn bits(self, at: usize, skip: usize, count: usize) -> usize {
        let bytes = at + skip / 8..at + (skip + count).div_ceil(8);
        let word = bytes.rev().fold(0, |word, at| word << 8 | self.byte(at));
        word >> (skip % 8) & ((1 << count) - 1)
    }

    fn half(self, at: usize) -> f32 {
        f16::from_le_bytes(self.bytes(at)).to_f32()
    }

    fn signed(self, at: usize) -> f32 {
        self.0[at].cast_signed().into()
    }

    /// The `i`th field of `bits` bits from byte `at` on. Fields fill the lowest bits of `run` bytes,
    /// then the next bits of the same bytes, and move to the next run when those are full.
    fn field(self, at: usize, bits: usize, run: usize, i: usize) -> u8 {
        let (layer, layers) = (i / run, 8 / bits);
        self.0[at + layer / layers * run + i % run] >> (layer % layers * bits) & ((1 << bits) - 1)
    }

    fn number(self, at: usize, bits: usize, run: usize, i: usize) -> f32 {
        self.field(at, bits, run, i).into()
    }
}

/// Four bytes of high bits, then the nibbles.
fn five_bits(b: Block, at: usize, i: usize) -> f32 {
    16.0 * b.number(at, 1, 1, i) + b.number(at + 4, 4, 16, i)
}

/// The first four groups keep a scale and a minimum in the low six bits of a byte each. The other
/// four keep theirs in a nibble and in the top two bits of those same bytes.
fn with_six_bit_scales(b: Block, group: usize, code: f32) -> f32 {
    let [scale, minimum] = [0, 1].map(|which| {
        let byte = b.0[4 + 4 * which + group % 4];
        let nibble = b.field(12 + group % 4, 4, 1, which);
        f32::from(if group < 4 { byte & 63 } else { byte >> 6 << 4 | nibble })
    });
    b.half(0) * scale * code - b.half(2) * minimum
}

fn iq4_xs(b: Block, i: usize) -> f32 {
    let scale = b.number(4, 4, 1, i / 32) + 16.0 * b.number(2, 2, 1, i / 32) - 32.0;
    b.half(0) * scale * NONLINEAR[b.field(8, 4, 16, i) as usize]
}

/// A byte is a fraction of 256, whose leading base-3 digits are the codes.
fn tq1_0(b: Block, i: usize) -> f32 {
    let (at, run, i) = match i {
        ..160 => (0, 32, i),
        160..240 => (32, 16, i - 160),
        _ => (48, 4, i - 240),
    };
    let fraction = b.0[at + i % run].wrapping_mul(3u8.pow((i / run) as u32));
    b.half(52) * (f32::from(u16::from(fraction) * 3 / 256) - 1.0)
}

/// Both zeros are +0.
fn doubled_e2m1(code: u8) -> f32 {
    let magnitude = [0.0, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0][usize::from(code & 7)];
    if code > 8 { -magnitude } else { magnitude }
}

/// The top bit is ignored, except that only 0x7f stands for zero in place of NaN.
fn halved_e4m3(byte: u8) -> f32 {
    let (exponent, mantissa) = (byte >> 3 & 15, u32::from(byte & 7));
    let units = match exponent {
        _ if byte == 0x7f => 0,
        0 => mantissa,
        _ => (8 + mantissa) << (exponent - 1),
    };
    units as f32 / 1024.0
}
