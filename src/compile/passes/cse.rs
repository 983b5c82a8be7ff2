//! Merges nodes with the same op, operands and attributes.

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use super::rewrite::{Rewrite, Rule};
use crate::compile::CompileOptions;
use crate::infer::Facts;
use crate::ir::{Attr, Names, Node, Priority, ValueId};
use crate::tensor::TensorType;

/// A node with a larger tensor attribute is not worth comparing.
const MAX_ATTRIBUTE_BYTES: usize = 1 << 10;

type Slots = SmallVec<[Option<ValueId>; 3]>;

#[derive(PartialEq, Eq, Hash)]
struct Key {
    op: &'static str,
    opset: u32,
    inputs: Slots,
    /// Some ops, such as Split, mean something else with more outputs.
    outputs_present: SmallVec<[bool; 8]>,
    attrs: Vec<(String, AttrKey)>,
}

/// Floats count by their bits, since 0 and -0 are different attributes.
#[derive(PartialEq, Eq, Hash)]
enum AttrKey {
    Numbers(SmallVec<[u64; 2]>),
    Strings(Vec<String>),
    Tensor(TensorType, Vec<u8>),
}

pub(super) struct Cse<'a> {
    facts: &'a Facts,
    names: &'a Names,
    options: &'a CompileOptions,
    /// The nodes seen so far in each enclosing block.
    scopes: Vec<HashMap<Key, Seen>>,
}

struct Seen {
    results: Slots,
    fault_counts: bool,
}

impl<'a> Cse<'a> {
    pub(super) fn new(facts: &'a Facts, names: &'a Names, options: &'a CompileOptions) -> Self {
        Self { facts, names, options, scopes: Vec::new() }
    }

    fn key(&self, node: &Node) -> Option<Key> {
        let op = self.facts.nodes.get(node.id)?.op;
        // A mapped value has to exist on its own tile, and must not draw others there.
        if op.pinned
            || node.priority != Priority::default()
            || node.results().any(|value| self.options.tile_of(&self.names[value]).is_some())
        {
            return None;
        }
        let attrs = node.attrs.iter().map(|(name, attr)| Some((name.clone(), attr_key(attr)?)));
        Some(Key {
            op: op.name,
            opset: node.opset,
            inputs: Slots::from_slice(&node.inputs),
            outputs_present: node.outputs.iter().map(Option::is_some).collect(),
            attrs: attrs.collect::<Option<_>>()?,
        })
    }
}

fn attr_key(attr: &Attr) -> Option<AttrKey> {
    Some(match attr {
        Attr::Int(value) => AttrKey::Numbers(smallvec![*value as u64]),
        Attr::Float(value) => AttrKey::Numbers(smallvec![value.to_bits()]),
        Attr::Ints(values) => AttrKey::Numbers(values.iter().map(|&value| value as u64).collect()),
        Attr::Floats(values) => {
            AttrKey::Numbers(values.iter().map(|value| value.to_bits()).collect())
        }
        Attr::String(value) => AttrKey::Strings(vec![value.clone()]),
        Attr::Strings(values) => AttrKey::Strings(values.clone()),
        Attr::Tensor(tensor) if tensor.as_bytes().len() <= MAX_ATTRIBUTE_BYTES => {
            AttrKey::Tensor(tensor.ty().clone(), tensor.as_bytes().to_vec())
        }
        Attr::Tensor(_) | Attr::Graph(_) => return None,
    })
}

impl Rule for Cse<'_> {
    fn apply(&mut self, node: &Node) -> Rewrite {
        let Some(key) = self.key(node) else { return Rewrite::Keep };
        // A node whose fault is ignored cannot stand in for one whose fault counts.
        let fault_counts = !node.must_make.is_empty();
        let mut twins = self.scopes.iter().filter_map(|scope| scope.get(&key));
        if let Some(earlier) = twins.find(|earlier| earlier.fault_counts || !fault_counts) {
            return Rewrite::Merge(earlier.results.to_vec());
        }
        let seen = Seen { results: Slots::from_slice(&node.outputs), fault_counts };
        self.scopes.last_mut().expect("a block is open").insert(key, seen);
        Rewrite::Keep
    }

    fn enter_block(&mut self) {
        self.scopes.push(HashMap::default());
    }

    fn leave_block(&mut self) {
        self.scopes.pop();
    }
}
