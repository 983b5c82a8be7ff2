//! What came of a case, and of a whole run. Reports are made from these and nothing else.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{Evidence, Shard, text};
use crate::backend::Identity;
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
    pub(super) fn of_error(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Rejected(_) | ErrorKind::TileFull(_) => Status::Failed,
            ErrorKind::Invalid | ErrorKind::Limit => Status::Invalid,
            ErrorKind::Unsupported => Status::Unsupported,
            ErrorKind::Timeout => Status::Timeout,
            ErrorKind::Internal => Status::Crashed,
        }
    }

    pub(crate) fn fails_run(self, strict: bool) -> bool {
        self > Status::Unsupported || (strict && self == Status::Unsupported)
    }

    /// Under a baseline, any change fails the run and nothing else does, but an invalid case.
    pub(super) fn fails_run_with(self, standing: Option<&Standing>, strict: bool) -> bool {
        match standing {
            Some(Standing::Known { .. }) => false,
            Some(Standing::Changed { .. }) => true,
            None => self.fails_run(strict),
        }
    }
}

/// How a case's status stands to a baseline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// The baseline lists the case with this very status.
    Known { reason: String },
    /// The baseline expected another status: `passed`, with no reason, of a case that it lacks.
    Changed { expected: Status, reason: String },
}

impl Standing {
    /// One line of raw text.
    pub(crate) fn describe(&self) -> String {
        match self {
            Standing::Known { reason } => format!("known: {reason}"),
            Standing::Changed { expected: Status::Passed, .. } => {
                "new: the baseline expects a pass".to_owned()
            }
            Standing::Changed { expected, reason } => {
                format!("changed: the baseline expects {} ({reason})", expected.name())
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub(crate) id: String,
    pub(crate) file: Arc<Path>,
    /// Where the case starts, or its mistake is. `None` for a path that cannot be read.
    pub(crate) line: Option<usize>,
    pub(crate) status: Status,
    /// Why the case did not pass. It is raw text, which each report escapes in its own way.
    pub(crate) message: Option<String>,
    /// The source line of a mistake, with a caret under it.
    pub(crate) excerpt: Option<String>,
    /// What the case says about itself.
    pub(crate) doc: Option<String>,
    /// The shell command that runs this case alone, if it ran and did not pass.
    pub(crate) rerun: Option<String>,
    pub(crate) elapsed: Duration,
    pub(crate) tags: Vec<String>,
    pub(crate) ops: Vec<String>,
    /// The greatest distance of any finite float output from its expected value.
    pub(crate) worst_ulp: Option<u64>,
    /// The greatest absolute difference among those same floats.
    pub(crate) worst_abs_error: Option<f64>,
    /// The device's peak, if the case expects something of the compiled program.
    pub(crate) peak_bytes: Option<usize>,
    /// The outputs whose expected values came from the reference interpreter.
    pub(crate) against_reference: Vec<String>,
    /// The expectations that the backend cannot check, by their keys: `inplace.y`, `error.stage`.
    pub(crate) unchecked: Vec<String>,
    pub(crate) evidence: Evidence,
    /// `None` without a baseline, for a pass that it expects, and for a skipped or invalid case.
    pub(crate) baseline: Option<Standing>,
}

impl Outcome {
    pub(crate) fn fails_run(&self, strict: bool) -> bool {
        self.status.fails_run_with(self.baseline.as_ref(), strict)
    }

    /// One line of raw text that says why the case is worth a mention.
    pub(crate) fn headline(&self) -> String {
        match (&self.baseline, &self.message) {
            (Some(standing @ Standing::Known { .. }), _) | (Some(standing), None) => {
                standing.describe()
            }
            (_, message) => text::headline(message.as_deref().unwrap_or_default()),
        }
    }

    /// `file:line`.
    pub(crate) fn place(&self) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{}{line}", self.file.display())
    }

    /// All that a reader needs to act on a case that did not pass, as raw text.
    pub(crate) fn explanation(&self) -> String {
        let doc = self.doc.as_ref().map(|doc| format!("doc: {}", doc.trim_end()));
        let rerun = self.rerun.as_ref().map(|command| format!("rerun: {command}"));
        let standing = self.baseline.as_ref().map(Standing::describe);
        let parts = [standing, self.message.clone(), self.excerpt.clone(), doc, rerun];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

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
