//! ONNX files: models, tensors and test directories.

mod proto;
