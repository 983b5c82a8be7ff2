//! `tensorcase shrink`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::backend::BackendArguments;
use super::finish;
use super::limits::LimitArguments;
use super::target::Target;
use crate::error::Result;
use crate::fuzz::{Failure, save, shrink_case};
use crate::run::Runner;
use crate::text;

/// The most bytes of a backend's message that are shown.
const MOST_MESSAGE: usize = 600;

/// Cut a failing case down to a few nodes, and write that as a new case
#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if a case was written; 2 if the case does not fail, or its \
    failure cannot be shrunk."
)]
pub(super) struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Where to write the case; no file there is overwritten
    #[arg(long, value_name = "DIR", default_value = "findings")]
    out: PathBuf,
    #[command(flatten)]
    backend: BackendArguments,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        match self.backend.runner(limits) {
            Ok(runner) => finish(self.shrink(&Runner { include_skipped: true, ..runner }, limits)),
            Err(error) => super::without_backend(&error),
        }
    }

    fn shrink(&self, runner: &Runner, limits: &LimitArguments) -> Result<String> {
        let (loaded, _) = self.target.find(limits)?;
        let (failure, nodes) = shrink_case(runner, &loaded)?;
        let origin = format!("Shrunk from {} on {}.", loaded.id, runner.backend.identity().name);
        let report = write_case(runner, &failure, &origin, &self.out)?;
        Ok(format!("{report}nodes: {nodes} before, {} after\n", failure.nodes()))
    }
}

/// Saves a failure, and gives the lines that tell of it.
pub(super) fn write_case(
    runner: &Runner,
    failure: &Failure,
    origin: &str,
    out: &Path,
) -> Result<String> {
    let saved = save(runner, failure, origin, out)?;
    let mut lines = vec![text::clipped(failure.message.trim_end(), MOST_MESSAGE)];
    let plural = if failure.nodes() == 1 { "" } else { "s" };
    lines.push(format!("{} node{plural}, in {}", failure.nodes(), saved.path.display()));
    lines
        .extend((!saved.reproduces).then(|| "warning: that case did not fail when run".to_owned()));
    Ok(text::printable(&format!(
        "{}\n{}\n\n",
        failure.signature(),
        text::indented(&lines.join("\n"))
    )))
}
