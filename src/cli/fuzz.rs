//! `tensorcase fuzz`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::backend::{AgainstArgument, BackendArguments, seconds};
use super::forms::OpsetArgument;
use super::limits::LimitArguments;
use super::selection::dtype;
use super::shrink::write_case;
use super::{FAILED, finish, progress, standard};
use crate::cause::{Cause, Passes, causes};
use crate::error::{Error, Result};
use crate::fuzz::{Campaign, Failure, Tally};
use crate::generate::{Palette, Patterns};
use crate::run::Runner;
use crate::tensor::DType;

const DEFAULT_COUNT: u64 = 1000;

/// Compare a backend with the reference interpreter on random graphs, and write failures as cases
#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if no graph failed; 1 if one did; 2 if the command line is \
    wrong, a case cannot be written, or nothing was compared."
)]
pub(super) struct Arguments {
    /// The same seed gives the same graphs, whatever the number of jobs
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many graphs to try [default: 1000, or no limit with --time]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroU64>,
    /// Start no more graphs after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Where to write the cases; no file there is overwritten
    #[arg(long, value_name = "DIR", default_value = "findings")]
    out: PathBuf,
    /// Use only these ops; may be repeated
    #[arg(long, value_delimiter = ',')]
    op: Vec<String>,
    /// Compute only on these dtypes; may be repeated
    #[arg(long, value_delimiter = ',', value_parser = dtype)]
    dtype: Vec<DType>,
    /// Check the gradients of differentiable graphs against central differences, in place of outputs
    #[arg(long, conflicts_with = "against_cmd")]
    gradients: bool,
    /// Hold another backend to the embedded backend's rules, where ONNX is silent
    #[arg(long)]
    house_rules: bool,
    /// How many graphs to run at once [default: one per core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    opset: OpsetArgument,
    #[command(flatten)]
    backend: BackendArguments,
    #[command(flatten)]
    against: AgainstArgument,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        let runner = match self.backend.runner_against(&self.against, limits) {
            Ok(runner) => Runner { jobs: self.jobs, opset: self.opset.opset, ..runner },
            Err(error) => return super::without_backend(&error),
        };
        match self.fuzz(&runner) {
            Ok(tally) if tally.failed > 0 => FAILED.into(),
            Ok(tally) if tally.judged_elements > 0 => ExitCode::SUCCESS,
            Ok(_) => finish(Err(Error::invalid(
                "nothing was compared: the backend supports none of the graphs, or no --op takes \
                 any --dtype, or no element could be judged",
            ))),
            Err(error) => finish(Err(error)),
        }
    }

    fn fuzz(&self, runner: &Runner) -> Result<Tally> {
        let can = runner.backend.capabilities();
        if self.gradients && !can.differentiates {
            return Err(Error::invalid("the backend gives no gradients"));
        } else if !self.gradients && !can.computes_apart_from_reference && runner.against.is_none()
        {
            return Err(Error::invalid("the reference interpreter cannot be compared with itself"));
        }
        let Self { seed, house_rules, .. } = *self;
        if let Some(dtype) = self.dtype.iter().find(|it| !it.is_classic()) {
            return Err(Error::invalid(format!("the fuzzer makes no graphs of {dtype}")));
        }
        let palette = Palette::new(&self.op, &self.dtype)?;
        let palette = if self.gradients { palette.for_gradients()? } else { palette };
        let patterns = &standard::with_cases("cases/patterns", |directory| {
            Patterns::load(directory, &palette)
        })?;
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let usual = if self.time.is_some() { u64::MAX } else { DEFAULT_COUNT };
        let (backend, mut findings) = (runner.backend.identity().name, Vec::new());
        let progress = Default::default();
        let campaign =
            Campaign { runner, palette, patterns, seed, house_rules, deadline, progress };
        let found = |number, failure| {
            let origin = format!("Found by fuzzing {backend}: graph {number} of seed {seed}.");
            let (report, path) = write_case(runner, &failure, &origin, &self.out)?;
            findings.push((failure, path));
            progress::erase();
            say(&report)
        };
        let most = self.count.map_or(usual, NonZeroU64::get);
        let tally = progress::showing(&campaign.progress, || campaign.run(most, found))?;
        let Tally { agreed, failed, unsupported, unjudged, judged_elements, open_elements, .. } =
            tally;
        let distinct = findings.len();
        say(&by_cause(&findings, &tally.passes))?;
        let count = agreed + failed + unsupported + unjudged;
        say(&format!(
            "{count} graphs of seed {seed} on {backend}: {agreed} agreed, {failed} failed \
             ({distinct} distinct), {unsupported} unsupported, {unjudged} not judged\n\
             {judged_elements} elements agreed; {open_elements} were left to rounding or a house rule\n"
        ))?;
        Ok(tally)
    }
}

/// Empty unless some findings share a cause.
fn by_cause(findings: &[(Failure, PathBuf)], passes: &Passes) -> String {
    let causes = causes(&Vec::from_iter(findings.iter().map(|(it, _)| it.failing())), passes);
    if causes.len() == findings.len() {
        return String::new();
    }
    let line = |cause: &Cause| {
        let (count, smallest) = (cause.members.len(), findings[cause.members[0]].1.display());
        crate::text::one_line(&format!("{count:>7}  {}; the smallest is {smallest}", cause.title()))
            + "\n"
    };
    format!("the findings, by cause:\n{}\n", causes.iter().map(line).collect::<String>())
}

fn say(text: &str) -> Result<()> {
    super::print(&crate::text::printable(text))
        .map_err(|error| Error::invalid(format!("cannot write to standard output: {error}")))
}
