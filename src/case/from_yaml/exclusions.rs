//! `exclude`: combinations that are left out of `each` and `matrix`.

use super::read::{self, Read, mistake};
use crate::yaml::{Entry, Node};

/// The name under which a rule refers to the label of a row.
pub(super) const ROW: &str = "each";
/// And to the label of a variant.
pub(super) const VARIANT: &str = "variants";

/// Which of `count` combinations to keep. `choices` gives each variable with all its values, and
/// `value` the one that a variable has in a combination.
pub(super) fn kept<'a>(
    exclude: &Entry,
    count: usize,
    choices: &[(&str, Vec<&str>)],
    value: impl Fn(usize, &str) -> Option<&'a str>,
) -> Read<Vec<bool>> {
    let rules = read::list(&exclude.value)?;
    if rules.is_empty() {
        mistake!(exclude.place, "'exclude' is empty");
    } else if rules.len().saturating_mul(count) > crate::limits::MAX_EXPANDED_VALUES {
        mistake!(exclude.place, "so many rules on so many combinations are over the limit");
    }
    let mut kept = vec![true; count];
    for rule in rules {
        let conditions = conditions(rule, choices)?;
        for (index, kept) in kept.iter_mut().enumerate() {
            let holds = |(name, values): &(&str, Vec<&str>)| {
                value(index, name).is_some_and(|own| values.contains(&own))
            };
            *kept &= !conditions.iter().all(holds);
        }
    }
    if !kept.contains(&true) {
        mistake!(exclude.place, "'exclude' leaves no case");
    }
    Ok(kept)
}

fn conditions<'a>(
    rule: &'a Node,
    choices: &[(&str, Vec<&str>)],
) -> Read<Vec<(&'a str, Vec<&'a str>)>> {
    let mut conditions = Vec::new();
    for Entry { key, place, value } in read::named(Some(rule))? {
        let Some((_, legal)) = choices.iter().find(|(name, _)| name == &&**key) else {
            let names = read::alternatives(choices.iter().map(|(name, _)| *name));
            mistake!(*place, "'exclude' cannot choose by '{key}'; this case has {names}")
        };
        let mut values = Vec::new();
        for node in read::one_or_many(Some(value)) {
            let text = node.as_str().unwrap_or("null");
            if !legal.contains(&text) {
                mistake!(
                    node.place,
                    "'{key}' is never '{text}'{}",
                    read::suggestion(text, legal.iter())
                );
            }
            values.push(text);
        }
        conditions.push((&**key, values));
    }
    Ok(conditions)
}
