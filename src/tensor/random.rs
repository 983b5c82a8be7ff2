//! SplitMix64, the one source of random numbers. Stored cases rely on its exact values.

use super::{DType, Wide};

/// Draw number `index`, from 0.
pub(crate) fn split_mix(seed: u64, index: u64) -> u64 {
    let mut z = seed.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// The same draw as a multiple of 2^-53 in `[0, 1)`.
pub(crate) fn unit_draw(seed: u64, index: usize) -> f64 {
    (split_mix(seed, index as u64) >> 11) as f64 / (1u64 << 53) as f64
}

/// The bit pattern of `value` in a float dtype, kept below `high` where rounding would reach it.
pub(crate) fn encode_below(value: f64, high: f64, dtype: DType) -> u64 {
    let bits = value.encode(dtype);
    // Rounding moved the value by less than a step, so one step down is enough.
    match f64::decode(dtype, bits) {
        rounded if rounded < high => bits,
        rounded if rounded > 0.0 => bits - 1,
        rounded => (-rounded.abs()).encode(dtype) + 1,
    }
}
