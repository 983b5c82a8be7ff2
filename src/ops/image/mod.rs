//! Ops that resample images, and those that work on boxes in them.

mod grid;
mod resize;
mod roi_align;
mod suppression;
mod taps;
mod target;

pub(super) use taps::{Filter, Taps};

use super::Op;
use super::Rounding::{Resampled, ShapeFromValues};

pub(super) const OPS: &[Op] = &[
    Op::new("AffineGrid", grid::affine_grid),
    Op::new("GridSample", grid::grid_sample),
    Op::new("NonMaxSuppression", suppression::non_max_suppression).rounding(ShapeFromValues),
    Op::new("Resize", resize::resize).rounding(Resampled).differentiable(),
    Op::new("RoiAlign", roi_align::roi_align),
    Op::new("Upsample", resize::upsample).differentiable(),
];
