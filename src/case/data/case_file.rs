//! A case file as it was read, for quoting in messages and reports.

mod outline;
mod quote;

use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use outline::Outline;

pub(crate) struct CaseFile {
    pub(crate) path: Arc<Path>,
    /// Empty for an ONNX test, and for a file that cannot be read.
    text: String,
    /// Made when first needed, since nothing is quoted from a file whose cases all pass.
    lines: OnceLock<Vec<Range<usize>>>,
    outline: OnceLock<Outline>,
}

impl CaseFile {
    pub(crate) fn new(path: &Path, text: String) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text, lines: OnceLock::new(), outline: OnceLock::new() })
    }

    pub(in crate::case) fn text(&self) -> &str {
        &self.text
    }

    /// Lines count from 1. One past the end is empty.
    pub(super) fn line(&self, number: usize) -> &str {
        self.lines_from(number).next().unwrap_or_default()
    }

    /// The YAML of the case that starts on this line, with the file's `defaults` and the anchors that
    /// they use. The rows that made the case are marked; `id` is the written case's, without a form.
    pub(crate) fn quote_case(&self, line: usize, id: &str) -> Option<String> {
        let lines = self.lines();
        let outline = self.outline.get_or_init(|| Outline::of(&self.text));
        (1..=lines.len()).contains(&line).then(|| quote::case(self, outline, line, id))
    }

    fn lines_from(&self, number: usize) -> impl Iterator<Item = &str> {
        let rest = number.checked_sub(1).and_then(|first| self.lines().get(first..));
        rest.unwrap_or_default().iter().map(|range| &self.text[range.clone()])
    }

    fn lines(&self) -> &[Range<usize>] {
        self.lines.get_or_init(|| {
            let mut start = 0;
            let range = |line: &str| {
                let range = start..start + line.len();
                start = range.end + 1;
                range
            };
            self.text.lines().map(range).collect()
        })
    }
}

impl std::fmt::Debug for CaseFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.fmt(f)
    }
}
