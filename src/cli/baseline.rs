//! The baseline options of `tensorcase run`.

use std::path::PathBuf;
use std::sync::Arc;

use super::report_paths;
use crate::baseline::{self, Baseline};
use crate::error::{Error, Result};
use crate::file::real_path;
use crate::limits::Limits;
use crate::outcome::{BaselineMatch, Conclusion, Outcome, Results, Status};
use crate::text;

#[derive(clap::Args)]
pub(super) struct BaselineOptions {
    /// Fail only on a change from the known non-passes that FILE lists
    #[arg(long, value_name = "FILE")]
    pub(super) baseline: Option<PathBuf>,
    /// Bring the baseline up to date with this run, or create it
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
}

impl BaselineOptions {
    /// Called before the run, so that a mistake in the file wastes no time.
    pub(super) fn read(&self, limits: &Limits) -> Result<Option<Arc<Baseline>>> {
        if let Some(path) = self.baseline.as_ref().filter(|_| self.update_baseline)
            && let Some(why) = report_paths::unwritable(&real_path(path))
        {
            return Err(Error::invalid(format!("cannot write {}: {why}", path.display())));
        }
        let read = if self.update_baseline { Baseline::read_or_empty } else { Baseline::read };
        self.baseline.as_deref().map(|path| read(path, limits).map(Arc::new)).transpose()
    }

    /// Holds the results against what was read, or updates the file and says how.
    pub(super) fn apply(
        &self,
        read: Option<Arc<Baseline>>,
        results: &mut Results,
        whole: bool,
        limits: &Limits,
    ) -> Result<String> {
        let (Some(path), Some(read)) = (&self.baseline, read) else { return Ok(String::new()) };
        results.outcomes.iter_mut().for_each(|outcome| read.mark(outcome));
        if self.update_baseline && !results.outcomes.is_empty() {
            // A backend that has broken down would wipe out the symptoms of its real failures.
            let was_failed = |outcome: &Outcome| {
                matches!(
                    outcome.baseline,
                    Some(BaselineMatch::Changed { expected: Status::Failed, .. })
                )
            };
            if results.conclusion() == Conclusion::NothingChecked
                && results.outcomes.iter().any(was_failed)
            {
                return Ok(format!(
                    "nothing was checked, so {} is left as it was\n",
                    text::one_line(&path.to_string_lossy())
                ));
            }
            return baseline::update(path, &mut results.outcomes, whole, limits);
        }
        Ok(String::new())
    }
}
