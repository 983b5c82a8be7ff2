//! RoiAlign: cuts each box into bins, and pools a lattice of bilinear samples in each.
//!
//! The lattice is a product of one run of samples per axis, so each axis is summed up on its own.

use std::collections::BTreeMap;

use crate::error::Error;
use crate::ops::extrema::larger;
use crate::ops::sum::sum;
use crate::ops::{Call, OpResult, Operands, Prepared, ensure, extents, refuse};
use crate::tensor::{Claim, Tensor, TensorType, Wide, work};

/// The most samples that a bin may take along one axis.
const MAX_SAMPLES: f64 = 65536.0;

struct RoiAlign {
    output: TensorType,
    takes_max: bool,
    half_pixel: bool,
    /// Samples per bin and axis; 0 takes one per element.
    ratio: i64,
    scale: f64,
}

/// The weights that a bin's samples give to one index of an axis.
struct Weights {
    mean: f64,
    least: f64,
    most: f64,
}

#[derive(Default)]
struct Bin {
    weights: BTreeMap<usize, Weights>,
    /// A sample lies off the image, where it reads 0.
    overhangs: bool,
}

pub(super) fn roi_align(call: &Call) -> OpResult<Prepared> {
    let (x, rois) = (call.input(0), call.input(1));
    ensure!(x.rank() == 4, "X must have rank 4, but is {x}");
    let &[boxes, 4] = &rois.shape[..] else {
        refuse!("rois must have shape [n, 4], but is {rois}")
    };
    call.expect_shape(2, &[boxes])?;
    let size = ["output_height", "output_width"].map(|name| call.int(name).unwrap_or(1));
    let size = extents("the output size", &size)?;
    let takes_max = match call.string("mode").unwrap_or("avg") {
        "avg" => false,
        "max" => true,
        other => refuse!("mode must be avg or max, not '{other}'"),
    };
    let half_pixel = match call.string("coordinate_transformation_mode") {
        None => call.version() >= 16,
        Some("half_pixel") => true,
        Some("output_half_pixel") => false,
        Some(other) => refuse!(
            "coordinate_transformation_mode must be half_pixel or output_half_pixel, not '{other}'"
        ),
    };
    let ratio = call.int("sampling_ratio").unwrap_or(0);
    ensure!(ratio >= 0, "sampling_ratio must be at least 0, not {ratio}");
    let scale = call.float("spatial_scale").unwrap_or(1.0);
    let output = TensorType::new(x.dtype, [boxes, x.shape[1], size[0], size[1]]);
    let align = RoiAlign { output: output.clone(), takes_max, half_pixel, ratio, scale };
    Prepared::single(output, move |operands| align.evaluate(operands))
}

impl RoiAlign {
    fn evaluate(&self, operands: &Operands) -> OpResult<Tensor> {
        let (x, TensorType { dtype, shape }) = (&operands[0], &self.output);
        let mut result = Tensor::zeros(*dtype, &shape[..]);
        if result.len() == 0 {
            return Ok(result);
        }
        let [images, channels, height, width] = [0, 1, 2, 3].map(|axis| x.shape()[axis]);
        // A bin holds at least one node of a tree.
        let _scratch = Claim::of::<[(usize, Weights); 12]>(shape[2] + shape[3]);
        let mut target = 0;
        for roi in 0..shape[0] {
            let image: i128 = operands[2].at(roi);
            let known = (0..images as i128).contains(&image);
            ensure!(known, "the batch index {image} is out of range for {}", x.ty());
            let [x1, y1, x2, y2] = [0, 1, 2, 3].map(|i| operands[1].at::<f64>(4 * roi + i));
            let rows = self.bins([y1, y2], shape[2], height)?;
            let columns = self.bins([x1, x2], shape[3], width)?;
            for channel in (0..channels).map(|channel| image as usize * channels + channel) {
                let element = |row, column| x.at((channel * height + row) * width + column);
                for (row, column) in rows.iter().flat_map(|a| columns.iter().map(move |b| (a, b))) {
                    result.set_bits(target, self.pool(row, column, element).encode(*dtype));
                    target += 1;
                }
            }
        }
        Ok(result)
    }

    fn bins(&self, ends: [f64; 2], count: usize, extent: usize) -> OpResult<Vec<Bin>> {
        let start = ends[0] * self.scale - if self.half_pixel { 0.5 } else { 0.0 };
        let len = (ends[1] - ends[0]) * self.scale;
        ensure!(start.is_finite() && len.is_finite(), "the box {ends:?} is not finite once scaled");
        let len = if self.half_pixel { len } else { len.max(1.0) };
        let samples = if self.ratio > 0 { self.ratio as f64 } else { (len / count as f64).ceil() };
        if samples > MAX_SAMPLES {
            let why =
                format!("{samples:e} samples along a bin are over the limit of {MAX_SAMPLES}");
            return Err(Error::limit(why).into());
        }
        let bin = |index: usize| {
            work::spend(samples as usize + 1);
            let mut bin = Bin::default();
            for sample in 0..samples as usize {
                let steps = index as f64 * samples + sample as f64 + 0.5;
                bin.add(start + steps * len / (count as f64 * samples), extent);
            }
            bin.weights.values_mut().for_each(|weights| weights.mean /= samples);
            bin
        };
        Ok((0..count).map(bin).collect())
    }

    fn pool(&self, row: &Bin, column: &Bin, element: impl Fn(usize, usize) -> f64) -> f64 {
        work::spend(row.weights.len() * column.weights.len());
        let element = &element;
        let terms = row
            .weights
            .iter()
            .flat_map(|(&y, a)| column.weights.iter().map(move |(&x, b)| (a, b, element(y, x))));
        let weighted = |weight: f64, value: f64| if weight == 0.0 { 0.0 } else { weight * value };
        if !self.takes_max {
            return sum(terms.map(|(a, b, value)| weighted(a.mean * b.mean, value)));
        }
        // ONNX's own test takes the largest weighted corner of any sample, not the largest sample.
        let corners = terms.map(|(a, b, value)| {
            weighted(if value < 0.0 { a.least * b.least } else { a.most * b.most }, value)
        });
        let outside = (row.overhangs || column.overhangs).then_some(0.0);
        corners.chain(outside).reduce(larger).unwrap_or(0.0)
    }
}

impl Bin {
    /// A sample up to one element beyond an edge reads the edge.
    fn add(&mut self, at: f64, extent: usize) {
        if extent == 0 || !(-1.0..=extent as f64).contains(&at) {
            self.overhangs = true;
            return;
        }
        let at = at.clamp(0.0, (extent - 1) as f64);
        let low = (at as usize).min(extent - 1);
        for (index, weight) in [(low, 1.0 - at.fract()), ((low + 1).min(extent - 1), at.fract())] {
            let first = Weights { mean: 0.0, least: weight, most: weight };
            let Weights { mean, least, most } = self.weights.entry(index).or_insert(first);
            (*mean, *least, *most) = (*mean + weight, least.min(weight), most.max(weight));
        }
    }
}
