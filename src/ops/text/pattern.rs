//! RegexFullMatch. ONNX names RE2's syntax, which is respelt where the regex crate reads it otherwise.

use regex::Regex;

use crate::ops::elementwise::on_bits;
use crate::ops::{Call, OpResult, Prepared, refuse};
use crate::tensor::{DType, strings};

pub(super) fn full_match(call: &Call) -> OpResult<Prepared> {
    let pattern = call.string("pattern").unwrap_or_default();
    let respelt = respelt(pattern);
    // Built alone first, since a stray bracket could close the group around it.
    let built = Regex::new(&respelt).and_then(|_| Regex::new(&format!(r"\A(?:{respelt})\z")));
    let Ok(regex) = built else { refuse!("the pattern {pattern:?} is no regular expression") };
    on_bits(call, DType::Bool, move |[text]| Ok(regex.is_match(&strings::text(text)).into()))
}

fn respelt(mut rest: &str) -> String {
    let (mut respelt, mut in_class) = (String::new(), false);
    while let Some(first) = rest.chars().next() {
        let kept = |length: usize| (rest[..length].to_owned(), length);
        let (piece, length) = match first {
            '\\' => escape(rest),
            '[' if !in_class => {
                in_class = true;
                // A `]` that comes first is a member.
                kept(
                    ["[^]", "[^", "[]"]
                        .iter()
                        .find(|it| rest.starts_with(*it))
                        .map_or(1, |it| it.len()),
                )
            }
            '[' if rest.starts_with("[:") && rest[2..].contains(":]") => {
                kept(rest[2..].find(":]").unwrap_or_default() + 4)
            }
            ']' => {
                in_class = false;
                kept(1)
            }
            // RE2 has neither nested classes nor operations on them.
            '[' | '&' | '~' if in_class => (format!(r"\{first}"), 1),
            '{' if !starts_with_a_count(rest) => (r"\{".to_owned(), 1),
            _ => kept(first.len_utf8()),
        };
        respelt += &piece;
        rest = &rest[length..];
    }
    respelt
}

/// As `{2}`, `{2,}` and `{2,5}` do.
fn starts_with_a_count(text: &str) -> bool {
    let after = text[1..].trim_start_matches(|it: char| it.is_ascii_digit() || it == ',');
    text[1..].starts_with(|it: char| it.is_ascii_digit()) && after.starts_with('}')
}

/// What to write for the escape that starts `text`, and how many of its bytes that replaces.
fn escape(text: &str) -> (String, usize) {
    let Some(letter) = text[1..].chars().next() else { return (text.to_owned(), 1) };
    let octal = text[1..].bytes().take(3).take_while(|it| (b'0'..=b'7').contains(it)).count();
    // RE2's classes and boundaries know only ASCII.
    let piece = match letter {
        'd' => "[0-9]",
        'D' => "[^0-9]",
        's' => r"[\t\n\f\r ]",
        'S' => r"[^\t\n\f\r ]",
        'w' => "[0-9A-Za-z_]",
        'W' => "[^0-9A-Za-z_]",
        'b' => r"(?-u:\b)",
        'B' => r"(?-u:\B)",
        '<' | '>' => &text[1..2],
        'Q' => {
            let quoted = text[2..].split(r"\E").next().unwrap_or_default();
            return (regex::escape(quoted), text.len().min(quoted.len() + 4));
        }
        'p' | 'P' | 'x' if text[2..].starts_with('{') => {
            let length = text.find('}').map_or(text.len(), |end| end + 1);
            return (text[..length].to_owned(), length);
        }
        // A lone digit other than 0 would be a back-reference.
        _ if letter == '0' || octal > 1 => {
            let code = u32::from_str_radix(&text[1..=octal], 8).expect("octal digits");
            return (format!(r"\x{{{code:x}}}"), octal + 1);
        }
        _ => &text[..=letter.len_utf8()],
    };
    (piece.to_owned(), 1 + letter.len_utf8())
}
