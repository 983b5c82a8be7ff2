//! Awkward shapes and values.

use std::ops::RangeInclusive;

use crate::tensor::{DType, Rng, Tensor, Wide, shape};

const MAX_ELEMENTS: usize = 400;

pub(super) fn extent(rng: &mut Rng) -> usize {
    match rng.below(48) {
        0 => 0,
        1..=9 => 1,
        // Just past the edges of vectors and tiles.
        10..=15 => *rng.pick(&[7, 8, 9, 16, 17, 31, 33, 65, 129, 257]),
        _ => 2 + rng.below(4),
    }
}

pub(super) fn shape(rng: &mut Rng, ranks: RangeInclusive<usize>) -> Vec<usize> {
    loop {
        let rank = *rng.pick(&[0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5]);
        let shape: Vec<_> = (0..rank).map(|_| extent(rng)).collect();
        if ranks.contains(&rank) && shape::checked_count(&shape).is_some_and(|n| n <= MAX_ELEMENTS)
        {
            return shape;
        }
    }
}

/// A shape that broadcasts to this one.
pub(super) fn narrower(rng: &mut Rng, shape: &[usize]) -> Vec<usize> {
    let skipped = if rng.one_in(2) { 0 } else { rng.below(shape.len() + 1) };
    shape[skipped..].iter().map(|&extent| if rng.one_in(4) { 1 } else { extent }).collect()
}

/// A shape that broadcasts with this one, and may stretch it.
pub(super) fn partner(rng: &mut Rng, shape: &[usize]) -> Vec<usize> {
    let mut wider: Vec<_> =
        shape.iter().map(|&extent| if extent == 1 { 1 + rng.below(3) } else { extent }).collect();
    if wider.len() < 5 && rng.one_in(6) {
        wider.insert(0, rng.below(4));
    }
    narrower(rng, &wider)
}

pub(super) fn tensor(rng: &mut Rng, dtype: DType, shape: &[usize]) -> Tensor {
    let (style, special) = (rng.below(8), rng.one_in(3));
    Tensor::from_bits(dtype, shape, |_| match (dtype.is_float(), special && rng.one_in(3)) {
        _ if dtype == DType::Bool => rng.below(2) as u64,
        (true, true) => special_float(rng, dtype),
        (true, false) => float(rng, style).encode(dtype),
        (false, true) => special_integer(rng, dtype).encode(dtype),
        (false, false) => {
            let reach = if style < 4 { 5 } else { 100 };
            let lowest = if dtype.is_signed_integer() { -(reach as i128) } else { 0 };
            (lowest + rng.below(2 * reach) as i128).encode(dtype)
        }
    })
}

/// Finite values of moderate size.
pub(super) fn tame(rng: &mut Rng, dtype: DType, shape: &[usize]) -> Tensor {
    let style = *rng.pick(&[0, 2, 3, 6]);
    let (lowest, reach) = match dtype {
        DType::Bool => (0, 2),
        _ => (if dtype.is_signed_integer() { -5 } else { 0 }, 10),
    };
    Tensor::from_bits(dtype, shape, |_| match dtype.is_float() {
        true => float(rng, style).encode(dtype),
        false => (lowest + rng.below(reach) as i128).encode(dtype),
    })
}

/// Whether its floats are so far from overflowing that no order of operations would.
pub(in crate::generate) fn is_tame(tensor: &Tensor) -> bool {
    let most = if tensor.dtype() == DType::F16 { 1e3 } else { 1e9 };
    !tensor.dtype().is_float() || (0..tensor.len()).all(|i| tensor.at::<f64>(i).abs() < most)
}

/// Whether it looks like data, and not like a shape, indices or a scale.
pub(in crate::generate) fn is_data(tensor: &Tensor) -> bool {
    tensor.len() > 1 && (tensor.dtype().is_float() || tensor.dtype().bits() <= 16)
}

/// Other values of the same type: its own in another order, or new ones from their range or around
/// zero.
pub(in crate::generate) fn like(rng: &mut Rng, tensor: &Tensor) -> Tensor {
    let (dtype, shape, mut own) = (tensor.dtype(), tensor.shape(), tensor.widen::<f64>());
    if !is_data(tensor) || !is_tame(tensor) {
        return tensor.clone();
    }
    let (low, high) =
        own.iter().fold((own[0], own[0]), |(low, high), &x| (x.min(low), x.max(high)));
    let reach = low.abs().max(high.abs());
    let (low, high) = match rng.below(4) {
        1 | 2 if dtype != DType::Bool => (low, high),
        3 if dtype.is_float() => (-2.0 * reach, 2.0 * reach),
        _ => {
            rng.shuffle(&mut own);
            return Tensor::from_fn(dtype, shape, |i| own[i]);
        }
    };
    Tensor::from_fn(dtype, shape, |_| low + (high - low) * rng.below(10_001) as f64 / 10_000.0)
}

fn float(rng: &mut Rng, style: usize) -> f64 {
    let unit = rng.below(20_001) as f64 / 10_000.0 - 1.0;
    match style {
        // Halves, which tie with each other and when rounded.
        0 | 1 => (unit * 8.0).round() / 2.0,
        2 => unit,
        3 => unit.abs() * 4.0 + 0.125,
        4 => unit * 120.0,
        5 => unit * f64::from(1 << rng.below(21)) / 1024.0,
        _ => unit * 4.0,
    }
}

fn special_float(rng: &mut Rng, dtype: DType) -> u64 {
    let (infinity, one) = (f64::INFINITY.encode(dtype), 1f64.encode(dtype));
    let (largest, smallest, nan) = (infinity - 1, 1, f64::NAN.encode(dtype));
    let size = *rng.pick(&[0, 0, nan, infinity, largest, smallest, one, one - 1, one + 1]);
    let negative = size != nan && rng.one_in(2);
    if negative { size | dtype.sign_bit() } else { size }
}

fn special_integer(rng: &mut Rng, dtype: DType) -> i128 {
    let (low, high) = dtype.integer_range().into_inner();
    let past_floats = [(1 << 24) + 1, (1 << 31) + 1, (1 << 53) + 1];
    let extremes = [low, low + 1, high, high - 1, high / 2 + 1, 0, -1];
    (*rng.pick(&[extremes.as_slice(), &past_floats].concat())).clamp(low, high)
}
