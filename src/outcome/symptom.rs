//! The kinds of thing that a backend can get wrong.

use std::collections::BTreeSet;

use super::Status;
use crate::compare::Extent;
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
    /// Of an unsupported case: some of its expectations were checked, and hold.
    PartlyChecked,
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

    pub(crate) const ALL: [Symptom; 11] = {
        use Symptom::*;
        [
            WrongValues,
            WrongType,
            ChangedByPasses,
            Refused,
            FullTile,
            Accepted,
            WrongRefusal,
            WrongProgram,
            Crashed,
            TimedOut,
            PartlyChecked,
        ]
    };

    pub(crate) fn from_words(words: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|symptom| symptom.words() == words)
    }

    /// Baselines and reports store these, so they never change.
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
            Symptom::PartlyChecked => "partly checked",
        }
    }
}

/// How a case fails. A known failure is known by this, and not by its status alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Symptoms {
    /// Empty if they were never recorded, or if the case does not fail.
    pub(crate) kinds: BTreeSet<Symptom>,
    /// How wrong its values are. `None` if none is, or if that was not recorded.
    pub(crate) extent: Option<Extent>,
}

impl Symptoms {
    /// What is new or clearly larger here than in `known`. Symptoms that were never recorded give
    /// nothing to compare.
    pub(crate) fn beyond(&self, known: &Self) -> Option<String> {
        let is_partial = |it: &Self| it.kinds.contains(&Symptom::PartlyChecked);
        let is_new =
            |kind: &Symptom| *kind != Symptom::PartlyChecked && !known.kinds.contains(kind);
        if is_partial(known) && !is_partial(self) {
            return Some("was partly checked, now not at all".to_owned());
        } else if !known.kinds.is_empty() && self.kinds.iter().any(is_new) {
            return Some(format!("was {}, now {}", known.words(), self.words()));
        }
        let (now, was) = (self.extent?, known.extent?);
        now.is_clearly_beyond(was).then(|| format!("was {was}, now {now}"))
    }

    /// With the one that a crash or a time-out has by its status alone.
    pub(crate) fn with_status(&self, status: Status) -> Self {
        let implied = match status {
            Status::Crashed => Some(Symptom::Crashed),
            Status::Timeout => Some(Symptom::TimedOut),
            _ => None,
        };
        Self { kinds: self.kinds.iter().copied().chain(implied).collect(), ..*self }
    }

    pub(crate) fn words(&self) -> String {
        self.kinds.iter().map(|kind| kind.words()).collect::<Vec<_>>().join(" and ")
    }
}
