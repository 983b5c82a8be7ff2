//! The mean and spread of a lane, found without overflow, underflow or cancellation.

use crate::ops::sum::sum;

/// Divides a lane by a power of two if its sums or squares could leave f64's range, and returns
/// that power, or 1.
pub(super) fn rescale(lane: &mut [f64]) -> f64 {
    let unit = match lane.iter().fold(0.0, |largest, x| x.abs().max(largest)) {
        1e120.. => 2f64.powi(600),
        ..1e-120 => 2f64.powi(-600),
        _ => return 1.0,
    };
    lane.iter_mut().for_each(|x| *x /= unit);
    unit
}

pub(super) fn sum_of_squares(lane: &[f64]) -> f64 {
    sum(lane.iter().map(|x| x * x))
}

/// Every field is NaN for an empty lane, except `unit`.
pub(super) struct Moments {
    pub(super) mean: f64,
    /// What the lane has been divided by.
    pub(super) unit: f64,
    /// Of the lane as it is left.
    pub(super) mean_square: f64,
}

impl Moments {
    /// Leaves the lane as multiples of `unit`.
    pub(super) fn about_zero(lane: &mut [f64]) -> Self {
        let unit = rescale(lane);
        Self { mean: 0.0, unit, mean_square: sum_of_squares(lane) / lane.len() as f64 }
    }

    /// Leaves the lane as distances from its mean, in multiples of `unit`.
    pub(super) fn about_mean(lane: &mut [f64]) -> Self {
        let (unit, count) = (rescale(lane), lane.len() as f64);
        let mean = sum(lane.iter().copied()) / count;
        lane.iter_mut().for_each(|x| *x -= mean);
        // The mean was rounded, which shows when the spread is small beside it.
        let excess = sum(lane.iter().copied()) / count;
        lane.iter_mut().for_each(|x| *x -= excess);
        Self { mean: mean * unit, unit, mean_square: sum_of_squares(lane) / count }
    }

    pub(super) fn variance(&self) -> f64 {
        self.mean_square * self.unit * self.unit
    }

    /// Divides the lane by `sqrt(variance + epsilon)`, and returns that root.
    pub(super) fn standardise(&self, lane: &mut [f64], epsilon: f64) -> f64 {
        let root = if self.unit != 1.0 && epsilon > 0.0 && !self.mean_square.is_nan() {
            self.mean_square.sqrt().hypot(epsilon.sqrt() / self.unit)
        } else {
            (self.mean_square + epsilon / self.unit / self.unit).sqrt()
        };
        lane.iter_mut().for_each(|x| *x /= root);
        root * self.unit
    }
}
