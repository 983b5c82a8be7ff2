//! The located tree.

use std::sync::Arc;

use foldhash::HashSet;

use super::{Error, Place, number};

/// A value and the place where it was written. Clones share their contents.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) place: Place,
    pub(crate) value: Value,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// Nothing, `~` or `null`.
    Null,
    /// Text that is given no type until it is asked for one. `plain` means without quotes.
    Scalar {
        text: Arc<str>,
        plain: bool,
    },
    Sequence(Arc<[Node]>),
    /// In the order written, with merge keys resolved and repeated keys kept.
    Mapping(Arc<[Entry]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) key: Arc<str>,
    /// Where the key was written.
    pub(crate) place: Place,
    pub(crate) value: Node,
}

impl Node {
    pub(crate) fn null(place: Place) -> Self {
        Self { place, value: Value::Null }
    }

    pub(crate) fn scalar(place: Place, text: impl Into<Arc<str>>, plain: bool) -> Self {
        Self { place, value: Value::Scalar { text: text.into(), plain } }
    }

    pub(crate) fn sequence(place: Place, items: impl Into<Arc<[Node]>>) -> Self {
        Self { place, value: Value::Sequence(items.into()) }
    }

    pub(crate) fn mapping(place: Place, entries: impl Into<Arc<[Entry]>>) -> Self {
        Self { place, value: Value::Mapping(entries.into()) }
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// Whether this is a scalar written without quotes.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self.value, Value::Scalar { plain: true, .. })
    }

    /// A scalar's text, whatever it looks like.
    pub(crate) fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    pub(crate) fn as_sequence(&self) -> Option<&[Node]> {
        match &self.value {
            Value::Sequence(items) => Some(items),
            _ => None,
        }
    }

    pub(crate) fn as_mapping(&self) -> Option<&[Entry]> {
        match &self.value {
            Value::Mapping(entries) => Some(entries),
            _ => None,
        }
    }

    /// The value under a mapping's key; the first one, if the key is repeated.
    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.as_mapping()?.iter().find(|entry| &*entry.key == key).map(|entry| &entry.value)
    }

    /// The nearest f64, with the sign of a zero kept.
    pub(crate) fn to_f64(&self) -> Result<f64, Error> {
        self.read("a number", number::float)
    }

    /// A whole number, exactly, however it is spelt: `0x1F`, `-2.` and `1e3` all are.
    pub(crate) fn to_i128(&self) -> Result<i128, Error> {
        self.read("an integer", number::integer)
    }

    /// `true` or `false`, also as `True` or `TRUE`. `no`, `on` and `1` are not bools.
    pub(crate) fn to_bool(&self) -> Result<bool, Error> {
        self.read("a bool (true or false)", |text| match text {
            "true" | "True" | "TRUE" => Ok(true),
            "false" | "False" | "FALSE" => Ok(false),
            _ => Err(None),
        })
    }

    fn read<T>(&self, wanted: &str, read: fn(&str) -> number::Reading<T>) -> Result<T, Error> {
        self.as_str().map_or(Err(None), read).map_err(|cause| {
            let cause = cause.map(|cause| format!(": {cause}")).unwrap_or_default();
            Error::new(self.place, format!("expected {wanted}, found {}{cause}", self.describe()))
        })
    }

    /// What this is, to follow "found" in a message.
    pub(crate) fn describe(&self) -> String {
        const SHOWN: usize = 60;
        match &self.value {
            Value::Null => "nothing".into(),
            Value::Scalar { text, .. } => {
                let shown = &text[..text.floor_char_boundary(SHOWN)];
                let rest = if shown.len() < text.len() { "..." } else { "" };
                format!("'{}{rest}'", shown.escape_debug())
            }
            Value::Sequence(_) => "a list".into(),
            Value::Mapping(_) => "a mapping".into(),
        }
    }

    /// Refuses the first key that this mapping repeats, at the repeat. Does not look deeper.
    pub(crate) fn check_own_keys(&self) -> Result<(), Error> {
        /// Up to here, comparing every pair is quicker than hashing.
        const FEW: usize = 16;
        let entries = self.as_mapping().unwrap_or_default();
        let mut seen = HashSet::default();
        for (i, entry) in entries.iter().enumerate() {
            if (entries.len() <= FEW || !seen.insert(&entry.key))
                && let Some(first) = entries[..i].iter().find(|other| other.key == entry.key)
            {
                let (key, line) = (entry.key.escape_debug(), first.place.line);
                let message = format!("the key '{key}' is repeated; it is first on line {line}");
                return Err(Error::new(entry.place, message));
            }
        }
        Ok(())
    }
}
