//! The one error type of the library.
//!
//! Its kind decides a verdict: only a refusal satisfies a case that expects an error, so a missing
//! feature, a limit or a bug must never be dressed up as one.

use std::fmt;

/// When a graph or its inputs were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Found by inference or allocation, without fed values.
    Compile,
    /// A bad input, or a fault in a kernel.
    Run,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Stage::Compile => "compile",
            Stage::Run => "run",
        })
    }
}

/// What went wrong, in the terms that a verdict needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The graph or its inputs break a rule of an op.
    Rejected(Stage),
    /// The program does not fit a tile's memory. This is a refusal too.
    TileFull(Stage),
    /// The request is malformed: an undefined value, a misspelt op, a broken file.
    Invalid,
    /// The request is legal, but needs an op, an opset or a dtype that is not implemented.
    Unsupported,
    /// The request exceeds one of the stated limits.
    Limit,
    /// The run passed its deadline.
    Timeout,
    /// A bug in the compiler, the device or a backend's adapter.
    Internal,
}

/// An error with a kind and a message for people.
///
/// ```
/// use tensorcase::{CompileOptions, DType, ErrorKind, GraphBuilder, NodeSpec, Program, Stage};
///
/// let mut graph = GraphBuilder::new();
/// graph.input("a", DType::F32, [2])?;
/// graph.input("b", DType::F32, [3])?;
/// graph.node(NodeSpec::new("Add", &["a", "b"], &["y"]))?;
/// let error = Program::compile(&graph.finish(&["y"])?, &CompileOptions::default()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Rejected(Stage::Compile));
/// assert!(error.to_string().contains("[2] and [3] are not aligned"));
/// # Ok::<(), tensorcase::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// A program refused without saying when, so the stage in `kind` is only a default.
    is_stage_unstated: bool,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Makes an error of the given kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), is_stage_unstated: false }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The stage of a refusal, or `None` for any other error.
    pub fn stage(&self) -> Option<Stage> {
        match self.kind {
            ErrorKind::Rejected(stage) | ErrorKind::TileFull(stage) => Some(stage),
            _ => None,
        }
    }

    pub(crate) fn rejected(stage: Stage, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Rejected(stage), message)
    }

    pub(crate) fn rejected_at_no_stated_stage(message: impl Into<String>) -> Self {
        Self { is_stage_unstated: true, ..Self::rejected(Stage::Compile, message) }
    }

    /// As [`stage`](Self::stage), but `None` too for a refusal that named none.
    pub(crate) fn stated_stage(&self) -> Option<Stage> {
        self.stage().filter(|_| !self.is_stage_unstated)
    }

    pub(crate) fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn internal(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Internal, message)
    }

    /// The same error, found only once values had been fed.
    pub(crate) fn at_run_time(mut self) -> Self {
        if let ErrorKind::Rejected(stage) | ErrorKind::TileFull(stage) = &mut self.kind {
            *stage = Stage::Run;
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
