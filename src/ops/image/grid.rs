//! Sampling grids, whose coordinates run from -1 to 1 and list the innermost axis first.

use super::taps::{Filter, Taps, clamped, within};
use crate::ops::call::spatial;
use crate::ops::sum::sum;
use crate::ops::{Call, OpResult, Prepared, ensure, extents, refuse};
use crate::tensor::{DType, Tensor, TensorType, Wide, shape};

pub(super) fn affine_grid(call: &Call) -> OpResult<Prepared> {
    let size = extents("size", &call.int_list(1)?.unwrap_or_default())?;
    ensure!(matches!(size.len(), 4 | 5), "size {size:?} must have 4 or 5 entries");
    let (extents, rank) = (size[2..].to_vec(), size.len() - 2);
    call.expect_shape(0, &[size[0], rank, rank + 1])?;
    let aligned = call.flag("align_corners", false)?;
    let normalised = move |(&i, &extent): (&usize, &usize)| {
        let (i, extent) = (i as f64, extent as f64);
        match (aligned, extent) {
            (true, 1.0) => -1.0,
            _ => (2.0 * i + 1.0 - extent) / (extent - f64::from(aligned)),
        }
    };
    let output = TensorType::new(call.input(0).dtype, [&size[..1], &extents, &[rank]].concat());
    Prepared::single(output.clone(), move |operands| {
        let points = shape::count(&extents);
        Ok(Tensor::from_fn(output.dtype, &output.shape[..], |i| {
            let row = i / rank / points * rank + i % rank;
            let index = shape::unravel(i / rank % points, &extents);
            let point = index.iter().zip(&extents).rev().map(normalised).chain([1.0]);
            sum(point.enumerate().map(|(k, at)| at * operands[0].at::<f64>(row * (rank + 1) + k)))
        }))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Padding {
    Zeros,
    Border,
    Reflection,
}

struct Sampler {
    /// `None` takes the nearest element.
    filter: Option<Filter>,
    padding: Padding,
    aligned: bool,
}

pub(super) fn grid_sample(call: &Call) -> OpResult<Prepared> {
    let (x, grid, version) = (call.input(0), call.input(1), call.version());
    let rank = spatial(x)?.len();
    ensure!(version >= 20 || rank == 2, "before opset 20 X must have rank 4, but is {x}");
    ensure!(
        grid.rank() == x.rank() && grid.shape[0] == x.shape[0] && grid.shape[rank + 1] == rank,
        "X is {x}, so grid must have its rank and batch, and a last axis of {rank}, but is {grid}"
    );
    let filter = match (call.string("mode"), version >= 20) {
        (Some("nearest"), _) => None,
        _ if x.dtype == DType::String => refuse!("strings cannot be blended"),
        (None, _) | (Some("linear"), true) | (Some("bilinear"), false) => Some(Filter::Linear),
        (Some("cubic"), true) | (Some("bicubic"), false) => Some(Filter::Cubic(-0.75)),
        (Some(other), _) => refuse!("version {version} has no mode '{other}'"),
    };
    let padding = match call.string("padding_mode").unwrap_or("zeros") {
        "zeros" => Padding::Zeros,
        "border" => Padding::Border,
        "reflection" => Padding::Reflection,
        other => refuse!("padding_mode must be zeros, border or reflection, not '{other}'"),
    };
    let sampler = Sampler { filter, padding, aligned: call.flag("align_corners", false)? };
    let output = TensorType::new(x.dtype, [&x.shape[..2], &grid.shape[1..=rank]].concat());
    ensure!(x.len() > 0 || output.shape.contains(&0), "X is {x}, which has nothing to sample");
    Prepared::single(output.clone(), move |operands| {
        Ok(sampler.sample(&operands[0], &operands[1], &output))
    })
}

impl Sampler {
    fn sample(&self, x: &Tensor, grid: &Tensor, output: &TensorType) -> Tensor {
        let mut result = Tensor::zeros(output.dtype, &output.shape[..]);
        if output.len() == 0 {
            return result;
        }
        let (channels, extents) = (x.shape()[1], &x.shape()[2..]);
        let (rank, plane) = (extents.len(), shape::count(extents));
        let points = shape::count(&output.shape[2..]);
        for point in 0..grid.len() / rank {
            let at = |axis: usize| {
                self.coordinate(grid.at(point * rank + rank - 1 - axis), extents[axis])
            };
            let mut write = |bits: &dyn Fn(usize) -> u64| {
                for channel in (0..channels).map(|channel| point / points * channels + channel) {
                    result.set_bits(channel * points + point % points, bits(channel * plane));
                }
            };
            if let Some(filter) = self.filter {
                let taps = Taps::across(extents, |axis| {
                    Taps::around(filter, at(axis), 1.0, |whole| self.locate(whole, extents[axis]))
                });
                write(&|start| taps.read(|at| x.at(start + at)).encode(output.dtype));
            } else if (0..rank).any(|axis| at(axis).is_nan()) {
                write(&|_| f64::NAN.encode(output.dtype));
            } else {
                let nearest = extents.iter().enumerate().try_fold(0, |outer, (axis, &extent)| {
                    let mut at = at(axis);
                    if self.padding == Padding::Reflection {
                        at = self.reflected(at, extent);
                    }
                    Some(outer * extent + self.locate(at.round_ties_even(), extent)?)
                });
                write(&|start| nearest.map_or(0, |at| x.bits(start + at)));
            }
        }
        result
    }

    /// A grid's coordinate, in elements. An infinity has no reflection.
    fn coordinate(&self, normalised: f64, extent: usize) -> f64 {
        let last = extent as f64 - 1.0;
        let at = normalised.mul_add(last + f64::from(!self.aligned), last) / 2.0;
        if at.is_infinite() && self.padding == Padding::Reflection { f64::NAN } else { at }
    }

    fn locate(&self, whole: f64, extent: usize) -> Option<usize> {
        match self.padding {
            Padding::Zeros => within(whole, extent),
            Padding::Border => Some(clamped(whole, extent)),
            Padding::Reflection => Some(clamped(self.reflected(whole, extent), extent)),
        }
    }

    /// Folds a coordinate back at the places that -1 and 1 stand for.
    fn reflected(&self, at: f64, extent: usize) -> f64 {
        let margin = if self.aligned { 0.0 } else { 0.5 };
        let span = extent as f64 - 1.0 + 2.0 * margin;
        if span == 0.0 {
            return 0.0;
        }
        let phase = (at + margin).abs() % (2.0 * span);
        phase.min(2.0 * span - phase) - margin
    }
}
