//! The directories in which requests pass their files.
//!
//! Making and removing a directory costs more than all the rest of a small case, so a used one is
//! emptied and renamed. No name is used twice, so a cache that is keyed by path cannot answer.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use super::cleanup::Scratch;
use super::lock;
use crate::backend::wire::cannot_write;
use crate::error::Result;

const OUTPUT_DIR: &str = "out";

pub(super) struct Workspaces {
    scratch: Scratch,
    named: AtomicUsize,
    emptied: Mutex<Vec<PathBuf>>,
}

impl Workspaces {
    pub(super) fn new() -> Result<Self> {
        Ok(Self { scratch: Scratch::new()?, named: AtomicUsize::new(0), emptied: Mutex::default() })
    }

    pub(super) fn take(&self) -> Result<Workspace<'_>> {
        let number = self.named.fetch_add(1, Ordering::Relaxed);
        let workspace =
            Workspace { home: self, path: self.scratch.path().join(number.to_string()) };
        let used = lock(&self.emptied).pop();
        if used.is_none_or(|used| fs::rename(used, &workspace.path).is_err()) {
            // Not `create_dir_all`, which could bring back what an interruption has just removed.
            for directory in [&workspace.path, &workspace.output_dir()] {
                fs::create_dir(directory).map_err(|error| cannot_write(directory, &error))?;
            }
        }
        Ok(workspace)
    }
}

/// A directory that starts with nothing in it but an empty one for outputs.
pub(super) struct Workspace<'a> {
    home: &'a Workspaces,
    path: PathBuf,
}

impl Workspace<'_> {
    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn output_dir(&self) -> PathBuf {
        self.path.join(OUTPUT_DIR)
    }

    fn empty(&self) -> io::Result<()> {
        let output_dir = self.output_dir();
        for directory in [&self.path, &output_dir] {
            // The program may have put a link in its place, and what that leads to is not ours.
            if !fs::symlink_metadata(directory)?.is_dir() {
                return Err(io::ErrorKind::NotADirectory.into());
            }
            for entry in fs::read_dir(directory)? {
                let entry = entry?;
                match entry.path() {
                    path if path == output_dir => {}
                    path if entry.file_type()?.is_dir() => fs::remove_dir_all(path)?,
                    path => fs::remove_file(path)?,
                }
            }
        }
        Ok(())
    }
}

impl Drop for Workspace<'_> {
    fn drop(&mut self) {
        match self.empty() {
            Ok(()) => lock(&self.home.emptied).push(std::mem::take(&mut self.path)),
            // Whatever cannot be removed now goes with the scratch directory.
            Err(_) => _ = fs::remove_dir_all(&self.path),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(directory: &Path) -> Vec<String> {
        let name = |entry: io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string();
        fs::read_dir(directory).unwrap().map(|entry| name(entry).unwrap()).collect()
    }

    #[test]
    fn nothing_that_a_program_leaves_reaches_the_next_request() {
        let leave_files: fn(&Workspace<'_>) = |used| {
            for directory in [used.path(), &used.output_dir()] {
                fs::create_dir_all(directory.join("cache/deep")).unwrap();
                fs::write(directory.join("cache/deep/kernel"), "").unwrap();
                fs::write(directory.join("0.npy"), "").unwrap();
            }
        };
        let remove_output_dir = |used: &Workspace<'_>| fs::remove_dir(used.output_dir()).unwrap();
        let remove_all = |used: &Workspace<'_>| fs::remove_dir_all(used.path()).unwrap();
        let workspaces = Workspaces::new().unwrap();
        for misuse in [leave_files, remove_output_dir, remove_all] {
            let used = workspaces.take().unwrap();
            let old_path = used.path().to_owned();
            misuse(&used);
            drop(used);
            let next = workspaces.take().unwrap();
            assert!(!old_path.exists());
            assert_eq!(names(next.path()), [OUTPUT_DIR]);
            assert!(names(&next.output_dir()).is_empty());
        }
    }

    #[cfg(unix)]
    #[test]
    fn what_a_link_leads_to_is_not_removed() {
        let (workspaces, theirs) = (Workspaces::new().unwrap(), tempfile::tempdir().unwrap());
        fs::write(theirs.path().join("kept"), "").unwrap();
        for name in [None, Some(OUTPUT_DIR), Some("out/link")] {
            let used = workspaces.take().unwrap();
            let link = name.map_or(used.path().to_owned(), |name| used.path().join(name));
            let _ = fs::remove_dir_all(&link);
            std::os::unix::fs::symlink(theirs.path(), &link).unwrap();
            drop(used);
            assert_eq!(names(theirs.path()), ["kept"], "{name:?}");
            assert!(names(&workspaces.take().unwrap().output_dir()).is_empty(), "{name:?}");
        }
    }
}
