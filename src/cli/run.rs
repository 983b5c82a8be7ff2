//! `tensorcase run`.

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::backend::{AgainstArgument, BackendArguments, ProfileArgument};
use super::baseline::BaselineOptions;
use super::forms::OpsetArgument;
use super::limits::LimitArguments;
use super::output::Output;
use super::selection::SelectionArguments;
use super::{finish, last_failed, print_remark, progress};
use crate::baseline::Baseline;
use crate::error::Result;
use crate::interrupt;
use crate::outcome::{Incomplete, Results};
use crate::report::Reported;
use crate::run::{Progress, Runner, Watch};
use crate::suite::Selection;

const POLL: Duration = Duration::from_millis(300);

/// Run cases and report what came of them
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 if nothing went wrong; 1 if a case failed, crashed, timed \
    out or passed against its xfail; 2 if a case, a file or the command line is invalid, a report \
    cannot be written, the run is incomplete, or nothing was checked.")]
pub(super) struct Arguments {
    #[command(flatten)]
    cases: SelectionArguments,
    /// Run the cases that say `skip` too
    #[arg(long)]
    include_skipped: bool,
    /// Take only the cases that failed when they last ran, here and on this backend
    #[arg(long, conflicts_with_all = ["watch", "shard"])]
    last_failed: bool,
    /// Start no case once one has failed
    #[arg(long, conflicts_with = "update_baseline")]
    fail_fast: bool,
    /// Keep going: rerun each case file when it or a fixture of it changes
    #[arg(long, conflicts_with_all = ["update_baseline", "json", "junit", "markdown", "html"])]
    watch: bool,
    /// How many cases to run at once [default: one per core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    backend: BackendArguments,
    #[command(flatten)]
    against: AgainstArgument,
    #[command(flatten)]
    opset: OpsetArgument,
    #[command(flatten)]
    profile: ProfileArgument,
    /// Hold another backend to the embedded backend's rules, where ONNX is silent
    #[arg(long)]
    house_rules: bool,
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
        let (paths, mut selection) = (&self.cases.paths, self.cases.selection());
        let blank =
            Results { shards: selection.shard.into_iter().collect(), ..Results::unstarted() };
        let mut inputs = [paths.clone(), self.backend.files()].concat();
        inputs.extend(
            [&self.baseline.baseline, &self.profile.profile].into_iter().flatten().cloned(),
        );
        if let Err(error) = self.output.begin(&inputs, &blank) {
            return finish(Err(error));
        }
        let (runner, baseline) = match self.start(limits, &mut selection) {
            Ok(started) => started,
            Err(error) => return self.output.fail_to_start(blank, &error),
        };
        let mut results = progress::showing(&runner.progress, || runner.run(paths, &selection));
        interrupt::finish(|| {
            let lacks_forms =
                baseline.as_ref().is_some_and(|it| it.lists_other_forms(&selection.forms));
            let whole = selection.is_whole(paths) && !lacks_forms;
            let updates = self.baseline.apply(baseline, &mut results, whole, &runner.load.limits);
            last_failed::record(&results);
            self.output.write(Reported::One(&results), updates)
        })
    }

    /// All that can go wrong before the first case.
    fn start(
        &self,
        limits: &LimitArguments,
        selection: &mut Selection,
    ) -> Result<(Runner, Option<Arc<Baseline>>)> {
        let Self { include_skipped, strict, jobs, house_rules, fail_fast, .. } = *self;
        let load = limits.load_options(&self.cases.fixtures);
        selection.check_each_selects(&self.cases.paths, &load)?;
        let mut runner = Runner {
            include_skipped,
            strict,
            jobs,
            house_rules,
            fail_fast,
            load,
            opset: self.opset.opset,
            ..self.backend.runner_against(&self.against, limits)?
        };
        self.profile.add_to(&mut runner)?;
        selection.ids =
            self.last_failed.then(|| last_failed::read(&runner.backend.identity())).transpose()?;
        // As it was typed, so that a rerun command works where the program is not on the PATH.
        if let Some(program) = std::env::args_os().next() {
            runner.program = program.to_string_lossy().into_owned();
        }
        if self.watch {
            self.keep_running(runner);
        }
        let baseline = self.baseline.read(&runner.load.limits)?;
        runner.progress = Progress::new(strict, baseline.clone());
        self.report_if_interrupted(&runner, selection, baseline.clone())?;
        Ok((runner, baseline))
    }

    fn report_if_interrupted(
        &self,
        runner: &Runner,
        selection: &Selection,
        baseline: Option<Arc<Baseline>>,
    ) -> Result<()> {
        let (output, progress, start) =
            (self.output.clone(), runner.progress.clone(), Instant::now());
        let blank =
            Results { incomplete: Some(Incomplete::Interrupted), ..runner.no_results(selection) };
        interrupt::on_signal(move || {
            let mut outcomes = progress.take_outcomes();
            if let Some(baseline) = baseline {
                outcomes.iter_mut().for_each(|outcome| baseline.mark(outcome));
            }
            let results = Results { elapsed: start.elapsed(), ..blank.with_outcomes(outcomes) };
            output.write(Reported::One(&results), Ok(String::new()));
        })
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
