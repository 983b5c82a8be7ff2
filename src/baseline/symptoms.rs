//! The symptoms that stand beside a failed case in a baseline: `refused`, or
//! `{symptom: wrong values, elements: 2, worst: 30}`.

use crate::compare::{Extent, Short};
use crate::outcome::{Symptom, Symptoms};
use crate::yaml::fields::{expected, keys, mistake};
use crate::yaml::{Error, Node};

pub(super) fn read(node: &Node) -> Result<Symptoms, Error> {
    if node.as_mapping().is_none() {
        return Ok(Symptoms { kinds: kinds(node)?, extent: None });
    }
    let names = ["symptom", "elements", "not_finite", "worst"];
    let [Some(symptom), Some(elements), not_finite, Some(worst)] = keys(node, "a symptom", names)?
    else {
        return mistake(node.place, "this needs 'symptom', 'elements' and 'worst'");
    };
    let count = |node: &Node| node.to_i128()?.try_into().map_err(|_| expected("a count", node));
    let extent = Extent {
        elements: count(elements)?,
        not_finite: not_finite.map_or(Ok(0), count)?,
        worst: worst.to_f64()?,
        is_discrete: false,
    };
    if !(extent.worst.is_finite() && extent.worst >= 0.0) {
        return Err(expected("a finite number that is not negative", worst));
    }
    Ok(Symptoms { kinds: kinds(symptom)?, extent: Some(extent) })
}

fn kinds<C: FromIterator<Symptom>>(node: &Node) -> Result<C, Error> {
    let names = || format!("one of {}", Symptom::ALL.map(Symptom::words).join(", "));
    let items = node.as_sequence().filter(|items| !items.is_empty());
    let kind = |item: &Node| {
        item.as_str().and_then(Symptom::from_words).ok_or_else(|| expected(&names(), item))
    };
    items.unwrap_or(std::slice::from_ref(node)).iter().map(kind).collect()
}

pub(super) fn text(Symptoms { kinds, extent }: &Symptoms) -> String {
    let words: Vec<_> = kinds.iter().map(|kind| kind.words()).collect();
    let kinds =
        if let [only] = words[..] { only.into() } else { format!("[{}]", words.join(", ")) };
    let Some(Extent { elements, not_finite, worst, .. }) = *extent else { return kinds };
    let not_finite = if not_finite > 0 { format!(", not_finite: {not_finite}") } else { "".into() };
    format!("{{symptom: {kinds}, elements: {elements}{not_finite}, worst: {}}}", Short(worst))
}
