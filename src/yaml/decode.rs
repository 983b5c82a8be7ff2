//! Bytes as editors save them, to text whose only line break is `\n`.

use std::borrow::Cow;

use super::{Error, Place};
use crate::file;

pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    file::check_present(bytes).map_err(|cause| Error::new(Place::START, cause))?;
    let text = with_newlines(decoded(bytes)?);
    check_characters(&text)?;
    Ok(text)
}

fn decoded(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    // Without a byte-order mark, YAML tells encodings apart by the zeros of the first character.
    Ok(match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] | [_, 0, 0, 0, ..] | [0, 0, 0, _, ..] => {
            return Err(wrong_encoding("", "its encoding is UTF-32, or it is not text"));
        }
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest)?.into(),
        [0xff, 0xfe, rest @ ..] | rest @ [_, 0, ..] => utf16(rest, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, rest @ ..] | rest @ [0, _, ..] => utf16(rest, u16::from_be_bytes)?.into(),
        _ => utf8(bytes)?.into(),
    })
}

/// The text of a file that may not be valid, with its lines and columns as errors count them.
pub(super) fn lossy(bytes: &[u8]) -> String {
    let text = match decoded(bytes) {
        Ok(text) => text,
        // Zeros mean a wide encoding or no text at all, which would show as noise.
        Err(_) if bytes.contains(&0) => "".into(),
        Err(_) => String::from_utf8_lossy(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)),
    };
    with_newlines(text).into_owned()
}

fn with_newlines(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// An error placed just after the part that could be decoded.
fn wrong_encoding(decoded: &str, cause: &str) -> Error {
    let decoded = with_newlines(decoded.into());
    Error::new(Place::of(&decoded, decoded.len()), format!("{cause}; save the file as UTF-8"))
}

fn utf8(bytes: &[u8]) -> Result<&str, Error> {
    str::from_utf8(bytes).map_err(|error| {
        let (good, bad) = bytes.split_at(error.valid_up_to());
        let cause = format!(
            "byte {:#04x} is not UTF-8, so the encoding may be Latin-1 or Windows-1252",
            bad[0]
        );
        wrong_encoding(&String::from_utf8_lossy(good), &cause)
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    const BROKEN: &str = "the UTF-16 encoding has half a character here";
    let (units, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(units.len());
    for character in char::decode_utf16(units.iter().copied().map(unit)) {
        text.push(character.map_err(|_| wrong_encoding(&text, BROKEN))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(wrong_encoding(&text, BROKEN)) }
}

/// Refuses what the parser would refuse without a place, or would take for a line break.
fn check_characters(text: &str) -> Result<(), Error> {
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
