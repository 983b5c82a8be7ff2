//! A backend in another program, which speaks the protocol on its standard input and output.
//!
//! A child serves one request at a time and is kept for the next, so there are as many as there
//! are jobs. One that breaks the protocol is never asked again.

mod child;
mod cleanup;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::wire::{self, Answer, Files, Greeting, PROTOCOL, Question, cannot_write};
use super::{Backend, Foreign, Identity, Reply, Request};
use crate::error::{Error, Result, Stage};
use crate::tensor::npy;
use child::Child;
use cleanup::Scratch;

/// A short time limit is meant for cases, and should not stop an interpreter from loading.
const LEAST_TIME_TO_START: Duration = Duration::from_secs(5);

/// How long children have to exit once their input is closed.
const TIME_TO_EXIT: Duration = Duration::from_secs(2);

/// After this many failed starts in a row, trying again would only cost each case more time.
const MAX_FAILED_STARTS: usize = 3;

pub(crate) struct Command {
    words: Vec<String>,
    timeout: Duration,
    idle: Mutex<Vec<Child>>,
    /// Why each start has failed since the last that did not.
    failed_starts: Mutex<Vec<Error>>,
    requests: AtomicUsize,
    scratch: Scratch,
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
        let (idle, failed_starts, requests, arrays) = Default::default();
        let scratch = Scratch::new()?;
        let backend = Self { words, timeout, idle, failed_starts, requests, scratch, arrays };
        let (child, Greeting { name, version }) = backend.greet()?;
        lock(&backend.idle).push(child);
        let identity = Identity { name, version: version.unwrap_or_default() };
        Ok(Foreign { backend, identity, describes_program: false })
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

    fn take_child(&self) -> Result<Child> {
        let idle = lock(&self.idle).pop();
        if let Some(mut child) = idle
            && child.is_ready()
        {
            return Ok(child);
        }
        if let Some(error) = lock(&self.failed_starts).get(MAX_FAILED_STARTS - 1) {
            return Err(error.clone());
        }
        let started = self.greet().map(|(child, _)| child);
        match &started {
            Ok(_) => lock(&self.failed_starts).clear(),
            Err(error) => lock(&self.failed_starts).push(error.clone()),
        }
        started
    }

    fn run_in(&self, directory: &Path, request: &Request<'_>) -> Result<Reply> {
        let output_dir = directory.join("out");
        for path in [directory, &output_dir] {
            // Not `create_dir_all`, which could bring back what an interruption has just removed.
            fs::create_dir(path).map_err(|error| cannot_write(path, &error))?;
        }
        let model = model_path(directory, request)?;
        let inputs = wire::write_tensors(request.inputs(), directory)?;
        let question =
            wire::line(&Question::Run { model, inputs, output_dir: output_dir.clone() })?;

        let mut child = self.take_child()?;
        let answer = child.ask(question, self.timeout).map_err(|error| {
            Error::new(error.kind(), format!("the backend gave no answer: {error}"))
        })?;
        let said = |message: Option<String>| message.unwrap_or_else(|| "no message".to_owned());
        let result = match answer {
            Answer::Ok { outputs } => {
                let files = written_for(directory, &output_dir, outputs);
                match files
                    .and_then(|files| wire::read_tensors(&files, &self.arrays, &request.limits))
                {
                    Ok(outputs) => Ok(Reply::new(outputs)),
                    // Its answers may be out of step with the requests, so it is not kept.
                    Err(error) => {
                        return Err(Error::internal(child.with_stderr(error.to_string())));
                    }
                }
            }
            Answer::Rejected { stage, message } => {
                let at_run = stage.is_some_and(|stage| stage == "run");
                Err(Error::rejected(
                    if at_run { Stage::Run } else { Stage::Compile },
                    said(message),
                ))
            }
            Answer::Unsupported { message } => Err(Error::unsupported(said(message))),
            Answer::Error { message } => Err(Error::internal(child.with_stderr(said(message)))),
        };
        child.forget_stderr();
        lock(&self.idle).push(child);
        result
    }
}

impl Backend for Command {
    fn run(&self, request: &Request<'_>) -> Result<Reply> {
        // No name is used twice, so neither a stale file nor a cache keyed by path can answer.
        let number = self.requests.fetch_add(1, Ordering::Relaxed);
        let directory = self.scratch.path().join(number.to_string());
        let result = self.run_in(&directory, request);
        // Whatever cannot be removed now goes with the scratch directory.
        let _ = fs::remove_dir_all(&directory);
        result
    }
}

impl Drop for Command {
    fn drop(&mut self) {
        let mut children = std::mem::take(&mut *lock(&self.idle));
        children.iter_mut().for_each(Child::close_input);
        let deadline = Instant::now() + TIME_TO_EXIT;
        children.iter_mut().for_each(|child| _ = child.wait_until(deadline));
    }
}

fn model_path(directory: &Path, request: &Request<'_>) -> Result<PathBuf> {
    if let Some(file) = request.model_file() {
        return std::path::absolute(file)
            .map_err(|error| Error::internal(format!("cannot find {}: {error}", file.display())));
    }
    let path = directory.join("model.onnx");
    fs::write(&path, request.onnx()?).map_err(|error| cannot_write(&path, &error))?;
    Ok(path)
}

/// Refuses a file from outside this request's directory, which could be left from any other run.
fn written_for(directory: &Path, output_dir: &Path, outputs: Files) -> Result<Files> {
    let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let check = |(name, path): (String, PathBuf)| {
        let path = output_dir.join(path);
        if path.exists() && !real(&path).starts_with(real(directory)) {
            let path = path.display();
            return Err(Error::internal(format!("'{name}' is in {path}, outside its output_dir")));
        }
        Ok((name, path))
    };
    outputs.into_iter().map(check).collect()
}

/// Takes one line through all that reads what a child says.
#[cfg(any(test, fuzzing))]
pub(crate) fn read_reply(line: &[u8], directory: &Path, limits: &crate::limits::Limits) {
    _ = child::parse::<Greeting>(line);
    if let Ok(Answer::Ok { outputs }) = child::parse(line) {
        _ = written_for(directory, directory, outputs)
            .map(|files| wire::read_tensors(&files, &npy::Reader::default(), limits));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
