//! ONNX files: models, tensors and test directories.

mod census;
mod decode;
pub(crate) mod export;
mod external;
mod import;
mod model;
mod old_ir;
mod opaque;
mod order;
mod proto;
mod quirks;
mod scope;
mod tensor;
mod types;

pub(crate) use model::{Input, Model, ModelFile, Outline};
pub(crate) use tensor::{peek_tensor, read_container, read_tensor};
