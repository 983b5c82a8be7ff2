//! Finds the comments of a YAML text, which its parser throws away.

use std::collections::{BTreeSet, VecDeque};

use crate::yaml::{self, Node, Value};

/// A private-use character, which sets off the number that is planted after each `#`.
const MARK: char = '\u{f8f0}';

/// Each comment with its line, in order.
pub(super) struct Comments(VecDeque<(u32, String)>);

impl Comments {
    /// Takes those that remain, up to and including a line.
    pub(super) fn through(&mut self, line: u32) -> Vec<String> {
        let count = self.0.partition_point(|(at, _)| *at <= line);
        self.0.drain(..count).map(|(_, comment)| comment).collect()
    }
}

/// Only a parser knows whether a `#` is inside a scalar. So each is numbered, and those whose
/// numbers do not come out in the tree start comments.
pub(super) fn find(text: &str, max_file_bytes: usize) -> Comments {
    let mut inside = BTreeSet::new();
    if text.contains('#') {
        let numbered = |(n, part): (usize, &str)| match part.ends_with('#') {
            true => format!("{part}{MARK}{n}{MARK}"),
            false => part.to_owned(),
        };
        let marked: String = text.split_inclusive('#').enumerate().map(numbered).collect();
        if let Ok(root) = yaml::parse(&marked, max_file_bytes) {
            collect_marks(&root, &mut inside);
        }
    }
    let (mut comments, mut seen) = (VecDeque::new(), 0);
    for (number, line) in (1..).zip(text.lines()) {
        let mut hashes = line.match_indices('#').zip(seen..);
        if let Some(((start, _), _)) = hashes.find(|(_, n)| !inside.contains(n)) {
            comments.push_back((number, line[start..].trim_end().to_owned()));
        }
        seen += line.matches('#').count();
    }
    Comments(comments)
}

fn collect_marks(node: &Node, marks: &mut BTreeSet<usize>) {
    match &node.value {
        Value::Null => {}
        Value::Scalar { text, .. } => marks.extend(marks_in(text)),
        Value::Sequence(items) => items.iter().for_each(|item| collect_marks(item, marks)),
        Value::Mapping(entries) => {
            for entry in entries.iter() {
                marks.extend(marks_in(&entry.key));
                collect_marks(&entry.value, marks);
            }
        }
    }
}

fn marks_in(text: &str) -> impl Iterator<Item = usize> {
    let number = |after: &str| after.strip_prefix(MARK)?.split(MARK).next()?.parse().ok();
    text.split('#').skip(1).filter_map(number)
}
