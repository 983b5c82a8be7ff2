//! `tensorcase completions`.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, finish};

/// Print a script that completes tensorcase's subcommands and options in a shell
#[derive(clap::Args)]
pub(super) struct Arguments {
    shell: Shell,
}

impl Arguments {
    pub(super) fn run(self) -> ExitCode {
        // The generator panics if a write fails, as it does into a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "tensorcase", &mut script);
        finish(Ok(String::from_utf8_lossy(&script).into_owned()))
    }
}
