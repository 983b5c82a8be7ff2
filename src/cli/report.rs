//! `tensorcase report`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::output::Output;
use super::{finish, print_remark};
use crate::error::Result;
use crate::interrupt;
use crate::outcome::Results;
use crate::report::{self, Labelled, Mode, Reported, SideBySide};

/// Merge, compare or convert JSON reports
///
/// Reports of one backend and version that share no case are shards, and are merged. Any others
/// are set side by side, and the last is judged against the first.
#[derive(clap::Args)]
#[command(after_help = "Exit status: for one run, merged or not, the same as `run` gives. For a \
    comparison, 1 if a case newly fails, fails in a new way, is no longer checked or vanished. 2 if a report cannot be \
    read or written, a run is incomplete, or the last run has an invalid case or checked nothing.")]
pub(super) struct Arguments {
    /// Reports written by --json, the oldest first
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,
    /// Refuse reports that are not shards of one run
    #[arg(long, conflicts_with = "compare")]
    merge: bool,
    /// Set every report side by side, even those that could be merged
    #[arg(long)]
    compare: bool,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self) -> ExitCode {
        let mode = match (self.merge, self.compare) {
            (true, _) => Mode::Merge,
            (_, true) => Mode::Compare,
            _ => Mode::Automatic,
        };
        if let Err(error) = self.output.begin(&self.reports, &Results::unstarted()) {
            return finish(Err(error));
        }
        let runs = match self.runs(mode) {
            Ok(runs) => runs,
            Err(error) => return self.output.fail_to_start(Results::unstarted(), &error),
        };
        interrupt::finish(|| match runs.len() {
            1 => self.output.write(Reported::One(&runs[0].results), Ok(String::new())),
            _ => self.output.write(Reported::Comparison(&SideBySide::new(runs)), Ok(String::new())),
        })
    }

    fn runs(&self, mode: Mode) -> Result<Vec<Labelled>> {
        let read = |path: &PathBuf| {
            let files = vec![path.display().to_string()];
            Ok(Labelled { files, results: report::read_json(path)? })
        };
        let reports = self.reports.iter().map(read).collect::<Result<_>>()?;
        let (runs, notes) = report::combine(reports, mode)?;
        notes.iter().for_each(|note| print_remark("note", note));
        Ok(runs)
    }
}
