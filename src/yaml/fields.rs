//! Reads the mappings of a baseline or a profile, and words its mistakes.

use super::{Error, Node, Place};

pub(crate) fn mistake<T>(place: Place, message: impl Into<String>) -> Result<T, Error> {
    Err(Error::new(place, message))
}

/// The values of a mapping that may have these keys only. One set to `null` counts as absent.
pub(crate) fn keys<'a, const N: usize>(
    node: &'a Node,
    noun: &str,
    names: [&str; N],
) -> Result<[Option<&'a Node>; N], Error> {
    let listed = || names.join(", ");
    let entries = node.as_mapping();
    let entries = entries.ok_or_else(|| expected(&format!("{noun} with {}", listed()), node))?;
    node.check_own_keys()?;
    if let Some(stray) = entries.iter().find(|entry| !names.contains(&&*entry.key)) {
        let message = format!("unknown key '{}' in {noun}, which takes {}", stray.key, listed());
        return mistake(stray.place, message);
    }
    Ok(names.map(|name| node.get(name).filter(|value| !value.is_null())))
}

pub(crate) fn expected(what: &str, node: &Node) -> Error {
    Error::new(node.place, format!("expected {what}, found {}", node.describe()))
}
