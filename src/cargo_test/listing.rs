//! The list of tests, which nextest reads from standard output and refuses if anything else is there.

use std::io::{self, Write};

use libtest_mimic::{Arguments, Trial as Test};

/// Prints the names of the tests that `make` gives. Whatever else the process prints from now on,
/// as a backend may while it runs or is dropped, goes to standard error.
pub(super) fn print(arguments: &Arguments, make: impl FnOnce() -> Vec<Test>) -> io::Result<()> {
    let mut listing = io::BufWriter::new(take_standard_output()?);
    for test in make().iter().filter(|test| !arguments.is_filtered_out(test)) {
        writeln!(listing, "{}: test", test.name())?;
    }
    listing.flush()
}

#[cfg(unix)]
fn take_standard_output() -> io::Result<impl Write> {
    use std::os::fd::AsFd;

    let original = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(std::fs::File::from(original))
}

/// Elsewhere it cannot be diverted without `unsafe`.
#[cfg(not(unix))]
fn take_standard_output() -> io::Result<impl Write> {
    Ok(io::stdout())
}
