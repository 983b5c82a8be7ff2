//! Splitting strings and dropping them. The results' shapes depend on the operand's value.

use crate::ops::{Call, OpResult, Prepared, ensure, refuse, unsupported};
use crate::tensor::{DType, Tensor, TensorType, strings};

pub(super) fn split(call: &Call) -> OpResult<Prepared> {
    let delimiter = call.string("delimiter").unwrap_or_default().to_owned();
    // As in Python, a negative limit is none.
    let most = call
        .int("maxsplit")
        .and_then(|it| usize::try_from(it).ok())
        .map_or(usize::MAX, |it| it + 1);
    let parts_of = move |x: &Tensor| -> OpResult<Vec<Vec<u64>>> {
        let handles =
            |i| parts(&x.text(i), &delimiter, most).into_iter().map(strings::handle).collect();
        Ok((0..x.len()).map(handles).collect::<Result<_, _>>()?)
    };
    let shape = call.input(0).shape.clone();
    let widest = parts_of(&call.value(0)?)?.iter().map(Vec::len).max().unwrap_or(0);
    let padded = [&shape[..], &[widest]].concat();
    let outputs =
        vec![TensorType::new(DType::String, &padded[..]), TensorType::new(DType::I64, &shape[..])];
    Prepared::several(outputs, move |operands| {
        let parts = parts_of(&operands[0])?;
        Ok(vec![
            Tensor::from_bits(DType::String, &padded[..], |i| {
                parts[i / widest].get(i % widest).copied().unwrap_or(0)
            }),
            Tensor::from_bits(DType::I64, &shape[..], |i| parts[i].len() as u64),
        ])
    })
}

/// As Python's `str.split`, which gives at `most` this many.
fn parts<'a>(text: &'a str, delimiter: &str, most: usize) -> Vec<&'a str> {
    if !delimiter.is_empty() {
        return text.splitn(most, delimiter).collect();
    }
    let (mut rest, mut parts) = (text.trim(), Vec::new());
    while !rest.is_empty() {
        let cut = rest.split_once(char::is_whitespace).filter(|_| parts.len() + 1 < most);
        let (part, after) = cut.unwrap_or((rest, ""));
        parts.push(part);
        rest = after.trim_start();
    }
    parts
}

pub(super) fn normalise(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    ensure!(matches!(x.shape[..], [_] | [1, _]), "X must have shape [C] or [1, C], but is {x}");
    let change: fn(&str) -> String = match call.string("case_change_action").unwrap_or("NONE") {
        "LOWER" => str::to_lowercase,
        "UPPER" => str::to_uppercase,
        "NONE" => str::to_owned,
        other => refuse!("case_change_action must be LOWER, UPPER or NONE, not '{other}'"),
    };
    if let Some(locale) = call.string("locale").filter(|it| !it.is_empty() && !it.starts_with("en"))
    {
        unsupported!("the locale {locale} is not implemented");
    }
    let fold: fn(&str) -> String =
        if call.flag("is_case_sensitive", false)? { str::to_owned } else { str::to_lowercase };
    let stopwords =
        Vec::from_iter(call.strings("stopwords").unwrap_or_default().iter().map(|it| fold(it)));
    let result = move |x: &Tensor| {
        let kept = (0..x.len()).map(|i| x.text(i)).filter(|it| !stopwords.contains(&fold(it)));
        let words = kept.map(|it| strings::handle(&change(&it))).collect::<Result<Vec<_>, _>>()?;
        // With no word left, the result is one empty string.
        let shape = [&x.shape()[..x.rank() - 1], &[words.len().max(1)]].concat();
        Ok(Tensor::from_bits(DType::String, shape, |i| words.get(i).copied().unwrap_or(0)))
    };
    let ty: OpResult<Tensor> = result(&call.value(0)?);
    Prepared::single(ty?.ty().clone(), move |operands| result(&operands[0]))
}
