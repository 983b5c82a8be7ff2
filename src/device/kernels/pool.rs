//! MaxPool and AveragePool, a block of places at a time.

use multiversion::multiversion;

use super::native::Native;
use super::product::{dense, rounding};
use super::stream::CHUNK;
use super::window::{Sizes, TapRange, tap_ranges};
use crate::device::tile::{Operand, Target};
use crate::error::Result;
use crate::ops::{Pooling, Slide};
use crate::tensor::work;

pub(super) fn run(axes: &[Slide], kind: Pooling, x: &Operand, target: &mut Target) -> Result<()> {
    let (x, Sizes { plane, taps, places, stride }) = (dense::<f32>(x)?, Sizes::of(axes));
    rounding(target, |results: &mut [f32]| {
        for first in (0..places).step_by(CHUNK) {
            let block = first..places.min(first + CHUNK);
            let tap_ranges = tap_ranges(axes, taps, &block);
            let (mut totals, mut counts) = (vec![0.0; block.len()], vec![0.0; block.len()]);
            match kind {
                Pooling::Mean { counts_padding: true } => counts.fill(taps as f64),
                _ => tap_ranges
                    .iter()
                    .flat_map(|tap_range| tap_range.places.clone())
                    .for_each(|at| counts[at] += 1.0),
            }
            for (channel, made) in results.chunks_mut(places).enumerate() {
                let plane = &x[channel * plane..][..plane];
                work::spend(taps * block.len());
                let made = &mut made[block.clone()];
                if let Pooling::Largest = kind {
                    largest(plane, &tap_ranges, stride, made);
                    continue;
                }
                totals.fill(0.0);
                for tap_range in &tap_ranges {
                    tap_range
                        .apply(plane, stride, &mut totals, |total: f64, x| total + f64::from(x));
                }
                for ((mean, total), count) in made.iter_mut().zip(&totals).zip(&counts) {
                    *mean = (total / count) as f32;
                }
            }
        }
    });
    Ok(())
}

#[multiversion(targets("x86_64+avx2"))]
fn largest(plane: &[f32], tap_ranges: &[TapRange], stride: usize, results: &mut [f32]) {
    results.fill(f32::LOWEST);
    for tap_range in tap_ranges {
        tap_range.apply(plane, stride, results, Native::max);
    }
}
