//! A conformance harness for tensor compilers.

#![warn(missing_docs)]

// Each module imports only from those above it; tests/architecture.rs holds them to that.
mod error;

mod file;

mod yaml;

mod tensor;

mod compare;

mod limits;

mod ir;

mod ops;

mod infer;

mod reference;

mod plan;

mod check;

mod compile;

mod device;

mod session;

mod onnx;

mod case;

mod backend;

mod run;

mod report;

mod generate;

mod fuzz;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod readers;

mod cli;

pub use backend::{AttributeView, Backend, GraphView, NodeView, Placement, Reply, Request};
#[doc(hidden)]
pub use cli::main as cli_main;
pub use compile::{CompileOptions, Pass};
pub use error::{Error, ErrorKind, Stage};
pub use ir::{Attribute, Graph, GraphBuilder, NodeSpec, Subgraph};
pub use plan::DeviceSpec;
pub use run::{Suite, standard_suite};
pub use session::{Program, Session};
pub use tensor::{DType, Element, Tensor};
