//! Reads a mapping against its table of keys.

use super::keys::{Key, Kind, Table};
use super::mistakes::{self, Mistakes};
use super::read::{Read, alternatives, mistake, near, suggestion};
use crate::yaml::{Entry, Error, Node, Place, Value};

/// A mapping whose keys are all known and distinct. A key set to `null` counts as absent.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub(super) place: Place,
    table: &'static Table,
    entries: &'a [Entry],
}

impl<'a> Fields<'a> {
    pub(super) fn of(node: &'a Node, table: &'static Table) -> Read<Self> {
        let fields = Self::with_variables(node, table)?;
        mistakes::all(fields.present().map(|Entry { key, value, .. }| {
            let Key { name, kind, doc, .. } = fields.key(key);
            if !kind.admits(value) {
                let (wanted, found) = (kind.describe(), value.describe());
                let hint = suggestion(value.as_str().unwrap_or_default(), kind.words());
                mistake!(value.place, "'{name}' takes {wanted} ({doc}), but found {found}{hint}");
            }
            Ok(())
        }))?;
        Ok(fields)
    }

    /// Checks the keys alone, since any value may still be a variable.
    pub(super) fn with_variables(node: &'a Node, table: &'static Table) -> Read<Self> {
        let names = || table.keys.iter().map(|key| key.name);
        let noun = table.noun;
        let Some(entries) = node.as_mapping() else {
            let (keys, found) = (names().collect::<Vec<_>>().join(", "), node.describe());
            mistake!(node.place, "expected {noun}, a mapping with keys among {keys}; found {found}")
        };
        node.check_own_keys()?;
        if let Some(unknown) = entries.iter().find(|entry| table.key(&entry.key).is_none()) {
            // Nothing inside will be read now, so its keys at least are checked.
            let mut mistakes = Mistakes::default();
            mistakes.add(unknown_key(unknown, table));
            table.find_unknown_keys(entries, &mut mistakes);
            mistakes.or(())?;
        }
        Ok(Self { place: node.place, table, entries })
    }

    /// For a mapping in which a forgotten value would quietly weaken a check.
    pub(super) fn without_nulls(self) -> Read<Self> {
        match self.entries.iter().find(|entry| entry.value.is_null()) {
            Some(entry) => mistake!(entry.place, "'{}' has no value", entry.key),
            None => Ok(self),
        }
    }

    /// Every entry, nulls included.
    pub(super) fn written(&self) -> &'a [Entry] {
        self.entries
    }

    pub(super) fn present(&self) -> impl Iterator<Item = &'a Entry> + use<'a> {
        self.entries.iter().filter(|entry| !entry.value.is_null())
    }

    pub(super) fn entry(&self, name: &str) -> Option<&'a Entry> {
        #[cfg(test)]
        assert!(self.table.key(name).is_some(), "{} has no '{name}'", self.table.noun);
        self.present().find(|entry| &*entry.key == name)
    }

    pub(super) fn get(&self, name: &str) -> Option<&'a Node> {
        self.entry(name).map(|entry| &entry.value)
    }

    pub(super) fn need(&self, name: &str) -> Read<&'a Node> {
        match self.get(name) {
            Some(node) => Ok(node),
            None => {
                mistake!(self.place, "{} needs '{name}': {}", self.table.noun, self.key(name).doc)
            }
        }
    }

    pub(super) fn optional<T>(
        &self,
        name: &str,
        read: impl FnOnce(&'a Node) -> Read<T>,
    ) -> Read<Option<T>> {
        self.get(name).map(read).transpose()
    }

    /// Refuses a key that goes with another subject.
    pub(super) fn check_subject(&self, subject: &str) -> Read<()> {
        match self.present().find(|entry| !self.key(&entry.key).applies_to(subject)) {
            Some(entry) => {
                mistake!(entry.place, "'{}' does not apply to a '{subject}' case", entry.key)
            }
            None => Ok(()),
        }
    }

    pub(super) fn key(&self, name: &str) -> &'static Key {
        self.table.key(name).expect("a key of the table")
    }
}

fn unknown_key(Entry { key, place, .. }: &Entry, table: &Table) -> Error {
    let names = || table.keys.iter().map(|key| key.name);
    let hint = match near(key, names()) {
        _ if key.contains(':') => "put a space after the colon".to_owned(),
        Some(name) => format!("did you mean '{name}'?"),
        None => format!("expected {}", alternatives(names())),
    };
    Error::new(*place, format!("unknown key '{key}' in {}; {hint}", table.noun))
}

impl Table {
    fn find_unknown_keys(&self, entries: &[Entry], mistakes: &mut Mistakes) {
        // A key with a dollar sign may be a variable that is yet to be replaced.
        for entry in entries.iter().filter(|entry| !entry.key.contains('$')) {
            match self.key(&entry.key) {
                _ if mistakes.is_full() => return,
                Some(key) => key.kind.find_unknown_keys(&entry.value, mistakes),
                None => mistakes.add(unknown_key(entry, self)),
            }
        }
    }
}

impl Kind {
    fn find_unknown_keys(&self, node: &Node, mistakes: &mut Mistakes) {
        match (self, &node.value) {
            (Kind::Keyed(table), Value::Mapping(entries)) => {
                table.find_unknown_keys(entries, mistakes);
            }
            (Kind::Named(kind), Value::Mapping(entries)) => {
                entries.iter().for_each(|entry| kind.find_unknown_keys(&entry.value, mistakes));
            }
            (Kind::List(kind @ Kind::Keyed(_)), Value::Sequence(items)) => {
                items.iter().for_each(|item| kind.find_unknown_keys(item, mistakes));
            }
            (Kind::Either(a, b), _) => {
                a.find_unknown_keys(node, mistakes);
                b.find_unknown_keys(node, mistakes);
            }
            _ => {}
        }
    }

    fn words(&self) -> &'static [&'static str] {
        match self {
            Kind::Word(words) | Kind::Either(Kind::Word(words), _) => words,
            _ => &[],
        }
    }

    /// Looks at the outermost form only; the reader of the value says what is wrong inside it.
    fn admits(&self, node: &Node) -> bool {
        match (self, &node.value) {
            (Kind::Any, _)
            | (
                Kind::Text | Kind::Number | Kind::Count | Kind::Extent | Kind::Bytes,
                Value::Scalar { .. },
            )
            | (Kind::Known(_), Value::Scalar { .. })
            | (Kind::List(_), Value::Sequence(_))
            | (Kind::Named(_) | Kind::Keyed(_) | Kind::Tensor, Value::Mapping(_)) => true,
            (Kind::Word(words), Value::Scalar { text, .. }) => words.contains(&&**text),
            (Kind::Either(a, b), _) => a.admits(node) || b.admits(node),
            _ => false,
        }
    }

    fn describe(&self) -> String {
        match self {
            Kind::Any => "anything".to_owned(),
            Kind::Tensor => "a tensor".to_owned(),
            Kind::Text => "one value".to_owned(),
            Kind::Known(_) => "a name".to_owned(),
            Kind::Number => "a number".to_owned(),
            Kind::Count | Kind::Extent | Kind::Bytes => "a whole number".to_owned(),
            Kind::Word(words) => alternatives(words.iter().copied()),
            Kind::List(Kind::Count | Kind::Extent) => "a list of whole numbers".to_owned(),
            Kind::List(_) => "a list".to_owned(),
            Kind::Named(Kind::Keyed(table)) => {
                format!("a mapping from each name to {}", table.noun)
            }
            Kind::Named(_) => "a mapping from names".to_owned(),
            Kind::Keyed(table) => {
                format!("a mapping with {}", alternatives(table.keys.iter().map(|key| key.name)))
            }
            Kind::Either(a, b) => format!("{}, or {}", a.describe(), b.describe()),
        }
    }
}
