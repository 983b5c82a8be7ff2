//! The outcomes of a whole run, and what they add up to.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{Outcome, Status};
use crate::backend::Identity;
use crate::suite::Shard;

/// A finished run.
#[derive(Clone, Debug)]
pub(crate) struct Results {
    pub(crate) backend: Identity,
    /// Sorted by id.
    pub(crate) outcomes: Vec<Outcome>,
    /// Whether an unsupported case fails the run.
    pub(crate) strict: bool,
    /// There are cases, but all of them fall to other shards.
    pub(crate) empty_shard: bool,
    /// The parts that it holds of a run that was split.
    pub(crate) shards: BTreeSet<Shard>,
    pub(crate) elapsed: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conclusion {
    Success,
    Failure,
    /// A case or a file is invalid.
    Invalid,
    /// No case was selected, or all were skipped or unsupported.
    NothingChecked,
}

impl Results {
    pub(crate) fn count(&self, status: Status) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.status == status).count()
    }

    pub(crate) fn conclusion(&self) -> Conclusion {
        let unchecked = self.count(Status::Skipped) + self.count(Status::Unsupported);
        if self.count(Status::Invalid) > 0 {
            Conclusion::Invalid
        } else if unchecked == self.outcomes.len() && !self.empty_shard {
            Conclusion::NothingChecked
        } else if self.outcomes.iter().any(|outcome| outcome.fails_run(self.strict)) {
            Conclusion::Failure
        } else {
            Conclusion::Success
        }
    }
}
