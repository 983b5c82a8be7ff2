//! The status of a case, and how it compares with a baseline.

use crate::error::{Error, ErrorKind};

/// From best to worst: a case with several findings takes the status of its worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Passed,
    Skipped,
    Xfailed,
    Unsupported,
    Xpassed,
    Failed,
    Timeout,
    Crashed,
    Invalid,
}

impl Status {
    pub(crate) const ALL: [Status; 9] = {
        use Status::*;
        [Passed, Skipped, Xfailed, Unsupported, Xpassed, Failed, Timeout, Crashed, Invalid]
    };

    /// Stored reports hold these names, so they never change.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Status::Passed => "passed",
            Status::Skipped => "skipped",
            Status::Xfailed => "xfailed",
            Status::Unsupported => "unsupported",
            Status::Xpassed => "xpassed",
            Status::Failed => "failed",
            Status::Timeout => "timeout",
            Status::Crashed => "crashed",
            Status::Invalid => "invalid",
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|status| status.name() == name)
    }

    /// The status of a case that met an error which it did not expect.
    pub(crate) fn of_error(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Rejected(_) | ErrorKind::TileFull(_) => Status::Failed,
            ErrorKind::Invalid | ErrorKind::Limit => Status::Invalid,
            ErrorKind::Unsupported => Status::Unsupported,
            ErrorKind::Timeout => Status::Timeout,
            ErrorKind::Internal => Status::Crashed,
        }
    }

    /// Whether the backend came far enough for the case's expectations to be judged.
    pub(crate) fn was_checked(self) -> bool {
        matches!(self, Status::Passed | Status::Xfailed | Status::Xpassed | Status::Failed)
    }

    /// Whether the case ran and went wrong, even if that was foreseen.
    pub(crate) fn is_failure(self) -> bool {
        use Status::*;
        matches!(self, Xfailed | Xpassed | Failed | Timeout | Crashed)
    }

    pub(crate) fn fails_run(self, strict: bool) -> bool {
        self > Status::Unsupported || (strict && self == Status::Unsupported)
    }

    /// Under a baseline, any change fails the run and nothing else does, but an invalid case.
    pub(crate) fn fails_run_with(self, matched: Option<&BaselineMatch>, strict: bool) -> bool {
        match matched {
            Some(BaselineMatch::Known { .. }) => false,
            Some(BaselineMatch::Changed { .. } | BaselineMatch::Worse { .. }) => true,
            None => self.fails_run(strict),
        }
    }
}

/// How a case's status compares with the one that a baseline expects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BaselineMatch {
    /// The baseline lists the case with this very status.
    Known { reason: String },
    /// It lists the case with this status, but the case has a new symptom or a clearly larger error.
    Worse { reason: String, how: String },
    /// The baseline expected another status: `passed`, with no reason, of a case that it lacks.
    Changed { expected: Status, reason: String },
}

impl BaselineMatch {
    /// One line of raw text.
    pub(crate) fn describe(&self) -> String {
        match self {
            BaselineMatch::Known { reason } => format!("known: {reason}"),
            BaselineMatch::Worse { reason, how } => format!("changed: {how} ({reason})"),
            BaselineMatch::Changed { expected: Status::Passed, .. } => {
                "new: the baseline expects a pass".to_owned()
            }
            BaselineMatch::Changed { expected, reason } => {
                format!("changed: the baseline expects {} ({reason})", expected.name())
            }
        }
    }
}
