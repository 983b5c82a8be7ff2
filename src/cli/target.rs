//! The arguments that name one case.

use std::path::PathBuf;

use super::limits::LimitArguments;
use crate::case::{Case, LoadOptions, LoadedCase};
use crate::error::Result;
use crate::suite::find_case;

#[derive(clap::Args)]
pub(super) struct Target {
    /// The case's whole id, such as ops::greater::row
    #[arg(value_name = "CASE_ID")]
    pub(super) id: String,

    /// Case files, or directories to search for them
    #[arg(value_name = "PATH", default_value = "cases")]
    pub(super) paths: Vec<PathBuf>,

    /// Where fixtures are [default: fixtures/ beside cases/]
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,
}

impl Target {
    pub(super) fn options(&self, limits: &LimitArguments) -> LoadOptions {
        limits.load_options(&self.fixtures)
    }

    pub(super) fn find(&self, limits: &LimitArguments) -> Result<(LoadedCase, Case)> {
        find_case(&self.paths, &self.id, &self.options(limits))
    }
}
