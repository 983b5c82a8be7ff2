//! The outcomes of a whole run, and what they add up to.

use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Outcome, Status};
use crate::backend::Identity;
use crate::profile::Claims;
use crate::suite::Shard;

/// A run, as far as it came.
#[derive(Clone, Debug)]
pub(crate) struct Results {
    pub(crate) backend: Identity,
    /// Sorted by id.
    pub(crate) outcomes: Vec<Outcome>,
    /// Whether an unsupported case fails the run.
    pub(crate) strict: bool,
    /// What the backend claimed, if it had a profile.
    pub(crate) profile: Option<Claims>,
    /// There are cases, but all of them fall to other shards.
    pub(crate) empty_shard: bool,
    /// The parts that it holds of a run that was split.
    pub(crate) shards: BTreeSet<Shard>,
    /// What the shards of one run must agree on. `None` for a run that is no shard.
    pub(crate) selection: Option<String>,
    /// Why these are not all the outcomes that were asked for.
    pub(crate) incomplete: Option<Incomplete>,
    /// What the search for cases has to say, a line each.
    pub(crate) notes: Vec<String>,
    pub(crate) elapsed: Duration,
}

/// JSON reports store this as it is named here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "cause", content = "detail", rename_all = "snake_case")]
pub(crate) enum Incomplete {
    /// What a report says from the start of a run until it is replaced at the end.
    Unfinished,
    Interrupted,
    /// It was told to stop at the first failure, and did.
    Stopped,
    NotStarted(String),
    MissingShard(String),
}

impl fmt::Display for Incomplete {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the run is incomplete: ")?;
        match self {
            Incomplete::Unfinished => f.write_str("it is still going, or was killed"),
            Incomplete::Interrupted => {
                f.write_str("it was interrupted, and these are its results so far")
            }
            Incomplete::Stopped => f.write_str("it stopped at the first failure"),
            Incomplete::NotStarted(why) => write!(f, "it could not start: {why}"),
            Incomplete::MissingShard(shard) => write!(f, "it lacks shard {shard}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conclusion {
    Success,
    Failure,
    /// A case or a file is invalid.
    Invalid,
    /// No case was selected, or none came to a verdict on its expectations.
    NothingChecked,
    Incomplete,
}

impl Results {
    /// A run of no cases so far.
    pub(crate) fn empty(backend: Identity) -> Self {
        Self {
            backend,
            outcomes: Vec::new(),
            strict: false,
            profile: None,
            empty_shard: false,
            shards: BTreeSet::new(),
            selection: None,
            incomplete: None,
            notes: Vec::new(),
            elapsed: Duration::ZERO,
        }
    }

    /// A run whose backend has not said its name.
    pub(crate) fn unstarted() -> Self {
        Self::empty(Identity { name: "an unknown backend".to_owned(), version: String::new() })
    }

    pub(crate) fn with_outcomes(self, mut outcomes: Vec<Outcome>) -> Self {
        outcomes.sort_by(|a, b| (&a.id, &a.file, a.line).cmp(&(&b.id, &b.file, b.line)));
        Self { outcomes, ..self }
    }

    pub(crate) fn count(&self, status: Status) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.status == status).count()
    }

    /// How many cases passed, and how many the backend could have been held to.
    pub(crate) fn score(&self) -> (usize, usize) {
        let counts = |it: &&Outcome| {
            it.breaks_claim
                || !it.is_excused && (it.status == Status::Passed || it.status.is_failure())
        };
        (self.count(Status::Passed), self.outcomes.iter().filter(counts).count())
    }

    pub(crate) fn conclusion(&self) -> Conclusion {
        let checked_any = self.outcomes.iter().any(|it| it.status.was_checked() || it.breaks_claim);
        let is_stopped = self.incomplete == Some(Incomplete::Stopped);
        if self.incomplete.is_some() && !is_stopped {
            Conclusion::Incomplete
        } else if self.count(Status::Invalid) > 0 {
            Conclusion::Invalid
        } else if is_stopped {
            Conclusion::Failure
        } else if !checked_any && !self.empty_shard {
            Conclusion::NothingChecked
        } else if self.outcomes.iter().any(|outcome| outcome.fails_run(self.strict)) {
            Conclusion::Failure
        } else {
            Conclusion::Success
        }
    }
}
