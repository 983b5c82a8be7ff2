//! A case file as it was read, for quoting in messages and reports.

use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::text;

/// The most of a case's YAML that is quoted, in lines and in bytes of a line.
const MAX_SOURCE_LINES: usize = 60;
const MAX_LINE_BYTES: usize = 400;

pub(crate) struct CaseFile {
    pub(crate) path: Arc<Path>,
    /// Empty for an ONNX test, and for a file that cannot be read.
    text: String,
    /// Made when first needed, since nothing is quoted from a file whose cases all pass.
    index: OnceLock<Index>,
}

struct Index {
    lines: Vec<Range<usize>>,
    /// The number of the line where `defaults` starts.
    defaults: Option<usize>,
}

impl CaseFile {
    pub(crate) fn new(path: &Path, text: String) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text, index: OnceLock::new() })
    }

    pub(in crate::case) fn text(&self) -> &str {
        &self.text
    }

    /// Lines count from 1. One past the end is empty.
    pub(super) fn line(&self, number: usize) -> &str {
        self.lines_from(number).next().unwrap_or_default()
    }

    /// The YAML of the case that starts on this line, after the file's `defaults`.
    pub(crate) fn quote_case(&self, line: usize) -> Option<String> {
        let defaults = self.index().defaults.and_then(|start| self.item(start));
        Some(defaults.map(|yaml| yaml + "\n# ...\n").unwrap_or_default() + &self.item(line)?)
    }

    /// One line, and those that its indentation puts with it.
    fn item(&self, number: usize) -> Option<String> {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let is_filler = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
        let mut lines = self.lines_from(number);
        let first = lines.next()?;
        // Where the dash has a line to itself, a case's other keys are level with its first.
        let level_keys = indent(first) > 0 && !first.trim_start().starts_with(['-', '{']);
        let inside =
            |line: &&str| is_filler(line) || indent(line) + usize::from(level_keys) > indent(first);
        let mut kept = vec![first];
        kept.extend(lines.take_while(inside).take(MAX_SOURCE_LINES));
        let is_cut = kept.len() > MAX_SOURCE_LINES;
        while kept.pop_if(|line| is_filler(line)).is_some() {}
        kept.extend(is_cut.then_some("# ..."));
        let clipped: Vec<_> = kept.iter().map(|line| text::clipped(line, MAX_LINE_BYTES)).collect();
        Some(clipped.join("\n"))
    }

    fn lines_from(&self, number: usize) -> impl Iterator<Item = &str> {
        let rest = number.checked_sub(1).and_then(|first| self.index().lines.get(first..));
        rest.unwrap_or_default().iter().map(|range| &self.text[range.clone()])
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut start = 0;
            let range = |line: &str| {
                let range = start..start + line.len();
                start = range.end + 1;
                range
            };
            let defaults = self.text.lines().position(|line| line.starts_with("defaults:"));
            Index {
                lines: self.text.lines().map(range).collect(),
                defaults: defaults.map(|at| at + 1),
            }
        })
    }
}

impl std::fmt::Debug for CaseFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.fmt(f)
    }
}
