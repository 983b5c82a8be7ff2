//! Interpolation: the elements around a fractional coordinate, and the weight of each.

use smallvec::{SmallVec, smallvec};

use crate::ops::sum::sum;
use crate::tensor::work;

#[derive(Clone, Copy)]
pub(in crate::ops) enum Filter {
    Linear,
    /// Keys' cubic, with its coefficient `a`.
    Cubic(f64),
}

impl Filter {
    fn radius(self) -> f64 {
        match self {
            Filter::Linear => 1.0,
            Filter::Cubic(_) => 2.0,
        }
    }

    /// The cubics are factored, so that they do not cancel near their roots.
    fn weight(self, d: f64) -> f64 {
        match self {
            _ if d >= self.radius() => 0.0,
            Filter::Linear => 1.0 - d,
            Filter::Cubic(a) if d <= 1.0 => (d - 1.0) * (((a + 2.0) * d - 1.0) * d - 1.0),
            Filter::Cubic(a) => a * (d - 1.0) * (d - 2.0) * (d - 2.0),
        }
    }
}

/// Positions and their weights. An element of weight 0 is left out, so that a NaN or an infinity
/// does not spread to a result that lies exactly on its neighbour.
pub(in crate::ops) struct Taps(SmallVec<[(usize, f64); 4]>);

impl Taps {
    /// The taps of a filter centred on `at` and widened by `1 / scale`. `locate` says which element
    /// a whole coordinate stands for, if any. A coordinate that is NaN reads as NaN.
    pub(super) fn around(
        filter: Filter,
        at: f64,
        scale: f64,
        locate: impl Fn(f64) -> Option<usize>,
    ) -> Self {
        let mut taps = Self(SmallVec::new());
        if at.is_nan() {
            taps.0.extend(locate(0.0).map(|position| (position, f64::NAN)));
            return taps;
        }
        let (reach, floor) = ((filter.radius() / scale).ceil() as i64, at.floor());
        let fraction = if at.is_finite() { at - floor } else { 0.0 };
        for step in (1 - reach..=reach).map(|step| step as f64) {
            work::spend(1);
            let weight = filter.weight((step - fraction).abs() * scale);
            let Some(position) = locate(floor + step).filter(|_| weight != 0.0) else { continue };
            // Merging the repeats at an edge keeps a product over many axes within the operand's size.
            match taps.0.iter_mut().rev().take(4).find(|(other, _)| *other == position) {
                Some((_, total)) => *total += weight,
                None => taps.0.push((position, weight)),
            }
        }
        taps
    }

    /// The taps along an axis that has zeros beyond its ends.
    pub(in crate::ops) fn inside(filter: Filter, at: f64, extent: usize) -> Self {
        Self::around(filter, at, 1.0, |whole| within(whole, extent))
    }

    /// The row-major taps in a shape, given those along each axis.
    pub(in crate::ops) fn across(extents: &[usize], along: impl Fn(usize) -> Self) -> Self {
        let mut taps = smallvec![(0, 1.0)];
        for (axis, extent) in extents.iter().enumerate() {
            let inner = along(axis).0;
            let refine = |(outer, factor): (usize, f64)| {
                inner.iter().map(move |(at, weight)| (outer * extent + at, factor * weight))
            };
            taps = SmallVec::into_iter(taps).flat_map(refine).collect();
        }
        Self(taps)
    }

    /// Scales the weights so that they add up to 1.
    pub(super) fn normalised(mut self) -> Self {
        let total = self.read(|_| 1.0);
        self.0.iter_mut().for_each(|(_, weight)| *weight /= total);
        self
    }

    pub(in crate::ops) fn read(&self, element: impl Fn(usize) -> f64) -> f64 {
        work::spend(1);
        match self.0[..] {
            // Even a sum of one term would turn -0 into +0.
            [(position, weight)] => weight * element(position),
            _ => sum(self.0.iter().map(|&(position, weight)| weight * element(position))),
        }
    }
}

/// The element at a whole coordinate, if the axis has it.
pub(super) fn within(whole: f64, extent: usize) -> Option<usize> {
    (whole >= 0.0 && whole < extent as f64).then_some(whole as usize)
}

/// The element nearest to a whole coordinate, on an axis that is not empty.
pub(super) fn clamped(whole: f64, extent: usize) -> usize {
    (whole as usize).min(extent - 1)
}
