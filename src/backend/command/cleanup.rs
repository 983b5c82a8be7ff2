//! Processes and directories that go when they are dropped, or when a signal ends the run.

use std::path::{Path, PathBuf};
use std::{io, process};

use crate::error::{Error, Result};
use crate::interrupt;

/// A child and, on Unix, whatever it starts.
pub(super) struct Group {
    pub(super) leader: process::Child,
}

impl Group {
    pub(super) fn spawn(command: &mut process::Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut live = interrupt::live();
        let leader = command.spawn()?;
        live.groups.insert(leader.id());
        Ok(Self { leader })
    }

    pub(super) fn kill(&mut self) {
        // Only once, since the number may be another's afterwards.
        let mut live = interrupt::live();
        if live.groups.remove(&self.leader.id()) {
            #[cfg(unix)]
            interrupt::kill_group(self.leader.id());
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
        interrupt::watch()?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let mut live = interrupt::live();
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
        let mut live = interrupt::live();
        live.directories.retain(|path| *path != self.0);
        interrupt::remove_directory(&self.0);
    }
}
