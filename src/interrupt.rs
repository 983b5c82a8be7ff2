//! What happens when a signal ends the program: Ctrl-C, SIGTERM, SIGHUP or SIGQUIT.
//!
//! Files that are being written are finished, backends are stopped, the results so far are
//! reported, and temporary directories are removed. A second Ctrl-C ends the program at once.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::Result;

type LastWords = Box<dyn FnOnce() + Send>;

/// What a signal must still do. Whoever holds this lock also keeps the signal waiting.
static LAST_WORDS: Mutex<Option<LastWords>> = Mutex::new(None);

/// A signal's thread takes this lock for good, so nothing can be started behind its back.
static LIVE: Mutex<Live> = Mutex::new(Live { groups: BTreeSet::new(), directories: Vec::new() });

/// What must not outlive the program.
pub(crate) struct Live {
    /// The leaders of process groups.
    pub(crate) groups: BTreeSet<u32>,
    pub(crate) directories: Vec<PathBuf>,
}

pub(crate) fn live() -> MutexGuard<'static, Live> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has a signal call `report`, until [`finish`] is called.
pub(crate) fn on_signal(report: impl FnOnce() + Send + 'static) -> Result<()> {
    *LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(report));
    watch()
}

/// Does `work` to its end even if a signal comes. Use it to write what must not be left half done.
pub(crate) fn finish<T>(work: impl FnOnce() -> T) -> T {
    // If signals cannot be watched, the work is still worth doing.
    let _ = watch();
    let mut last_words = LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner);
    *last_words = None;
    work()
}

/// A worker or a dying child may still be adding files, so one attempt may not be enough.
pub(crate) fn remove_directory(directory: &Path) {
    const ATTEMPTS: usize = 100;
    (0..ATTEMPTS).find(|_| fs::remove_dir_all(directory).is_ok() || !directory.exists());
}

#[cfg(not(unix))]
pub(crate) fn watch() -> Result<()> {
    Ok(())
}

#[cfg(unix)]
pub(crate) use unix::{kill_group, watch};

#[cfg(unix)]
mod unix {
    use std::sync::atomic::AtomicBool;
    use std::sync::{Arc, OnceLock, PoisonError};
    use std::{fs, io, process, thread};

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::flag;
    use signal_hook::iterator::Signals;

    use super::{LAST_WORDS, live, remove_directory};
    use crate::error::{Error, Result};

    pub(crate) fn kill_group(leader: u32) {
        if let Some(group) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
            // This fails only if the group is empty already.
            let _ = kill_process_group(group, Signal::KILL);
        }
    }

    pub(crate) fn watch() -> Result<()> {
        static WATCHING: OnceLock<io::Result<()>> = OnceLock::new();
        let watching = WATCHING.get_or_init(|| {
            let hangup = (!ignores_hangup()).then_some(SIGHUP);
            let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hangup))?;
            thread::Builder::new().spawn(move || signals.forever().for_each(end_by)).map(drop)
        });
        let failed = |error| Error::internal(format!("cannot watch for signals: {error}"));
        watching.as_ref().copied().map_err(failed)
    }

    /// Whether this runs under `nohup`, where the system can tell.
    fn ignores_hangup() -> bool {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
        mask.is_some_and(|mask| mask & (1 << (SIGHUP - 1)) != 0)
    }

    fn end_by(signal: i32) {
        // From here on, a case whose backend is killed waits at this lock, and so has no outcome.
        let live = live();
        live.groups.iter().copied().for_each(kill_group);
        // A report may wait for ever on a pipe. `timeout` and some CI runners send SIGTERM twice, so
        // only Ctrl-C is taken as impatience.
        let _ = flag::register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true)));
        let mut last_words = LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(report) = last_words.take() {
            report();
        }
        live.directories.iter().for_each(|directory| remove_directory(directory));
        // Dying of the signal itself tells a calling shell to stop too.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        process::exit(128 + signal);
    }
}
