//! A backend in another program, which speaks the protocol on its standard input and output.
//!
//! A child serves one case at a time and is kept for the next, so there are as many as there
//! are jobs. One that breaks the protocol is never asked again.

mod child;
mod cleanup;
mod conversation;
mod stderr;
mod workspace;

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::foreign::{Connect, Connection};
use super::wire::{self, Greeting, PROTOCOL, Question};
use super::{Foreign, Identity, Processes};
use crate::error::{Error, Result};
use crate::tensor::{DType, npy};
use crate::text;
use child::Child;
use conversation::Conversation;
use workspace::Workspaces;

/// A short time limit is meant for cases, and should not stop an interpreter from loading.
const LEAST_TIME_TO_START: Duration = Duration::from_secs(5);

/// How long children have to exit once their input is closed.
const TIME_TO_EXIT: Duration = Duration::from_secs(2);

/// How long a child that has given its last answer is watched, lest it die of freeing that case.
const TIME_TO_DIE: Duration = Duration::from_millis(50);

/// A dying child's output closes a moment before its exit status can be had.
const TIME_TO_FINISH_DYING: Duration = Duration::from_millis(500);

/// After this many failed starts in a row, trying again would only cost each case more time.
const MAX_FAILED_STARTS: usize = 3;

/// Of the name and the version in a greeting, which head every report.
const MAX_NAME_BYTES: usize = 200;

pub(crate) struct Command {
    words: Vec<String>,
    timeout: Duration,
    /// The dtypes that its first greeting named.
    announced: Vec<String>,
    differentiates: bool,
    idle: Mutex<Vec<Child>>,
    /// Why each start has failed since the last that did not.
    failed_starts: Mutex<Vec<Error>>,
    /// For each case that crashed a child, the case that the child had served before, if any.
    crashes: Mutex<HashMap<String, Option<String>>>,
    workspaces: Workspaces,
    arrays: npy::Reader,
}

impl Command {
    /// Starts the first child, so that a program that cannot serve is one error.
    pub(crate) fn start(command_line: &str, timeout: Duration) -> Result<Foreign<Self>> {
        let words = shlex::split(command_line).ok_or_else(|| {
            Error::invalid("the backend's command has an unclosed quote or escape")
        })?;
        if words.is_empty() {
            return Err(Error::invalid("the backend's command is empty"));
        }
        let (idle, failed_starts, crashes, arrays) = Default::default();
        let workspaces = Workspaces::new()?;
        let mut backend = Self {
            words,
            timeout,
            announced: Vec::new(),
            differentiates: false,
            idle,
            failed_starts,
            crashes,
            workspaces,
            arrays,
        };
        let (child, Greeting { name, version, dtypes, gradients }) = backend.greet()?;
        (backend.announced, backend.differentiates) = (dtypes, gradients);
        lock(&backend.idle).push(child);
        let identity = Identity {
            name: text::clipped(&name, MAX_NAME_BYTES),
            version: text::clipped(&version.unwrap_or_default(), MAX_NAME_BYTES),
        };
        Ok(Foreign { backend, identity, jobs_loaded: Default::default() })
    }

    fn greet(&self) -> Result<(Child, Greeting)> {
        let failed = |what: &str, cause: String| {
            Error::internal(format!("the backend '{}' {what}: {cause}", self.words.join(" ")))
        };
        let mut child =
            Child::spawn(&self.words).map_err(|error| failed("cannot start", error.to_string()))?;
        let hello = wire::line(&Question::Hello { protocol: PROTOCOL })?;
        let greeting = child
            .ask(hello, self.timeout.max(LEAST_TIME_TO_START))
            .map_err(|error| failed("did not say hello", error.to_string()))?;
        Ok((child, greeting))
    }

    fn take_child(&self, case: &str) -> Result<Child> {
        let idle = lock(&self.idle).pop();
        if let Some(mut child) = idle {
            child.begin_case(case);
            if child.is_ready() {
                return Ok(child);
            } else if let Some(why) = death(&mut child, Instant::now() + TIME_TO_FINISH_DYING) {
                return Err(self.crash(&child, Error::internal(why)));
            }
        }
        if let Some(error) = lock(&self.failed_starts).get(MAX_FAILED_STARTS - 1) {
            return Err(error.clone());
        }
        let mut started = self.greet().map(|(child, _)| child);
        started.iter_mut().for_each(|child| child.begin_case(case));
        match &started {
            Ok(_) => lock(&self.failed_starts).clear(),
            Err(error) => lock(&self.failed_starts).push(error.clone()),
        }
        started
    }

    /// Notes which case came before the one that met this error.
    fn crash(&self, child: &Child, error: Error) -> Error {
        if let Some(case) = child.case.clone() {
            lock(&self.crashes).entry(case).or_insert_with(|| child.case_before.clone());
        }
        error
    }
}

impl Processes for Command {
    fn served_before_crash(&self, case: &str) -> Option<String> {
        lock(&self.crashes).remove(case)?
    }

    fn died_after_answering(&self) -> Vec<(String, String)> {
        let deadline = Instant::now() + TIME_TO_DIE;
        let dead = |child: &mut Child| Some((child.case.clone()?, death(child, deadline)?));
        lock(&self.idle).iter_mut().filter_map(dead).collect()
    }

    fn retire(&self) {
        let mut children = std::mem::take(&mut *lock(&self.idle));
        children.iter_mut().for_each(Child::close_input);
        let deadline = Instant::now() + TIME_TO_EXIT;
        children.iter_mut().for_each(|child| _ = child.wait_until(deadline));
    }
}

/// How an idle child died, if it has by then.
fn death(child: &mut Child, deadline: Instant) -> Option<String> {
    let status = child.wait_until(deadline).filter(|status| !status.success())?;
    Some(child.with_stderr(format!("the backend ended after its last answer ({status})")))
}

impl Connect for Command {
    fn connect(&self) -> Connection<'_> {
        let mut job = Conversation::new(self);
        Box::new(move |request| job.run(request))
    }

    fn accepts(&self, dtype: DType) -> bool {
        wire::announces(&self.announced, dtype)
    }

    fn differentiates(&self) -> bool {
        self.differentiates
    }

    fn processes(&self) -> Option<&dyn Processes> {
        Some(self)
    }
}

impl Drop for Command {
    fn drop(&mut self) {
        self.retire();
    }
}

/// Takes one line through all that reads what a child says.
#[cfg(any(test, fuzzing))]
pub(crate) fn read_reply(line: &[u8], directory: &std::path::Path, limits: &crate::limits::Limits) {
    _ = child::parse::<Greeting>(line);
    if let Ok(wire::Answer::Ok { outputs, dtypes, .. }) = child::parse(line) {
        _ = conversation::written_for(directory, directory, outputs)
            .map(|files| wire::read_tensors(&files, &dtypes, &npy::Reader::default(), limits));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
