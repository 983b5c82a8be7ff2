//! `tensorcase explain`.

use std::process::ExitCode;

use super::finish;
use super::limits::LimitArguments;
use super::target::Target;
use crate::text;
use crate::tools::explain;

/// Show how a case is compiled: each pass, each inplacing decision, the schedule and the memory
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    target: Target,

    /// Print a Graphviz drawing instead, in which values that share storage share a colour
    #[arg(long)]
    dot: bool,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        let explanation =
            self.target.find(limits).and_then(|(_, case)| explain(&case, &limits.chosen()));
        finish(
            explanation
                .map(|found| text::printable(&if self.dot { found.dot() } else { found.text() })),
        )
    }
}
