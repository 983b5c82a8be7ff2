//! `tensorcase check`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::limits::LimitArguments;
use super::{UNUSABLE, finish, wants_colour};
use crate::report::{self, Reported};
use crate::suite::Selection;
use crate::text;
use crate::tools::Survey;

/// Validate cases without running them, and list the fixtures that no case uses
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0, even with unused fixtures; 2 if a case or a file is \
    invalid, or no case was found.")]
pub(super) struct Arguments {
    /// Case files, or directories to search for them
    #[arg(value_name = "PATH", default_value = "cases")]
    paths: Vec<PathBuf>,
    /// Where fixtures are [default: fixtures/ beside cases/]
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        let options = limits.load_options(&self.fixtures);
        let survey = Survey::new(&self.paths, &Selection::default(), &options);
        if survey.valid.is_empty() || !survey.invalid.outcomes.is_empty() {
            finish(Ok(report::terminal(Reported::One(&survey.invalid), wants_colour(), true)));
            return UNUSABLE.into();
        }
        let notes = match survey.unused(&self.paths, self.fixtures.as_deref()) {
            Some(unused) => unused.iter().map(|name| format!("no case uses {name}")).collect(),
            None => vec!["unused fixtures are listed only when a whole suite is read".to_owned()],
        };
        let notes: String = survey
            .invalid
            .notes
            .iter()
            .chain(&notes)
            .map(|note| format!("note: {}\n", text::one_line(note)))
            .collect();
        finish(Ok(format!("{notes}{} valid\n", survey.valid.len())))
    }
}
