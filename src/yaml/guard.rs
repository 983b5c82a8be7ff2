//! Limits that must hold before serde_yaml sees the text.
//!
//! It stores every event of a document before handing over the first, and takes quadratic time on
//! nested brackets. This scan knows just enough YAML to skip comments and scalars, so that a `[`
//! in prose neither counts as nesting nor hides it.

use std::ops::Range;

use super::{Error, MAX_DEPTH, Place, surrogate, token, too_deep};

/// Refuses what the parser would refuse without a place, or would take for a line break.
pub(super) fn check_characters(text: &str) -> Result<(), Error> {
    for (offset, character) in text.char_indices() {
        let what = match character {
            ' '..='~' | '\n' | '\t' => continue,
            '\u{85}' | '\u{2028}' | '\u{2029}' => "a line break to some YAML readers only",
            '\u{feff}' => "a byte-order mark, which belongs only at the start of a file",
            '\u{fffe}' | '\u{ffff}' => "not a character",
            _ if character.is_control() => "a control character, which YAML does not allow",
            _ => continue,
        };
        let message = format!("U+{:04X} is {what}", u32::from(character));
        return Err(Error::new(Place::of(text, offset), message));
    }
    Ok(())
}

/// Gives the double-quoted scalars that may hold surrogates, which only this scan can tell from prose.
pub(super) fn check(text: &str, max_values: usize) -> Result<Vec<Range<usize>>, Error> {
    let mut with_surrogates = Vec::new();
    let bytes = text.as_bytes();
    let (mut at, mut line_start, mut depth, mut values) = (0, 0, 0usize, 0);
    // Outside brackets: the column of the last key or dash, and of what may prove to be a key.
    let (mut parent, mut key) = (None, None);
    while at < bytes.len() {
        let (rest, column, flow) = (&bytes[at..], at - line_start, depth > 0);
        let length = match rest[0] {
            b'\n' => {
                (line_start, key) = (at + 1, None);
                1
            }
            b' ' | b'\t' => 1,
            b'#' | b'%' => token::line(rest),
            _ if column == 0 && token::is_document_marker(rest) => {
                (parent, values) = (None, values + 1);
                3
            }
            indicator @ (b'-' | b'?' | b':')
                if token::ends_at(rest, 1) || (flow && indicator != b'-') =>
            {
                values += if flow || indicator == b'-' { 1 } else { 2 };
                parent = key.take().or(Some(column));
                1
            }
            first => {
                key.get_or_insert(column);
                match first {
                    b'[' | b'{' => {
                        (depth, values) = (depth + 1, values + 2);
                        1
                    }
                    b']' | b'}' => {
                        depth = depth.saturating_sub(1);
                        1
                    }
                    b',' => {
                        values += 1;
                        1
                    }
                    b'"' | b'\'' => token::quoted(rest),
                    b'&' | b'*' | b'!' => token::property(rest),
                    b'|' | b'>' if !flow => indented_lines(rest, parent),
                    _ => plain(rest, flow, parent),
                }
            }
        };
        if depth > MAX_DEPTH {
            return Err(too_deep(Place::of(text, at)));
        }
        if values > max_values {
            let message = format!(
                "the file is over the limit of {max_values} values; \
                 split it, put large tensors in .npy, or raise --max-file-bytes"
            );
            return Err(Error::new(Place::of(text, at), message));
        }
        if rest[0] == b'"' && surrogate::may_be_in(&rest[..length]) {
            with_surrogates.push(at..at + length);
        }
        at += length;
    }
    Ok(with_surrogates)
}

/// The length of a scalar without quotes, on however many lines.
fn plain(rest: &[u8], flow: bool, parent: Option<usize>) -> usize {
    let mut end = token::plain(rest, flow);
    while rest.get(end) == Some(&b'\n') {
        if !flow {
            return indented_lines(rest, parent);
        }
        end += token::plain(&rest[end..], flow);
    }
    end
}

/// The length of this line, and of the next ones that are blank or indented past `parent`.
fn indented_lines(rest: &[u8], parent: Option<usize>) -> usize {
    let mut end = token::line(rest);
    while let Some(next) = rest.get(end + 1..) {
        let (indent, length) = (token::run(next, |byte| byte == b' '), token::line(next));
        if token::is_document_marker(next) || (indent < length && Some(indent) <= parent) {
            break;
        }
        end += 1 + length;
    }
    end
}
