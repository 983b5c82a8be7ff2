//! `tensorcase serve`.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use super::limits::LimitArguments;
use super::{UNUSABLE, print_error};
use crate::backend;

/// Offer the embedded backend over the backend protocol, on standard input and output
#[derive(clap::Args)]
pub(super) struct Arguments {}

impl Arguments {
    pub(super) fn run(self, limits: &LimitArguments) -> ExitCode {
        match backend::serve(io::stdin().lock(), io::stdout().lock(), limits.chosen()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                print_error(&format!("cannot go on serving: {error}"));
                UNUSABLE.into()
            }
            _ => ExitCode::SUCCESS,
        }
    }
}
