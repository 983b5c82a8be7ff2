//! Ops whose operands' values say which elements are read or written.

mod cache;
mod gather;
mod locate;
mod mask;
mod scatter;

use super::Op;

pub(super) const OPS: &[Op] = &[
    Op::new("Compress", gather::compress).exact(),
    Op::new("Gather", gather::gather).exact(),
    Op::new("GatherElements", gather::gather_elements).exact(),
    Op::new("GatherND", gather::gather_nd).exact(),
    Op::new("OneHot", mask::one_hot).exact(),
    Op::new("ReverseSequence", gather::reverse_sequence).exact(),
    // Not exact: kernels differ in the order in which they apply updates to one element.
    Op::new("Scatter", scatter::scatter_elements).since(9),
    Op::new("ScatterElements", scatter::scatter_elements),
    Op::new("ScatterND", scatter::scatter_nd),
    Op::new("TensorScatter", cache::tensor_scatter).exact(),
    Op::new("Trilu", mask::trilu).exact(),
];
