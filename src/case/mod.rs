//! Validated cases, and the two ways to read them. Nothing here knows about backends.
//!
//! [`data`] is what a case says. [`from_yaml`] reads case files into it, and [`from_onnx`] reads
//! ONNX's test directories.

mod data;
mod fixture_log;
mod options;
mod paths;

mod from_onnx;
mod from_yaml;

pub(crate) use data::{
    Allowance, Arriving, Case, CaseFile, CountRange, Destination, Diagnostic, ExpectedError,
    ExpectedInPlace, ExpectedOutput, ExpectedValue, Form, Forms, GraphCase, GraphSource,
    LoadedCase, Located, Location, Property, Run, RunAnswer, ShapeAnswer, ShapeCase, ShapeQuestion,
    Subject, TensorSource, Tolerances, VARIANT_SUFFIXES, load_all,
};
pub(crate) use fixture_log::FixtureLog;
pub(crate) use from_onnx::{
    belongs_to_test, is_archived_data_set, is_data_set, is_model, is_other_archive, is_test_part,
    load_onnx_test,
};
pub(crate) use from_yaml::{json_schema, load_file, parse_size};
pub(crate) use options::LoadOptions;
pub(crate) use paths::{
    MODEL_FILE, SEPARATOR, directory_id, file_id, is_case_file, is_whole_suite,
};
