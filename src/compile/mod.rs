//! The compiler.

mod options;

pub use options::{CompileOptions, Pass};
