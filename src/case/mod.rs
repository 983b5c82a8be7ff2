//! From YAML to validated cases, with locations. Nothing here knows about backends.

mod diagnostic;
mod file;
mod graph_source;
mod model;
mod paths;
mod tensor_source;

pub(crate) use diagnostic::{Diagnostic, Location};
pub(crate) use file::{LoadOptions, load_file};
pub(crate) use graph_source::GraphSource;
pub(crate) use model::{
    Bounds, Case, Check, Entry, ExpectedError, ExpectedInPlace, ExpectedOutput, ExpectedValue,
    GraphCase, Located, Run, RunAnswer, ShapeAnswer, Subject,
};
pub(crate) use paths::{SEPARATOR, file_id, is_case_file};
pub(crate) use tensor_source::TensorSource;
