//! `tensorcase ops`.

use std::process::ExitCode;

use super::finish;
use crate::device::dtypes_with_own_kernel;
use crate::report::OpListing;

/// List the ops of the embedded backend, with their opsets, dtypes, device kernels and in-place variants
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
        let listing = match &self.name {
            Some(name) => OpListing::of(name, dtypes_with_own_kernel),
            None => Ok(OpListing::all(dtypes_with_own_kernel)),
        };
        finish(listing.map(|listing| match (self.json, self.name) {
            (true, _) => listing.json(),
            (false, Some(_)) => listing.detail(),
            (false, None) => listing.table(),
        }))
    }
}
