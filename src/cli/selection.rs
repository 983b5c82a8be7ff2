//! The arguments that choose cases.

use std::path::PathBuf;

use super::forms::FormArguments;
use crate::suite::{Selection, Shard};
use crate::tensor::DType;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("names").multiple(true)))]
pub(super) struct SelectionArguments {
    /// Case files, or directories to search for them
    #[arg(value_name = "PATH", default_value = "cases")]
    pub(super) paths: Vec<PathBuf>,
    /// Take the cases whose id contains TEXT, or matches it as a glob; may be repeated
    #[arg(long, value_name = "TEXT", group = "names")]
    filter: Vec<String>,
    /// Leave out the cases that such a filter would take; may be repeated
    #[arg(long, value_name = "TEXT", group = "names")]
    skip: Vec<String>,
    /// Match --filter and --skip against the whole id, letter for letter
    #[arg(long, requires = "names")]
    exact: bool,
    /// Take the cases that have this tag; may be repeated
    #[arg(long)]
    tag: Vec<String>,
    /// Leave out the cases that have this tag; may be repeated
    #[arg(long, value_name = "TAG")]
    skip_tag: Vec<String>,
    /// Take the cases whose graph has this op; may be repeated
    #[arg(long, value_delimiter = ',')]
    op: Vec<String>,
    /// Take the cases that compute on this dtype; may be repeated
    #[arg(long, value_delimiter = ',', value_parser = dtype)]
    dtype: Vec<DType>,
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
            skips: self.skip.clone(),
            ids: None,
            ops: self.op.clone(),
            dtypes: self.dtype.clone(),
            tags: self.tag.clone(),
            skip_tags: self.skip_tag.clone(),
            shard: self.shard,
            forms: self.forms.forms(),
        }
    }
}

pub(super) fn dtype(name: &str) -> Result<DType, String> {
    DType::from_name(name).ok_or_else(|| format!("use {}", DType::ALL.map(DType::name).join(", ")))
}
