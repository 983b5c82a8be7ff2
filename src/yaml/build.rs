//! Builds the tree from serde_yaml's events.
//!
//! serde_yaml decides what the structure is, but gives no places and no text for a number. So a
//! cursor follows it through the source, where only punctuation lies between one value and the
//! next. If the two ever disagree, the file is refused.
//!
//! Aliases are resolved here. serde_yaml would expand each one afresh, and once an anchor's name
//! has been used twice it resolves aliases to the wrong node.

use std::fmt;

use foldhash::{HashMap, HashSet};
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::cursor::Cursor;
use super::prefix::{Prefix, Role, Slot};
use super::tag::Tag;
use super::{Entry, Error, Node, Place, Value, surrogate, syntax, token, too_deep};
use super::{MAX_DEPTH, MAX_EXPANDED_VALUES, MAX_MERGED_KEYS};

/// Text counts towards [`MAX_EXPANDED_VALUES`] as one value for this many bytes.
const BYTES_PER_VALUE: usize = 16;

/// `masked` is the text as serde_yaml may see it; see [`surrogate`].
pub(super) fn tree(text: &str, masked: &str) -> Result<Node, Error> {
    let mut builder = Builder {
        cursor: Cursor::new(text),
        anchors: HashMap::default(),
        values: 0,
        merged_keys: 0,
        deepest: 0,
        has_surrogates: text != masked,
        error: None,
    };
    let mut root = None;
    for document in serde_yaml::Deserializer::from_str(masked) {
        builder.anchors.clear();
        builder.cursor.start_document()?;
        let seed = NodeSeed { builder: &mut builder, slot: Slot::ROOT };
        // The iterator repeats an error for ever, so the first one must end the loop.
        let node = seed.deserialize(document).map_err(|error| {
            builder.error.take().unwrap_or_else(|| syntax::explain(text, &error))
        })?;
        let place = node.place;
        if !node.is_null() && root.replace(node).is_some() {
            let message = "a second YAML document starts here; a file holds one, so drop the `---`";
            return Err(Error::new(place, message));
        }
    }
    root.ok_or_else(|| Error::new(Place::START, "the file is empty: it holds no YAML value"))
}

struct Builder<'a> {
    cursor: Cursor<'a>,
    anchors: HashMap<&'a str, Anchored>,
    /// The size of the tree so far, were its aliases written out.
    values: usize,
    merged_keys: usize,
    /// The greatest depth reached within the node being built.
    deepest: usize,
    has_surrogates: bool,
    /// Our own error, which serde can only carry as a failure.
    error: Option<Error>,
}

#[derive(Clone)]
struct Anchored {
    node: Node,
    values: usize,
    height: usize,
}

impl<'a> Builder<'a> {
    fn fail<T, E: de::Error>(&mut self, error: Error) -> Result<T, E> {
        self.error = Some(error);
        Err(E::custom("refused"))
    }

    fn lost<T, E: de::Error>(&mut self) -> Result<T, E> {
        let message = "this YAML layout is not supported; check the indentation";
        self.fail(Error::new(self.cursor.place, message))
    }

    fn alias(&mut self, slot: Slot) -> Result<Node, Error> {
        let place = self.cursor.place;
        let alias = self.cursor.take(token::property(self.cursor.bytes()));
        let Some(anchored) = self.anchors.get(&alias[1..]) else {
            return Err(Error::new(place, format!("the alias {alias} is inside its own anchor")));
        };
        self.values += anchored.values;
        self.deepest = self.deepest.max(slot.depth + anchored.height);
        if self.deepest > MAX_DEPTH {
            return Err(too_deep(place));
        }
        if self.values > MAX_EXPANDED_VALUES {
            let message = format!("aliases expand past the limit of {MAX_EXPANDED_VALUES} values");
            return Err(Error::new(place, message));
        }
        Ok(anchored.node.clone())
    }

    /// Replaces the `<<` entry at `at` by the keys that it brings. A mapping's own key wins, then
    /// that of the earliest source.
    fn merge(&mut self, entries: &mut Vec<Entry>, at: usize) -> Result<(), Error> {
        let Entry { place, value, .. } = entries[at].clone();
        let mut taken: HashSet<&str> = entries.iter().map(|entry| &*entry.key).collect();
        let mut merged = Vec::new();
        for source in value.as_sequence().unwrap_or(std::slice::from_ref(&value)) {
            let Some(brought) = source.as_mapping() else {
                let found = source.describe();
                let message = format!("`<<` merges a mapping or a list of them, not {found}");
                return Err(Error::new(place, message));
            };
            self.merged_keys += brought.len();
            if self.merged_keys > MAX_MERGED_KEYS {
                let message = format!("merges are over the limit of {MAX_MERGED_KEYS} keys");
                return Err(Error::new(place, message));
            }
            // A repeated `<<` is passed on, so that it is still refused.
            let is_new = |entry: &&Entry| &*entry.key == "<<" || !taken.contains(&*entry.key);
            merged.extend(brought.iter().filter(is_new).cloned());
            taken.extend(brought.iter().map(|entry| &*entry.key));
        }
        entries.splice(at..=at, merged);
        Ok(())
    }
}

struct NodeSeed<'b, 'a> {
    builder: &'b mut Builder<'a>,
    slot: Slot,
}

impl<'de> DeserializeSeed<'de> for NodeSeed<'_, '_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, events: D) -> Result<Node, D::Error> {
        let Self { builder, slot } = self;
        let Prefix { anchor, tag, empty } =
            builder.cursor.prefix(slot).or_else(|e| builder.fail(e))?;
        if empty.is_none() && builder.cursor.peek() == Some(b'*') && !builder.cursor.opens_key(slot)
        {
            events.deserialize_ignored_any(IgnoredAny)?;
            return builder.alias(slot).or_else(|error| builder.fail(error));
        }
        if let Some(name) = anchor {
            builder.anchors.remove(name);
        }
        let (values_before, deepest_before) = (builder.values, builder.deepest);
        builder.deepest = slot.depth;
        let place = empty.unwrap_or(builder.cursor.place);
        let content = Content { builder, slot, place, empty: empty.is_some() };
        let mut node = match slot.role == Role::Key || tag.is_some_and(Tag::is_for_scalars) {
            true => events.deserialize_str(content)?,
            false => events.deserialize_any(content)?,
        };
        if let Some(tag) = tag {
            node = tag.apply(node).or_else(|error| builder.fail(error))?;
        }
        builder.values += 1 + node.as_str().map_or(0, |text| text.len() / BYTES_PER_VALUE);
        if let Some(name) = anchor {
            let (values, height) = (builder.values - values_before, builder.deepest - slot.depth);
            // An anchor of the same name inside this node was written later, so it stays.
            builder.anchors.entry(name).or_insert(Anchored { node: node.clone(), values, height });
        }
        builder.deepest = builder.deepest.max(deepest_before);
        Ok(node)
    }
}

/// Reads the content at the cursor, once serde_yaml has said what kind it is.
struct Content<'b, 'a> {
    builder: &'b mut Builder<'a>,
    slot: Slot,
    place: Place,
    empty: bool,
}

impl Content<'_, '_> {
    /// A scalar that serde_yaml has converted, and whose text only the source still has.
    fn word<E: de::Error>(self) -> Result<Node, E> {
        match self.builder.cursor.word() {
            word if word.is_empty() || self.empty => self.builder.lost(),
            word => Ok(Node::scalar(self.place, word, true)),
        }
    }

    /// Gives the slot of the children, and whether the collection has brackets of its own.
    fn open<E: de::Error>(&mut self, bracket: u8, role: Role) -> Result<(Slot, bool), E> {
        let depth = self.slot.depth + 1;
        if self.empty {
            return self.builder.lost();
        } else if depth > MAX_DEPTH {
            return self.builder.fail(too_deep(self.place));
        }
        self.builder.deepest = depth;
        let bracketed = self.builder.cursor.eat(bracket);
        let flow = bracketed || self.slot.flow;
        Ok((Slot { role, depth, flow, column: self.place.column }, bracketed))
    }

    fn close<E: de::Error>(&mut self, bracket: u8) -> Result<(), E> {
        self.builder.cursor.eat(b',');
        if self.builder.cursor.eat(bracket) { Ok(()) } else { self.builder.lost() }
    }

    fn child(&mut self, slot: Slot) -> impl for<'de> DeserializeSeed<'de, Value = Node> {
        NodeSeed { builder: self.builder, slot }
    }
}

macro_rules! visit_words {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, _: $type) -> Result<Node, E> {
            self.word()
        }
    )*};
}

impl<'de> Visitor<'de> for Content<'_, '_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_key = self.slot.role == Role::Key;
        f.write_str(if is_key {
            "a name as the key"
        } else {
            "the kind of value that its tag names"
        })
    }

    visit_words!(visit_bool: bool, visit_f64: f64);
    visit_words!(visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128);

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        Ok(Node::null(self.place))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        if self.empty || matches!(self.builder.cursor.word(), "~" | "null" | "Null" | "NULL") {
            return self.visit_none();
        }
        self.builder.lost()
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        let mut ahead = self.builder.cursor;
        let may_have_pairs =
            self.builder.has_surrogates && !self.empty && ahead.peek() == Some(b'"');
        let decoded = may_have_pairs
            .then(|| surrogate::decoded(ahead.take(token::quoted(ahead.bytes()))))
            .flatten();
        let text = decoded.as_deref().unwrap_or(text);
        let plain = match self.empty {
            true => text.is_empty().then_some(true),
            false => self.builder.cursor.scalar(text),
        };
        plain.map_or_else(|| self.builder.lost(), |plain| Ok(Node::scalar(self.place, text, plain)))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut events: A) -> Result<Node, A::Error> {
        let (slot, bracketed) = self.open(b'[', Role::Item)?;
        let mut items = Vec::new();
        while let Some(item) = events.next_element_seed(self.child(slot))? {
            items.push(item);
        }
        if bracketed {
            self.close(b']')?;
        }
        Ok(Node::sequence(self.place, items))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut events: A) -> Result<Node, A::Error> {
        let (slot, bracketed) = self.open(b'{', Role::Key)?;
        let (mut entries, mut merges) = (Vec::new(), Vec::new());
        while let Some(Node { place, value: key }) = events.next_key_seed(self.child(slot))? {
            let Value::Scalar { text: key, plain } = key else {
                return self.builder.fail(Error::new(place, "a key must be a name"));
            };
            if plain && &*key == "<<" {
                merges.push(entries.len());
            }
            let value = events.next_value_seed(self.child(Slot { role: Role::Value, ..slot }))?;
            entries.push(Entry { key, place, value });
        }
        if bracketed {
            self.close(b'}')?;
        }
        // Two `<<` are left as they are: a repeated key like any other.
        if let [at] = merges[..] {
            self.builder.merge(&mut entries, at).or_else(|error| self.builder.fail(error))?;
        }
        Ok(Node::mapping(self.place, entries))
    }
}
