//! A baseline under `cargo test`, where each case is judged alone, perhaps in its own process.

use std::path::PathBuf;

use crate::baseline::{self, Baseline, update};
use crate::error::Result;
use crate::limits::Limits;
use crate::outcome::Outcome;

/// Test harnesses refuse flags that they do not know, so an update is asked for this way.
const UPDATE_VARIABLE: &str = "TENSORCASE_UPDATE_BASELINE";

pub(super) struct PerTest {
    path: PathBuf,
    known: Baseline,
    updating: bool,
    limits: Limits,
}

impl PerTest {
    pub(super) fn open(path: PathBuf, limits: Limits) -> Result<Self> {
        let updating = std::env::var_os(UPDATE_VARIABLE).is_some_and(|value| value == "1");
        if updating {
            // Creates the file, even if every case then passes.
            update(&path, &mut [], false, &limits)?;
        } else if let Ok(false) = path.try_exists() {
            return Err(baseline::missing(&path, &format!("{UPDATE_VARIABLE}=1")));
        }
        Ok(Self { known: Baseline::read(&path, &limits)?, path, updating, limits })
    }

    pub(super) fn mark(&self, outcome: &mut Outcome) -> Result<()> {
        self.known.mark(outcome);
        if self.updating && self.known.is_outdated_by(outcome) {
            eprint!("{}", update(&self.path, std::slice::from_mut(outcome), false, &self.limits)?);
        }
        Ok(())
    }
}
