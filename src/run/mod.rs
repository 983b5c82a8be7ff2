//! Takes cases through their trials on a backend, many at a time. The command line, `cargo test`
//! and the fuzzer share this; nothing here knows about report formats.

mod conduct;
mod crashes;
mod full_tile;
pub(crate) mod pool;
mod progress;
mod runner;
mod watch;
mod witness;

pub(crate) use conduct::conduct;
pub(crate) use progress::Progress;
pub(crate) use runner::Runner;
pub(crate) use watch::Watch;
pub(crate) use witness::{Bench, stand_in};

#[cfg(test)]
mod foreign_tests;
#[cfg(test)]
mod form_tests;
#[cfg(test)]
mod gradient_tests;
#[cfg(test)]
mod profile_tests;
#[cfg(test)]
mod tests;
