//! The one reader of text files: case files, baselines, reports and an ONNX test's settings.

use std::io::Read;
use std::path::Path;

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl Place {
    pub(crate) const START: Place = Place { line: 1, column: 1 };

    /// The place of a byte offset. This reads the text up to it, so it is for errors only.
    pub(crate) fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            line: before.matches('\n').count() as u32 + 1,
            column: before[line_start..].chars().count() as u32 + 1,
        }
    }
}

/// Why a file gives no text. A fault of the file as a whole is placed at its start.
#[derive(Debug)]
pub(crate) struct TextError {
    pub(crate) place: Place,
    pub(crate) message: String,
    /// The text with U+FFFD for each malformed byte, if that is worth showing; otherwise empty.
    pub(crate) shown: String,
}

impl TextError {
    fn of_file(message: impl Into<String>) -> Self {
        Self { place: Place::START, message: message.into(), shown: String::new() }
    }
}

/// A file's text, in which the only line break is `\n`.
pub(crate) fn read_text(path: &Path, max_bytes: usize) -> Result<String, TextError> {
    let (file, size) = super::open(path).map_err(TextError::of_file)?;
    check_size(size, max_bytes)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    // The file may have grown since its size was read.
    let read = file.take((max_bytes as u64).saturating_add(1)).read_to_end(&mut bytes);
    let size = read.map_err(|error| TextError::of_file(super::unreadable(error)))?;
    check_size(size as u64, max_bytes)?;
    decode(&bytes)
}

fn check_size(size: u64, max_bytes: usize) -> Result<(), TextError> {
    if size <= max_bytes as u64 {
        return Ok(());
    }
    let limit = match max_bytes % (1 << 20) {
        0 => format!("{} MiB", max_bytes >> 20),
        _ => format!("{max_bytes} bytes"),
    };
    Err(TextError::of_file(format!(
        "the file is over the limit of {limit}; put large tensors in .npy, or raise --max-file-bytes"
    )))
}

/// The encoding is UTF-8, unless a byte-order mark selects UTF-16.
fn decode(bytes: &[u8]) -> Result<String, TextError> {
    super::check_present(bytes.trim_ascii()).map_err(TextError::of_file)?;
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if let Some(offset) = text.find('\0') {
        let message = "this is a zero byte, as in UTF-32, UTF-16 without a byte-order mark, or a \
                       file that is not text; save the file as UTF-8";
        return Err(TextError { place: Place::of(&text, offset), ..TextError::of_file(message) });
    } else if is_malformed {
        // The file may hold U+FFFD in earnest, before the one that stands for a malformed byte.
        let valid = &bytes[..encoding_rs::Encoding::utf8_valid_up_to(bytes)];
        let earnest = valid.windows(3).filter(|bytes| *bytes == "\u{fffd}".as_bytes()).count();
        let replacement = text.match_indices('\u{fffd}').nth(earnest);
        let place = Place::of(&text, replacement.map_or(0, |(offset, _)| offset));
        let message = format!(
            "this is not valid {}; if the file's encoding is another, such as Latin-1 or \
             Windows-1252, save it as UTF-8",
            encoding.name()
        );
        return Err(TextError { place, message, shown: text });
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    }

    #[test]
    fn marked_encodings_and_line_ends_change_nothing() {
        let clean = "a: é😀\nb: |\n  x\n";
        for text in [clean.replace('\n', "\r\n"), clean.replace('\n', "\r"), clean.to_owned()] {
            let marked = format!("\u{feff}{text}");
            let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|unit| utf16(&marked, unit));
            for bytes in [text.into_bytes(), marked.into_bytes()].into_iter().chain(wide) {
                assert_eq!(decode(&bytes).unwrap(), clean);
            }
        }
    }

    #[test]
    fn what_is_not_text_names_its_cause_and_its_line() {
        for (bytes, line, words) in [
            (&b""[..], 1, "empty"),
            (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", 1, "Git LFS"),
            (b"a: \xef\xbf\xbd\r\nb: caf\xe9\r\n", 2, "Latin-1"),
            (b"\xff\xfe\0\0a\0\0\0", 1, "UTF-32"),
            (b"\xff\xfea\0\n\0b", 2, "not valid UTF-16LE"),
            (&utf16("é: 1", u16::to_le_bytes), 1, "UTF-16 without a byte-order mark"),
            (&utf16("a: 1", u16::to_be_bytes), 1, "UTF-16 without a byte-order mark"),
        ] {
            let error = decode(bytes).unwrap_err();
            assert!(error.place.line == line && error.message.contains(words), "{error:?}");
        }
    }

    #[test]
    fn a_directory_and_a_file_over_the_limit_are_refused() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        assert!(read_text(root, 100).unwrap_err().message.contains("directory"));
        assert!(read_text(&root.join("README.md"), 100).unwrap_err().message.contains("100 bytes"));
    }
}
