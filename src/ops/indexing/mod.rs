//! Ops whose operands' values say which elements are read or written.

mod cache;
mod gather;
mod locate;
mod mask;
mod scatter;

use super::Op;
use super::Rounding::{Selection, ShapeFromValues};

pub(super) const OPS: &[Op] = &[
    Op::new("Compress", gather::compress).exact().rounding(ShapeFromValues),
    Op::new("Gather", gather::gather).exact().rounding(Selection(&[0])),
    Op::new("GatherElements", gather::gather_elements).exact().rounding(Selection(&[0])),
    Op::new("GatherND", gather::gather_nd).exact().rounding(Selection(&[0])),
    Op::new("OneHot", mask::one_hot).exact(),
    Op::new("ReverseSequence", gather::reverse_sequence).exact(),
    // Not exact: kernels differ in the order in which they apply updates to one element.
    Op::new("Scatter", scatter::scatter_elements),
    Op::new("ScatterElements", scatter::scatter_elements).rounding(Selection(&[0, 2])),
    Op::new("ScatterND", scatter::scatter_nd).rounding(Selection(&[0, 2])),
    Op::new("TensorScatter", cache::tensor_scatter).exact(),
    Op::new("Trilu", mask::trilu).exact().rounding(Selection(&[0])),
];
