//! Ops on strings.

mod labels;
mod pattern;
mod words;

use super::elementwise::on_bits;
use super::{Call, Op, OpResult, Prepared};
use crate::tensor::{DType, strings};

pub(super) const OPS: &[Op] = &[
    Op::new("RegexFullMatch", pattern::full_match).exact(),
    Op::new("StringConcat", concat).exact(),
    Op::new("StringNormalizer", words::normalise).exact(),
    Op::new("StringSplit", words::split).exact(),
    Op::new("ai.onnx.ml.LabelEncoder", labels::encode).exact(),
];

fn concat(call: &Call) -> OpResult<Prepared> {
    on_bits(call, DType::String, |[a, b]| {
        Ok(strings::handle(&[strings::text(a), strings::text(b)].concat())?)
    })
}
