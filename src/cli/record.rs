//! `tensorcase record`.

use std::process::ExitCode;

use clap::ArgGroup;

use super::backend::BackendArguments;
use super::limits::LimitArguments;
use super::target::Target;
use super::{FAILED, finish};
use crate::run::Runner;
use crate::text;
use crate::tools::record::{Action, Recorded, record};

/// Write a case's missing expected fixtures from a backend that you trust
#[derive(clap::Args)]
// There is no default, since a backend always passes against its own answers.
#[command(group(ArgGroup::new("source").required(true).args(["backend", "backend_cmd"])))]
#[command(mut_arg("backend", |backend| backend.help("A backend of tensorcase's own")))]
#[command(after_help = "Exit status: 0 if the backend now passes against every fixture; 1 if one \
    differs and was left alone; 2 if the case is invalid or a fixture cannot be recorded.")]
pub(super) struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Replace the fixtures that the backend fails against
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    backend: BackendArguments,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        let runner = match self.backend.runner(limits) {
            Ok(runner) => Runner { load: self.target.options(limits), ..runner },
            Err(error) => return super::without_backend(&error),
        };
        let recorded = match record(&runner, &self.target.paths, &self.target.id, self.overwrite) {
            Ok(recorded) => recorded,
            Err(error) => return finish(Err(error)),
        };
        let printed = finish(Ok(recorded.iter().map(line).collect()));
        let differs = recorded.iter().any(|one| matches!(one.action, Action::Differs(_)));
        if differs && printed == ExitCode::SUCCESS { FAILED.into() } else { printed }
    }
}

fn line(Recorded { name, action }: &Recorded) -> String {
    let name = text::one_line(name);
    match action {
        Action::Written => format!("wrote {name}\n"),
        Action::Replaced => format!("replaced {name}\n"),
        Action::Kept => format!("kept {name}, which still passes\n"),
        Action::Differs(why) => {
            let why = text::indented(&text::printable(why.trim_end()));
            format!("left {name}, which differs; --overwrite replaces it\n{why}\n")
        }
    }
}
