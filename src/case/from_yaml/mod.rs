//! Reads case files.
//!
//! [`file`] walks a file's cases; [`template`] merges each with the defaults and expands it; and
//! [`subject`] reads what results, against the tables of [`keys`].

mod answers;
mod control;
mod exclusions;
mod fields;
mod file;
mod gradients;
mod keys;
mod literal;
mod mistakes;
mod nodes;
mod onnx_model;
mod op_names;
mod outputs;
mod program;
mod read;
mod runs;
mod schema;
mod scope;
mod subject;
mod template;
mod tensors;
#[cfg(test)]
mod tests;
mod tolerances;
mod variables;
mod variants;

pub(crate) use file::load_file;
pub(crate) use read::parse_size;
pub(crate) use schema::json_schema;
