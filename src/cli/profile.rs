//! `tensorcase profile`.

use std::num::NonZeroUsize;
use std::process::ExitCode;

use super::backend::BackendArguments;
use super::limits::LimitArguments;
use super::{finish, progress, standard};
use crate::diagnose::Progress;
use crate::run::Runner;
use crate::tools::draft_profile;

/// Probe a backend, and print a draft of its profile
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 if there is a draft; 2 if the backend runs no probe.")]
pub(super) struct Arguments {
    #[command(flatten)]
    backend: BackendArguments,
    /// How many probes to run at once [default: one per core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        let runner = match self.backend.runner(limits) {
            Ok(runner) => Runner { jobs: self.jobs, ..runner },
            Err(error) => return super::without_backend(&error),
        };
        let doing = Progress::default();
        let draft = |suite: &_| {
            progress::showing(&doing, || draft_profile(runner, suite, &|it| doing.set(it)))
        };
        finish(standard::with_cases("cases", draft))
    }
}
