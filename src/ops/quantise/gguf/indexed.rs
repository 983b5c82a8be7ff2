//! The IQ1, IQ2 and IQ3 formats, in which each run of 4 or 8 elements is an entry of a codebook.

use super::Block;
use super::codebooks::{IQ1_S, IQ2_S, IQ2_XS, IQ2_XXS, IQ3_S, IQ3_XXS};

pub(super) struct Codebook {
    /// The elements in an entry.
    pub(super) length: usize,
    /// The values that an element can have.
    pub(super) levels: &'static [f32],
    /// Each is `length` indices into `levels`, all of one width, with the first in the lowest bits.
    pub(super) entries: &'static [u16],
}

impl Codebook {
    /// What the entry holds for a block's `i`th element.
    fn level(&self, entry: usize, i: usize) -> f32 {
        let bits = 16 / self.length;
        let index = self.entries[entry] >> (i % self.length * bits) & ((1 << bits) - 1);
        self.levels[usize::from(index)]
    }
}

/// Each 32 elements have a 16-bit word: their four entries' high bits, a scale, and a shift's sign.
pub(super) fn iq1_s(b: Block, i: usize) -> f32 {
    let word = 34 + i / 32 * 2;
    let entry = b.byte(2 + i / 8) | b.bits(word, i / 8 % 4 * 3, 3) << 8;
    b.half(0) * odd(b.bits(word, 12, 3)) * shifted_ternary(entry, b.bits(word, 15, 1), i)
}

/// Each entry has a nibble: its high bits, and a shift's sign. The block ends in four 16-bit words,
/// each of which holds four scales and then a quarter of the block's own f16 scale.
pub(super) fn iq1_m(b: Block, i: usize) -> f32 {
    let nibble = b.bits(32, i / 8 * 4, 4);
    let entry = b.byte(i / 8) | (nibble & 7) << 8;
    let block_scale: usize = (0..4).map(|word| b.bits(48 + word * 2, 12, 4) << (word * 4)).sum();
    let scale = b.bits(48 + i / 64 * 2, i / 16 % 4 * 3, 3);
    half::f16::from_bits(block_scale as u16).to_f32()
        * odd(scale)
        * shifted_ternary(entry, nibble >> 3, i)
}

/// Each 32 elements have four entries, and then a word of signs and a scale.
pub(super) fn iq2_xxs(b: Block, i: usize) -> f32 {
    let at = 2 + i / 32 * 8;
    let (sign, scale) = sign_and_scale(b, at + 4, i);
    b.half(0) * odd(scale) / 8.0 * IQ2_XXS.level(b.byte(at + i / 8 % 4), i) * sign
}

/// Each 8 elements have a 16-bit word: an entry, and seven signs.
pub(super) fn iq2_xs(b: Block, i: usize) -> f32 {
    let word = 2 + i / 8 * 2;
    let (scale, sign) = (b.bits(66, i / 16 * 4, 4), even_sign(b.bits(word, 9, 7), i));
    b.half(0) * odd(scale) / 8.0 * IQ2_XS.level(b.bits(word, 0, 9), i) * sign
}

/// The entries' low bytes, the signs, the entries' high bits, and the scales.
pub(super) fn iq2_s(b: Block, i: usize) -> f32 {
    let entry = b.byte(2 + i / 8) | b.bits(66, i / 8 * 2, 2) << 8;
    let scale = b.bits(74, i / 16 * 4, 4);
    b.half(0) * odd(scale) / 8.0 * IQ2_S.level(entry, i) * sign(b.bits(34, i, 1))
}

/// The entries, and then a word of signs and a scale for each 32 elements.
pub(super) fn iq3_xxs(b: Block, i: usize) -> f32 {
    let (sign, scale) = sign_and_scale(b, 66 + i / 32 * 4, i);
    b.half(0) * odd(scale) / 4.0 * IQ3_XXS.level(b.byte(2 + i / 4), i) * sign
}

/// The entries' low bytes, their high bits, the signs, and the scales.
pub(super) fn iq3_s(b: Block, i: usize) -> f32 {
    let entry = b.byte(2 + i / 4) | b.bits(66, i / 4, 1) << 8;
    let scale = b.bits(106, i / 32 * 4, 4);
    b.half(0) * odd(scale) * IQ3_S.level(entry, i) * sign(b.bits(74, i, 1))
}

/// A stored scale counts the odd numbers, so none is zero.
fn odd(scale: usize) -> f32 {
    (2 * scale + 1) as f32
}

fn sign(bit: usize) -> f32 {
    if bit == 0 { 1.0 } else { -1.0 }
}

/// Seven signs are stored for eight elements. The last makes the number of negative ones even.
fn even_sign(seven: usize, i: usize) -> f32 {
    let eight = seven | (seven.count_ones() as usize % 2) << 7;
    sign(eight >> (i % 8) & 1)
}

/// The 32-bit word at byte `at` holds four sets of seven signs, and then a scale.
fn sign_and_scale(b: Block, at: usize, i: usize) -> (f32, usize) {
    (even_sign(b.bits(at, i / 8 % 4 * 7, 7), i), b.bits(at, 28, 4))
}

/// -1, 0 or 1, moved up or down by an eighth.
fn shifted_ternary(entry: usize, shift_sign: usize, i: usize) -> f32 {
    IQ1_S.level(entry, i) + sign(shift_sign) / 8.0
}
