//! What a case says, once it has been validated.
//!
//! Every case checks something, and every name in it exists. Tensors and graphs are held as
//! descriptions and made when the case runs, so memory follows the running cases, not the suite.

mod case;
mod case_file;
mod diagnostic;
mod form;
mod graph_source;
mod model_source;
mod tensor_source;
mod tolerances;

pub(crate) use case::{
    Arriving, Carried, Case, CountRange, ExpectedError, ExpectedInPlace, ExpectedOutput,
    ExpectedValue, GraphCase, LoadedCase, Located, Property, Run, RunAnswer, ShapeAnswer,
    ShapeCase, ShapeQuestion, Subject, VARIANT_SUFFIXES,
};
pub(crate) use case_file::CaseFile;
pub(crate) use diagnostic::{Diagnostic, Location};
pub(crate) use form::{Form, Forms};
pub(crate) use graph_source::GraphSource;
pub(super) use graph_source::{AttrSource, BlockSource, NodeSource, WrittenGraph};
pub(super) use model_source::ModelSource;
pub(crate) use tensor_source::{Destination, TensorSource, load_all};
pub(super) use tensor_source::{Fixture, Random, Values};
pub(crate) use tolerances::Allowance;
pub(crate) use tolerances::Tolerances;
pub(super) use tolerances::is_allowance;
