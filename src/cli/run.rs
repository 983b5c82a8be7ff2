//! `tensorcase run`.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::Duration;

use super::backend::BackendArguments;
use super::baseline::BaselineOptions;
use super::limits::LimitArguments;
use super::output::Output;
use super::selection::SelectionArguments;
use super::{finish, print_remark, progress};
use crate::report::Reported;
use crate::run::{Progress, Runner, Watch};

const POLL: Duration = Duration::from_millis(300);

/// Run cases and report what came of them
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 if nothing went wrong; 1 if a case failed, crashed, timed \
    out or passed against its xfail; 2 if a case, a file or the command line is invalid, a report \
    cannot be written, or nothing was checked.")]
pub(super) struct Arguments {
    #[command(flatten)]
    cases: SelectionArguments,
    /// Run the cases that say `skip` too
    #[arg(long)]
    include_skipped: bool,
    /// Keep going: rerun each case file when it or a fixture of it changes
    #[arg(long, conflicts_with_all = ["update_baseline", "json", "junit", "markdown", "html"])]
    watch: bool,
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
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        let Self { include_skipped, strict, jobs, .. } = self;
        let mut runner = match self.backend.runner(limits) {
            Ok(runner) => Runner { include_skipped, strict, jobs, ..runner },
            Err(status) => return status,
        };
        runner.load.fixtures = self.cases.fixtures.clone();
        // As it was typed, so that a rerun command works where the program is not on the PATH.
        if let Some(program) = std::env::args_os().next() {
            runner.program = program.to_string_lossy().into_owned();
        }
        if self.watch {
            self.keep_running(runner);
        }
        let (paths, selection) = (&self.cases.paths, self.cases.selection());
        let baseline = match self.baseline.read(&runner.load.limits) {
            Ok(baseline) => baseline,
            Err(error) => return finish(Err(error)),
        };
        runner.progress = Progress::new(strict, baseline.clone());
        let mut results = progress::showing(&runner.progress, || runner.run(paths, &selection));
        let updates = self.baseline.apply(
            baseline,
            &mut results,
            selection.is_whole(paths),
            &runner.load.limits,
        );
        self.output.write(Reported::One(&results), updates)
    }

    /// Only a signal ends this.
    fn keep_running(&self, mut runner: Runner) -> ! {
        let (mut watch, selection, mut first) = (Watch::default(), self.cases.selection(), true);
        loop {
            let changes = watch.poll(&self.cases.paths);
            if first || !changes.is_empty() {
                for path in &changes.removed {
                    print_remark("note", &format!("{} is gone", path.display()));
                }
                let baseline = self.baseline.read(&runner.load.limits);
                runner.progress = Progress::new(self.strict, baseline.clone().ok().flatten());
                Watch::prepare(&mut runner);
                let mut results = progress::showing(&runner.progress, || {
                    watch.run(&runner, &changes, &selection)
                });
                if first || !results.outcomes.is_empty() {
                    let marked = baseline.and_then(|read| {
                        self.baseline.apply(read, &mut results, false, &runner.load.limits)
                    });
                    self.output.write(Reported::One(&results), marked);
                }
                print_remark("note", "waiting for a change; Ctrl-C stops");
            }
            first = false;
            std::thread::sleep(POLL);
        }
    }
}
