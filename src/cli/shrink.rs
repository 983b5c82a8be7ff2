//! `tensorcase shrink`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use super::backend::{AgainstArgument, BackendArguments, seconds};
use super::diagnose::describe;
use super::limits::LimitArguments;
use super::target::Target;
use super::{finish, progress};
use crate::diagnose::Progress;
use crate::error::{Error, Result};
use crate::fuzz::{Failure, Shrunk, Watch, doc, save, shrink_case, write};
use crate::run::Runner;
use crate::{interrupt, text};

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
    /// Write the smallest case so far after this long, as Ctrl-C does
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    #[command(flatten)]
    backend: BackendArguments,
    #[command(flatten)]
    against: AgainstArgument,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        match self.backend.runner_against(&self.against, limits) {
            Ok(runner) => finish(self.shrink(&Runner { include_skipped: true, ..runner }, limits)),
            Err(error) => super::without_backend(&error),
        }
    }

    fn shrink(&self, runner: &Runner, limits: &LimitArguments) -> Result<String> {
        let (loaded, _) = self.target.find(limits)?;
        let origin = format!("Shrunk from {} on {}.", loaded.id, runner.backend.identity().name);
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let watch = Arc::new(Watch { progress: Progress::until(deadline), ..Watch::default() });
        let doc = doc(runner, &origin);
        self.write_if_interrupted(watch.clone(), doc.clone())?;
        let (shrunk, before) =
            progress::showing(&watch.progress, || shrink_case(runner, &loaded, &watch))?;
        let (report, after) = match shrunk {
            Shrunk::Failure(failure) => {
                (write_case(runner, &failure, &origin, &self.out)?.0, failure.nodes())
            }
            Shrunk::Finding(mut finding) => {
                finding.case =
                    Some(finding.reproducer.write(&finding.ops.join(" "), &doc, &self.out)?);
                (
                    text::printable(&describe(&finding)),
                    finding.reproducer.fed.graph.body.node_count(),
                )
            }
        };
        Ok(interrupt::finish(|| format!("{report}nodes: {before} before, {after} after\n")))
    }

    fn write_if_interrupted(&self, watch: Arc<Watch>, doc: String) -> Result<()> {
        let out = self.out.clone();
        interrupt::on_signal(move || {
            let best = watch.best.lock().unwrap_or_else(PoisonError::into_inner).take();
            let written = best.map(|failure| write(&failure, &doc, false, &out));
            finish(match written {
                Some(path) => path.map(|path| {
                    format!("stopped; the smallest case so far is {}\n", path.display())
                }),
                None => Err(Error::invalid("stopped before the fault was found")),
            });
        })
    }
}

/// Saves a failure, and gives the lines that tell of it and its file.
pub(super) fn write_case(
    runner: &Runner,
    failure: &Failure,
    origin: &str,
    out: &Path,
) -> Result<(String, PathBuf)> {
    let saved = save(runner, failure, origin, out)?;
    let mut lines = vec![text::clipped(failure.message.trim_end(), MOST_MESSAGE)];
    let plural = if failure.nodes() == 1 { "" } else { "s" };
    lines.push(format!("{} node{plural}, in {}", failure.nodes(), saved.path.display()));
    lines
        .extend((!saved.reproduces).then(|| "warning: that case did not fail when run".to_owned()));
    let report = format!("{}\n{}\n\n", failure.signature(), text::indented(&lines.join("\n")));
    Ok((text::printable(&report), saved.path))
}
