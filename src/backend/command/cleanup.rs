//! Processes and directories that go when they are dropped, or when a signal ends the run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io, process};

use super::lock;
use crate::error::{Error, Result};

/// A signal's thread takes this lock for good, so nothing can be started behind its back.
static LIVE: Mutex<Live> = Mutex::new(Live { groups: BTreeSet::new(), directories: Vec::new() });

struct Live {
    groups: BTreeSet<u32>,
    directories: Vec<PathBuf>,
}

/// A child and, on Unix, whatever it starts.
pub(super) struct Group {
    pub(super) leader: process::Child,
}

impl Group {
    pub(super) fn spawn(command: &mut process::Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut live = lock(&LIVE);
        let leader = command.spawn()?;
        live.groups.insert(leader.id());
        Ok(Self { leader })
    }

    pub(super) fn kill(&mut self) {
        // Only once, since the number may be another's afterwards.
        let mut live = lock(&LIVE);
        if live.groups.remove(&self.leader.id()) {
            #[cfg(unix)]
            unix::kill_group(self.leader.id());
            // Either fails only if the child has gone already.
            let _ = self.leader.kill();
            drop(live);
            let _ = self.leader.wait();
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A private temporary directory, with an absolute path.
pub(super) struct Scratch(PathBuf);

impl Scratch {
    pub(super) fn new() -> Result<Self> {
        #[cfg(unix)]
        unix::watch_signals()?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let mut live = lock(&LIVE);
        let made = builder.prefix("tensorcase-").tempdir();
        let path = made
            .map_err(|error| {
                Error::internal(format!("cannot make a temporary directory: {error}"))
            })?
            .keep();
        live.directories.push(path.clone());
        Ok(Self(path))
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut live = lock(&LIVE);
        live.directories.retain(|path| *path != self.0);
        remove(&self.0);
    }
}

/// A worker or a dying child may still be adding files, so one attempt may not be enough.
fn remove(directory: &Path) {
    const ATTEMPTS: usize = 100;
    (0..ATTEMPTS).find(|_| fs::remove_dir_all(directory).is_ok() || !directory.exists());
}

#[cfg(unix)]
mod unix {
    use std::sync::OnceLock;
    use std::{fs, io, process, thread};

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    use super::{LIVE, lock, remove};
    use crate::error::{Error, Result};

    pub(super) fn kill_group(leader: u32) {
        if let Some(group) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
            // This fails only if the group is empty already.
            let _ = kill_process_group(group, Signal::KILL);
        }
    }

    pub(super) fn watch_signals() -> Result<()> {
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
        let live = lock(&LIVE);
        live.groups.iter().copied().for_each(kill_group);
        live.directories.iter().for_each(|directory| remove(directory));
        // Dying of the signal itself tells a calling shell to stop too.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        process::exit(128 + signal);
    }
}
