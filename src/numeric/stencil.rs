//! One value of a graph at five evenly spaced points, and what its differences say.

use super::ROUNDINGS;
use crate::tensor::{DType, Tensor};

/// A smooth function's residual shrinks with the square of the step, and a kink's does not shrink.
/// So the line is drawn between them, at this many times the step.
const MOST_RESIDUAL: f64 = 4.0;

pub(super) struct Stencil<'a> {
    centre: &'a Tensor,
    /// At -2, -1, 1 and 2 steps.
    around: [&'a Tensor; 4],
    step: f64,
}

pub(super) struct Difference {
    pub(super) slope: f64,
    /// What a parabola through the points leaves unexplained, as a slope.
    pub(super) residual: f64,
}

impl<'a> Stencil<'a> {
    pub(super) fn new(centre: &'a Tensor, around: [&'a Tensor; 4], step: f64) -> Self {
        Self { centre, around, step }
    }

    /// Of each element that moves. The tensors hold f64, in one shape.
    pub(super) fn differences(&self) -> impl Iterator<Item = (usize, Difference)> {
        let (centre, [far_left, left, right, far_right]) =
            (self.centre.widen::<f64>(), self.around.map(Tensor::widen::<f64>));
        let step = self.step;
        (0..centre.len()).filter_map(move |i| {
            let (y, around) = (centre[i], [far_left[i], left[i], right[i], far_right[i]]);
            if around == [y; 4] {
                return None;
            }
            let [far_left, left, right, far_right] = around.map(|it| (it - y) / step);
            let (near_slope, far_slope) = ((right - left) / 2.0, (far_right - far_left) / 4.0);
            let (near_bend, far_bend) = (right + left, (far_right + far_left) / 2.0);
            let difference = Difference {
                // Richardson's extrapolation, which cancels the error of the second order.
                slope: (4.0 * near_slope - far_slope) / 3.0,
                residual: (2.0 * near_bend - far_bend).abs() + (near_slope - far_slope).abs(),
            };
            Some((i, difference))
        })
    }

    /// `unit` is the size of which the step is a small share. Whatever is no float must stay as it is.
    pub(super) fn is_smooth(&self, unit: f64) -> bool {
        if self.around.iter().all(|it| *it == self.centre) {
            return true;
        } else if self.centre.dtype() != DType::F64
            || self.around.iter().any(|it| it.ty() != self.centre.ty())
        {
            return false;
        }
        let differences = Vec::from_iter(self.differences());
        let steepest = differences.iter().map(|(_, it)| it.slope.abs()).fold(0.0, f64::max);
        // An element that turns, or that is the small rest of a sum, has no slope or size of its own
        // to measure its residual by.
        let sizes =
            self.centre.widen::<f64>().into_iter().map(f64::abs).filter(|it| it.is_finite());
        let rounding =
            4.0 * ROUNDINGS * f64::EPSILON * sizes.fold(unit.min(1.0), f64::max) / self.step;
        let most = MOST_RESIDUAL * self.step / unit * steepest + rounding;
        let is_within =
            |(_, it): &(usize, Difference)| it.residual.is_finite() && it.residual <= most;
        differences.iter().all(is_within)
    }
}
