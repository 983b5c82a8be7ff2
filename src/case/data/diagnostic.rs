//! A mistake in a case file, and how it is shown.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::CaseFile;
use crate::yaml::{self, Place};

/// The most characters of a source line that are shown on each side of the mistake.
const CONTEXT: usize = 80;

/// A place in a case file. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Location {
    /// The place of what is written in no line of a file.
    pub(crate) const NOWHERE: Self = Self { line: 0, column: 0 };
}

impl From<Place> for Location {
    fn from(place: Place) -> Self {
        Self { line: place.line as usize, column: place.column as usize }
    }
}

impl From<Location> for Place {
    fn from(at: Location) -> Self {
        Self { line: at.line as u32, column: at.column as u32 }
    }
}

/// Prints as `file:line:column: message`.
#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    pub(crate) file: Arc<Path>,
    pub(crate) at: Location,
    pub(crate) message: String,
    /// Two lines, the source and a caret under the mistake; empty if there is no source to show.
    /// The case's other mistakes follow, each with its own place, message and two lines.
    pub(crate) excerpt: String,
}

impl Diagnostic {
    /// `source` is the line that `at` points into.
    pub(crate) fn new(file: Arc<Path>, at: Location, message: String, source: &str) -> Self {
        // Messages quote the user's text, which must not reach a terminal as control characters.
        let message = message.replace(char::is_control, "\u{fffd}");
        Self { file, at, message, excerpt: excerpt(source, at) }
    }

    pub(in crate::case) fn of(file: &CaseFile, error: yaml::Error) -> Self {
        let yaml::Error { place, mut message, others } = error;
        let source = file.line(place.line as usize);
        // It looks like a space, so the line seems right.
        if source.contains(":\u{a0}") && !message.contains("no-break") {
            message += " (this line has a no-break space, U+00A0, where YAML needs a plain one)";
        }
        let mut first = Self::new(file.path.clone(), place.into(), message, source);
        for other in others {
            let other = Self::of(file, other);
            first.excerpt += &format!("\n{other}\n{}", other.excerpt);
        }
        first
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Location { line, column } = self.at;
        write!(f, "{}:{line}:{column}: {}", self.file.display(), self.message)
    }
}

fn excerpt(source: &str, at: Location) -> String {
    if source.trim().is_empty() {
        return String::new();
    }
    let before = at.column.saturating_sub(1);
    let skipped = before.saturating_sub(CONTEXT);
    let mut chars = source.chars().skip(skipped).map(|c| if c.is_control() { ' ' } else { c });
    let shown: String = chars.by_ref().take(before - skipped + CONTEXT).collect();
    let head = if skipped > 0 { "..." } else { "" };
    let tail = if chars.next().is_some() { "..." } else { "" };
    let number = at.line.to_string();
    let passed: String = shown.chars().take(before - skipped).collect();
    let (gutter, indent) = (" ".repeat(number.len()), " ".repeat(head.len() + passed.width()));
    format!("{number} | {head}{}{tail}\n{gutter} | {indent}^", shown.trim_end())
}
