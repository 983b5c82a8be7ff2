//! What a backend claims that it can do, and which cases that leaves out.

mod claims;
mod read;

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

pub(crate) use claims::Claimed;

use crate::noise::Precision;
use crate::tensor::DType;

/// The newest version of the format.
const FORMAT: u32 = 1;

/// The default claims everything.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Profile {
    /// The newest that the backend reads.
    pub(crate) opset: Option<u32>,
    pub(crate) oldest_opset: Option<u32>,
    pub(crate) ops: Choice<String>,
    /// Of data, and not of shapes and axes.
    pub(crate) dtypes: Choice<DType>,
    pub(crate) precision: Precision,
    pub(crate) flushes_subnormals: bool,
    pub(crate) needs_constants: bool,
    /// The opposite of the key `refuses_invalid`.
    pub(crate) accepts_invalid: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Choice<T> {
    Only(BTreeSet<T>),
    Except(BTreeSet<T>),
}

impl<T> Default for Choice<T> {
    fn default() -> Self {
        Self::Except(BTreeSet::new())
    }
}

impl<T: Ord + ToString> Choice<T> {
    fn has(&self, item: &T) -> bool {
        match self {
            Choice::Only(items) => items.contains(item),
            Choice::Except(items) => !items.contains(item),
        }
    }

    fn is_all(&self) -> bool {
        matches!(self, Choice::Except(items) if items.is_empty())
    }

    fn value(&self) -> Option<Value> {
        let names = |items: &BTreeSet<T>| Vec::from_iter(items.iter().map(T::to_string));
        match self {
            _ if self.is_all() => None,
            Choice::Only(items) => Some(json!(names(items))),
            Choice::Except(items) => Some(json!({"except": names(items)})),
        }
    }
}

/// A profile's keys, but for those that say what goes without saying. Reports store this.
pub(crate) type Claims = Map<String, Value>;

impl Profile {
    pub(crate) fn claims(&self) -> Claims {
        let formats =
            self.precision.0.iter().map(|(dtype, it)| (dtype.to_string(), json!(it.name)));
        let keys = [
            ("opset", self.opset.map(Value::from)),
            ("oldest_opset", self.oldest_opset.map(Value::from)),
            ("ops", self.ops.value()),
            ("dtypes", self.dtypes.value()),
            ("precision", (formats.len() > 0).then(|| Value::Object(formats.collect()))),
            ("flushes_subnormals", self.flushes_subnormals.then_some(json!(true))),
            ("needs_constants", self.needs_constants.then_some(json!(true))),
            ("refuses_invalid", self.accepts_invalid.then_some(json!(false))),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
    }

    /// As a file.
    pub(crate) fn text(&self) -> String {
        let lines = claim_lines(&self.claims()).into_iter().map(|line| line + "\n");
        format!("format: {FORMAT}\n{}", lines.collect::<String>())
    }
}

/// A line of YAML for each key.
pub(crate) fn claim_lines(claims: &Claims) -> Vec<String> {
    fn flow(value: &Value) -> String {
        match value {
            Value::String(name) => name.clone(),
            Value::Array(items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(flow)).join(", "))
            }
            Value::Object(keys) => format!("{{{}}}", claim_lines(keys).join(", ")),
            other => other.to_string(),
        }
    }
    claims.iter().map(|(key, value)| format!("{key}: {}", flow(value))).collect()
}
