//! `tensorcase schema`.

use std::process::ExitCode;

use super::finish;

/// Print the JSON Schema of case files, for an editor's completion and hover text
#[derive(clap::Args)]
pub(super) struct Arguments {}

impl Arguments {
    pub(super) fn run(self) -> ExitCode {
        finish(Ok(crate::case::json_schema()))
    }
}
