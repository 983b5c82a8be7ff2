//! What is kept of a program's standard error: its end, and the line that says why it died. A
//! backtrace can push that line far up.

use std::collections::VecDeque;

const KEPT_BYTES: usize = 4096;
const LINE_BYTES: usize = 400;

/// How the runtimes of Rust, C, C++ and Python, and LLVM and its sanitizers, announce a death.
const LAST_WORDS: [&str; 9] = [
    "panicked at",
    "overflowed its stack",
    "memory allocation of",
    "check failed",
    "terminate called",
    "double free",
    "fatal python error",
    "llvm error",
    "sanitizer:",
];
/// These may do so too, or be part of a harmless warning.
const DOUBTFUL_WORDS: [&str; 3] = ["assertion", "corrupted", "fatal"];

#[derive(Default)]
pub(super) struct Stderr {
    tail: VecDeque<u8>,
    is_cut: bool,
    /// The start of the line that is still arriving.
    line: Vec<u8>,
    first_line: Option<String>,
    /// The first line that announces a death, or else the last that may; and the line after it,
    /// which often has the reason.
    cause: Vec<String>,
    is_sure: bool,
}

impl Stderr {
    pub(super) fn add(&mut self, bytes: &[u8]) {
        self.tail.extend(bytes);
        let excess = self.tail.len().saturating_sub(KEPT_BYTES);
        self.tail.drain(..excess);
        self.is_cut |= excess > 0;
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend(piece.iter().take(LINE_BYTES - self.line.len()));
            if piece.ends_with(b"\n") {
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        let line = String::from_utf8_lossy(&std::mem::take(&mut self.line)).trim().to_owned();
        if line.is_empty() {
            return;
        }
        self.first_line.get_or_insert_with(|| line.clone());
        let lower = line.to_lowercase();
        let says = |among: &[&str]| among.iter().any(|words| lower.contains(words));
        if !self.is_sure && (says(&LAST_WORDS) || says(&DOUBTFUL_WORDS)) {
            (self.cause, self.is_sure) = (vec![line], says(&LAST_WORDS));
        } else if self.cause.len() == 1 {
            self.cause.push(line);
        }
    }

    /// Lines to add to the message of a crash.
    pub(super) fn account(&mut self) -> String {
        self.end_line();
        let lead = match (&self.cause[..], &self.first_line) {
            ([], Some(first)) if self.is_cut => {
                format!("\nits standard error starts with: {first}")
            }
            ([], _) => String::new(),
            (cause, _) => format!("\nit said: {}", cause.join(" ")),
        };
        let cut = if self.is_cut { "..." } else { "" };
        match String::from_utf8_lossy(self.tail.make_contiguous()).trim_end() {
            "" => lead,
            text => format!("{lead}\nits standard error ends with:\n{cut}{text}"),
        }
    }
}
