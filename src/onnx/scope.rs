//! What the names in one graph or function body stand for.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::proto::{AttributeProto, OperatorSetIdProto};
use crate::error::{Error, Result};

pub(super) type Opsets = BTreeMap<String, u32>;

/// ONNX's own domain has two spellings, and the IR uses the empty one.
pub(super) fn domain(written: &str) -> &str {
    if written == "ai.onnx" { "" } else { written }
}

/// An op's name in the IR.
pub(super) fn qualified(written_domain: &str, op: &str) -> String {
    match domain(written_domain) {
        "" => op.to_owned(),
        domain => format!("{domain}.{op}"),
    }
}

/// A version below 1 becomes 0. That matters only if a node needs one of the domain's ops.
pub(super) fn opsets(imports: &[OperatorSetIdProto]) -> Opsets {
    let mut opsets = Opsets::new();
    for OperatorSetIdProto { domain: written, version } in imports {
        let version = (*version).clamp(0, u32::MAX.into()) as u32;
        // onnx.proto binds a node to the highest version that is imported.
        let highest = opsets.entry(domain(written).to_owned()).or_default();
        *highest = version.max(*highest);
    }
    opsets
}

/// The model's graph, or one call of a function. Its subgraphs share it.
#[derive(Default)]
pub(super) struct Frame<'a> {
    pub(super) opsets: Opsets,
    /// Starts the names of a call's own values and nodes.
    pub(super) prefix: String,
    pub(super) attrs: HashMap<&'a str, Argument<'a>>,
}

/// An attribute, with the scope that it was written in: a graph reads names from there.
#[derive(Clone, Copy)]
pub(super) struct Argument<'a> {
    pub(super) attr: &'a AttributeProto,
    /// `None` for a function's default, which belongs wherever it is used.
    pub(super) scope: Option<&'a Scope<'a>>,
}

pub(super) struct Scope<'a> {
    pub(super) frame: &'a Frame<'a>,
    parent: Option<&'a Scope<'a>>,
    /// The IR's name for each value so far; empty for an input that a call leaves out.
    values: HashMap<&'a str, String>,
    /// The IR's names for values yet to be defined, where something outside has chosen them.
    pub(super) promised: HashMap<&'a str, String>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(frame: &'a Frame<'a>) -> Self {
        Self { frame, parent: None, values: HashMap::default(), promised: HashMap::default() }
    }

    pub(super) fn inside(parent: &'a Scope<'a>) -> Self {
        Self { parent: Some(parent), ..Self::new(parent.frame) }
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str).or_else(|| self.parent?.get(name))
    }

    pub(super) fn lookup(&self, name: &str) -> Result<String> {
        let undefined = || Error::invalid(format!("no value named '{name}' is defined"));
        self.get(name).map(str::to_owned).ok_or_else(undefined)
    }

    pub(super) fn bind(&mut self, name: &'a str, value: String) -> Result<()> {
        match self.values.insert(name, value) {
            _ if name.is_empty() => Err(Error::invalid("a value has no name")),
            Some(_) => Err(Error::invalid(format!("the value '{name}' is defined twice"))),
            None => Ok(()),
        }
    }

    /// The attribute itself or, if it refers to one of the call's, that one, if the call has it.
    pub(super) fn argument(&'a self, attr: &'a AttributeProto) -> Option<Argument<'a>> {
        match &*attr.ref_attr_name {
            "" => Some(Argument { attr, scope: Some(self) }),
            name => self.frame.attrs.get(name).copied(),
        }
    }
}
