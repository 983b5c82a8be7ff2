//! Tells which of a backend's messages are the same but for their particulars.

use std::collections::{BTreeSet, HashMap};

use crate::ops::signature;
use crate::tensor::DType;
use crate::text;

const LINE_BYTES: usize = 160;

/// The words of a message, without those that name a value, an op, a dtype or a number, and without
/// repeats, which a longer list or a larger graph would bring.
pub(crate) fn skeleton(message: &str) -> BTreeSet<&str> {
    // A quotation mark in the middle of a word is an apostrophe.
    let is_quoted =
        |word: &&str| word.trim_start_matches(['(', '[', '{']).starts_with(['\'', '"', '`']);
    let is_plain = |word: &&str| {
        word.len() > 2
            && word.chars().all(char::is_alphabetic)
            && signature::versions(word).is_empty()
            && DType::from_name(word).is_none()
            && !["float", "double", "half", "boolean"].contains(word)
    };
    let unquoted = message.split_whitespace().filter(|word| !is_quoted(word));
    unquoted
        .flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .filter(is_plain)
        .collect()
}

/// For each message, the line whose words the other messages have least. Engines wrap their reasons
/// in lines that they all share.
pub(super) fn telling_lines(messages: &[&[&str]]) -> Vec<String> {
    let mut uses = HashMap::<_, usize>::new();
    for lines in messages {
        let words: BTreeSet<_> = lines.iter().flat_map(|line| skeleton(line)).collect();
        words.into_iter().for_each(|word| *uses.entry(word).or_default() += 1);
    }
    let weight = |line: &str| {
        skeleton(line).iter().map(|word| 1.0 / (uses[word] as f64).powi(2)).sum::<f64>()
    };
    let telling = |lines: &&[&str]| {
        let line =
            lines.iter().max_by(|a, b| weight(a).total_cmp(&weight(b))).map_or("", |it| it.trim());
        let reason =
            line.strip_prefix("refused at the ").and_then(|rest| rest.split_once(" stage: "));
        let panic = line.split_once(" panicked at ").and_then(|(_, rest)| rest.split_once(": "));
        both_ends(panic.or(reason).map_or(line, |(_, reason)| reason))
    };
    messages.iter().map(telling).collect()
}

/// A reason may follow a function's signature, or stand before a dump of the graph.
fn both_ends(line: &str) -> String {
    let (start, rest) = line.split_at(line.floor_char_boundary(LINE_BYTES / 3));
    start.to_owned() + &text::clipped_at_start(rest, LINE_BYTES - start.len())
}
