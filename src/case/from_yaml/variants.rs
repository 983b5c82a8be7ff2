//! `variants`: labelled changes to a case, each of which makes a case of its own.

use super::fields::Fields;
use super::keys;
use super::read::{self, Read, mistake};
use super::tensors::VALUE_KEYS;
use crate::yaml::{Entry, Node};

const TENSOR_LISTS: [&str; 2] = ["inputs", "constants"];

/// Changes the keys of a case. The variables of both have been replaced.
pub(super) fn apply(case: &mut Vec<Entry>, variant: &Node, subject: &str) -> Read<()> {
    let changes = Fields::of(variant, &keys::VARIANT)?;
    changes.check_subject(subject)?;
    if changes.written().iter().all(|entry| matches!(&*entry.key, "doc" | "tags")) {
        mistake!(variant.place, "the variant changes nothing");
    }
    for change in changes.written() {
        match &*change.key {
            "inputs" | "constants" if !change.value.is_null() => change_tensors(case, change)?,
            "nodes" | "tags" => {}
            _ => set(case, change.clone()),
        }
    }
    // Last, since a node may take the name of a tensor.
    changes.entry("nodes").map_or(Ok(()), |nodes| change_nodes(case, nodes))
}

fn find<'a>(entries: &'a [Entry], key: &str) -> Option<&'a Entry> {
    entries.iter().find(|entry| &*entry.key == key)
}

/// A key keeps its position, a new one comes last, and a `null` removes one.
fn set(entries: &mut Vec<Entry>, change: Entry) {
    match entries.iter().position(|entry| entry.key == change.key) {
        Some(position) if change.value.is_null() => _ = entries.remove(position),
        Some(position) => entries[position] = change,
        None => entries.extend(Some(change).filter(|change| !change.value.is_null())),
    }
}

fn entries_under(entries: &[Entry], key: &str) -> Read<Vec<Entry>> {
    Ok(read::named(find(entries, key).map(|entry| &entry.value))?.to_vec())
}

fn with_entries(like: &Entry, entries: Vec<Entry>) -> Entry {
    Entry { value: Node::mapping(like.value.place, entries), ..like.clone() }
}

/// Takes a name from the inputs or the constants, and gives the tensor that it had.
fn take_tensor(case: &mut Vec<Entry>, list: &str, name: &str) -> Read<Option<Entry>> {
    let mut tensors = entries_under(case, list)?;
    let taken = tensors.extract_if(.., |tensor| &*tensor.key == name).next();
    if let (Some(_), Some(old)) = (&taken, find(case, list)) {
        set(case, with_entries(old, tensors));
    }
    Ok(taken)
}

fn change_tensors(case: &mut Vec<Entry>, changes: &Entry) -> Read<()> {
    let other_list = TENSOR_LISTS[usize::from(&*changes.key == TENSOR_LISTS[0])];
    let mut tensors = entries_under(case, &changes.key)?;
    for change in read::named(Some(&changes.value))? {
        let moved = take_tensor(case, other_list, &change.key)?;
        let old = moved.as_ref().or(find(&tensors, &change.key));
        let new = match (old, change.value.is_null()) {
            (None, true) => mistake!(change.place, "there is no tensor '{}' to remove", change.key),
            (Some(old), false) => changed_tensor(old, change)?,
            _ => change.clone(),
        };
        set(&mut tensors, new);
        edit_graph(case, |nodes| {
            nodes.retain(|node| change.value.is_null() || first_result(node) != Some(&change.key));
            Ok(())
        })?;
    }
    set(case, with_entries(changes, tensors));
    Ok(())
}

fn changed_tensor(old: &Entry, change: &Entry) -> Read<Entry> {
    let (mut keys, new) =
        (read::named(Some(&old.value))?.to_vec(), read::named(Some(&change.value))?);
    if let Some(values) = VALUE_KEYS.into_iter().find(|key| find(new, key).is_some()) {
        let brings_shape = !matches!(values, "fill" | "random");
        keys.retain(|Entry { key, .. }| &**key == "dtype" || &**key == "shape" && !brings_shape);
    }
    new.iter().for_each(|entry| set(&mut keys, entry.clone()));
    Ok(with_entries(change, keys))
}

fn names<'a>(node: &'a Node, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    read::one_or_many(node.get(key)).iter().filter_map(Node::as_str).filter(|name| !name.is_empty())
}

fn first_result(node: &Node) -> Option<&str> {
    names(node, "out").next()
}

fn edit_graph(case: &mut [Entry], edit: impl FnOnce(&mut Vec<Node>) -> Read<()>) -> Read<()> {
    let Some(graph) = case.iter_mut().find(|entry| &*entry.key == "graph") else { return Ok(()) };
    let mut nodes = read::list(&graph.value)?.to_vec();
    edit(&mut nodes)?;
    graph.value = Node::sequence(graph.value.place, nodes);
    Ok(())
}

fn change_nodes(case: &mut Vec<Entry>, changes: &Entry) -> Read<()> {
    let changes = read::named(Some(&changes.value))?;
    for change in changes.iter().filter(|change| !change.value.is_null()) {
        for list in TENSOR_LISTS {
            take_tensor(case, list, &change.key)?;
        }
    }
    edit_graph(case, |nodes| {
        for change in changes {
            let (name, is_new) = (&*change.key, change.value.get("op").is_some());
            match nodes.iter().position(|node| first_result(node) == Some(name)) {
                Some(position) if change.value.is_null() => _ = nodes.remove(position),
                Some(position) => nodes[position] = changed_node(Some(&nodes[position]), change)?,
                None if is_new => nodes.push(changed_node(None, change)?),
                None => {
                    let hint = read::suggestion(name, nodes.iter().filter_map(first_result));
                    mistake!(change.place, "no node's first result is '{name}'{hint}")
                }
            }
        }
        *nodes = in_order(nodes);
        Ok(())
    })
}

/// Attributes are merged by name, unless the op changes.
fn changed_node(old: Option<&Node>, change: &Entry) -> Read<Node> {
    let (mut keys, new) = (read::named(old)?.to_vec(), Fields::of(&change.value, &keys::NODE)?);
    let same_op =
        new.get("op").is_none_or(|op| op.as_str() == old.and_then(|it| it.get("op")?.as_str()));
    keys.retain(|entry| same_op || &*entry.key != "attrs");
    if old.is_none() {
        let value = Node::scalar(change.place, change.key.clone(), false);
        keys.push(Entry { key: "out".into(), place: change.place, value });
    }
    for entry in new.written() {
        if &*entry.key == "attrs" && !entry.value.is_null() {
            let mut attrs = entries_under(&keys, "attrs")?;
            read::named(Some(&entry.value))?.iter().for_each(|attr| set(&mut attrs, attr.clone()));
            set(&mut keys, with_entries(entry, attrs));
        } else {
            set(&mut keys, entry.clone());
        }
    }
    Ok(Node::mapping(change.value.place, keys))
}

/// The order written, but that a node moves up to just before the first that reads it. What a
/// circle leaves undefined is reported when the graph is read.
fn in_order(nodes: &[Node]) -> Vec<Node> {
    let results = nodes
        .iter()
        .enumerate()
        .flat_map(|(at, node)| names(node, "out").map(move |name| (name, at)));
    let makers: foldhash::HashMap<_, _> = results.collect();
    let (mut ordered, mut is_met) = (Vec::new(), vec![false; nodes.len()]);
    for first in 0..nodes.len() {
        let mut waiting = Vec::from_iter((!is_met[first]).then_some(first));
        while let Some(&at) = waiting.last() {
            is_met[at] = true;
            let operands = names(&nodes[at], "in").filter_map(|name| makers.get(name));
            match operands.copied().find(|&maker| !is_met[maker]) {
                Some(maker) => waiting.push(maker),
                None => ordered.extend(waiting.pop().map(|at| nodes[at].clone())),
            }
        }
    }
    ordered
}
