//! ONNX files: models, tensors and test directories.

pub(crate) mod export;
mod proto;
