//! Reads a profile's file. A misspelt op or dtype is a mistake, since it would drop cases in silence.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Choice, FORMAT, Profile};
use crate::error;
use crate::file::{check_format, read_text};
use crate::limits::Limits;
use crate::noise::{Format, Precision};
use crate::ops::signature;
use crate::tensor::DType;
use crate::text::suggestion;
use crate::yaml::fields::{expected, keys, mistake};
use crate::yaml::{self, Entry, Error, Node};

const KEYS: [&str; 9] = [
    "format",
    "opset",
    "oldest_opset",
    "ops",
    "dtypes",
    "precision",
    "flushes_subnormals",
    "needs_constants",
    "refuses_invalid",
];

impl Profile {
    pub(crate) fn read(path: &Path, limits: &Limits) -> error::Result<Self> {
        let most = limits.max_file_bytes;
        let root = read_text(path, most).map_err(Error::from).and_then(|it| yaml::parse(&it, most));
        let profile = root.and_then(|root| Self::of(&root));
        profile.map_err(|why| error::Error::invalid(format!("{}:{why}", path.display())))
    }

    fn of(root: &Node) -> Result<Self, Error> {
        // A newer format's keys are no mistakes of the user's.
        if let Some(format) = root.get("format") {
            check_format(format.to_i128()?, FORMAT).or_else(|why| mistake(format.place, why))?;
        }
        let [_, opset, oldest, ops, dtypes, precision, flushes, needs_constants, refuses] =
            keys(root, "a profile", KEYS)?;
        let version = |node: &Node| {
            let version = node.to_i128()?.try_into().ok().filter(|&it: &u32| it > 0);
            version.ok_or_else(|| expected("an opset, from 1", node))
        };
        let flag = |node: Option<&Node>, usual| node.map_or(Ok(usual), Node::to_bool);
        let (opset, oldest_opset) =
            (opset.map(version).transpose()?, oldest.map(version).transpose()?);
        if let Some(node) = oldest.filter(|_| opset.is_some_and(|it| Some(it) < oldest_opset)) {
            return mistake(node.place, "oldest_opset is above opset, so nothing is claimed");
        }
        Ok(Self {
            opset,
            oldest_opset,
            ops: choice(ops, op)?,
            dtypes: choice(dtypes, dtype)?,
            precision: precision.map(read_precision).transpose()?.unwrap_or_default(),
            flushes_subnormals: flag(flushes, false)?,
            needs_constants: flag(needs_constants, false)?,
            accepts_invalid: !flag(refuses, true)?,
        })
    }
}

fn choice<T: Ord>(
    node: Option<&Node>,
    item: fn(&Node) -> Result<T, Error>,
) -> Result<Choice<T>, Error> {
    let items = |list: &Node| -> Result<BTreeSet<_>, _> {
        list.as_sequence().unwrap_or(std::slice::from_ref(list)).iter().map(item).collect()
    };
    match node {
        None => Ok(Choice::default()),
        Some(node) if node.as_mapping().is_none() => items(node).map(Choice::Only),
        Some(node) => {
            let [except] = keys(node, "this mapping", ["except"])?;
            except.map_or(Ok(BTreeSet::new()), items).map(Choice::Except)
        }
    }
}

fn op(node: &Node) -> Result<String, Error> {
    let name = node.as_str().ok_or_else(|| expected("an op", node))?;
    let is_foreign = name.contains('.') && !name.starts_with("ai.onnx");
    if !is_foreign && signature::versions(name).is_empty() {
        let in_a_domain = signature::defined_ops().find(|op| op.ends_with(&format!(".{name}")));
        let hint = in_a_domain.map_or_else(
            || suggestion(name, signature::defined_ops()),
            |op| format!("; did you mean '{op}'?"),
        );
        return mistake(node.place, format!("unknown op '{name}'{hint}"));
    }
    Ok(name.to_owned())
}

fn dtype(node: &Node) -> Result<DType, Error> {
    let all = || format!("one of {}", DType::ALL.map(DType::name).join(", "));
    node.as_str().and_then(DType::from_name).ok_or_else(|| expected(&all(), node))
}

fn read_precision(node: &Node) -> Result<Precision, Error> {
    let entries =
        node.as_mapping().ok_or_else(|| expected("a mapping such as {f32: tf32}", node))?;
    node.check_own_keys()?;
    let claim = |Entry { key, place, value, .. }: &Entry| {
        let Some(dtype) = DType::from_name(key).filter(|it| it.is_float()) else {
            return mistake(*place, format!("'{key}' is no float dtype"));
        };
        let all = || format!("one of {}", Format::ALL.map(|it| it.name).join(", "));
        Ok((dtype, value.as_str().and_then(Format::named).ok_or_else(|| expected(&all(), value))?))
    };
    entries.iter().map(claim).collect::<Result<_, _>>().map(Precision)
}
