//! The report flags that `run` and `report` share.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{FAILED, UNUSABLE, print, print_error, print_raw, wants_colour};
use crate::case::is_case_file;
use crate::error::Result;
use crate::file::write_atomically;
use crate::outcome::Conclusion;
use crate::report::{self, Reported};

type Render<'a> = &'a dyn Fn(Reported) -> String;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub(super) struct Output {
    /// Write a JSON report, which `tensorcase report` can turn into any other
    #[arg(long, value_name = "FILE", value_parser = report_path())]
    json: Option<PathBuf>,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE", value_parser = report_path())]
    junit: Option<PathBuf>,
    /// Leave `file` and `line` off each testcase, as the Jenkins xUnit plugin demands
    #[arg(long, requires = "junit")]
    junit_pedantic: bool,
    /// Write a Markdown report that fits a pull-request comment
    #[arg(long, value_name = "FILE", value_parser = report_path())]
    markdown: Option<PathBuf>,
    /// Write a self-contained HTML report
    #[arg(long, value_name = "FILE", value_parser = report_path())]
    html: Option<PathBuf>,
    /// Print the worst ULP error of each op and dtype, passes included
    #[arg(long)]
    ulp: bool,
    /// Print no annotations, even under GitHub Actions
    #[arg(long)]
    no_annotations: bool,
}

/// `run --json cases/a.yaml` reads like a switch and a PATH, and must not cost the user that file.
fn report_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match is_case_file(&path) {
        true => Err("this names the report to write, which would replace a YAML file"),
        false => Ok(path),
    })
}

impl Output {
    /// Writes every report that it can, and gives the exit status. `preface` is printed first, and
    /// an error in its place spares the reports.
    pub(super) fn write(&self, reported: Reported, preface: Result<String>) -> ExitCode {
        let mut errors = Vec::new();
        let preface = preface.map_err(|error| errors.push(error.to_string())).unwrap_or_default();
        let reports: [(_, Render); _] = [
            (&self.json, &report::json),
            (&self.junit, &|reported| report::junit(reported.judged(), self.junit_pedantic)),
            (&self.markdown, &report::markdown),
            (&self.html, &report::html),
        ];
        for (path, render) in reports {
            if let Some(path) = path
                && let Err(error) = write_atomically(path, render(reported))
            {
                errors.push(format!("cannot write {}: {error}", path.display()));
            }
        }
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
            Conclusion::Invalid | Conclusion::NothingChecked => UNUSABLE.into(),
        }
    }

    fn print(&self, reported: Reported) -> std::io::Result<()> {
        if !self.no_annotations && std::env::var_os("GITHUB_ACTIONS").is_some_and(|v| v == "true") {
            print_raw(&report::annotations(reported.judged(), in_workspace))?;
        }
        if self.ulp {
            print(&report::ulp_table(reported.latest()))?;
        }
        print(&report::terminal(reported, wants_colour()))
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
