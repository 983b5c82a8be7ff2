//! The lines of a case file on which its defaults, its anchors and the rows of its tables are.

use foldhash::HashMap;

use crate::case::paths::SEPARATOR;
use crate::yaml::{self, Node};

#[derive(Default)]
pub(super) struct Outline {
    pub(super) defaults: Option<usize>,
    /// The line and byte of each anchor of a name, in the order written.
    anchors: HashMap<String, Vec<(usize, usize)>>,
    /// By the line on which the case starts.
    tables: HashMap<usize, Tables>,
}

/// What makes many cases of one.
pub(super) struct Tables {
    name: Option<String>,
    variants: Vec<Row>,
    each: Vec<Row>,
    axes: usize,
}

pub(super) struct Row {
    pub(super) label: String,
    pub(super) line: usize,
}

impl Outline {
    pub(super) fn of(text: &str) -> Self {
        let mut outline = Self::default();
        for (line, number) in text.lines().zip(1..) {
            if line.starts_with("defaults:") {
                outline.defaults.get_or_insert(number);
            }
            for (at, name) in names_after('&', line) {
                outline.anchors.entry(name.to_owned()).or_default().push((number, at));
            }
        }
        // The tree is not kept from loading, since it is many times the size of the text.
        let Ok(document) = yaml::parse(text, usize::MAX) else { return outline };
        for case in document.get("cases").and_then(Node::as_sequence).unwrap_or_default() {
            let tables = Tables::of(case, document.get("defaults"));
            outline.tables.insert(case.place.line as usize, tables);
        }
        outline
    }

    pub(super) fn tables(&self, line: usize) -> Option<&Tables> {
        self.tables.get(&line)
    }

    /// The line and byte of the anchor that each alias in this line stands for.
    pub(super) fn anchors_used(&self, number: usize, line: &str) -> Vec<(usize, usize)> {
        let latest = |(at, name): (usize, &str)| {
            let places = self.anchors.get(name)?;
            places[..places.partition_point(|&place| place < (number, at))].last().copied()
        };
        names_after('*', line).into_iter().filter_map(latest).collect()
    }
}

impl Tables {
    fn of(case: &Node, defaults: Option<&Node>) -> Self {
        let entries = |key| {
            let table = case.get(key).or_else(|| defaults?.get(key));
            table.and_then(Node::as_mapping).unwrap_or_default()
        };
        let row =
            |it: &yaml::Entry| Row { label: it.key.to_string(), line: it.place.line as usize };
        Self {
            name: case.get("name").and_then(Node::as_str).map(str::to_owned),
            variants: entries("variants").iter().map(row).collect(),
            each: entries("each").iter().map(row).collect(),
            axes: entries("matrix").len(),
        }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &Row> {
        self.variants.iter().chain(&self.each)
    }

    /// An id ends with the name, any variant, the row of `each` and a value for each axis.
    pub(super) fn rows_of(&self, id: &str) -> Vec<&Row> {
        let mut parts = id.rsplit(SEPARATOR).skip(self.axes);
        let label = if self.each.is_empty() { None } else { parts.next() };
        let row = self.each.iter().find(|row| Some(&*row.label) == label);
        let (label, before) = (parts.next(), parts.next());
        let is_the_name = label == self.name.as_deref() && before != label;
        let variant = self.variants.iter().find(|it| Some(&*it.label) == label && !is_the_name);
        variant.into_iter().chain(row).collect()
    }
}

/// The anchors or the aliases of a line, each with its byte. One can stand only where a value starts.
fn names_after(sigil: char, line: &str) -> Vec<(usize, &str)> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    let mut names = Vec::new();
    let (mut starts_value, mut follows_space, mut quote) = (true, true, None);
    let mut chars = line.char_indices();
    while let Some((at, c)) = chars.next() {
        match (quote, c) {
            (Some('"'), '\\') => _ = chars.next(),
            (Some(open), _) => quote = (c != open).then_some(open),
            (None, '#') if follows_space => break,
            (None, '"' | '\'') if starts_value => quote = Some(c),
            (None, _) if c == sigil && starts_value => {
                let rest = &line[at + 1..];
                names.push((at, &rest[..rest.find(|c| !is_in_name(c)).unwrap_or(rest.len())]));
            }
            _ => {}
        }
        follows_space = c.is_whitespace();
        if !follows_space {
            starts_value = matches!(c, ':' | '-' | '[' | '{' | ',');
        }
    }
    names
}
