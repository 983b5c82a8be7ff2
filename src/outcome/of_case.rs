//! What came of one case.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{BaselineMatch, Evidence, Status, Symptoms};
use crate::text;

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub(crate) id: String,
    pub(crate) file: Arc<Path>,
    /// Where the case starts, or its mistake is. `None` for a path that cannot be read.
    pub(crate) line: Option<usize>,
    pub(crate) status: Status,
    /// Why the case did not pass. It is raw text, which each report escapes in its own way.
    pub(crate) message: Option<String>,
    pub(crate) symptoms: Symptoms,
    /// It is `xfailed` only because a tag leaves the backend free to choose otherwise.
    pub(crate) is_excused: bool,
    /// It is `unsupported`, though the backend's profile claims it.
    pub(crate) breaks_claim: bool,
    /// The words in which the backend first refused the case, rightly or not.
    pub(crate) refusal: Option<String>,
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
    pub(crate) baseline: Option<BaselineMatch>,
}

impl Outcome {
    pub(crate) fn fails_run(&self, strict: bool) -> bool {
        self.status.fails_run_with(self.baseline.as_ref(), strict || self.breaks_claim)
    }

    /// What its first finding says, without the place and the heading.
    pub(crate) fn detail(&self) -> Vec<&str> {
        let mut lines = self.message.as_deref().unwrap_or_default().lines().peekable();
        let is_heading =
            |it: &&str| it.ends_with(':') && it.starts_with(&*self.file.to_string_lossy());
        match lines.next_if(is_heading) {
            Some(_) => lines.map_while(|line| line.strip_prefix("  ")).collect(),
            None => lines.collect(),
        }
    }

    /// One line of raw text that says why the case is worth a mention.
    pub(crate) fn headline(&self) -> String {
        match (&self.baseline, &self.message) {
            (Some(matched @ BaselineMatch::Known { .. }), _) | (Some(matched), None) => {
                matched.describe()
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
        let matched = self.baseline.as_ref().map(BaselineMatch::describe);
        let parts = [matched, self.message.clone(), self.excerpt.clone(), doc, rerun];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}
