//! Numbers as people write them. A spelling that readers disagree on is refused, never guessed.

use std::borrow::Cow;

/// A value, or why the text is none; no cause is given for text that is nothing like a number.
pub(super) type Reading<T> = Result<T, Option<&'static str>>;

const TOO_LARGE: Option<&str> = Some("it is too large");

enum Magnitude<'a> {
    Nan,
    Infinite,
    /// Written in base 2, 8 or 16.
    Based(u128),
    /// `text` is `whole.fraction` times ten to the `exponent`, as Rust's parser reads it.
    Decimal {
        text: &'a str,
        whole: &'a str,
        fraction: &'a str,
        exponent: &'a str,
    },
}

pub(super) fn float(text: &str) -> Reading<f64> {
    let text = tidy(text)?;
    let (negative, unsigned) = split_sign(&text);
    let magnitude = match magnitude(unsigned)? {
        Magnitude::Nan => f64::NAN,
        Magnitude::Infinite => f64::INFINITY,
        Magnitude::Based(value) => value as f64,
        Magnitude::Decimal { text, .. } => {
            text.parse().ok().filter(|value: &f64| value.is_finite()).ok_or(TOO_LARGE)?
        }
    };
    Ok(if negative { -magnitude } else { magnitude })
}

pub(super) fn integer(text: &str) -> Reading<i128> {
    let text = tidy(text)?;
    let (negative, unsigned) = split_sign(&text);
    let magnitude = match magnitude(unsigned)? {
        Magnitude::Nan | Magnitude::Infinite => return Err(None),
        Magnitude::Based(value) => value,
        Magnitude::Decimal { whole, fraction, exponent, .. } => exact(whole, fraction, exponent)?,
    };
    let magnitude = i128::try_from(magnitude).map_err(|_| TOO_LARGE)?;
    Ok(if negative { -magnitude } else { magnitude })
}

/// Works on the digits, since a float would lose those past the 16th.
fn exact(whole: &str, fraction: &str, exponent: &str) -> Reading<u128> {
    let digits = || whole.bytes().chain(fraction.bytes());
    let zeros = digits().rev().take_while(|&digit| digit == b'0').count();
    let significant = whole.len() + fraction.len() - zeros;
    if significant == 0 {
        return Ok(0);
    }
    let beyond = if exponent.starts_with('-') { i32::MIN } else { i32::MAX };
    let scale =
        i64::from(exponent.parse().unwrap_or(beyond)) + zeros as i64 - fraction.len() as i64;
    let scale = u32::try_from(scale).map_err(|_| Some("it has a fraction"))?;
    digits()
        .take(significant)
        .try_fold(0u128, |sum, digit| sum.checked_mul(10)?.checked_add((digit - b'0').into()))
        .and_then(|value| value.checked_mul(10u128.checked_pow(scale)?))
        .ok_or(TOO_LARGE)
}

/// Drops the underscores between digits, and makes a typeset minus a hyphen.
fn tidy(text: &str) -> Reading<Cow<'_, str>> {
    if text.bytes().all(|byte| byte.is_ascii() && byte != b'_') {
        return Ok(text.into());
    }
    let bytes = text.as_bytes();
    let is_digit = |i: usize| match bytes.get(i) {
        Some(byte) if text.contains(['x', 'X']) => byte.is_ascii_hexdigit(),
        byte => byte.is_some_and(u8::is_ascii_digit),
    };
    // No number has this many groups, and the bound keeps the work linear.
    let mut underscores = text.match_indices('_').map(|(i, _)| i);
    let grouped =
        underscores.by_ref().take(128).all(|i| i > 0 && is_digit(i - 1) && is_digit(i + 1));
    if !grouped || underscores.next().is_some() {
        return Err(None);
    }
    Ok(text.replace('_', "").replace('\u{2212}', "-").into())
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn magnitude(text: &str) -> Reading<Magnitude<'_>> {
    let radix = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => 16,
        [b'0', b'o' | b'O', ..] => 8,
        [b'0', b'b' | b'B', ..] => 2,
        _ => return decimal(text),
    };
    let digits = &text[2..];
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(None);
    }
    u128::from_str_radix(digits, radix).map(Magnitude::Based).map_err(|_| TOO_LARGE)
}

fn decimal(text: &str) -> Reading<Magnitude<'_>> {
    let (whole, rest) = split_digits(text);
    let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
    if whole.is_empty() && fraction.is_empty() {
        return match rest.to_ascii_lowercase().as_str() {
            "nan" => Ok(Magnitude::Nan),
            "inf" | "infinity" => Ok(Magnitude::Infinite),
            _ => Err(None),
        };
    }
    if whole.len() > 1 && whole.starts_with('0') && whole.len() == text.len() {
        return Err(Some(
            "a leading zero means octal to some YAML readers; drop it, or write 0o for octal",
        ));
    }
    let exponent = match rest.as_bytes() {
        [] => "0",
        [b'e' | b'E', ..] => match split_digits(split_sign(&rest[1..]).1) {
            (digits, "") if !digits.is_empty() => &rest[1..],
            _ => return Err(None),
        },
        [b',', b'0'..=b'9', ..] => {
            return Err(Some("write a decimal comma as a point, and a list inside [ ]"));
        }
        [b',' | b' ', ..] => return Err(Some("a list needs [ ] and commas between its items")),
        _ => return Err(None),
    };
    Ok(Magnitude::Decimal { text, whole, fraction, exponent })
}
