//! A baseline under `cargo test`, where each case is judged alone, perhaps in its own process.

use std::path::PathBuf;

use super::{Baseline, update};
use crate::error::Result;
use crate::run::{Outcome, Standing};

/// Test harnesses refuse flags that they do not know, so an update is asked for this way.
const UPDATE_VARIABLE: &str = "TENSORCASE_UPDATE_BASELINE";

pub(in crate::run) struct PerTest {
    path: PathBuf,
    known: Baseline,
    updating: bool,
}

impl PerTest {
    pub(in crate::run) fn open(path: PathBuf) -> Result<Self> {
        let updating = std::env::var_os(UPDATE_VARIABLE).is_some_and(|value| value == "1");
        if updating {
            // Creates the file, even if every case then passes.
            update(&path, &mut [], false)?;
        } else if let Ok(false) = path.try_exists() {
            return Err(super::missing(&path, &format!("{UPDATE_VARIABLE}=1")));
        }
        Ok(Self { known: Baseline::read(&path)?, path, updating })
    }

    pub(in crate::run) fn mark(&self, outcome: &mut Outcome) -> Result<()> {
        self.known.mark(outcome);
        if self.updating && matches!(outcome.baseline, Some(Standing::Changed { .. })) {
            eprint!("{}", update(&self.path, std::slice::from_mut(outcome), false)?);
        }
        Ok(())
    }
}
