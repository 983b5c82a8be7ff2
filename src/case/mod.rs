//! From YAML to validated cases, with locations. Nothing here knows about backends.
//!
//! [`file`] walks a file's cases; [`template`] merges each with the defaults and expands it; and
//! [`subject`] reads what results, against the tables of [`keys`], into the types of [`model`].

mod answers;
mod checks;
mod diagnostic;
mod exclusions;
mod fields;
mod file;
mod fixture_log;
mod graph_source;
mod keys;
mod literal;
mod mistakes;
mod model;
mod model_case;
mod model_source;
mod nodes;
mod onnx_test;
mod op_names;
mod paths;
mod read;
mod runs;
mod schema;
mod scope;
mod subject;
mod template;
mod tensor_source;
mod tensors;
#[cfg(test)]
mod tests;
mod tolerances;
mod variables;

pub(crate) use diagnostic::{Diagnostic, Location};
pub(crate) use file::{LoadOptions, load_file};
pub(crate) use fixture_log::{Destination, FixtureLog};
pub(crate) use graph_source::GraphSource;
pub(crate) use model::{
    Bounds, Case, Check, Entry, ExpectedError, ExpectedInPlace, ExpectedOutput, ExpectedValue,
    GraphCase, Located, Run, RunAnswer, ShapeAnswer, Subject,
};
pub(crate) use model_source::ModelFile;
pub(crate) use onnx_test::{MODEL_FILE, is_data_set, is_test_part, load_onnx_test};
pub(crate) use paths::{SEPARATOR, directory_id, file_id, is_case_file, is_whole_suite};
pub(crate) use read::parse_size;
pub(crate) use schema::json_schema;
pub(crate) use tensor_source::TensorSource;
pub(crate) use tolerances::Tolerances;
