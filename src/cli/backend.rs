//! The arguments that choose a backend, for any subcommand that executes graphs.

use std::path::PathBuf;
use std::time::Duration;

use super::limits::LimitArguments;
use crate::backend::{Command, Embedded, Reference};
use crate::error::Result;
use crate::limits::DEFAULT_TIMEOUT;
use crate::profile::Profile;
use crate::run::Runner;

#[derive(clap::Args)]
pub(super) struct BackendArguments {
    /// A backend of tensorcase's own [default: embedded]
    #[arg(long, value_name = "NAME")]
    backend: Option<Builtin>,
    /// A program that speaks the backend protocol; split like a shell's words, run without a shell
    #[arg(long, value_name = "'PROGRAM ARGS'", conflicts_with = "backend")]
    backend_cmd: Option<String>,
    /// How long one case may take [default: 120]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

#[derive(clap::Args)]
pub(super) struct AgainstArgument {
    /// A backend program that takes the place of the reference interpreter
    #[arg(long, value_name = "'PROGRAM ARGS'")]
    against_cmd: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct ProfileArgument {
    /// A file that says what the backend claims, such as `tensorcase profile` drafts
    #[arg(long, value_name = "FILE")]
    pub(super) profile: Option<PathBuf>,
}

impl ProfileArgument {
    pub(super) fn add_to(&self, runner: &mut Runner) -> Result<()> {
        if let Some(path) = &self.profile {
            runner.profile = Some(Profile::read(path, &runner.load.limits)?);
            runner.backend_flags.push(format!("--profile={}", path.display()));
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Builtin {
    /// The compiler and simulated device, checked against the reference interpreter
    Embedded,
    /// The reference interpreter alone
    Reference,
}

impl BackendArguments {
    /// A runner on the chosen backend, which has been started.
    ///
    /// Children live until the runner is dropped, so do not call `process::exit` before that.
    pub(super) fn runner(&self, limits: &LimitArguments) -> Result<Runner> {
        let timeout = self.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let mut runner = Runner {
            timeout,
            backend_flags: self.words(limits),
            load: limits.load_options(&None),
            ..Runner::default()
        };
        runner.backend = match (&self.backend_cmd, self.backend) {
            (Some(command), _) => Box::new(Command::start(command, timeout)?),
            (None, Some(Builtin::Reference)) => Box::new(Reference),
            (None, Some(Builtin::Embedded) | None) => Box::new(Embedded),
        };
        Ok(runner)
    }

    /// As [`Self::runner`], with the other program started too, if there is one.
    pub(super) fn runner_against(
        &self,
        against: &AgainstArgument,
        limits: &LimitArguments,
    ) -> Result<Runner> {
        let mut runner = self.runner(limits)?;
        if let Some(command) = &against.against_cmd {
            runner.against = Some(Box::new(Command::start(command, runner.timeout)?));
            runner.backend_flags.extend(["--against-cmd".to_owned(), command.clone()]);
        }
        Ok(runner)
    }

    /// The words of the backend's command, any of which may name a file.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let words = self.backend_cmd.as_deref().and_then(shlex::split).unwrap_or_default();
        words.into_iter().map(PathBuf::from).collect()
    }

    /// These arguments again, for a command that reruns a case.
    fn words(&self, limits: &LimitArguments) -> Vec<String> {
        let reference = (self.backend == Some(Builtin::Reference)).then(|| "reference".to_owned());
        let flags = [
            ("--backend", reference),
            ("--backend-cmd", self.backend_cmd.clone()),
            ("--timeout", self.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
        ];
        flags
            .into_iter()
            .chain(limits.flags())
            .filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
            .flatten()
            .collect()
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("it must be a finite number of seconds, above 0")
}
