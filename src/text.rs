//! Keeps users' text as text, on a terminal and in a shell.

/// Writes control characters, newlines included, as escapes.
pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        // The first two ranges reorder the text around them, and XML forbids the third.
        let unsafe_to_show = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}'..='\u{ffff}');
        if c.is_control() || unsafe_to_show {
            line.extend(c.escape_default());
        } else {
            line.push(c);
        }
    }
    line
}

/// Writes control characters other than newlines as escapes.
pub(crate) fn printable(text: &str) -> String {
    text.split('\n').map(one_line).collect::<Vec<_>>().join("\n")
}

pub(crate) fn indented(text: &str) -> String {
    text.split('\n').map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
}

/// A command that a POSIX shell splits back into these words; `None` if one holds a NUL.
pub(crate) fn command(words: &[String]) -> Option<String> {
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

/// The first line of a message, joined to the next if it only introduces that one.
pub(crate) fn headline(message: &str) -> String {
    let mut lines = message.lines();
    match (lines.next().unwrap_or_default(), lines.next()) {
        (first, Some(second)) if first.ends_with(':') => format!("{first} {}", second.trim_start()),
        (first, _) => first.to_owned(),
    }
}

/// At most `bytes` of the text, with a mark where it was cut.
pub(crate) fn clipped(text: &str, bytes: usize) -> String {
    match text.len() > bytes {
        true => format!("{}...", &text[..text.floor_char_boundary(bytes)]),
        false => text.to_owned(),
    }
}

/// As [`clipped`], but it keeps the end.
pub(crate) fn clipped_at_start(text: &str, bytes: usize) -> String {
    match text.len().checked_sub(bytes) {
        Some(excess @ 1..) => format!("...{}", &text[text.ceil_char_boundary(excess)..]),
        _ => text.to_owned(),
    }
}

/// At most about `bytes` of the text. Both ends are kept, since a traceback ends with its cause.
pub(crate) fn abridged(text: String, bytes: usize) -> String {
    if text.len() <= bytes {
        return text;
    }
    let (head, tail) =
        (text.floor_char_boundary(bytes / 2), text.ceil_char_boundary(text.len() - bytes / 2));
    format!("{}[... {} bytes are left out ...]{}", &text[..head], tail - head, &text[tail..])
}

/// Breaks up what a CI runner would obey in a log: GitHub's `::` at the start of a line, however
/// indented, and its older `##[` and Azure's `##vso[` anywhere.
pub(crate) fn inert(text: &str) -> String {
    defused(text, "\\::").replace("##[", "##\\[").replace("##vso[", "##vso\\[")
}

/// Replaces each `::` that starts a line.
pub(crate) fn defused(text: &str, spelling: &str) -> String {
    let line = |line: &str| match line.trim_start().starts_with("::") {
        true => line.replacen("::", spelling, 1),
        false => line.to_owned(),
    };
    text.split_inclusive(['\n', '\r']).map(line).collect()
}

/// The candidate that `written` is most likely a misspelling of.
pub(crate) fn near<S: AsRef<str>>(
    written: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    /// Longer than any name that is typed, and short enough to compare with thousands.
    const LONGEST: usize = 100;
    if written.len() > LONGEST {
        return None;
    }
    let lower = written.to_lowercase();
    let allowed = written.chars().count().div_ceil(3);
    let scored = candidates.into_iter().filter_map(|candidate| {
        let candidate = candidate.as_ref();
        let comparable = candidate.len().abs_diff(written.len()) <= allowed;
        let distance =
            comparable.then(|| strsim::osa_distance(&lower, &candidate.to_lowercase()))?;
        (distance <= allowed).then(|| (distance, candidate.to_owned()))
    });
    scored.min().map(|(_, candidate)| candidate)
}

/// `; did you mean 'x'?`, or nothing.
pub(crate) fn suggestion<S: AsRef<str>>(
    written: &str,
    candidates: impl IntoIterator<Item = S>,
) -> String {
    near(written, candidates).map(|name| format!("; did you mean '{name}'?")).unwrap_or_default()
}
