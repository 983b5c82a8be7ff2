//! Replaces `$name`, `${name}` and `$$` in a tree.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;

use super::read::{self, Read, mistake};
use crate::limits::MAX_EXPANDED_VALUES;
use crate::yaml::{Entry, Node, Place, Value};

/// How many bytes of text count as one value against the budget.
const BYTES_PER_VALUE: usize = 32;

/// The values that a file's cases may still expand to.
pub(super) struct Budget(pub(super) Cell<usize>);

impl Budget {
    pub(super) fn spend(&self, values: usize, place: Place) -> Read<()> {
        self.0.set(self.0.get().saturating_sub(values));
        if self.is_spent() {
            mistake!(
                place,
                "the file's cases expand past the limit of {MAX_EXPANDED_VALUES} values; \
                 split the file, or put large tensors in .npy"
            );
        }
        Ok(())
    }

    pub(super) fn spend_text(&self, text: &str, place: Place) -> Read<()> {
        self.spend(1 + text.len() / BYTES_PER_VALUE, place)
    }

    /// Pays for a tree that will be read again.
    fn spend_tree(&self, node: &Node) -> Read<()> {
        self.spend_text(node.as_str().unwrap_or_default(), node.place)?;
        let entries = node.as_mapping().unwrap_or_default();
        entries.iter().try_for_each(|entry| self.spend_text(&entry.key, entry.place))?;
        let values = entries.iter().map(|entry| &entry.value);
        node.as_sequence().into_iter().flatten().chain(values).try_for_each(|n| self.spend_tree(n))
    }

    pub(super) fn is_spent(&self) -> bool {
        self.0.get() == 0
    }
}

/// The variables of one expansion of a case.
pub(super) struct Variables<'a> {
    bound: BTreeMap<&'a str, Variable>,
    /// The value of `$case`, unless the case binds that name itself.
    case: OnceCell<Node>,
    budget: &'a Budget,
}

struct Variable {
    place: Place,
    value: Node,
    used: Cell<bool>,
}

pub(super) fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
}

impl<'a> Variables<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        Self { bound: BTreeMap::new(), case: OnceCell::new(), budget }
    }

    /// `declared` is the entry that names the variable.
    pub(super) fn bind(&mut self, declared: &'a Entry, value: Node) -> Read<()> {
        let Entry { key, place, .. } = declared;
        self.budget.spend(1, *place)?;
        if !is_name(key) {
            mistake!(
                *place,
                "'{key}' cannot be a variable: use a letter, then letters, digits, _ or -"
            );
        }
        let variable = Variable { place: *place, value, used: Cell::new(false) };
        if let Some(first) = self.bound.insert(key, variable) {
            mistake!(
                *place,
                "'{key}' is already a variable of the matrix, on line {}",
                first.place.line
            );
        }
        Ok(())
    }

    pub(super) fn name_the_case(&self, name: Node) {
        self.case.get_or_init(|| name);
    }

    /// The variables that nothing has used so far, and where each is declared.
    pub(super) fn unused(&self) -> impl Iterator<Item = (&'a str, Place)> {
        let unused = self.bound.iter().filter(|(_, variable)| !variable.used.get());
        unused.map(|(&name, variable)| (name, variable.place))
    }

    /// A variable's value keeps the place where it was written, and is not searched again.
    pub(super) fn replace(&self, node: &Node) -> Read<Node> {
        self.budget.spend_text(node.as_str().unwrap_or_default(), node.place)?;
        Ok(match &node.value {
            Value::Scalar { text, plain } if text.contains('$') => match whole_name(text) {
                Some(name) => {
                    let value = self.lookup(name, node.place)?;
                    self.budget.spend_tree(value)?;
                    value.clone()
                }
                None => Node::scalar(node.place, self.interpolate(text, node.place)?, *plain),
            },
            Value::Null | Value::Scalar { .. } => node.clone(),
            Value::Sequence(items) => {
                let items: Read<Vec<_>> = items.iter().map(|item| self.replace(item)).collect();
                Node::sequence(node.place, items?)
            }
            Value::Mapping(entries) => {
                let entries: Read<Vec<_>> = entries.iter().map(|entry| self.entry(entry)).collect();
                Node::mapping(node.place, entries?)
            }
        })
    }

    pub(super) fn entry(&self, Entry { key, place, value }: &Entry) -> Read<Entry> {
        self.budget.spend_text(key, *place)?;
        let key = match whole_name(key) {
            Some(name) => self.text_of(name, *place)?.into(),
            None if key.contains('$') => self.interpolate(key, *place)?.into(),
            None => key.clone(),
        };
        Ok(Entry { key, place: *place, value: self.replace(value)? })
    }

    fn interpolate(&self, mut rest: &str, place: Place) -> Read<String> {
        let mut text = String::new();
        while let Some((before, after)) = rest.split_once('$') {
            text.push_str(before);
            let Some(inside) = after.strip_prefix('{') else {
                text.push('$');
                rest = after.strip_prefix('$').unwrap_or(after);
                continue;
            };
            let Some((name, after)) = inside.split_once('}') else {
                mistake!(place, "'${{' is never closed; write $$ for a plain dollar sign")
            };
            text.push_str(self.text_of(name, place)?);
            rest = after;
        }
        Ok(text + rest)
    }

    fn text_of(&self, name: &str, place: Place) -> Read<&str> {
        let value = self.lookup(name, place)?;
        let Some(text) = value.as_str() else {
            mistake!(place, "${name} is {}, which cannot be part of a text", value.describe())
        };
        self.budget.spend_text(text, place)?;
        Ok(text)
    }

    fn lookup(&self, name: &str, place: Place) -> Read<&Node> {
        let Some(variable) = self.bound.get(name) else {
            if let Some(case) = self.case.get().filter(|_| name == "case") {
                return Ok(case);
            }
            let hint = read::suggestion(name, self.bound.keys());
            mistake!(place, "the variable ${name} is not bound by 'each' or 'matrix'{hint}")
        };
        variable.used.set(true);
        Ok(&variable.value)
    }
}

fn whole_name(text: &str) -> Option<&str> {
    text.strip_prefix('$').filter(|name| is_name(name))
}
