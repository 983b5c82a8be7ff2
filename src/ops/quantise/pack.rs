//! Small codes packed into words, lowest bit first. Each lane starts a new word.

use crate::ops::lanes::lanes;
use crate::ops::{Call, OpResult, Prepared, axis, ensure, refuse};
use crate::tensor::{Claim, DType, Tensor, TensorType};

/// Each `group` codes are the digits, in base `radix`, of one number that takes `width` bits.
#[derive(Clone, Copy)]
struct Packing {
    axis: usize,
    radix: u64,
    group: usize,
    width: usize,
    word_bits: usize,
}

impl Packing {
    fn read(call: &Call, word: DType) -> OpResult<Self> {
        let (radix, group) = match ["bits", "radix", "group_size"].map(|name| call.int(name)) {
            [Some(bits @ 1..=8), None, None] => (1 << bits, 1),
            [Some(bits), None, None] => refuse!("bits must be from 1 to 8, not {bits}"),
            [None, Some(radix), Some(group)] => (radix, group),
            _ => refuse!("give either bits, or both radix and group_size"),
        };
        ensure!((2..=256).contains(&radix), "radix must be from 2 to 256, not {radix}");
        ensure!(group > 0, "group_size must be positive, not {group}");
        let Some(numbers) = u32::try_from(group).ok().and_then(|group| radix.checked_pow(group))
        else {
            refuse!("radix {radix} to the power of group_size {group} does not fit in i64")
        };
        Ok(Self {
            axis: axis(call.int("axis").unwrap_or(-1), call.input(0).rank())?,
            radix: radix as u64,
            group: group as usize,
            width: (numbers - 1).ilog2() as usize + 1,
            word_bits: word.bits() as usize,
        })
    }

    fn words_for(self, codes: usize) -> u128 {
        (codes.div_ceil(self.group) as u128 * self.width as u128).div_ceil(self.word_bits as u128)
    }

    /// For each bit of the `index`th number, from the lowest: its word and its place there.
    fn places(self, index: usize) -> impl Iterator<Item = (usize, usize)> {
        let bits = index * self.width..(index + 1) * self.width;
        bits.map(move |bit| (bit / self.word_bits, bit % self.word_bits))
    }

    fn encode(self, codes: &[u64], words: &mut [u64]) -> OpResult<()> {
        if let Some(code) = codes.iter().find(|&&code| code >= self.radix) {
            refuse!("the code {code} is not below {}", self.radix);
        }
        for (index, digits) in codes.chunks(self.group).enumerate() {
            let number = digits.iter().rfold(0, |high, digit| high * self.radix + digit);
            for (bit, (word, place)) in self.places(index).enumerate() {
                words[word] |= (number >> bit & 1) << place;
            }
        }
        Ok(())
    }

    fn decode(self, words: &[u64], codes: &mut [u64]) -> OpResult<()> {
        let numbers = self.radix.pow(self.group as u32);
        for (index, digits) in codes.chunks_mut(self.group).enumerate() {
            let bits = self.places(index).map(|(word, place)| words[word] >> place & 1);
            let mut number: u64 = bits.enumerate().map(|(bit, value)| value << bit).sum();
            ensure!(number < numbers, "the packed group {number} is not below {numbers}");
            for digit in digits {
                (*digit, number) = (number % self.radix, number / self.radix);
            }
        }
        Ok(())
    }

    /// An op that turns each lane into one of `extent` elements, which start as zeros.
    fn prepare(
        self,
        call: &Call,
        dtype: DType,
        extent: usize,
        convert: fn(Self, &[u64], &mut [u64]) -> OpResult<()>,
    ) -> OpResult<Prepared> {
        let mut shape = call.input(0).shape.clone();
        shape[self.axis] = extent;
        Prepared::single(TensorType::new(dtype, shape.clone()), move |operands| {
            let (x, mut result) = (&operands[0], Tensor::zeros(dtype, shape.clone()));
            if result.len() == 0 {
                return Ok(result);
            }
            let _scratch = Claim::of::<u64>(extent + x.shape()[self.axis]);
            for (from, to) in lanes(x.shape(), &[self.axis]).zip(lanes(&shape, &[self.axis])) {
                let mut converted = vec![0; extent];
                convert(self, &from.map(|i| x.bits(i)).collect::<Vec<_>>(), &mut converted)?;
                to.zip(converted).for_each(|(i, bits)| result.set_bits(i, bits));
            }
            Ok(result)
        })
    }
}

pub(super) fn pack(call: &Call) -> OpResult<Prepared> {
    let word = call.dtype("output_type")?.unwrap_or(DType::U8);
    ensure!(matches!(word, DType::U8 | DType::U32), "output_type must be u8 or u32, not {word}");
    let packing = Packing::read(call, word)?;
    // No code takes more than a byte, so only rounding up can add to the extent.
    let words = packing.words_for(call.input(0).shape[packing.axis]) as usize;
    packing.prepare(call, word, words, Packing::encode)
}

pub(super) fn unpack(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let packing = Packing::read(call, x.dtype)?;
    call.expect_one_element(1)?;
    let count: i128 = call.value(1)?.at(0);
    ensure!(count >= 0, "count must not be negative, but is {count}");
    let (axis, words) = (packing.axis, packing.words_for(count as usize));
    ensure!(
        words == x.shape[axis] as u128,
        "{count} codes take {words} words along axis {axis}, but the operand is {x}"
    );
    packing.prepare(call, DType::U8, count as usize, Packing::decode)
}
