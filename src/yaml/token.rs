//! Where YAML's simplest tokens end. Each function takes the text from the token's first byte.

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n')
}

/// Whether a blank, or the end of the text, lies at `offset`.
pub(super) fn ends_at(rest: &[u8], offset: usize) -> bool {
    rest.get(offset).is_none_or(|&byte| is_blank(byte))
}

/// Whether this is `---` or `...`, given that it starts a line.
pub(super) fn is_document_marker(rest: &[u8]) -> bool {
    (rest.starts_with(b"---") || rest.starts_with(b"...")) && ends_at(rest, 3)
}

/// How many bytes at the start satisfy `keep`.
pub(super) fn run(rest: &[u8], keep: impl Fn(u8) -> bool) -> usize {
    rest.iter().position(|&byte| !keep(byte)).unwrap_or(rest.len())
}

/// Up to the line break.
pub(super) fn line(rest: &[u8]) -> usize {
    run(rest, |byte| byte != b'\n')
}

/// An anchor, an alias or a tag, with its `&`, `*` or `!`.
pub(super) fn property(rest: &[u8]) -> usize {
    1 + match rest[0] {
        // The long spelling, `!<tag:yaml.org,2002:int>`, has a comma of its own.
        b'!' if rest.starts_with(b"!<") => {
            let name = run(&rest[1..], |byte| !is_blank(byte) && byte != b'>');
            name + usize::from(rest.get(1 + name) == Some(&b'>'))
        }
        b'!' => run(&rest[1..], |byte| !is_blank(byte) && byte != b','),
        _ => run(&rest[1..], |byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-'),
    }
}

/// A quoted scalar, with its quotes.
pub(super) fn quoted(rest: &[u8]) -> usize {
    let quote = rest[0];
    let mut i = 1;
    while i < rest.len() {
        match (quote, &rest[i..]) {
            (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => i += 2,
            _ if rest[i] == quote => return i + 1,
            _ => i += 1,
        }
    }
    rest.len()
}

/// A scalar without quotes, as far as its line goes. `flow` means inside brackets.
pub(super) fn plain(rest: &[u8], flow: bool) -> usize {
    let ends = |&i: &usize| match rest[i] {
        b'\n' => true,
        b':' => ends_at(rest, i + 1),
        b'#' => is_blank(rest[i - 1]),
        b',' | b'[' | b']' | b'{' | b'}' => flow,
        _ => false,
    };
    (1..rest.len()).find(ends).unwrap_or(rest.len())
}
