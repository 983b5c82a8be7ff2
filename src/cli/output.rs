//! The report flags that `run` and `report` share.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::report_paths::{self, is_step_summary};
use super::{FAILED, UNUSABLE, print, print_error, print_failure, print_raw, wants_colour};
use crate::error::{Error, Result};
use crate::file::{append, real_path, write_atomically};
use crate::interrupt;
use crate::outcome::{Conclusion, Incomplete, Results};
use crate::report::{self, Reported};

type Render = fn(Reported) -> String;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reports")]
pub(super) struct Output {
    /// Write a JSON report, which `tensorcase report` can turn into any other
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Leave `file` and `line` off each testcase, as the Jenkins xUnit plugin demands
    #[arg(long, requires = "junit")]
    junit_pedantic: bool,
    /// Write a Markdown report that fits a pull-request comment
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write a self-contained HTML report
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print every failure in full, however many there are
    #[arg(long, short)]
    verbose: bool,
    /// Print the worst ULP error of each op and dtype, passes included
    #[arg(long)]
    ulp: bool,
    /// Print no annotations, even under GitHub Actions
    #[arg(long)]
    no_annotations: bool,
}

impl Output {
    /// Each report that was asked for, and how to make it.
    fn reports(&self) -> impl Iterator<Item = (&Path, Render)> {
        let junit: Render = match self.junit_pedantic {
            true => |reported| report::junit(reported, true),
            false => |reported| report::junit(reported, false),
        };
        let all: [(_, Render); _] = [
            (&self.json, report::json),
            (&self.junit, junit),
            (&self.markdown, report::markdown),
            (&self.html, report::html),
        ];
        all.into_iter().filter_map(|(path, render)| Some((path.as_deref()?, render)))
    }

    /// Refuses a path that cannot be written, or that would cost the user one of the `inputs` or
    /// another report. Then replaces any earlier report, which would read as this run's were the
    /// process killed.
    pub(super) fn begin(&self, inputs: &[PathBuf], blank: &Results) -> Result<()> {
        let (mut taken, mut refusal) = (Vec::new(), None);
        for (path, _) in self.reports() {
            refusal = refusal.or(report_paths::claim(path, inputs, &mut taken).err());
        }
        let cause = refusal.as_ref().map(|error| Incomplete::NotStarted(error.to_string()));
        let results =
            Results { incomplete: cause.or(Some(Incomplete::Unfinished)), ..blank.clone() };
        for (path, render) in self.reports().filter(|(path, _)| taken.contains(&real_path(path))) {
            let report = || render(Reported::One(&results));
            // A failure shows when the real report is written.
            let _ = match is_step_summary(path) {
                true if refusal.is_some() => append(path, format!("\n{}", report())),
                false if path.exists() => write_atomically(path, report()),
                _ => Ok(()),
            };
        }
        refusal.map_or(Ok(()), Err)
    }

    /// Says in every report that the run could not start, and prints why.
    pub(super) fn fail_to_start(&self, blank: Results, error: &Error) -> ExitCode {
        let why = error.to_string();
        let results = Results { incomplete: Some(Incomplete::NotStarted(why)), ..blank };
        let errors = interrupt::finish(|| self.write_files(Reported::One(&results)));
        print_failure(error);
        errors.iter().for_each(|error| print_error(error));
        UNUSABLE.into()
    }

    /// Writes every report that it can, and gives the exit status. `preface` is printed first, and
    /// an error in its place spares the reports.
    pub(super) fn write(&self, reported: Reported, preface: Result<String>) -> ExitCode {
        let mut errors = Vec::new();
        let preface = preface.map_err(|error| errors.push(error.to_string())).unwrap_or_default();
        errors.extend(self.write_files(reported));
        if let Err(error) = print(&preface).and_then(|()| self.print(reported)) {
            errors.push(format!("cannot write to standard output: {error}"));
        }
        errors.iter().for_each(|error| print_error(error));

        let conclusion = match reported {
            Reported::One(results) => results.conclusion(),
            Reported::Comparison(sides) => sides.conclusion(),
        };
        match conclusion {
            _ if !errors.is_empty() => UNUSABLE.into(),
            Conclusion::Success => ExitCode::SUCCESS,
            Conclusion::Failure => FAILED.into(),
            Conclusion::Invalid | Conclusion::NothingChecked | Conclusion::Incomplete => {
                UNUSABLE.into()
            }
        }
    }

    /// Gives a line for each report that could not be written.
    fn write_files(&self, reported: Reported) -> Vec<String> {
        let write = |(path, render): (&Path, Render)| {
            let written = match is_step_summary(path) {
                true => append(path, format!("\n{}", render(reported))),
                false => write_atomically(path, render(reported)),
            };
            Some(format!("cannot write {}: {}", path.display(), written.err()?))
        };
        self.reports().filter_map(write).collect()
    }

    fn print(&self, reported: Reported) -> std::io::Result<()> {
        if !self.no_annotations && std::env::var_os("GITHUB_ACTIONS").is_some_and(|v| v == "true") {
            print_raw(&report::annotations(reported, in_workspace))?;
        }
        if self.ulp {
            print(&report::ulp_table(reported.latest()))?;
        }
        print(&report::terminal(reported, wants_colour(), self.verbose))
    }
}

/// GitHub finds a file by its path from the checkout, wherever the step ran.
fn in_workspace(file: &Path) -> String {
    let inside = || {
        let workspace = Path::new(&std::env::var_os("GITHUB_WORKSPACE")?).canonicalize().ok()?;
        Some(file.canonicalize().ok()?.strip_prefix(workspace).ok()?.to_owned())
    };
    inside().as_deref().unwrap_or(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
