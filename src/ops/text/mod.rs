//! Ops on strings.

mod labels;
mod words;

use regex::RegexBuilder;

use super::elementwise::on_bits;
use super::{Call, Op, OpResult, Prepared, refuse};
use crate::tensor::{DType, strings};

pub(super) const OPS: &[Op] = &[
    Op::new("RegexFullMatch", full_match).exact(),
    Op::new("StringConcat", concat).exact(),
    Op::new("StringNormalizer", words::normalise).exact(),
    Op::new("StringSplit", words::split).exact(),
    Op::new("ai.onnx.ml.LabelEncoder", labels::encode).exact(),
];

fn concat(call: &Call) -> OpResult<Prepared> {
    on_bits(call, DType::String, |[a, b]| {
        Ok(strings::handle(&[strings::text(a), strings::text(b)].concat())?)
    })
}

fn full_match(call: &Call) -> OpResult<Prepared> {
    let pattern = call.string("pattern").unwrap_or_default();
    // Built alone first, since a stray bracket could close the group around it.
    let built = RegexBuilder::new(pattern).build().and_then(|_| {
        RegexBuilder::new(&format!(r"\A(?:{})\z", with_ascii_classes(pattern))).build()
    });
    let Ok(regex) = built else { refuse!("the pattern {pattern:?} is no regular expression") };
    on_bits(call, DType::Bool, move |[text]| Ok(regex.is_match(&strings::text(text)).into()))
}

/// In RE2, whose syntax ONNX names, `\d`, `\s`, `\w` and `\b` know only ASCII.
fn with_ascii_classes(pattern: &str) -> String {
    let (mut characters, mut changed) = (pattern.chars(), String::new());
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' { characters.next() } else { None };
        match escaped {
            Some('d') => changed += "[0-9]",
            Some('D') => changed += "[^0-9]",
            Some('s') => changed += r"[\t\n\f\r ]",
            Some('S') => changed += r"[^\t\n\f\r ]",
            Some('w') => changed += "[0-9A-Za-z_]",
            Some('W') => changed += "[^0-9A-Za-z_]",
            Some('b') => changed += r"(?-u:\b)",
            _ => changed.extend([character].into_iter().chain(escaped)),
        }
    }
    changed
}
