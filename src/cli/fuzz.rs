//! `tensorcase fuzz`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;

use super::backend::BackendArguments;
use super::limits::LimitArguments;
use super::shrink::write_case;
use super::{FAILED, finish};
use crate::error::{Error, Result};
use crate::fuzz::{Campaign, Tally};
use crate::generate::Palette;
use crate::run::Runner;
use crate::tensor::DType;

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
    /// How many graphs to try
    #[arg(long, value_name = "N", default_value = "1000")]
    count: NonZeroU64,
    /// Where to write the cases; no file there is overwritten
    #[arg(long, value_name = "DIR", default_value = "findings")]
    out: PathBuf,
    /// Use only these ops; may be repeated
    #[arg(long, value_delimiter = ',')]
    op: Vec<String>,
    /// Compute only on these dtypes; may be repeated
    #[arg(long, value_delimiter = ',', value_parser = dtype)]
    dtype: Vec<DType>,
    /// Hold another backend to the embedded backend's rules, where ONNX is silent
    #[arg(long)]
    house_rules: bool,
    /// How many graphs to run at once [default: one per core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    backend: BackendArguments,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        let runner = match self.backend.runner(limits) {
            Ok(runner) => Runner { jobs: self.jobs, ..runner },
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
        if !runner.backend.capabilities().computes_apart_from_reference {
            return Err(Error::invalid("the reference interpreter cannot be compared with itself"));
        }
        let Self { seed, count, house_rules, .. } = *self;
        let palette = Palette::new(&self.op, &self.dtype)?;
        let (backend, mut distinct) = (runner.backend.identity().name, 0);
        let campaign = Campaign { runner, palette, seed, house_rules };
        let tally = campaign.run(count.get(), |number, failure| {
            distinct += 1;
            let origin = format!("Found by fuzzing {backend}: graph {number} of seed {seed}.");
            say(&write_case(runner, &failure, &origin, &self.out)?)
        })?;
        let Tally { agreed, failed, unsupported, unjudged, judged_elements, open_elements } = tally;
        say(&format!(
            "{count} graphs of seed {seed} on {backend}: {agreed} agreed, {failed} failed \
             ({distinct} distinct), {unsupported} unsupported, {unjudged} not judged\n\
             {judged_elements} elements agreed; {open_elements} were left to rounding or a house rule\n"
        ))?;
        Ok(tally)
    }
}

fn say(text: &str) -> Result<()> {
    super::print(&crate::text::printable(text))
        .map_err(|error| Error::invalid(format!("cannot write to standard output: {error}")))
}

fn dtype(name: &str) -> Result<DType, String> {
    DType::from_name(name).ok_or_else(|| format!("use {}", DType::ALL.map(DType::name).join(", ")))
}
