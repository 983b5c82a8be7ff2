//! The arguments that name one case.

use std::path::PathBuf;

use crate::case::{Case, Entry, LoadOptions};
use crate::error::Result;
use crate::run::find_case;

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
    pub(super) fn options(&self) -> LoadOptions {
        LoadOptions { fixtures: self.fixtures.clone(), ..LoadOptions::default() }
    }

    pub(super) fn find(&self) -> Result<(Entry, Case)> {
        find_case(&self.paths, &self.id, &self.options())
    }
}
