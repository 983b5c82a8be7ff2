//! The arguments that choose cases.

use std::path::PathBuf;

use super::forms::FormArguments;
use crate::suite::{Selection, Shard};

#[derive(clap::Args)]
pub(super) struct SelectionArguments {
    /// Case files, or directories to search for them
    #[arg(value_name = "PATH", default_value = "cases")]
    pub(super) paths: Vec<PathBuf>,
    /// Take the cases whose id contains TEXT; may be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Match a filter against the whole id
    #[arg(long, requires = "filter")]
    exact: bool,
    /// Take the cases that have this tag; may be repeated
    #[arg(long)]
    tag: Vec<String>,
    /// Leave out the cases that have this tag; may be repeated
    #[arg(long, value_name = "TAG")]
    skip_tag: Vec<String>,
    /// Take part I of N, from 1; a case's id alone decides its part
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    forms: FormArguments,
    /// Where fixtures are [default: fixtures/ beside cases/]
    #[arg(long, value_name = "DIR")]
    pub(super) fixtures: Option<PathBuf>,
}

impl SelectionArguments {
    pub(super) fn selection(&self) -> Selection {
        Selection {
            filters: self.filter.clone(),
            exact: self.exact,
            tags: self.tag.clone(),
            skip_tags: self.skip_tag.clone(),
            shard: self.shard,
            forms: self.forms.forms(),
        }
    }
}
