//! Ops that rank elements or search among them, and give their indices.

mod non_zero;
mod top_k;
mod unique;

use super::Op;

pub(super) const OPS: &[Op] = &[
    Op::new("NonZero", non_zero::non_zero).exact(),
    Op::new("TopK", top_k::top_k).exact(),
    Op::new("Unique", unique::unique).exact(),
];
