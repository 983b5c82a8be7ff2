//! One running backend program. A thread serves each of its pipes, so that nothing it does or
//! fails to do can block the caller past a deadline.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{self, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::thread::{self, Builder, JoinHandle};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::cleanup::Group;
use super::lock;
use super::stderr::Stderr;
use crate::error::{Error, ErrorKind, Result};

/// An answer holds only paths and a message.
const MAX_LINE_BYTES: u64 = 4 << 20;
const SHOWN_LINE_CHARS: usize = 200;

/// How often a silent child is checked on. A grandchild can hold a dead child's pipes open.
const POLL: Duration = Duration::from_millis(50);
/// How long what a dying child wrote may take to arrive.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub(super) struct Child {
    group: Group,
    input: Option<Sender<String>>,
    /// Each line, or how the output broke the protocol.
    lines: Receiver<Result<Vec<u8>, String>>,
    stderr: Arc<Mutex<Stderr>>,
    stderr_reader: JoinHandle<()>,
    /// The last case that it served or is serving, and the one before that.
    pub(super) case: Option<String>,
    pub(super) case_before: Option<String>,
}

impl Child {
    pub(super) fn spawn(words: &[String]) -> io::Result<Self> {
        let mut command = process::Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped());
        let mut group = Group::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let mut stdin = group.leader.stdin.take().expect("it is piped");
        let stdout = group.leader.stdout.take().expect("it is piped");
        let stderr_pipe = group.leader.stderr.take().expect("it is piped");

        let (input, questions) = mpsc::channel::<String>();
        // A write fails only if the child has stopped reading, which its silence will show.
        let write = move || questions.iter().try_for_each(|line| stdin.write_all(line.as_bytes()));
        Builder::new().spawn(write)?;
        let (sender, lines) = mpsc::sync_channel(1);
        Builder::new().spawn(move || read_lines(stdout, &sender))?;
        let stderr = Arc::new(Mutex::default());
        let kept = Arc::clone(&stderr);
        let stderr_reader = Builder::new().spawn(move || keep(stderr_pipe, &kept))?;
        Ok(Self {
            group,
            input: Some(input),
            lines,
            stderr,
            stderr_reader,
            case: None,
            case_before: None,
        })
    }

    /// Whether it is alive, and has said nothing that would be taken for its next answer.
    pub(super) fn is_ready(&mut self) -> bool {
        matches!(self.lines.try_recv(), Err(TryRecvError::Empty)) && self.exit_status().is_none()
    }

    /// Sends a line and reads one. After an error the child is dead.
    pub(super) fn ask<T: DeserializeOwned>(&mut self, line: String, time: Duration) -> Result<T> {
        self.input.iter().for_each(|input| _ = input.send(line.clone()));
        let answer = self.next_line(time).and_then(|line| parse(&line));
        answer.map_err(|error| {
            self.group.kill();
            Error::new(error.kind(), self.with_stderr(error.to_string()))
        })
    }

    fn next_line(&mut self, time: Duration) -> Result<Vec<u8>> {
        let start = Instant::now();
        let received = loop {
            match self.lines.recv_timeout(POLL.min(time.saturating_sub(start.elapsed()))) {
                Err(RecvTimeoutError::Timeout) if self.exit_status().is_some() => {
                    break self.lines.recv_timeout(LAST_WORDS);
                }
                Err(RecvTimeoutError::Timeout) if start.elapsed() >= time => {
                    let message = format!("it was stopped after {time:?} (see --timeout)");
                    return Err(Error::new(ErrorKind::Timeout, message));
                }
                Err(RecvTimeoutError::Timeout) => {}
                received => break received,
            }
        };
        let ended = |_| match self.wait_until(Instant::now() + LAST_WORDS) {
            Some(status) => Err(format!("it ended ({status})")),
            None => Err("it closed its standard output".to_owned()),
        };
        received.unwrap_or_else(ended).map_err(Error::internal)
    }

    /// Adds the gist of what the child has written to its standard error since its last answer.
    pub(super) fn with_stderr(&mut self, message: String) -> String {
        // The pipe has a thread of its own, which may be a moment behind.
        let patience = if self.exit_status().is_some() { LAST_WORDS } else { POLL };
        let deadline = Instant::now() + patience;
        poll_until(deadline, || self.stderr_reader.is_finished().then_some(()));
        message + &lock(&self.stderr).account()
    }

    pub(super) fn forget_stderr(&self) {
        *lock(&self.stderr) = Stderr::default();
    }

    pub(super) fn begin_case(&mut self, case: &str) {
        if !case.is_empty() && self.case.as_deref() != Some(case) {
            self.case_before = self.case.replace(case.to_owned());
        }
    }

    /// Tells the program to exit.
    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    pub(super) fn wait_until(&mut self, deadline: Instant) -> Option<ExitStatus> {
        poll_until(deadline, || self.exit_status())
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.group.leader.try_wait().ok().flatten()
    }
}

fn poll_until<T>(deadline: Instant, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    loop {
        match look() {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
            seen => return seen,
        }
    }
}

fn read_lines(pipe: impl Read, lines: &SyncSender<Result<Vec<u8>, String>>) {
    let mut pipe = BufReader::new(pipe);
    loop {
        let mut line = Vec::new();
        let line = match pipe.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => return,
            Ok(length) if length as u64 == MAX_LINE_BYTES => {
                Err(format!("it wrote a line of over {MAX_LINE_BYTES} bytes: {}", quoted(&line)))
            }
            Ok(_) if line.trim_ascii().is_empty() => continue,
            // The rest would be taken for the answer to the next request.
            Ok(_) if !pipe.buffer().trim_ascii().is_empty() => Err(format!(
                "it wrote {} and then {}, but an answer is one line; anything else belongs on \
                 standard error",
                quoted(&line),
                quoted(pipe.buffer())
            )),
            Ok(_) => Ok(line),
        };
        if lines.send(line).is_err() {
            return;
        }
    }
}

fn keep(mut pipe: impl Read, stderr: &Mutex<Stderr>) {
    let mut block = [0; 1 << 14];
    while let Ok(length @ 1..) = pipe.read(&mut block) {
        lock(stderr).add(&block[..length]);
    }
}

pub(super) fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T> {
    serde_json::from_slice(line).map_err(|error| {
        Error::internal(format!(
            "it wrote {}, which is not what the protocol asks for ({error}); anything else \
             belongs on standard error",
            quoted(line)
        ))
    })
}

fn quoted(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line.trim_ascii());
    let shown: String = text.chars().take_while(|&c| c != '\n').take(SHOWN_LINE_CHARS).collect();
    format!("`{shown}{}`", if shown.len() < text.len() { "..." } else { "" })
}
