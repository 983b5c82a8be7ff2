//! `tensorcase ops`.

use std::process::ExitCode;

use super::finish;
use crate::report::OpListing;

/// List the ops of the embedded backend, with their opsets, dtypes and in-place variants
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Show each version of this op, with its inputs, outputs and attributes
    #[arg(value_name = "OP")]
    name: Option<String>,
    /// Print JSON, in full detail
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub(super) fn run(self) -> ExitCode {
        let listing = self.name.as_deref().map_or_else(|| Ok(OpListing::all()), OpListing::of);
        finish(listing.map(|listing| match (self.json, self.name) {
            (true, _) => listing.json(),
            (false, Some(_)) => listing.detail(),
            (false, None) => listing.table(),
        }))
    }
}
