//! Pooling: each result element sums up the elements of one channel that a window covers.

use super::geometry::{Window, written_kernel};
use super::gradient::{self, Sliding};
use crate::ops::call::spatial;
use crate::ops::sum::{mean, sum};
use crate::ops::{Call, Fold, Idiom, OpResult, Pooling, Prepared, ensure, extents};
use crate::tensor::{Claim, DType, Tensor, TensorType, shape, work};

/// What a pooling op slides over its operand.
pub(super) struct Pool {
    /// `None` covers a whole channel.
    window: Option<Window>,
    output: TensorType,
    /// The size of the window, padding included.
    taps: usize,
}

impl Pool {
    pub(super) fn sliding(call: &Call) -> OpResult<Self> {
        let x = call.input(0);
        let window = Window::read(call, spatial(x)?, &written_kernel(call)?)?;
        let output = TensorType::new(x.dtype, [&x.shape[..2], &window.places].concat());
        Ok(Self { taps: window.tap_count() as usize, window: Some(window), output })
    }

    pub(super) fn global(call: &Call) -> OpResult<Self> {
        let x = call.input(0);
        ensure!(x.rank() >= 2, "X must have batch and channel axes, but is {x}");
        let mut output = x.clone();
        output.shape[2..].fill(1);
        Ok(Self { window: None, output, taps: shape::count(&x.shape[2..]) })
    }

    fn idiom(&self, kind: Pooling) -> Option<Idiom> {
        // A kernel visits the taps on the padding too, which may be countless.
        const MOST_TAPS: f64 = 256.0;
        match (&self.window, kind) {
            (Some(window), _) if window.tap_count() > MOST_TAPS => None,
            (Some(window), _) => Some(Idiom::Pool(window.slides()?, kind)),
            (None, Pooling::Largest) => Some(Idiom::GlobalPool(Fold::Max)),
            (None, Pooling::Mean { .. }) => Some(Idiom::GlobalPool(Fold::Mean)),
        }
    }

    /// `None` if the window is too vast for a gradient. A global pool has `Some(None)`.
    fn sliding_for_rule(&self) -> Option<Option<Sliding>> {
        let Some(window) = &self.window else { return Some(None) };
        Some(Some(Sliding { groups: 1, axes: window.slides()? }))
    }

    /// Calls `visit` with each result position, where its channel starts in the operand, and the
    /// positions in the channel that lie under it.
    fn for_each(&self, x: &Tensor, mut visit: impl FnMut(usize, usize, &[usize])) {
        if self.output.len() == 0 {
            return;
        }
        let (plane, places) =
            (shape::count(&x.shape()[2..]), shape::count(&self.output.shape[2..]));
        let (channels, mut place) = (self.output.len() / places, 0);
        let _covered = Claim::of::<usize>(self.taps.min(plane));
        let mut at_place = |covered: &[usize]| {
            for channel in 0..channels {
                work::spend(covered.len() + 1);
                visit(channel * places + place, channel * plane, covered);
            }
            place += 1;
        };
        match &self.window {
            Some(window) => window.for_each_cover(&mut at_place),
            None => at_place(&Vec::from_iter(0..plane)),
        }
    }

    /// An op that makes one number of the values under each place.
    fn fold(self, fold: impl Fn(&[f64]) -> f64 + Send + Sync + 'static) -> OpResult<Prepared> {
        let terms = self.taps;
        let prepared = Prepared::single(self.output.clone(), move |operands| {
            let x = &operands[0];
            let mut result = Tensor::zeros(x.dtype(), &self.output.shape[..]);
            let (mut values, mut writer) = (Vec::new(), result.writer());
            self.for_each(x, |target, start, positions| {
                x.widen_into(positions.iter().map(|position| start + position), &mut values);
                writer.set(target, fold(&values));
            });
            Ok(result)
        })?;
        Ok(prepared.with_terms(terms))
    }
}

pub(super) fn average(call: &Call, pool: Pool) -> OpResult<Prepared> {
    let counts_padding = call.flag("count_include_pad", false)?;
    let whole = pool.window.as_ref().filter(|_| counts_padding).map(Window::tap_count);
    let idiom = pool.idiom(Pooling::Mean { counts_padding });
    let sliding = pool.sliding_for_rule();
    let prepared = pool.fold(move |values| {
        let unpadded = || mean(values.iter().copied());
        let Some(count) = whole else {
            return unpadded();
        };
        let total = sum(values.iter().copied());
        if total.is_finite() { total / count } else { unpadded() * (values.len() as f64 / count) }
    })?;
    Ok(prepared
        .with_idiom(idiom)
        .with_rule_of(sliding, move |it, tape| gradient::average(tape, it.as_ref(), whole)))
}

pub(super) fn lp(call: &Call, pool: Pool) -> OpResult<Prepared> {
    // It is a float in version 1.
    let p = call.float("p").or(call.int("p").map(|p| p as f64)).unwrap_or(2.0);
    ensure!(p >= 1.0, "p must be at least 1, not {p}");
    let sliding = pool.sliding_for_rule();
    Ok(pool
        .fold(move |values| norm(values, p))?
        .with_rule_of(sliding, move |it, tape| gradient::lp(tape, it.as_ref(), p)))
}

/// Works relative to the largest magnitude, so that no power overflows or vanishes.
fn norm(values: &[f64], p: f64) -> f64 {
    let magnitudes = values.iter().map(|value| value.abs());
    // Magnitudes rank as their bits do, with NaN above all.
    let largest = f64::from_bits(magnitudes.clone().map(f64::to_bits).max().unwrap_or(0));
    if p == 1.0 || largest == 0.0 || !largest.is_finite() {
        return sum(magnitudes);
    }
    if p == 2.0 {
        // A power of two scales without rounding.
        let exponent = libm::ilogb(largest);
        // In two factors, since the whole may be beyond an f64.
        let [some, rest] = [exponent / 2, exponent - exponent / 2].map(|it| libm::scalbn(1.0, -it));
        let squares = magnitudes.map(|value| (value * some * rest).powi(2));
        return libm::scalbn(sum(squares).sqrt(), exponent);
    }
    // The root takes back the one more rounding that a cube's two multiplications make.
    let power = |ratio: f64| if p == 3.0 { ratio * ratio * ratio } else { ratio.powf(p) };
    largest * sum(magnitudes.map(|value| power(value / largest))).powf(p.recip())
}

pub(super) fn max(call: &Call, pool: Pool) -> OpResult<Prepared> {
    let column_major = call.flag("storage_order", false)?;
    let mut outputs = vec![pool.output.clone()];
    if call.output_count() > 1 {
        outputs.push(TensorType::new(DType::I64, &pool.output.shape[..]));
    }
    let idiom = pool.idiom(Pooling::Largest);
    let prepared = Prepared::several(outputs.clone(), move |operands| {
        let x = &operands[0];
        let mut results: Vec<_> =
            outputs.iter().map(|ty| Tensor::zeros(ty.dtype, &ty.shape[..])).collect();
        let mut writers: Vec<_> = results.iter_mut().map(Tensor::writer).collect();
        pool.for_each(x, |target, start, positions| {
            let winner = first_largest(x, start, positions);
            // Narrowing saturates, so this is the lowest value of an integer dtype too.
            let value = winner.map_or(f64::NEG_INFINITY, |position| x.at(position));
            writers[0].set(target, value);
            if let Some(indices) = writers.get_mut(1) {
                let index = match winner {
                    Some(position) if column_major => transposed(position, &x.shape()[2..]) as i128,
                    Some(position) => position as i128,
                    None => -1,
                };
                indices.set(target, index);
            }
        });
        Ok(results)
    })?;
    Ok(prepared.with_idiom(idiom))
}

fn first_largest(x: &Tensor, start: usize, positions: &[usize]) -> Option<usize> {
    let candidates = positions.iter().map(|&at| (start + at, x.at::<f64>(start + at)));
    // Floats rank as these integers do, with +0 above -0 and NaN above all.
    let rank = |value: f64| match value.to_bits() as i64 {
        _ if value.is_nan() => i64::MAX,
        bits => bits ^ ((bits >> 63) & i64::MAX),
    };
    let ranked = candidates.map(|(position, value)| (position, rank(value)));
    let best = ranked.reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map(|(position, _)| position)
}

/// A position once the spatial axes of each channel are stored in column-major order.
fn transposed(position: usize, extents: &[usize]) -> usize {
    let within = position % shape::count(extents);
    let index = shape::unravel(within, extents);
    position - within + index.iter().zip(extents).rfold(0, |outer, (i, extent)| outer * extent + i)
}

pub(super) fn max_unpool(call: &Call) -> OpResult<Prepared> {
    let (x, indices) = (call.input(0), call.input(1));
    ensure!(indices.shape == x.shape, "X is {x}, so I must have its shape, but is {indices}");
    let window = Window::read_transposed(call, spatial(x)?, &written_kernel(call)?)?;
    let shape = match call.int_list(2)? {
        Some(written) => extents("output_shape", &written)?,
        None => [&x.shape[..2], &window.extents()].concat(),
    };
    ensure!(
        shape.len() == x.rank() && shape[..2] == x.shape[..2],
        "X is {x}, so output_shape {shape:?} must have its rank, batch and channels"
    );
    let output = TensorType::new(x.dtype, shape);
    Prepared::single(output.clone(), move |operands| {
        let mut result = Tensor::zeros(output.dtype, &output.shape[..]);
        for i in 0..operands[0].len() {
            let index: i128 = operands[1].at(i);
            let inside = (0..output.len() as i128).contains(&index);
            ensure!(inside, "the index {index} is out of range for {output}");
            result.set_bits(index as usize, operands[0].bits(i));
        }
        Ok(result)
    })
}
