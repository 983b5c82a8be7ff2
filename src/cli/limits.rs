//! The flags that move a limit, which every subcommand takes.

use crate::case::parse_size;
use crate::limits::CHOSEN_TENSOR_BYTES;
use crate::yaml::CHOSEN_FILE_BYTES;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArguments {
    /// The largest tensor, such as 4GiB [default: 1536MiB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_tensor_bytes: Option<usize>,
    /// The largest case file or baseline [default: 64MiB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_file_bytes: Option<usize>,
}

impl LimitArguments {
    /// Call before anything is read.
    pub(super) fn apply(&self) {
        self.max_tensor_bytes.map(|bytes| CHOSEN_TENSOR_BYTES.set(bytes));
        self.max_file_bytes.map(|bytes| CHOSEN_FILE_BYTES.set(bytes));
    }
}

/// The flags in force, for a command that reruns a case.
pub(super) fn flags() -> [(&'static str, Option<String>); 2] {
    [("--max-tensor-bytes", &CHOSEN_TENSOR_BYTES), ("--max-file-bytes", &CHOSEN_FILE_BYTES)]
        .map(|(flag, chosen)| (flag, chosen.get().map(usize::to_string)))
}

fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size(text).filter(|&bytes| bytes > 0);
    bytes.ok_or("it must be a whole number above 0, alone or with B, KiB, MiB or GiB")
}
