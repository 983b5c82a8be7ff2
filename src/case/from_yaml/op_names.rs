//! Tells a misspelt op or attribute, which is invalid, from one that is merely not implemented.

use std::collections::BTreeMap;

use super::read::{self, Read, mistake};
use crate::case::data::VARIANT_SUFFIXES;
use crate::ir::DEFAULT_OPSET;
use crate::ops::signature::{self, AttrKind, Signature};
use crate::ops::{newest_opset, registry};
use crate::yaml::{Node, Place};

/// The other name of ONNX's own domain, `""`.
const ONNX_DOMAIN: &str = "ai.onnx";
const STREAMS: [&str; 2] = ["HostLoad", "HostStore"];

/// The version of each domain.
pub(super) fn opsets(node: Option<&Node>) -> Read<BTreeMap<String, u32>> {
    let version = |node: &Node| match read::integer(node, "an opset")? {
        0 => mistake!(node.place, "opsets count from 1"),
        version => Ok(version),
    };
    let mut opsets = BTreeMap::new();
    if let Some(node) = node.filter(|node| node.as_mapping().is_none()) {
        opsets.insert(String::new(), version(node)?);
        return Ok(opsets);
    }
    for entry in read::named(node)? {
        let domain = if &*entry.key == ONNX_DOMAIN { "" } else { &entry.key };
        // Ignoring `onnx: 13` would run the case in the default opset without a word.
        if ["onnx", "default", "ai_onnx", ONNX_DOMAIN].contains(&&*domain.to_lowercase()) {
            mistake!(entry.place, "ONNX's own domain is written '{ONNX_DOMAIN}', not '{domain}'");
        } else if opsets.insert(domain.to_owned(), version(&entry.value)?).is_some() {
            mistake!(entry.place, "\"\" and '{ONNX_DOMAIN}' are one domain; give it once");
        }
    }
    Ok(opsets)
}

/// An op that a node names.
pub(super) struct OpUse<'a> {
    pub(super) name: &'a str,
    opset: u32,
    signature: Option<&'static Signature>,
    /// The signature is the last word on what the op takes.
    strict: bool,
}

impl<'a> OpUse<'a> {
    pub(super) fn read(node: &'a Node, opsets: &BTreeMap<String, u32>) -> Read<Self> {
        let written = read::text(node)?;
        let (name, opset) = match written.rsplit_once('.') {
            Some((domain, op)) if domain.is_empty() || op.is_empty() => {
                mistake!(
                    node.place,
                    "'{written}' is no op; one with a domain is like com.example.Gelu"
                )
            }
            Some((domain, _)) if domain != ONNX_DOMAIN => {
                (written, opsets.get(domain).copied().unwrap_or(1))
            }
            split => {
                let opset = opsets.get("").copied().unwrap_or(DEFAULT_OPSET);
                (split.map_or(written, |(_, op)| op), opset)
            }
        };
        let signature = signature::in_force(name, opset);
        // An opset newer than the table may hold any op.
        let is_known = newest_opset(name).is_some_and(|newest| opset <= newest);
        let must_exist = is_known && !name.contains('.');
        if must_exist && signature::versions(name).is_empty() {
            let hint = match read::near(name, signature::defined_ops()) {
                Some(name) => format!("did you mean '{name}'?"),
                None => "expected one that `tensorcase ops` lists, or com.example.Op".to_owned(),
            };
            mistake!(node.place, "unknown op '{name}'; {hint}");
        } else if must_exist && signature.is_none() {
            let span = span(name, |_| true);
            mistake!(node.place, "opset {opset} has no op '{name}'; it is defined {span}");
        }
        Ok(Self { name, opset, signature, strict: is_known })
    }

    /// `None` where the attribute's kind follows from how it is written.
    pub(super) fn attr_kind(&self, attr: &str, place: Place) -> Read<Option<AttrKind>> {
        let Some(signature) = self.signature else { return Ok(None) };
        let kind = signature.attr(attr).map(|declared| declared.kind);
        if kind.is_some() || !self.strict {
            return Ok(kind);
        }
        let (op, opset) = (self.name, self.opset);
        let names = || signature.attrs.iter().map(|declared| declared.name);
        let has_attr = |version: &Signature| version.attr(attr).is_some();
        if signature::versions(op).iter().any(has_attr) {
            let span = span(op, has_attr);
            let is_input = signature.inputs.iter().any(|slot| slot.name == attr);
            let hint = if is_input { ", and here it is an input" } else { "" };
            mistake!(
                place,
                "{op} has no attribute '{attr}' in opset {opset}; it has one {span}{hint}"
            );
        }
        let hint = match read::near(attr, names()) {
            Some(name) => format!("did you mean '{name}'?"),
            None if signature.attrs.is_empty() => "it takes none".to_owned(),
            None => format!("it takes {}", read::alternatives(names())),
        };
        mistake!(place, "{op} has no attribute '{attr}'; {hint}")
    }
}

/// The opsets from the first version of an op that `has` something to the last.
fn span(op: &str, has: impl Fn(&Signature) -> bool) -> String {
    let versions = signature::versions(op);
    let has = |version: &Signature| !version.removed && has(version);
    let first = versions.iter().find(|version| has(version)).map_or(1, |version| version.since);
    match versions.iter().rposition(has).and_then(|last| versions.get(last + 1)) {
        Some(next) => format!("in opsets {first} to {}", next.since - 1),
        None => format!("from opset {first}"),
    }
}

/// Refuses a name under `expect.ops` that no program could hold. `written` are the graph's own ops.
pub(super) fn check_countable(name: &str, place: Place, written: &[String]) -> Read<()> {
    let is_variant = |suffix: &&str| {
        name.strip_suffix(suffix).is_some_and(|op| variants(op).iter().any(|known| known == name))
    };
    // Another backend may have any op in a domain of its own.
    let is_foreign = |(domain, op): (&str, &str)| {
        !domain.is_empty() && !op.is_empty() && !domain.starts_with(ONNX_DOMAIN)
    };
    if STREAMS.contains(&name)
        || name.rsplit_once('.').is_some_and(is_foreign)
        || !signature::versions(name).is_empty()
        || VARIANT_SUFFIXES.iter().any(is_variant)
        || written.iter().any(|op| op == name)
    {
        return Ok(());
    }
    let ops = signature::defined_ops().chain(STREAMS).map(str::to_owned);
    let hint = read::suggestion(name, ops.chain(signature::defined_ops().flat_map(variants)));
    mistake!(place, "'{name}' is no op or variant{hint}")
}

/// An op that is defined but not implemented may yet have any variant.
fn variants(op: &str) -> Vec<String> {
    match registry::find(op) {
        Some(op) => op.variants(),
        None if signature::versions(op).is_empty() => Vec::new(),
        None => VARIANT_SUFFIXES.map(|suffix| format!("{op}{suffix}")).into(),
    }
}
