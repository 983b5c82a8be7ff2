//! Ops that move between real numbers and small integer codes, or compute on the codes.

mod gguf;
mod granularity;
mod linear;
mod pack;
mod product;

use super::Op;
use super::Rounding::{Dequantised, Quantised, QuantisedByRange, Requantised};
use super::Unspecified::FormulaOverflow;
pub(super) use linear::code;

pub(super) const OPS: &[Op] = &[
    Op::new("DequantizeLinear", linear::dequantize).rounding(Dequantised),
    Op::new("DequantizePacked", gguf::dequantize).exact(),
    Op::new("DynamicQuantizeLinear", linear::dynamic_quantize)
        .rounding(QuantisedByRange)
        .unspecified(&[FormulaOverflow]),
    Op::new("MatMulInteger", product::matmul_integer),
    Op::new("Pack", pack::pack).exact(),
    Op::new("QLinearMatMul", product::qlinear_matmul).rounding(Requantised),
    Op::new("QuantizeLinear", linear::quantize).rounding(Quantised),
    Op::new("Unpack", pack::unpack).exact(),
];
