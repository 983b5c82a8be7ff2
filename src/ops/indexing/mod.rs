//! Ops whose operands' values say which elements are read or written.

mod cache;
mod gather;
mod locate;
mod mask;
mod scatter;

pub(crate) use locate::index;

use super::InPlace::Patch;
use super::Op;
use super::Rounding::{Selection, ShapeFromValues};
use super::movement::{moved, traced};

pub(super) const OPS: &[Op] = &[
    Op::new("Compress", gather::compress).exact().rounding(ShapeFromValues).gradient(moved),
    Op::new("Gather", gather::gather).exact().rounding(Selection(&[0])).differentiable(),
    Op::new("GatherElements", gather::gather_elements)
        .exact()
        .rounding(Selection(&[0]))
        .gradient(moved),
    Op::new("GatherND", gather::gather_nd).exact().rounding(Selection(&[0])).gradient(moved),
    Op::new("OneHot", mask::one_hot).exact(),
    Op::new("ReverseSequence", gather::reverse_sequence).exact().gradient(moved),
    // Not exact: kernels differ in the order in which they apply updates to one element.
    Op::new("Scatter", scatter::scatter_elements).in_place(Patch).differentiable(),
    Op::new("ScatterElements", scatter::scatter_elements)
        .in_place(Patch)
        .rounding(Selection(&[0, 2]))
        .differentiable(),
    Op::new("ScatterND", scatter::scatter_nd)
        .in_place(Patch)
        .rounding(Selection(&[0, 2]))
        .differentiable(),
    Op::new("TensorScatter", cache::tensor_scatter)
        .exact()
        .in_place(Patch)
        .gradient(|tape| traced(tape, &[0, 1])),
    Op::new("Trilu", mask::trilu).exact().rounding(Selection(&[0])).gradient(moved),
];
