//! `tensorcase report`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::output::Output;
use super::{finish, print_remark};
use crate::error::Result;
use crate::report::{self, Labelled, Mode, Reported, SideBySide};

/// Merge, compare or convert JSON reports
///
/// Reports of one backend and version that share no case are shards, and are merged. Any others
/// are set side by side, and the last is judged against the first.
#[derive(clap::Args)]
#[command(after_help = "Exit status: for one run, merged or not, the same as `run` gives. For a \
    comparison, 1 if a case newly fails, is no longer checked or vanished. 2 if a report cannot be \
    read or written, a shard is missing, or the last run has an invalid case or checked nothing.")]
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
        let runs = match self.runs(mode) {
            Ok(runs) => runs,
            Err(error) => return finish(Err(error)),
        };
        let whole = runs.iter().try_for_each(|run| run.check_whole(mode)).map(|()| String::new());
        match runs.len() {
            1 => self.output.write(Reported::One(&runs[0].results), whole),
            _ => self.output.write(Reported::Comparison(&SideBySide::new(runs)), whole),
        }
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
