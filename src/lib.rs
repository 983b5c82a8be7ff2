//! A conformance harness for tensor compilers.
//!
//! Cases are YAML files, which the `tensorcase` program runs with no Rust at all; the README and
//! the pages under `docs/` describe both. This library is for three other jobs.
//!
//! | to | start from |
//! |---|---|
//! | run cases under `cargo test`, one test each | [`Suite`] |
//! | run them on a compiler or runtime written in Rust | [`Backend`] |
//! | build, compile and run a graph without YAML | [`GraphBuilder`], [`Program`], [`Session`] |
//!
//! # Testing your own backend
//!
//! Give your crate a test target with `harness = false`, whose `main` returns [`Suite::main`].
//! This backend knows one op. Pass [`standard_suite()`] in place of `cases` to try it on ours.
//!
//! ```
//! use tensorcase::{Backend, DType, Error, ErrorKind, Reply, Request, Suite, Tensor};
//!
//! struct Negator;
//!
//! impl Backend for Negator {
//!     fn run(&self, request: &Request<'_>) -> Result<Reply, Error> {
//!         let unsupported = || Error::new(ErrorKind::Unsupported, "only one Neg of f32");
//!         let graph = request.graph();
//!         let [node] = graph.nodes().collect::<Vec<_>>()[..] else { return Err(unsupported()) };
//!         let x = node.inputs().flatten().find_map(|name| request.inputs().get(name));
//!         let x = x.filter(|x| node.op() == "Neg" && x.dtype() == DType::F32);
//!         let x = x.ok_or_else(unsupported)?;
//!         let y: Vec<f32> = x.to_vec::<f32>()?.iter().map(|value| -value).collect();
//!         let y = Tensor::new(x.shape(), &y)?;
//!         Ok(Reply::new(graph.outputs().map(|name| (name, y.clone()))))
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//! #   let directory = tempfile::tempdir().unwrap();
//! #   let cases = directory.path().join("neg.yaml");
//! #   std::fs::write(&cases, "cases: [{name: neg, inputs: {x: {dtype: f32, data: [1, -2]}}, \
//! #       graph: [{op: Neg, in: x, out: y}], \
//! #       expect: {outputs: {y: {dtype: f32, data: [-1, 2]}}}}]").unwrap();
//!     Suite::new(cases).backend(Negator).main()
//! }
//! ```
//!
//! # Running a graph
//!
//! ```
//! use tensorcase::half::f16;
//! use tensorcase::{CompileOptions, DType, GraphBuilder, NodeSpec, Program, Session, Tensor};
//!
//! let mut graph = GraphBuilder::new();
//! graph.input("x", DType::F32, [2, 2])?;
//! graph.constant("row", Tensor::new([2], &[10.0f32, 20.0])?)?;
//! graph.node(NodeSpec::new("Add", &["x", "row"], &["sum"]))?;
//! graph.node(NodeSpec::new("Cast", &["sum"], &["y"]).attr("to", DType::F16))?;
//! let program = Program::compile(&graph.finish(&["y"])?, &CompileOptions::default())?;
//!
//! let x = Tensor::new([2, 2], &[1.0f32, 2.0, 3.0, 4.0])?;
//! let outputs = Session::open(&program).run([("x", x)])?;
//! assert_eq!(outputs["y"].to_vec::<f16>()?, [11.0, 22.0, 13.0, 24.0].map(f16::from_f32));
//! # Ok::<(), tensorcase::Error>(())
//! ```
//!
//! # Stability
//!
//! Later releases add to what is documented here, and neither remove nor rename any of it. Every
//! enum may gain variants, and no struct has public fields. `Debug` output and the wording of an
//! [`Error`] may change.
//!
//! Two other crates show in the API: [`half`], whose types are [`Element`]s, and [`approx`], whose
//! traits [`Tensor`] implements. Use them through these re-exports to get the matching versions.

#![warn(missing_docs)]

// Each module imports only from those above it; tests/architecture.rs holds them to that.
mod error;

mod panic;

mod interrupt;

mod text;

mod glob;

mod file;

mod yaml;

mod tensor;

mod compare;

mod limits;

mod ir;

mod ops;

mod infer;

mod gradient;

mod reference;

mod numeric;

mod bounds;

mod plan;

mod checker;

mod compile;

mod device;

mod session;

mod noise;

mod onnx;

mod backend;

mod case;

mod form;

mod profile;

mod suite;

mod trial;

mod outcome;

mod cause;

mod judge;

mod baseline;

mod run;

mod cargo_test;

mod tools;

mod report;

mod generate;

mod diagnose;

mod fuzz;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod readers;

mod cli;

/// Compiles the Rust that the manual shows.
#[cfg(doctest)]
#[doc = include_str!("../docs/backends.md")]
#[doc = include_str!("../docs/ci.md")]
struct Manual;

pub use {approx, half};

pub use backend::{AttributeView, Backend, GraphView, NodeView, Reply, Request};
pub use cargo_test::{Suite, standard_suite};
#[doc(hidden)]
pub use cli::main as cli_main;
pub use compile::{CompileOptions, Pass};
pub use error::{Error, ErrorKind, Stage};
pub use ir::{Attribute, Graph, GraphBuilder, NodeSpec, Subgraph};
pub use plan::{DeviceSpec, Placement};
pub use session::{Program, Session};
pub use tensor::{Container, DType, Element, Tensor};
