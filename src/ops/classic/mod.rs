//! Machine learning without networks: decoding images, preparing features, and decision trees.

mod features;
mod image;
mod ngrams;
mod trees;

use super::{InPlace, Op, OpResult, ensure};

pub(super) const OPS: &[Op] = &[
    Op::new("ImageDecoder", image::decoder),
    Op::new("TfIdfVectorizer", ngrams::tf_idf),
    Op::new("ai.onnx.ml.ArrayFeatureExtractor", features::extract).exact(),
    Op::new("ai.onnx.ml.Binarizer", features::binarize).exact().in_place(InPlace::Operand),
    Op::new("ai.onnx.ml.TreeEnsemble", trees::ensemble),
];

/// An entry of the list `what`, which points at one of `len` things.
fn index(what: &str, index: i64, len: usize) -> OpResult<usize> {
    ensure!((0..len as i64).contains(&index), "{what} holds {index}, which is not in [0, {len})");
    Ok(index as usize)
}
