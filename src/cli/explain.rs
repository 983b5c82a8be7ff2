//! `tensorcase explain`.

use std::process::ExitCode;

use super::finish;
use super::target::Target;
use crate::run::{explain, text};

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
    pub(super) fn run(self) -> ExitCode {
        let explanation =
            self.target.find().and_then(|(_, case)| explain(&case, &self.target.options().limits));
        finish(
            explanation
                .map(|found| text::printable(&if self.dot { found.dot() } else { found.text() })),
        )
    }
}
