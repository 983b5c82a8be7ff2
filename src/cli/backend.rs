//! The arguments that choose a backend, for any subcommand that executes graphs.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use super::limits::LimitArguments;
use super::{UNUSABLE, print_error};
use crate::backend::{Command, Embedded, Reference};
use crate::limits::DEFAULT_TIMEOUT;
use crate::run::Runner;
use crate::text;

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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Builtin {
    /// The compiler and simulated device, checked against the reference interpreter
    Embedded,
    /// The reference interpreter alone
    Reference,
}

impl BackendArguments {
    /// A runner on the chosen backend, which has been started. A failure has been printed.
    ///
    /// Children live until the runner is dropped, so do not call `process::exit` before that.
    pub(super) fn runner(&self, limits: &LimitArguments) -> Result<Runner, ExitCode> {
        let timeout = self.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let mut runner = Runner {
            timeout,
            backend_flags: self.words(limits),
            load: limits.load_options(&None),
            ..Runner::default()
        };
        runner.backend = match (&self.backend_cmd, self.backend) {
            (Some(command), _) => Box::new(Command::start(command, timeout).map_err(|error| {
                let message = error.to_string();
                let (first, stderr) = message.split_once('\n').unwrap_or((&message, ""));
                print_error(first);
                if !stderr.is_empty() {
                    let _ = writeln!(io::stderr(), "{}", text::indented(&text::printable(stderr)));
                }
                ExitCode::from(UNUSABLE)
            })?),
            (None, Some(Builtin::Reference)) => Box::new(Reference),
            (None, Some(Builtin::Embedded) | None) => Box::new(Embedded),
        };
        Ok(runner)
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

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("it must be a finite number of seconds, above 0")
}
