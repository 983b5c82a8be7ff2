//! What ONNX, or this project, says an op takes and gives, whether or not it is implemented.
//!
//! A table line is one version of an op, in tab-separated columns: name, first opset, fewest inputs
//! (or `removed`), inputs, outputs, attributes. A slot is `name:type variable:dtypes` and an
//! attribute is `name:kind`. A name ends in `?` if optional, `+` if repeated with one dtype, and
//! `*` if repeated with any.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;

use crate::tensor::DType;

const ONNX: &str = include_str!("onnx_signatures.tsv");
const OWN: &str = include_str!("own_signatures.tsv");

/// The integer attributes that name an element type.
const DTYPE_ATTRIBUTES: [&str; 8] = [
    "dtype",
    "output_datatype",
    "output_dtype",
    "output_type",
    "precision",
    "softmax_precision",
    "stash_type",
    "to",
];

/// The names of the slots that hold parameters, besides those that their endings tell.
const PARAMETERS: &str = "shape axes axis starts ends steps pads split repeats K k depth values \
    scales sizes size roi start limit delta constant_value ratio training_mode dft_length \
    frame_step frame_length max_output_boxes_per_class num_mel_bins sample_rate";

#[derive(Debug)]
pub(crate) struct Signature {
    pub(crate) name: &'static str,
    /// The opset in which this version came in.
    pub(crate) since: u32,
    /// One of the project's own ops, not one of ONNX's.
    pub(crate) own: bool,
    /// ONNX withdrew the op in this version.
    pub(crate) removed: bool,
    pub(crate) min_inputs: usize,
    pub(crate) inputs: Vec<Slot>,
    pub(crate) outputs: Vec<Slot>,
    pub(crate) attrs: Vec<AttrSignature>,
}

#[derive(Debug)]
pub(crate) struct Slot {
    pub(crate) name: &'static str,
    pub(crate) arity: Arity,
    /// Slots with one variable have one dtype. Empty if the slot stands alone.
    pub(crate) variable: &'static str,
    pub(crate) dtypes: Vec<DType>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arity {
    Single,
    Optional,
    Repeated,
    /// Repeated, each with a dtype of its own.
    Mixed,
}

#[derive(Debug)]
pub(crate) struct AttrSignature {
    pub(crate) name: &'static str,
    pub(crate) kind: AttrKind,
    pub(crate) required: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AttrKind {
    Int,
    /// An integer that holds ONNX's code for an element type.
    DType,
    Float,
    String,
    Ints,
    Floats,
    Strings,
    Tensor,
    Graph,
    /// A text that names a dtype, which may be a sequence.
    Type,
    /// A sparse tensor, which the IR cannot hold.
    Other,
}

/// Parsed on first use, since a run needs few of the table's lines.
#[derive(Default)]
struct LazyVersions {
    lines: Vec<(&'static str, bool)>,
    versions: OnceLock<Vec<Signature>>,
}

static TABLE: LazyLock<HashMap<&'static str, LazyVersions>> = LazyLock::new(|| {
    let mut table = HashMap::<_, LazyVersions>::default();
    let lines = ONNX.lines().map(|line| (line, false)).chain(OWN.lines().map(|line| (line, true)));
    for (line, own) in lines {
        if let Some((name, _)) = line.split_once('\t') {
            table.entry(name).or_default().lines.push((line, own));
        }
    }
    table
});

/// Every op that ONNX or the project defines, in order.
pub(crate) fn defined_ops() -> impl Iterator<Item = &'static str> {
    static SORTED: LazyLock<BTreeSet<&str>> = LazyLock::new(|| TABLE.keys().copied().collect());
    SORTED.iter().copied()
}

/// Every version of an op, oldest first; none if nobody defines it.
pub(crate) fn versions(op: &str) -> &'static [Signature] {
    TABLE.get(op).map_or(&[], |entry| {
        entry
            .versions
            .get_or_init(|| entry.lines.iter().map(|&(line, own)| parse(line, own)).collect())
    })
}

/// The version of an op that is in force in an opset.
pub(crate) fn in_force(op: &str, opset: u32) -> Option<&'static Signature> {
    versions(op).iter().rfind(|version| version.since <= opset).filter(|version| !version.removed)
}

impl Signature {
    pub(crate) fn attr(&self, name: &str) -> Option<&AttrSignature> {
        self.attrs.iter().find(|attr| attr.name == name)
    }

    pub(crate) fn input(&self, position: usize) -> Option<&Slot> {
        slot_at(&self.inputs, position)
    }

    pub(crate) fn output(&self, position: usize) -> Option<&Slot> {
        slot_at(&self.outputs, position)
    }
}

impl Slot {
    /// Whether it holds only indices, extents, axes or counts, whatever the data's dtype is.
    pub(crate) fn holds_indices(&self) -> bool {
        !self.dtypes.is_empty()
            && self.dtypes.iter().all(|it| matches!(it, DType::I32 | DType::I64))
    }

    /// Whether it says how the op is to work, as a shape, an axis or a scale does. Many engines want
    /// such an operand to be a constant.
    pub(crate) fn is_parameter(&self) -> bool {
        static NAMES: LazyLock<Vec<&str>> =
            LazyLock::new(|| PARAMETERS.split_whitespace().collect());
        NAMES.contains(&self.name)
            || ["_scale", "_zero_point", "_shape", "_threshold", "_hertz"].iter().any(|end| self.name.ends_with(end))
            // The shape of a ConstantOfShape.
            || self.name == "input" && self.holds_indices()
    }
}

fn slot_at(slots: &[Slot], position: usize) -> Option<&Slot> {
    let repeats = |slot: &&Slot| matches!(slot.arity, Arity::Repeated | Arity::Mixed);
    slots.get(position).or(slots.last().filter(repeats))
}

fn parse(line: &'static str, own: bool) -> Signature {
    let columns: Vec<_> = line.split('\t').collect();
    let [name, since, min_inputs, inputs, outputs, attrs] = columns[..] else {
        panic!("malformed signature: {line}")
    };
    Signature {
        name,
        since: since.parse().expect("an opset"),
        own,
        removed: min_inputs == "removed",
        min_inputs: min_inputs.parse().unwrap_or(0),
        inputs: inputs.split_whitespace().map(parse_slot).collect(),
        outputs: outputs.split_whitespace().map(parse_slot).collect(),
        attrs: attrs.split_whitespace().filter_map(parse_attr).collect(),
    }
}

fn parse_slot(text: &'static str) -> Slot {
    let parts: Vec<_> = text.split(':').collect();
    let [name, variable, dtypes] = parts[..] else { panic!("malformed slot: {text}") };
    let arity = match name.chars().last() {
        Some('?') => Arity::Optional,
        Some('+') => Arity::Repeated,
        Some('*') => Arity::Mixed,
        _ => Arity::Single,
    };
    let dtypes = dtypes.split(',').filter_map(DType::from_name).collect();
    Slot { name: name.trim_end_matches(['?', '+', '*']), arity, variable, dtypes }
}

fn parse_attr(text: &'static str) -> Option<AttrSignature> {
    let (marked, kind) = text.split_once(':')?;
    let name = marked.trim_end_matches('?');
    let kind = match kind {
        "int" if DTYPE_ATTRIBUTES.contains(&name) => AttrKind::DType,
        "int" => AttrKind::Int,
        "float" => AttrKind::Float,
        "string" => AttrKind::String,
        "ints" => AttrKind::Ints,
        "floats" => AttrKind::Floats,
        "strings" => AttrKind::Strings,
        "tensor" => AttrKind::Tensor,
        "type_proto" => AttrKind::Type,
        "graph" => AttrKind::Graph,
        _ => AttrKind::Other,
    };
    Some(AttrSignature { name, kind, required: name == marked })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_parses() {
        assert!(defined_ops().all(|op| versions(op).is_sorted_by_key(|version| version.since)));
    }

    #[test]
    fn the_opset_picks_the_version() {
        assert!(in_force("ReduceSum", 12).unwrap().attr("axes").is_some());
        assert!(in_force("ReduceSum", 13).unwrap().attr("axes").is_none());
        assert!(in_force("Gelu", 19).is_none());
        assert!(in_force("Upsample", 21).is_none());
    }
}
