//! Why an op gave no answer.

use crate::error::{Error, Stage};
use crate::ir::{Names, Node, ValueId};
use crate::tensor::shape::BroadcastError;

#[derive(Clone, Debug)]
pub(crate) enum Fault {
    /// The node breaks a rule of its op.
    Refused(String),
    /// A refusal whose wording the case format fixes.
    Broadcast(BroadcastError),
    /// The node is legal, but asks for something that is not implemented.
    Unsupported(String),
    /// A shape depends on a value that is not known yet.
    Needs(ValueId),
    /// An error that is complete as it is, such as one from inside a subgraph.
    Other(Error),
}

pub(crate) type OpResult<T> = Result<T, Fault>;

/// Returns a refusal. The message need not name the op or the node.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::ops::Fault::Refused(format!($($message)*)))
    };
}

/// Returns a refusal unless a condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        match $condition {
            true => {}
            false => $crate::ops::refuse!($($message)*),
        }
    };
}

/// Returns "not implemented" for something that the op's spec allows.
macro_rules! unsupported {
    ($($message:tt)*) => {
        return Err($crate::ops::Fault::Unsupported(format!($($message)*)))
    };
}

pub(crate) use {ensure, refuse, unsupported};

impl From<BroadcastError> for Fault {
    fn from(error: BroadcastError) -> Self {
        Fault::Broadcast(error)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Fault::Other(error)
    }
}

impl Fault {
    pub(crate) fn at(self, node: &Node, names: &Names, stage: Stage) -> Error {
        let label = node.label(names);
        match self {
            Fault::Refused(why) => Error::rejected(stage, format!("{label}: {why}")),
            Fault::Broadcast(error) => Error::rejected(stage, error.on(&node.name).to_string()),
            Fault::Unsupported(what) => Error::unsupported(format!("{label}: {what}")),
            Fault::Needs(value) => {
                Error::internal(format!("{label}: the value of '{}' is missing", &names[value]))
            }
            Fault::Other(error) => error,
        }
    }
}
