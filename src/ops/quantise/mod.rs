//! Ops that move between real numbers and small integer codes, or compute on the codes.

mod gguf;
mod granularity;
mod linear;
mod pack;
mod product;

use super::Op;
pub(super) use linear::code;

pub(super) const OPS: &[Op] = &[
    Op::new("DequantizeLinear", linear::dequantize),
    Op::new("DequantizePacked", gguf::dequantize).exact(),
    Op::new("DynamicQuantizeLinear", linear::dynamic_quantize),
    Op::new("MatMulInteger", product::matmul_integer),
    Op::new("Pack", pack::pack).exact(),
    Op::new("QLinearMatMul", product::qlinear_matmul),
    Op::new("QuantizeLinear", linear::quantize),
    Op::new("Unpack", pack::unpack).exact(),
];
