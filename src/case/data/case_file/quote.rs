//! Chooses the lines of a file that a reader needs to understand one case.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::CaseFile;
use super::outline::{Outline, Tables};
use crate::text;

/// The most that is quoted: of one case, row or anchor; of them all; and of a line.
const MAX_ITEM_LINES: usize = 60;
const MAX_LINES: usize = 600;
const MAX_LINE_BYTES: usize = 400;
/// How far into a long line an anchor is still shown.
const MAX_ANCHOR_BYTE: usize = 4000;
const GAP: &str = "# ...";
/// The HTML report looks for this.
const MARK: &str = "  # <- this case: ";

pub(super) fn case(file: &CaseFile, outline: &Outline, line: usize, id: &str) -> String {
    let tables = outline.tables(line);
    let own_rows = tables.map(|tables| tables.rows_of(id)).unwrap_or_default();
    let mut quote = Quote {
        file,
        other_rows: tables.into_iter().flat_map(Tables::rows).map(|row| row.line).collect(),
        kept: BTreeMap::new(),
        unread: Vec::new(),
        end: 0,
    };
    own_rows.iter().for_each(|row| _ = quote.other_rows.remove(&row.line));

    let first = file.line(line);
    // Where the dash has a line to itself, a case's other keys are level with its first.
    quote.add(line, indent(first) > 0 && !first.trim_start().starts_with(['-', '{']));
    for start in own_rows.iter().map(|row| row.line).chain(outline.defaults) {
        quote.add(start, false);
    }
    quote.add_anchors(outline);

    let (mut lines, mut last) = (Vec::new(), None);
    for (&number, &bytes) in &quote.kept {
        lines.extend(last.is_some_and(|last| last + 1 < number).then(|| GAP.to_owned()));
        let marks = own_rows.iter().filter(|row| row.line == number);
        let marks: String = marks.flat_map(|row| [MARK, &row.label]).collect();
        lines.push(text::clipped(file.line(number), bytes) + &marks);
        last = Some(number);
    }
    lines.extend((last < Some(quote.end)).then(|| GAP.to_owned()));
    lines.join("\n")
}

struct Quote<'a> {
    file: &'a CaseFile,
    /// Where the rows of the case's tables start, but for those that made it.
    other_rows: BTreeSet<usize>,
    /// How many bytes of each line are shown.
    kept: BTreeMap<usize, usize>,
    /// Kept lines whose aliases have not been looked up.
    unread: Vec<usize>,
    /// The last line of any item, kept or not.
    end: usize,
}

impl Quote<'_> {
    /// A long item loses the other rows of its tables first, since its graph comes after them.
    fn add(&mut self, start: usize, has_level_keys: bool) {
        let end = *self.item(start, has_level_keys).end();
        self.end = self.end.max(end);
        let is_long = end - start >= MAX_ITEM_LINES;
        let (mut number, mut room) = (start, MAX_ITEM_LINES);
        while number <= end && room > 0 {
            if is_long && number > start && self.other_rows.contains(&number) {
                number = *self.item(number, false).end();
            } else {
                room -= 1;
                self.kept.entry(number).or_insert_with(|| {
                    self.unread.push(number);
                    MAX_LINE_BYTES
                });
            }
            number += 1;
        }
    }

    fn add_anchors(&mut self, outline: &Outline) {
        let mut added = BTreeSet::new();
        while let Some(number) = self.unread.pop() {
            for (start, byte) in outline.anchors_used(number, self.file.line(number)) {
                if self.kept.len() < MAX_LINES && added.insert(start) {
                    self.add(start, self.file.line(start).trim_start().starts_with('&'));
                }
                if let Some(shown) = self.kept.get_mut(&start) {
                    *shown = (*shown).max(byte.min(MAX_ANCHOR_BYTE) + MAX_LINE_BYTES);
                }
            }
        }
    }

    /// One line, and those that its indentation puts with it.
    fn item(&self, start: usize, has_level_keys: bool) -> RangeInclusive<usize> {
        let first = self.file.line(start);
        let is_key = !first.trim_start().starts_with(['-', '{']);
        // A key's list, and a closing bracket, need not be indented.
        let may_be_level = |line: &str| {
            has_level_keys || line.starts_with([']', '}']) || is_key && line.starts_with("- ")
        };
        let is_filler = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
        let after = self.file.lines_from(start + 1).zip(start + 1..);
        let inside = after.filter(|(line, _)| !is_filler(line)).take_while(|(line, _)| {
            indent(line) + usize::from(may_be_level(line.trim_start())) > indent(first)
        });
        start..=inside.last().map_or(start, |(_, number)| number)
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quoted(yaml: &str, line: usize, id: &str) -> String {
        CaseFile::new("a.yaml".as_ref(), yaml.to_owned()).quote_case(line, id).unwrap()
    }

    #[test]
    fn an_alias_brings_its_latest_anchor_and_the_anchors_that_it_uses() {
        let yaml = "\
x-old: &t f16
x-new: &t f32
x-prose: 'not, &t' # nor: &t
x-list: &g
- {dtype: *t}
cases:
  - {name: a, graph: *g}
  - {name: b, dtype: &t i8}
";
        let want =
            "x-new: &t f32\n# ...\nx-list: &g\n- {dtype: *t}\n# ...\n  - {name: a, graph: *g}";
        assert_eq!(quoted(yaml, 7, "a::a"), want);
    }

    #[test]
    fn a_long_table_keeps_the_row_that_failed_and_what_follows_it() {
        let rows: String = (0..99).map(|i| format!("      r{i}: {{v: {i}}}\n")).collect();
        let rest = "    matrix: {m: [r1]}\n    graph: g";
        let yaml = format!("cases:\n  - name: a\n    each:\n{rows}{rest}\n");
        let row = "      r80: {v: 80}  # <- this case: r80";
        let want = format!("  - name: a\n    each:\n# ...\n{row}\n# ...\n{rest}");
        assert_eq!(quoted(&yaml, 2, "f::a::r80::r1"), want);
    }

    #[test]
    fn rows_are_marked_in_a_shared_table_and_among_variants() {
        let yaml = "\
x-rows: &rows
  p: {v: 1}
  q: {v: 2}
cases:
  - name: a
    each: *rows
    variants:
      a: {}
";
        let marked = |id| {
            let quote = quoted(yaml, 5, id);
            Vec::from_iter(quote.lines().filter_map(|it| Some(it.split_once(MARK)?.0.to_owned())))
        };
        assert_eq!(marked("f::a::q"), ["  q: {v: 2}"]);
        assert_eq!(marked("f::a::a::p"), ["  p: {v: 1}", "      a: {}"]);
    }
}
