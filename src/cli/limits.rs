//! The flags that move a limit, which every subcommand takes.

use std::path::PathBuf;

use crate::case::{LoadOptions, parse_size};
use crate::limits::Limits;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArguments {
    /// The largest tensor, such as 4GiB [default: 1536MiB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_tensor_bytes: Option<usize>,
    /// The most memory that one case may hold [default: 3/4 of what the process may use]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_case_bytes: Option<usize>,
    /// The largest case file or baseline [default: 64MiB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_file_bytes: Option<usize>,
}

impl LimitArguments {
    pub(super) fn chosen(&self) -> Limits {
        let default = Limits::affordable();
        Limits {
            max_tensor_bytes: self.max_tensor_bytes.unwrap_or(default.max_tensor_bytes),
            max_case_bytes: self.max_case_bytes,
            max_file_bytes: self.max_file_bytes.unwrap_or(default.max_file_bytes),
            ..default
        }
    }

    pub(super) fn load_options(&self, fixtures: &Option<PathBuf>) -> LoadOptions {
        LoadOptions { fixtures: fixtures.clone(), limits: self.chosen(), ..LoadOptions::default() }
    }

    /// These arguments again, for a command that reruns a case.
    pub(super) fn flags(&self) -> [(&'static str, Option<String>); 3] {
        [
            ("--max-tensor-bytes", self.max_tensor_bytes),
            ("--max-case-bytes", self.max_case_bytes),
            ("--max-file-bytes", self.max_file_bytes),
        ]
        .map(|(flag, bytes)| (flag, bytes.map(|bytes| bytes.to_string())))
    }
}

fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size(text).filter(|&bytes| bytes > 0);
    bytes.ok_or("it must be a whole number above 0, alone or with B, KiB, MiB or GiB")
}
