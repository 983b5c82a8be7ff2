//! JSON writes a character past U+FFFF as two escapes, `\ud83d\ude00`, which serde_yaml refuses.
//!
//! So it is shown a text with other escapes of the same length, in which every place is as in the
//! file. The scalars that had a pair are then read again, one by one.

use std::borrow::Cow;
use std::ops::Range;

use super::{Error, Place};

const ESCAPE_BYTES: usize = r"\ud83d".len();

/// Whether a double-quoted scalar is worth a closer look.
pub(super) fn may_be_in(scalar: &[u8]) -> bool {
    scalar.windows(3).any(|bytes| matches!(bytes, [b'\\', b'u', b'd' | b'D']))
}

/// The text with no pair left in these double-quoted scalars. Half a pair is a mistake.
pub(super) fn masked<'a>(text: &'a str, scalars: &[Range<usize>]) -> Result<Cow<'a, str>, Error> {
    let mut masked = Cow::Borrowed(text);
    for scalar in scalars {
        let found = pairs(&text[scalar.clone()]).map_err(|offset| {
            let at = scalar.start + offset;
            let escape = &text[at..at + ESCAPE_BYTES];
            let message =
                format!("{escape} is half of a surrogate pair, and no character by itself");
            Error::new(Place::of(text, at), message)
        })?;
        for (pair, _) in found {
            let pair = scalar.start + pair.start..scalar.start + pair.end;
            masked.to_mut().replace_range(pair, r"\ufffd\ufffd");
        }
    }
    Ok(masked)
}

/// The value of a double-quoted scalar, if it has a pair.
pub(super) fn decoded(scalar: &str) -> Option<String> {
    let (mut rewritten, mut done) = (String::new(), 0);
    for (pair, character) in pairs(scalar).ok().filter(|pairs| !pairs.is_empty())? {
        rewritten += &format!("{}\\U{:08x}", &scalar[done..pair.start], u32::from(character));
        done = pair.end;
    }
    serde_yaml::from_str(&(rewritten + &scalar[done..])).ok()
}

/// Where each pair is and what it stands for, or else where half of one is.
fn pairs(scalar: &str) -> Result<Vec<(Range<usize>, char)>, usize> {
    let unit = |at: usize| {
        u16::from_str_radix(scalar.get(at..at + ESCAPE_BYTES)?.strip_prefix(r"\u")?, 16).ok()
    };
    let (mut pairs, mut at) = (Vec::new(), 0);
    while let Some(&byte) = scalar.as_bytes().get(at) {
        at += match unit(at) {
            Some(first @ 0xd800..=0xdfff) => {
                let units = [first].into_iter().chain(unit(at + ESCAPE_BYTES));
                let character = char::decode_utf16(units).next().and_then(Result::ok).ok_or(at)?;
                pairs.push((at..at + 2 * ESCAPE_BYTES, character));
                2 * ESCAPE_BYTES
            }
            _ if byte == b'\\' => 2,
            _ => 1,
        };
    }
    Ok(pairs)
}
