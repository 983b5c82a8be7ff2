//! Shows on standard error that a long run is alive.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const REDRAW: Duration = Duration::from_millis(500);
/// A log keeps every line, so it gets few.
const LOG: Duration = Duration::from_secs(30);
const ERASE_LINE: &str = "\r\x1b[K";

pub(super) fn showing<R>(progress: &(impl Display + Sync), work: impl FnOnce() -> R) -> R {
    let redraws = redraws();
    thread::scope(|scope| {
        // Dropped when the work ends, however it ends.
        let (_working, ended) = mpsc::channel();
        // A run without progress is better than no run.
        let _ = thread::Builder::new().spawn_scoped(scope, move || show(progress, redraws, &ended));
        work()
    })
}

/// Makes way for other text. The progress comes back below it.
pub(super) fn erase() {
    if redraws() {
        let _ = io::stderr().write_all(ERASE_LINE.as_bytes());
    }
}

fn redraws() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

fn show(progress: &impl Display, redraws: bool, ended: &Receiver<()>) {
    let (every, before, after) = if redraws { (REDRAW, ERASE_LINE, "") } else { (LOG, "", "\n") };
    let (start, mut drawn) = (Instant::now(), false);
    while ended.recv_timeout(every) == Err(RecvTimeoutError::Timeout) {
        let line = format!("{before}{progress}, {}s{after}", start.elapsed().as_secs());
        drawn |= io::stderr().write_all(line.as_bytes()).is_ok();
    }
    if drawn {
        let _ = io::stderr().write_all(before.as_bytes());
    }
}
