//! The command line: a file per subcommand, each of which only connects arguments to the library.

mod backend;
mod baseline;
mod check;
mod completions;
mod diagnose;
mod explain;
mod export;
mod extract;
mod feeds;
mod forms;
mod fuzz;
mod init;
mod last_failed;
mod limits;
mod list;
mod ops;
mod output;
mod profile;
mod progress;
mod record;
mod report;
mod report_paths;
mod run;
mod schema;
mod selection;
mod serve;
mod show;
mod shrink;
mod standard;
mod target;

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::text;

/// The exit status when a case failed.
const FAILED: u8 = 1;
/// The exit status when there is no verdict to trust. clap uses it too, for a wrong command line.
const UNUSABLE: u8 = 2;

/// A conformance harness for tensor compilers.
#[derive(Parser)]
#[command(name = "tensorcase", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    limits: limits::LimitArguments,
}

#[derive(Subcommand)]
enum Command {
    Run(Box<run::Arguments>),
    Check(check::Arguments),
    List(list::Arguments),
    Record(record::Arguments),
    Show(show::Arguments),
    Init(init::Arguments),
    Report(report::Arguments),
    Explain(explain::Arguments),
    Export(export::Arguments),
    Profile(profile::Arguments),
    Fuzz(fuzz::Arguments),
    Shrink(shrink::Arguments),
    Diagnose(diagnose::Arguments),
    Extract(extract::Arguments),
    Ops(ops::Arguments),
    Serve(serve::Arguments),
    Completions(completions::Arguments),
    Schema(schema::Arguments),
}

/// The whole of the `tensorcase` program. This is not part of the library's API.
pub fn main() -> ExitCode {
    let Cli { command, limits } = Cli::parse();
    match command {
        Command::Run(arguments) => arguments.run(&limits),
        Command::Check(arguments) => arguments.run(&limits),
        Command::List(arguments) => arguments.run(&limits),
        Command::Record(arguments) => arguments.run(&limits),
        Command::Show(arguments) => arguments.run(&limits),
        Command::Init(arguments) => arguments.run(),
        Command::Completions(arguments) => arguments.run(),
        Command::Report(arguments) => arguments.run(),
        Command::Explain(arguments) => arguments.run(&limits),
        Command::Export(arguments) => arguments.run(&limits),
        Command::Profile(arguments) => arguments.run(&limits),
        Command::Fuzz(arguments) => arguments.run(&limits),
        Command::Shrink(arguments) => arguments.run(&limits),
        Command::Diagnose(arguments) => arguments.run(&limits),
        Command::Extract(arguments) => arguments.run(&limits),
        Command::Schema(arguments) => arguments.run(),
        Command::Serve(arguments) => arguments.run(&limits),
        Command::Ops(arguments) => arguments.run(),
    }
}

/// Ends a subcommand that either has something to print or an error.
fn finish(output: crate::error::Result<String>) -> ExitCode {
    let error = match output.map(|text| print(&text)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => format!("cannot write to standard output: {error}"),
        Err(error) => error.to_string(),
    };
    print_error(&error);
    UNUSABLE.into()
}

/// Ends a subcommand whose backend did not start.
fn without_backend(error: &crate::error::Error) -> ExitCode {
    print_failure(error);
    UNUSABLE.into()
}

fn wants_colour() -> bool {
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Prints text that may hold a user's, which a CI runner must not obey.
fn print(report: &str) -> io::Result<()> {
    print_raw(&text::inert(report))
}

/// A reader that has stopped reading, such as `head`, is no error.
fn print_raw(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// An error whose later lines quote what a backend wrote to its standard error.
fn print_failure(error: &crate::error::Error) {
    let message = error.to_string();
    let (first, quoted) = message.split_once('\n').unwrap_or((&message, ""));
    print_error(first);
    if !quoted.is_empty() {
        let _ =
            writeln!(io::stderr(), "{}", text::inert(&text::indented(&text::printable(quoted))));
    }
}

fn print_error(message: &str) {
    print_remark("error", message);
}

fn print_remark(kind: &str, message: &str) {
    // If standard error is closed too, the exit status is all that is left.
    let _ = writeln!(io::stderr(), "{kind}: {}", text::inert(&text::one_line(message)));
}
