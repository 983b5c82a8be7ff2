//! `tensorcase explain`.

use std::process::ExitCode;

use super::finish;
use super::limits::LimitArguments;
use super::target::Target;
use crate::text;
use crate::tools::explain;

/// Show how a case is compiled: its memory, each pass, each inplacing decision and the schedule
#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    target: Target,

    /// Print a Graphviz drawing instead, in which values that share storage share a colour
    #[arg(long)]
    dot: bool,

    /// Draw the memory that is in use at each step instead
    #[arg(long, conflicts_with = "dot")]
    memory: bool,

    /// Give every detail of a large program too, which otherwise gets only the summary
    #[arg(long, conflicts_with_all = ["dot", "memory"])]
    full: bool,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        let explanation =
            self.target.find(limits).and_then(|(_, case)| explain(&case, &limits.chosen()));
        finish(explanation.map(|found| {
            text::printable(&match (self.dot, self.memory) {
                (true, _) => found.dot(),
                (_, true) => found.chart(),
                _ => found.text(self.full),
            })
        }))
    }
}
