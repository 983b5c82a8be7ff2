//! libtest's command line. `cargo test` hands the same words to every test target, so a target that
//! refuses one spoils the whole run, and libtest-mimic alone knows too few.

use std::ffi::OsString;

use clap::builder::Resettable;
use clap::{CommandFactory, FromArgMatches, Parser};
use libtest_mimic::Arguments;

// `--ensure-time` and `--format junit` stay refused: to ignore them would lose a check or a report.
#[derive(Parser)]
#[command(about = None, long_about = None, args_override_self = true)]
struct Libtest {
    #[command(flatten)]
    harness: Arguments,
    /// A test runs if it matches any filter
    #[arg(value_name = "FILTER")]
    more_filters: Vec<String>,
    /// Start no test once one has failed
    #[arg(long)]
    fail_fast: bool,
    #[command(flatten)]
    _ignored: Ignored,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Accepted, but without effect")]
struct Ignored {
    #[arg(long)]
    no_capture: bool,
    #[arg(long)]
    report_time: bool,
    #[arg(long)]
    force_run_in_process: bool,
    #[arg(long)]
    exclude_should_panic: bool,
    #[arg(long)]
    shuffle: bool,
    #[arg(long, value_name = "SEED")]
    shuffle_seed: Option<u64>,
}

pub(super) struct Asked {
    /// It has a filter only if there is just one.
    pub(super) harness: Arguments,
    /// Sorted, and each only once.
    pub(super) filters: Vec<String>,
    pub(super) fail_fast: bool,
}

impl Asked {
    /// The first word is the program's name.
    pub(super) fn parse(
        words: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    ) -> Result<Self, clap::Error> {
        let mut command = Libtest::command()
            .mut_arg("quiet", |flag| flag.conflicts_with(Resettable::Reset))
            .mut_arg("test", |flag| flag.conflicts_with(Resettable::Reset));
        let Libtest { mut harness, more_filters: mut filters, fail_fast, .. } =
            Libtest::from_arg_matches(&command.try_get_matches_from_mut(words)?)?;
        if harness.test_threads == Some(0) {
            let kind = clap::error::ErrorKind::InvalidValue;
            return Err(command.error(kind, "--test-threads must be at least 1"));
        }
        // `cargo test -q` adds `--quiet`, which in libtest gives way to a format.
        harness.quiet &= harness.format.is_none();
        harness.bench &= !harness.test;
        filters.extend(harness.filter.take());
        filters.sort();
        filters.dedup();
        harness.filter = filters.first().filter(|_| filters.len() == 1).cloned();
        Ok(Self { harness, filters, fail_fast })
    }

    pub(super) fn wants(&self, name: &str) -> bool {
        let fits = |filter: &String| {
            if self.harness.exact { name == filter } else { name.contains(filter) }
        };
        self.filters.is_empty() || self.filters.iter().any(fits)
    }

    /// A name that the filters let through. A broken file may hold the very case that was asked
    /// for, and running no tests would then look like success.
    pub(super) fn unfiltered(&self, name: &str) -> String {
        match self.filters.first() {
            Some(filter) if !self.wants(name) && self.harness.exact => filter.clone(),
            Some(filter) if !self.wants(name) => format!("{name} (looking for {filter})"),
            _ => name.to_owned(),
        }
    }
}
