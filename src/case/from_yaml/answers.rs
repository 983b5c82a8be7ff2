//! Reads what a run or a shape function is expected to give: outputs or a refusal.

use regex::Regex;

use super::fields::Fields;
use super::keys;
use super::read::{self, Read, mistake};
use super::tensors::TensorReader;
use super::tolerances::tolerances;
use crate::case::data::{ExpectedError, ExpectedOutput, ExpectedValue, Located, Tolerances};
use crate::error::Stage;
use crate::yaml::{Entry, Error, Node, Value};

/// These have only letters and spaces in common, so a pattern that matches them all tells no errors apart.
const UNRELATED_MESSAGES: [&str; 3] =
    ["licence expired: see /etc/key [1]", "Disk full, 7 bytes short.", "you found a bug"];

/// Refuses an `expect` that checks nothing, or that could not hold as a whole.
pub(super) fn check_expect(expect: Fields) -> Read<()> {
    if expect.present().next().is_none() {
        mistake!(expect.place, "'expect' is empty, so nothing would be checked");
    }
    for Entry { key, value, .. } in expect.present() {
        let empty = match &value.value {
            Value::Mapping(entries) => entries.is_empty(),
            Value::Sequence(items) => items.is_empty() && !matches!(&**key, "shape" | "axes"),
            _ => false,
        };
        if empty {
            mistake!(value.place, "'{key}' is empty, so it checks nothing");
        }
    }
    if let (Some(every), Some(_)) = (expect.entry("every_output"), expect.entry("outputs")) {
        mistake!(every.place, "'every_output' takes the place of 'outputs'; unset one with null");
    }
    let other = expect.present().find(|entry| &*entry.key != "error");
    if let (Some(error), Some(other)) = (expect.entry("error"), other) {
        let (key, line) = (&other.key, other.place.line);
        mistake!(
            error.place,
            "'error' cannot stand beside '{key}' (line {line}), which a refusal would leave unchecked"
        );
    }
    Ok(())
}

/// `never_run` says why a refusal at run time cannot happen, if it cannot.
pub(super) fn error(entry: &Entry, never_run: Option<&str>) -> Read<Located<ExpectedError>> {
    let text = |node: &Node| match read::text(node)? {
        text if text.trim().is_empty() => {
            mistake!(node.place, "an empty text checks nothing of the error")
        }
        text => Ok(text.to_owned()),
    };
    let node = &entry.value;
    if node.is_plain() && node.to_bool().is_ok() {
        mistake!(
            node.place,
            "'error' takes the message, or a mapping with contains, matches or stage"
        );
    } else if node.as_str().is_some() {
        let error = ExpectedError { equals: Some(text(node)?), ..ExpectedError::default() };
        return Ok(Located::new(entry.place, error));
    }
    let fields = Fields::of(node, &keys::ERROR)?.without_nulls()?;
    let matches = fields.optional("matches", |node| match Regex::new(&text(node)?) {
        Ok(regex) if UNRELATED_MESSAGES.iter().all(|message| regex.is_match(message)) => {
            mistake!(node.place, "this pattern matches any message, so it checks nothing")
        }
        Ok(regex) => Ok(regex),
        Err(error) => {
            // The crate draws the pattern over several lines, and gives the cause on the last.
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            mistake!(node.place, "'matches' is not a valid regular expression: {cause}")
        }
    })?;
    let stage = fields.optional("stage", |node| match (read::text(node)?, never_run) {
        ("run", Some(why)) => mistake!(node.place, "a run error cannot happen: {why}"),
        ("run", None) => Ok(Stage::Run),
        _ => Ok(Stage::Compile),
    })?;
    let contains = fields.optional("contains", text)?;
    Ok(Located::new(entry.place, ExpectedError { equals: None, contains, matches, stage }))
}

/// `inherited` is the case's tolerance.
pub(super) fn output(
    entry: &Entry,
    inherited: &Tolerances,
    tensors: &TensorReader,
) -> Read<Located<ExpectedOutput>> {
    let node = &entry.value;
    let (value, own) = match node.as_str() {
        Some("reference") => (ExpectedValue::Reference, None),
        Some(text) => {
            let hint = read::suggestion(text, ["reference"]);
            mistake!(
                node.place,
                "expected a tensor or 'reference', found {}{hint}",
                node.describe()
            )
        }
        None => {
            let fields = Fields::of(node, &keys::TENSOR)?;
            let declared = tensors.expected(fields)?;
            let value = match (declared.source(), fields.entry("tolerance")) {
                (Some(source), _) => ExpectedValue::Tensor(source),
                (None, None) => ExpectedValue::Type(declared.ty),
                (None, Some(own)) => mistake!(own.place, "'tolerance' has no values to apply to"),
            };
            (value, fields.optional("tolerance", |node| tolerances(node, tensors))?)
        }
    };
    let (name, tolerance) = (entry.key.to_string(), own.unwrap_or_else(|| inherited.clone()));
    if let ExpectedValue::Tensor(source) = &value {
        let dtype = source.ty.dtype;
        let can_fail = tolerance.of(dtype).tolerance.check_can_fail(dtype);
        can_fail.map_err(|why| Error::new(entry.place, why))?;
    }
    Ok(Located::new(entry.place, ExpectedOutput { name, value, tolerance }))
}
