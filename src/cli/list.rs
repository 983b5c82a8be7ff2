//! `tensorcase list`.

use std::process::ExitCode;

use super::limits::LimitArguments;
use super::selection::SelectionArguments;
use super::{UNUSABLE, finish, print_error, print_remark};
use crate::error::Error;
use crate::text;
use crate::tools::Survey;

/// Print the ids of the cases that `run` would take, one to a line
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0, or 2 if a case is invalid or none was selected.")]
pub(super) struct Arguments {
    #[command(flatten)]
    cases: SelectionArguments,
}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        let options = limits.load_options(&self.cases.fixtures);
        if let Err(error) = self.cases.selection().check_each_selects(&self.cases.paths, &options) {
            return finish(Err(error));
        }
        let Survey { valid, invalid, .. } =
            Survey::new(&self.cases.paths, &self.cases.selection(), &options);
        invalid.notes.iter().for_each(|note| print_remark("note", note));
        if valid.is_empty() && invalid.outcomes.is_empty() && !invalid.empty_shard {
            return finish(Err(Error::invalid("no case was found, or none was selected")));
        }
        let printed = finish(Ok(valid.iter().map(|id| text::one_line(id) + "\n").collect()));
        invalid.outcomes.iter().for_each(|outcome| print_error(&outcome.headline()));
        if invalid.outcomes.is_empty() { printed } else { UNUSABLE.into() }
    }
}
