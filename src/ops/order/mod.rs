//! Ops that rank elements or search among them, and give their indices.

mod non_zero;
mod top_k;
mod unique;

use super::Op;
use super::Rounding::ShapeFromValues;
use super::Unspecified::RankOfNan;

pub(super) const OPS: &[Op] = &[
    Op::new("NonZero", non_zero::non_zero).exact().rounding(ShapeFromValues),
    Op::new("TopK", top_k::top_k).exact().unspecified(&[RankOfNan]).differentiable(),
    Op::new("Unique", unique::unique).exact().rounding(ShapeFromValues),
];
