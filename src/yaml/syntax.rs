//! serde_yaml's errors, reworded where they would not lead a user to the cause.

use super::{Error, Place};

pub(super) fn explain(text: &str, error: &serde_yaml::Error) -> Error {
    let offset = text.floor_char_boundary(error.location().map_or(0, |location| location.index()));
    let place = Place::of(text, offset);
    let line = text.lines().nth(place.line as usize - 1).unwrap_or_default();
    let (rest, Place { line: row, column }) = (&text[offset..], place);
    let said = error.to_string().replacen(&format!(" at line {row} column {column}"), "", 1);
    let indentation = &line[..line.len() - line.trim_start().len()];

    let hint = if rest.starts_with('\t') || said.contains("tab character") {
        return Error::new(place, "a tab is used for indentation; YAML needs spaces");
    } else if line.starts_with("```") {
        return Error::new(place, "a Markdown code fence is not YAML; delete this line");
    } else if ["<<<<<<< ", "=======", ">>>>>>> "].iter().any(|mark| line.starts_with(mark))
        || text.contains("\n<<<<<<< ")
    {
        "the file holds the markers of a merge conflict"
    } else if said.starts_with("unknown anchor") {
        "an alias must come after its anchor, and text that starts with * needs quotes"
    } else if indentation.contains('\u{a0}') {
        "this line is indented with a no-break space"
    } else if text.contains(":\u{a0}") {
        "a colon in this file has a no-break space after it, where YAML needs a plain one"
    } else if said.contains("escape") || said.contains("hexadecimal") {
        "a backslash inside double quotes starts an escape, so use single quotes"
    } else if said.contains("flow") && rest.starts_with(['{', '[']) {
        "inside [ ] or { }, text that holds a bracket, such as ${name}, needs quotes"
    } else if said.starts_with("mapping values are not allowed") {
        "check the indentation, and quote text that holds `: `"
    } else if said.contains("cannot start any token") {
        "text that starts with this character needs quotes"
    } else {
        return Error::new(place, format!("invalid YAML: {said}"));
    };
    Error::new(place, format!("invalid YAML: {said}; {hint}"))
}
