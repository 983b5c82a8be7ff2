//! The implemented ops, as the registry and the signatures describe them. Users' scripts read the
//! JSON, so a field may be added but never renamed or reinterpreted.

use std::fmt::Write;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::ops::signature::{self, Arity, AttrKind, AttrSignature, Signature, Slot};
use crate::ops::{OPSETS, Op, registry};
use crate::tensor::DType;

const FORMAT: u32 = 1;

/// Gives the dtypes in which the device has a kernel of its own for an op.
type OwnKernel = fn(&Op) -> Vec<DType>;

#[derive(Serialize)]
pub(crate) struct OpListing {
    format: u32,
    ops: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    name: &'static str,
    /// One of the project's own ops.
    own: bool,
    in_place: Vec<String>,
    /// Whether the embedded compiler has a gradient rule for it.
    gradient: bool,
    /// The dtypes in which the device has a kernel of its own. In others it runs the reference's code.
    device_kernel: Vec<&'static str>,
    /// Oldest first.
    versions: Vec<Version>,
}

#[derive(Serialize)]
struct Version {
    first_opset: u32,
    /// `None` outside ONNX's own domain, if no later version replaces this one.
    last_opset: Option<u32>,
    inputs: Vec<Stream>,
    outputs: Vec<Stream>,
    attributes: Vec<Attribute>,
}

#[derive(Serialize)]
struct Stream {
    name: &'static str,
    arity: &'static str,
    dtypes: Vec<&'static str>,
}

#[derive(Serialize)]
struct Attribute {
    name: &'static str,
    kind: &'static str,
    required: bool,
}

impl OpListing {
    pub(crate) fn all(own_kernel: OwnKernel) -> Self {
        Self { format: FORMAT, ops: registry::all().map(|op| Listed::of(op, own_kernel)).collect() }
    }

    /// One op, named in any letter case.
    pub(crate) fn of(name: &str, own_kernel: OwnKernel) -> Result<Self> {
        if let Some(op) = registry::all().find(|op| op.name.eq_ignore_ascii_case(name)) {
            return Ok(Self { format: FORMAT, ops: vec![Listed::of(op, own_kernel)] });
        }
        if let Some(op) = signature::defined_ops().find(|op| op.eq_ignore_ascii_case(name)) {
            return Err(Error::unsupported(format!(
                "ONNX defines {op}, but it is not implemented"
            )));
        }
        let distance = |op: &&str| strsim::osa_distance(&op.to_lowercase(), &name.to_lowercase());
        let near = signature::defined_ops().min_by_key(distance).filter(|op| distance(op) <= 2);
        let hint = near.map(|op| format!("; did you mean {op}?")).unwrap_or_default();
        Err(Error::invalid(format!("there is no op named '{name}'{hint}")))
    }

    pub(crate) fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }

    pub(crate) fn table(&self) -> String {
        let mut rows = vec![
            ["op", "opsets", "dtypes", "device kernel", "gradient", "in place"].map(str::to_owned),
        ];
        rows.extend(self.ops.iter().map(|op| {
            let dtypes = op.versions.last().map_or(&[][..], Version::main_dtypes);
            let kernel = match &op.device_kernel[..] {
                [] => "-".to_owned(),
                own if own == dtypes => "yes".to_owned(),
                own => abridged(own),
            };
            [
                op.name.to_owned(),
                opsets(&op.versions),
                abridged(dtypes),
                kernel,
                if op.gradient { "yes" } else { "-" }.to_owned(),
                op.in_place.join(" "),
            ]
        }));
        format!(
            "{}\n{} ops. The dtypes are those of each op's data in its newest opset; \
             `tensorcase ops OP` has the rest.\n\
             {} have a device kernel of their own, in those dtypes (yes) or the ones named. \
             For the others (-) the device and the reference interpreter run the same code.\n\
             int = i8 i16 i32 i64; uint = u8 u16 u32 u64; float = f16 bf16 f32 f64; \
             all = those and bool\n",
            aligned(&rows),
            self.ops.len(),
            self.ops.iter().filter(|op| !op.device_kernel.is_empty()).count()
        )
    }

    pub(crate) fn detail(&self) -> String {
        let mut text = String::new();
        for op in &self.ops {
            let origin = if op.own { ", an op of tensorcase's own" } else { "" };
            let variants = if op.in_place.is_empty() { "never" } else { &op.in_place.join(" ") };
            let kernel = match &op.device_kernel[..] {
                [] => "none; the device runs the reference interpreter's code".to_owned(),
                own => format!("its own, for {}", own.join(" ")),
            };
            let rule = if op.gradient { "yes" } else { "none" };
            _ = writeln!(
                text,
                "{}{origin}\nin place: {variants}\ndevice kernel: {kernel}\ngradient rule: {rule}",
                op.name
            );
            for version in &op.versions {
                let opsets = opsets(std::slice::from_ref(version));
                _ = write!(text, "\nopset {opsets}\n{}", aligned(&version.rows()));
            }
        }
        text
    }
}

impl Listed {
    fn of(op: &Op, own_kernel: OwnKernel) -> Self {
        let all = signature::versions(op.name);
        let newest = (!op.name.contains('.')).then_some(*OPSETS.end());
        let version = |(index, signature): (usize, &Signature)| {
            let first_opset = signature.since;
            let last_opset = all.get(index + 1).map(|next| next.since - 1).or(newest);
            let in_force = !signature.removed && last_opset.is_none_or(|last| first_opset <= last);
            in_force.then(|| Version {
                first_opset,
                last_opset,
                inputs: signature.inputs.iter().map(Stream::of).collect(),
                outputs: signature.outputs.iter().map(Stream::of).collect(),
                attributes: signature.attrs.iter().map(Attribute::of).collect(),
            })
        };
        Self {
            name: op.name,
            own: all.iter().any(|signature| signature.own),
            in_place: op.variants(),
            gradient: op.has_gradient_rule(),
            device_kernel: own_kernel(op).into_iter().map(DType::name).collect(),
            versions: all.iter().enumerate().filter_map(version).collect(),
        }
    }
}

impl Version {
    /// Those of the first slot that has a choice, which passes over a condition or a shape.
    fn main_dtypes(&self) -> &[&'static str] {
        let slots = || self.inputs.iter().chain(&self.outputs).map(|slot| &slot.dtypes[..]);
        slots().find(|dtypes| dtypes.len() > 1).or(slots().next()).unwrap_or_default()
    }

    fn rows(&self) -> Vec<[String; 4]> {
        let stream = |side: &str, slot: &Stream| {
            let arity = if slot.arity == "single" { "" } else { slot.arity };
            [side, slot.name, arity, &slot.dtypes.join(" ")].map(str::to_owned)
        };
        let attribute = |attr: &Attribute| {
            let need = if attr.required { "" } else { "optional" };
            ["  attribute", attr.name, need, attr.kind].map(str::to_owned)
        };
        (self.inputs.iter().map(|slot| stream("  input", slot)))
            .chain(self.outputs.iter().map(|slot| stream("  output", slot)))
            .chain(self.attributes.iter().map(attribute))
            .collect()
    }
}

impl Stream {
    fn of(slot: &Slot) -> Self {
        let arity = match slot.arity {
            Arity::Single => "single",
            Arity::Optional => "optional",
            Arity::Repeated | Arity::Mixed => "repeated",
        };
        Self { name: slot.name, arity, dtypes: slot.dtypes.iter().map(|d| d.name()).collect() }
    }
}

impl Attribute {
    fn of(attr: &AttrSignature) -> Self {
        let kind = match attr.kind {
            AttrKind::Int => "int",
            AttrKind::DType => "dtype",
            AttrKind::Type => "type",
            AttrKind::Float => "float",
            AttrKind::String => "string",
            AttrKind::Ints => "ints",
            AttrKind::Floats => "floats",
            AttrKind::Strings => "strings",
            AttrKind::Tensor => "tensor",
            AttrKind::Graph => "graph",
            AttrKind::Other => "unsupported",
        };
        Self { name: attr.name, kind, required: attr.required }
    }
}

/// `13-29`, `13`, `1+` or, where an op was withdrawn and came back, `11-17 21-29`.
fn opsets(versions: &[Version]) -> String {
    let runs = versions.chunk_by(|a, b| a.last_opset == Some(b.first_opset - 1));
    let span = |run: &[Version]| match (run[0].first_opset, run[run.len() - 1].last_opset) {
        (first, Some(last)) if first == last => first.to_string(),
        (first, Some(last)) => format!("{first}-{last}"),
        (first, None) => format!("{first}+"),
    };
    runs.map(span).collect::<Vec<_>>().join(" ")
}

/// The dtypes, with one word for each family that is complete.
fn abridged(dtypes: &[&'static str]) -> String {
    let family = |dtype: DType| match dtype {
        DType::Bool => "bool",
        DType::String => "string",
        _ if dtype.is_minifloat() => "minifloat",
        _ if dtype.is_packed() => "sub-byte",
        _ if dtype.is_float() => "float",
        _ if dtype.is_signed_integer() => "int",
        _ => "uint",
    };
    let has = |dtype: &DType| dtypes.contains(&dtype.name());
    if DType::ALL.iter().all(has) {
        return "all".to_owned();
    }
    let words = |members: &[DType]| match members.iter().all(has) {
        true => vec![family(members[0])],
        false => members.iter().filter(|dtype| has(dtype)).map(|dtype| dtype.name()).collect(),
    };
    let kinds =
        ["seq", "optional"].into_iter().filter(|kind| dtypes.iter().any(|it| it.starts_with(kind)));
    DType::ALL
        .chunk_by(|&a, &b| family(a) == family(b))
        .flat_map(words)
        .chain(kinds)
        .collect::<Vec<_>>()
        .join(" ")
}

fn aligned<const N: usize>(rows: &[[String; N]]) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
