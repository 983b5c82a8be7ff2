//! What executes a graph. A backend is told what to run and says what happened; it never sees what
//! a case expects, and knows nothing of verdicts or reports.
//!
//! The rest of the crate drives any backend as an [`Executor`], and knows it by its
//! [`Capabilities`] alone. Users implement the much smaller [`Backend`], as does the client of the
//! protocol, and [`Foreign`] makes an executor of either.

mod api;
mod command;
mod embedded;
mod executor;
mod foreign;
mod job;
mod reference;
mod serve;
mod view;
mod wire;

pub use api::{Backend, Reply, Request};
pub(crate) use command::Command;
#[cfg(any(test, fuzzing))]
pub(crate) use command::read_reply;
pub(crate) use embedded::Embedded;
pub(crate) use executor::{Capabilities, Executor, Identity, LoadedJob, Processes};
pub(crate) use foreign::Foreign;
pub(crate) use job::{Execution, Job, Observation, Outputs, Streams};
pub(crate) use reference::Reference;
pub(crate) use serve::serve;
pub use view::{AttributeView, GraphView, NodeView};
