//! `tensorcase run`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use super::backend::BackendArguments;
use super::baseline::BaselineOptions;
use super::output::Output;
use super::{finish, progress};
use crate::report::Subject;
use crate::run::{Runner, Selection, Shard};

/// Run cases and report what came of them
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 if nothing went wrong; 1 if a case failed, crashed, timed \
    out or passed against its xfail; 2 if a case, a file or the command line is invalid, a report \
    cannot be written, or nothing was checked.")]
pub(super) struct Arguments {
    /// Case files, or directories to search for them
    #[arg(value_name = "PATH", default_value = "cases")]
    paths: Vec<PathBuf>,
    /// Run the cases whose id contains TEXT; may be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Match a filter against the whole id
    #[arg(long, requires = "filter")]
    exact: bool,
    /// Run the cases that have this tag; may be repeated
    #[arg(long)]
    tag: Vec<String>,
    /// Leave out the cases that have this tag; may be repeated
    #[arg(long, value_name = "TAG")]
    skip_tag: Vec<String>,
    /// Run part I of N, from 1; a case's id alone decides its part
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Run the cases that say `skip` too
    #[arg(long)]
    include_skipped: bool,
    /// Where fixtures are [default: fixtures/ beside cases/]
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
    /// How many cases to run at once [default: one per core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    backend: BackendArguments,
    /// Fail the run if a case is unsupported
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    baseline: BaselineOptions,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub(super) fn run(self) -> ExitCode {
        let Self { include_skipped, strict, jobs, exact, .. } = self;
        let mut runner = match self.backend.runner() {
            Ok(runner) => Runner { include_skipped, strict, jobs, ..runner },
            Err(status) => return status,
        };
        runner.load.fixtures = self.fixtures;
        // As it was typed, so that a rerun command works where the program is not on the PATH.
        if let Some(program) = std::env::args_os().next() {
            runner.program = program.to_string_lossy().into_owned();
        }
        let selection = Selection {
            filters: self.filter,
            exact,
            tags: self.tag,
            skip_tags: self.skip_tag,
            shard: self.shard,
        };
        let baseline = match self.baseline.read() {
            Ok(baseline) => baseline,
            Err(error) => return finish(Err(error)),
        };
        let mut results =
            progress::showing(&runner.progress, || runner.run(&self.paths, &selection));
        let updates = self.baseline.apply(baseline, &mut results, selection.is_whole(&self.paths));
        self.output.write(Subject::Run(&results), updates)
    }
}
