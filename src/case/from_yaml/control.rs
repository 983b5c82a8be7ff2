//! Reads a `control`: the changes that make a case which expects an error into a valid one.

use super::fields::Fields;
use super::keys;
use super::read::{self, Read};
use crate::yaml::{Entry, Node};

/// The keys of a case that say what is sent to a backend.
const SENT: [&str; 6] = ["graph", "model", "inputs", "constants", "opset", "outputs"];

/// The case as its control changes it, without any expectation.
pub(super) fn controlled(case: Fields, control: &Node, subject: &str) -> Read<Node> {
    let changes = Fields::of(control, &keys::CONTROL)?;
    changes.check_subject(subject)?;
    let mut entries = Vec::new();
    for key in SENT {
        entries.extend(match (case.entry(key), changes.entry(key)) {
            (Some(own), Some(changed)) if matches!(key, "inputs" | "constants") => {
                Some(merged(own, changed)?)
            }
            (own, changed) => changed.or(own).cloned(),
        });
    }
    Ok(Node::mapping(control.place, entries))
}

/// Tensors keep their order, new ones come last, and a `null` removes one.
fn merged(own: &Entry, changed: &Entry) -> Read<Entry> {
    let mut tensors = read::named(Some(&own.value))?.to_vec();
    for change in read::named(Some(&changed.value))? {
        match tensors.iter_mut().find(|tensor| tensor.key == change.key) {
            Some(tensor) => *tensor = change.clone(),
            None => tensors.push(change.clone()),
        }
    }
    tensors.retain(|tensor| !tensor.value.is_null());
    Ok(Entry { value: Node::mapping(changed.value.place, tensors), ..changed.clone() })
}
