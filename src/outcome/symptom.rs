//! The kinds of thing that a backend can get wrong.

use crate::error::{Error, ErrorKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symptom {
    WrongValues,
    /// A wrong dtype or shape, or a missing or extra output.
    WrongType,
    /// An optimised execution gives other bits than the unoptimised one.
    ChangedByPasses,
    /// It refuses what it should run.
    Refused,
    /// The program does not fit the simulated device.
    FullTile,
    /// It runs what it should refuse.
    Accepted,
    /// It refuses in other words, or at another stage.
    WrongRefusal,
    /// The compiled program is not as expected.
    WrongProgram,
    Crashed,
    TimedOut,
}

impl Symptom {
    /// Of an error that was not expected. `None` if the error says nothing against the backend.
    pub(crate) fn of_error(error: &Error) -> Option<Self> {
        match error.kind() {
            ErrorKind::Rejected(_) => Some(Symptom::Refused),
            ErrorKind::TileFull(_) => Some(Symptom::FullTile),
            ErrorKind::Timeout => Some(Symptom::TimedOut),
            ErrorKind::Invalid | ErrorKind::Internal => Some(Symptom::Crashed),
            ErrorKind::Unsupported | ErrorKind::Limit => None,
        }
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Symptom::WrongValues => "wrong values",
            Symptom::WrongType => "wrong type",
            Symptom::ChangedByPasses => "changed by passes",
            Symptom::Refused => "refused",
            Symptom::FullTile => "full tile",
            Symptom::Accepted => "accepted",
            Symptom::WrongRefusal => "wrong refusal",
            Symptom::WrongProgram => "wrong program",
            Symptom::Crashed => "crashed",
            Symptom::TimedOut => "timed out",
        }
    }
}
