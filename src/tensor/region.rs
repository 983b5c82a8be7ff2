//! Half-open boxes of indices, and sets of elements written as lists of boxes.

use std::fmt;
use std::ops::Range;

use super::Dims;
use super::layout::small;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub(crate) lower: Dims,
    /// Exclusive, and nowhere below `lower`.
    pub(crate) upper: Dims,
}

impl Clone for Region {
    fn clone(&self) -> Self {
        Self::new(&self.lower, &self.upper)
    }
}

impl Region {
    pub(crate) fn new(lower: &[usize], upper: &[usize]) -> Self {
        Self { lower: small(lower), upper: small(upper) }
    }

    pub(crate) fn whole(shape: &[usize]) -> Self {
        Self { lower: Dims::from_elem(0, shape.len()), upper: small(shape) }
    }

    pub(crate) fn rank(&self) -> usize {
        self.lower.len()
    }

    pub(crate) fn range(&self, axis: usize) -> Range<usize> {
        self.lower[axis]..self.upper[axis]
    }

    /// This box with one axis replaced.
    pub(crate) fn with(mut self, axis: usize, range: Range<usize>) -> Self {
        (self.lower[axis], self.upper[axis]) = (range.start, range.end);
        self
    }

    pub(crate) fn shape(&self) -> Dims {
        let mut shape = small(&self.upper);
        shape
            .iter_mut()
            .zip(&self.lower)
            .for_each(|(end, start)| *end = end.saturating_sub(*start));
        shape
    }

    pub(crate) fn is_empty(&self) -> bool {
        (0..self.rank()).any(|axis| self.range(axis).is_empty())
    }

    pub(crate) fn fits(&self, shape: &[usize]) -> bool {
        self.rank() == shape.len() && self.upper.iter().zip(shape).all(|(a, b)| a <= b)
    }

    pub(crate) fn intersection(&self, other: &Self) -> Option<Self> {
        let common = Self {
            lower: self.lower.iter().zip(&other.lower).map(|(a, b)| *a.max(b)).collect(),
            upper: self.upper.iter().zip(&other.upper).map(|(a, b)| *a.min(b)).collect(),
        };
        (!common.is_empty()).then_some(common)
    }

    /// The boxes that hold a run of row-major positions of `shape`, in order.
    pub(crate) fn of_run(shape: &[usize], run: Range<usize>) -> Vec<Self> {
        let total: usize = shape.iter().product();
        if run.is_empty() {
            return Vec::new();
        } else if run.len() == total {
            return vec![Self::whole(shape)];
        }
        let mut boxes = Vec::new();
        let mut at = run.start;
        while at < run.end {
            // Take as many as possible of the largest blocks that start here.
            let (mut region, mut block) = (Self::whole(shape), total);
            for (axis, &extent) in shape.iter().enumerate() {
                block /= extent;
                let index = at / block % extent;
                let blocks = ((run.end - at) / block).min(extent - index);
                if at.is_multiple_of(block) && blocks > 0 {
                    region = region.with(axis, index..index + blocks);
                    at += blocks * block;
                    break;
                }
                region = region.with(axis, index..index + 1);
            }
            boxes.push(region);
        }
        boxes
    }

    /// The elements of `these` that are in none of `those`.
    pub(crate) fn difference(these: &[Self], those: &[Self]) -> Vec<Self> {
        let these = these.iter().filter(|region| !region.is_empty()).cloned().collect();
        those.iter().fold(these, |left: Vec<Self>, hole| {
            left.into_iter().flat_map(|region| region.without(hole)).collect()
        })
    }

    fn without(mut self, hole: &Self) -> Vec<Self> {
        let Some(hole) = self.intersection(hole) else { return vec![self] };
        let mut parts = Vec::new();
        for axis in 0..self.rank() {
            parts.push(self.clone().with(axis, self.lower[axis]..hole.lower[axis]));
            parts.push(self.clone().with(axis, hole.upper[axis]..self.upper[axis]));
            self = self.with(axis, hole.range(axis));
        }
        parts.retain(|part| !part.is_empty());
        parts
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{lower: {:?}, upper: {:?}}}", self.lower, self.upper)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tensor::Layout;

    #[test]
    fn the_boxes_of_a_run_hold_exactly_that_run() {
        let shape = [3, 1, 4, 2];
        for start in 0..=24 {
            for end in start..=24 {
                let positions: Vec<_> = Region::of_run(&shape, start..end)
                    .iter()
                    .flat_map(|region| Layout::row_major(&shape).window(region).positions())
                    .collect();
                assert_eq!(positions, (start..end).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn difference_compares_elements_not_boxes() {
        let whole = [Region::whole(&[2, 3])];
        let rows = [Region::new(&[0, 0], &[1, 3]), Region::new(&[1, 0], &[2, 3])];
        assert_eq!(Region::difference(&whole, &rows), []);
        assert_eq!(Region::difference(&whole, &rows[..1]), rows[1..]);
    }
}
