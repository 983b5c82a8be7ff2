//! A position in the source that keeps its line and column as it moves forward.

use super::{Place, token};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a str,
    pub(super) place: Place,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, place: Place::START }
    }

    pub(super) fn bytes(&self) -> &'a [u8] {
        self.rest.as_bytes()
    }

    pub(super) fn peek(&self) -> Option<u8> {
        self.bytes().first().copied()
    }

    pub(super) fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        for &byte in taken.as_bytes() {
            match byte {
                b'\n' => self.place = Place { line: self.place.line + 1, column: 1 },
                // The later bytes of a character.
                0x80..=0xbf => {}
                _ => self.place.column += 1,
            }
        }
        taken
    }

    /// Moves past blanks and comments.
    pub(super) fn skip_space(&mut self) {
        loop {
            match self.peek() {
                Some(b'#') => self.take(token::line(self.bytes())),
                Some(byte) if token::is_blank(byte) => {
                    self.take(token::run(self.bytes(), token::is_blank))
                }
                _ => return,
            };
        }
    }

    /// Moves to the next token, and past it if it is this punctuation.
    pub(super) fn eat(&mut self, punctuation: u8) -> bool {
        self.skip_space();
        let found = self.peek() == Some(punctuation);
        self.take(found.into());
        found
    }

    /// Whether `-`, `?` or `:` stands here alone, as it must outside brackets.
    pub(super) fn at_indicator(&self, indicator: u8) -> bool {
        self.peek() == Some(indicator) && token::ends_at(self.bytes(), 1)
    }

    pub(super) fn at_document_marker(&self) -> bool {
        self.place.column == 1 && token::is_document_marker(self.bytes())
    }

    /// Takes a number, a bool or a null.
    pub(super) fn word(&mut self) -> &'a str {
        let in_word = |byte: u8| byte.is_ascii_alphanumeric() || b".-+_~".contains(&byte);
        self.take(token::run(self.bytes(), in_word))
    }

    /// Moves past the scalar whose value is `text` and tells if it is plain, or finds another.
    pub(super) fn scalar(&mut self, text: &str) -> Option<bool> {
        let source = self.bytes();
        let (mut end, plain) = match self.peek()? {
            b'"' | b'\'' => {
                self.take(token::quoted(source));
                return Some(false);
            }
            b'|' | b'>' => (token::line(source), false),
            _ => (0, true),
        };
        // Without quotes there are no escapes: value and source differ in their blanks only.
        for byte in text.bytes().filter(|&byte| !token::is_blank(byte)) {
            end += token::run(&source[end..], token::is_blank);
            if source.get(end) != Some(&byte) {
                return None;
            }
            end += 1;
        }
        self.take(end);
        Some(plain)
    }
}
