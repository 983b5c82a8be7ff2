//! A baseline file as it is written: its entries in order, with their comments.

use std::collections::BTreeMap;

use super::comments::{self, Comments};
use super::symptoms;
use crate::file::check_format;
use crate::glob::Pattern;
use crate::limits::Limits;
use crate::outcome::{Status, Symptoms};
use crate::yaml::fields::{expected, keys, mistake};
use crate::yaml::{self, Error, Node};

/// The newest version of the format.
const FORMAT: u32 = 1;

/// `passed` makes an exception to a glob. The statuses left out are not the backend's doing.
const STATUSES: [Status; 7] = {
    use Status::*;
    [Unsupported, Failed, Xfailed, Xpassed, Timeout, Crashed, Passed]
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Document {
    /// The comments above the first entry's own.
    pub(super) header: Vec<String>,
    pub(super) entries: Vec<BaselineEntry>,
    pub(super) footer: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct BaselineEntry {
    pub(super) status: Status,
    /// Empty only for `passed`.
    pub(super) reason: String,
    pub(super) cases: Vec<Listed>,
    pub(super) comments: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Listed {
    pub(super) pattern: Pattern,
    /// If a `failed` case has none, any way of failing is known.
    pub(super) symptoms: Symptoms,
    pub(super) above: Vec<String>,
    pub(super) beside: Option<String>,
}

impl Document {
    pub(super) fn parse(text: &str, limits: &Limits) -> Result<Self, Error> {
        let root = yaml::parse(text, limits.max_file_bytes)?;
        let Some(format) = root.get("format") else {
            return mistake(root.place, "a baseline is a mapping with 'format: 1' and 'known'");
        };
        check_format(format.to_i128()?, FORMAT).or_else(|why| mistake(format.place, why))?;
        let known = match keys(&root, "a baseline", ["format", "known"])? {
            [_, None] => &[],
            [_, Some(known)] => known.as_sequence().ok_or_else(|| expected("a list", known))?,
        };

        let mut comments = comments::find(text, limits.max_file_bytes);
        let mut root_keys = root.as_mapping().unwrap_or_default().iter();
        let known_key = root_keys.find(|entry| &*entry.key == "known");
        let header = comments.through(known_key.map_or(u32::MAX, |key| key.place.line));
        let mut lines = BTreeMap::new();
        let entries = known.iter().map(|node| entry(node, &mut comments, &mut lines));
        let entries = entries.collect::<Result<_, _>>()?;
        Ok(Self { header, entries, footer: comments.through(u32::MAX) })
    }

    pub(super) fn text(&self) -> String {
        let lines = |indent: &str, comments: &[String]| -> String {
            comments.iter().map(|comment| format!("{indent}{comment}\n")).collect()
        };
        let mut text = lines("", &self.header) + &format!("format: {FORMAT}\n");
        text += if self.entries.is_empty() { "known: []\n" } else { "known:\n" };
        for (index, entry) in self.entries.iter().enumerate() {
            text += if index > 0 { "\n" } else { "" };
            text += &lines("  ", &entry.comments);
            text += &format!("  - status: {}\n", entry.status.name());
            if !entry.reason.is_empty() {
                text += &format!("    reason: {}\n", scalar(&entry.reason));
            }
            text += "    cases:\n";
            for listed @ Listed { above, beside, .. } in &entry.cases {
                let beside = beside.as_ref().map(|text| format!("  {text}")).unwrap_or_default();
                text += &lines("      ", above);
                text += &format!("      - {}{beside}\n", listed.text());
            }
        }
        text + &lines("", &self.footer)
    }
}

impl BaselineEntry {
    /// A sorted list stays sorted, and any other keeps its order.
    pub(super) fn insert(&mut self, listed: Listed) {
        let before = self.cases.iter().rposition(|other| other.pattern < listed.pattern);
        self.cases.insert(before.map_or(0, |at| at + 1), listed);
    }
}

impl Listed {
    pub(super) fn new(pattern: Pattern) -> Self {
        Self { pattern, symptoms: Symptoms::default(), above: Vec::new(), beside: None }
    }

    fn text(&self) -> String {
        /// YAML allows a key of 1,024 characters without a `?` before it.
        const LONGEST_KEY: usize = 1000;
        let (id, symptoms) = (scalar(&self.pattern.text()), symptoms::text(&self.symptoms));
        match id.len() {
            _ if self.symptoms.kinds.is_empty() => id,
            ..=LONGEST_KEY => format!("{id}: {symptoms}"),
            _ => format!("? {id}\n        : {symptoms}"),
        }
    }
}

/// Splits an item of `cases`, which is `ID` or `ID: SYMPTOMS`.
fn with_symptoms(item: &Node, status: Status) -> Result<(Node, Symptoms), Error> {
    match item.as_mapping() {
        Some([only]) if status != Status::Passed => {
            Ok((Node::scalar(only.place, only.key.clone(), false), symptoms::read(&only.value)?))
        }
        Some([only]) => mistake(only.place, "a case that passes has no symptom"),
        _ => Ok((item.clone(), Symptoms::default())),
    }
}

/// `lines` holds the line of every pattern so far.
fn entry(
    node: &Node,
    comments: &mut Comments,
    lines: &mut BTreeMap<Pattern, u32>,
) -> Result<BaselineEntry, Error> {
    let [status, reason, cases] = keys(node, "an entry", ["status", "reason", "cases"])?;
    let (Some(status), Some(cases)) = (status, cases) else {
        return mistake(node.place, "an entry needs 'status' and 'cases'");
    };
    let named = STATUSES.into_iter().find(|known| status.as_str() == Some(known.name()));
    let names = || format!("one of {}", STATUSES.map(Status::name).join(", "));
    let named = named.ok_or_else(|| expected(&names(), status))?;
    let why =
        reason.map_or(Ok(""), |node| node.as_str().ok_or_else(|| expected("a text", node)))?;
    if why.trim().is_empty() && named != Status::Passed {
        return mistake(node.place, "an entry needs a 'reason'");
    }
    let items = cases.as_sequence().unwrap_or(std::slice::from_ref(cases));
    if items.is_empty() {
        return mistake(cases.place, "'cases' is empty");
    }

    let keys = node.as_mapping().unwrap_or_default().iter().map(|entry| entry.place.line);
    let first_line = items[0].place.line;
    let mut own = comments
        .through(keys.clone().filter(|&line| line < first_line).max().unwrap_or(first_line - 1));
    let mut listed = Vec::new();
    for item in items {
        let (item, symptoms) = &with_symptoms(item, named)?;
        let text = item.as_str().ok_or_else(|| expected("an id or a glob", item))?;
        let pattern = Pattern::parse(text).map_err(|cause| Error::new(item.place, cause))?;
        let line = item.place.line;
        if let Some(first) = lines.insert(pattern.clone(), line) {
            let message =
                format!("{} is listed twice; it is first on line {first}", item.describe());
            return mistake(item.place, message);
        }
        let (above, beside) = (comments.through(line - 1), comments.through(line).pop());
        listed.push(Listed { pattern, symptoms: symptoms.clone(), above, beside });
    }
    own.extend(comments.through(keys.max().unwrap_or_default()));
    Ok(BaselineEntry { status: named, reason: why.trim().to_owned(), cases: listed, comments: own })
}

/// Any text, as a YAML scalar on one line.
fn scalar(text: &str) -> String {
    let plain = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| matches!(c, ' '..='~') && c != '#')
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.eq_ignore_ascii_case("null");
    if plain { text.to_owned() } else { yaml::quoted(text) }
}
