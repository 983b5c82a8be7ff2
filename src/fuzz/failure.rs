//! A graph on which a backend failed, with all that is needed to shrink it and write it out.

use std::collections::BTreeSet;

use super::specimen::Specimen;
use crate::bounds::{Envelope, Rules};
use crate::case::Form;
use crate::cause::{Failing, Kind};
use crate::ir::{Node, ValueId};
use crate::outcome::Symptom;
use crate::tensor::{DType, Tensor};

/// What the shrinker puts in place of a node that a fault needs only as some reader or some writer.
pub(super) const BYSTANDER: &str = "Neg";

/// The first output that is wrong, and what the backend gave for it.
type WrongOutput = (ValueId, Tensor);

/// A specimen, and how a backend failed on it.
#[derive(Clone)]
pub(crate) struct Failure {
    pub(super) specimen: Specimen,
    pub(super) envelope: Envelope,
    pub(super) rules: Rules,
    pub(super) symptom: Symptom,
    pub(super) wrong: Option<WrongOutput>,
    /// Raw text.
    pub(crate) message: String,
}

impl Failure {
    pub(crate) fn nodes(&self) -> usize {
        self.specimen.size()
    }

    /// `Add, Mul on f32: wrong values`.
    pub(crate) fn signature(&self) -> String {
        let ops = Vec::from_iter(self.ops());
        let ops = if ops.is_empty() { "no op".to_owned() } else { ops.join(", ") };
        let form = self.specimen.form.map(|form| format!(", in the form {}", form.name()));
        let ops = if self.specimen.differentiates { format!("the gradient of {ops}") } else { ops };
        format!("{ops} on {}{}: {}", self.kind(), form.unwrap_or_default(), self.symptom.words())
    }

    /// As reports group it.
    pub(crate) fn failing(&self) -> Failing<'_> {
        let said =
            self.message.lines().take_while(|line| !line.starts_with("its standard error ends"));
        Failing {
            kind: Kind::Symptom(self.symptom),
            traits: self.specimen.traits(),
            said: said.collect(),
            family: Vec::from_iter(self.ops()).join(", "),
            size: (self.nodes(), self.specimen.inputs.values().map(Tensor::len).sum()),
        }
    }

    pub(super) fn fingerprint(&self) -> Fingerprint {
        let mut ops = self.ops();
        if ops.len() > 1 {
            ops.remove(BYSTANDER);
        } else if ops.contains(BYSTANDER) {
            // No op matters, so the fault is in what the form adds.
            ops.extend(self.specimen.form.map(|form| form.name().to_owned()));
        }
        let kind = (self.nodes() < 2).then(|| self.kind());
        Fingerprint {
            ops,
            kind,
            form: self.specimen.form,
            symptom: self.symptom,
            words: self.words(),
        }
    }

    /// Whether the symptom is the same, and any error is in much the same words. A result of the
    /// wrong shape also counts for a larger graph that was refused, since its reader would refuse it.
    pub(super) fn resembles(&self, other: &Self) -> bool {
        let is_cause = self.symptom == Symptom::WrongType
            && other.symptom == Symptom::Refused
            && self.nodes() < other.nodes();
        is_cause || self.symptom == other.symptom && are_alike(&self.words(), &other.words())
    }

    fn ops(&self) -> BTreeSet<String> {
        self.specimen.graph.body.all_nodes().iter().map(|node| node.op.clone()).collect()
    }

    fn kind(&self) -> &'static str {
        let nodes = self.specimen.graph.body.all_nodes();
        let values = nodes.iter().flat_map(|node| node.input(0).into_iter().chain(node.results()));
        let outputs = self.specimen.graph.body.outputs.iter().copied().filter(|_| nodes.is_empty());
        let tensors: Vec<_> =
            values.chain(outputs).filter_map(|value| self.centre(value)).collect();
        match tensors.iter().map(Tensor::dtype).max() {
            _ if tensors.iter().any(|tensor| tensor.len() == 0) => "empty tensors",
            Some(dtype) if dtype.is_narrow_float() => "halves",
            Some(DType::F32) => "f32",
            Some(DType::F64) => "f64",
            Some(DType::Bool) => "bools",
            _ => "integers",
        }
    }

    /// Those of the backend's error, if it gave one, without numbers and the likes of `x1`.
    fn words(&self) -> BTreeSet<String> {
        let is_error = matches!(self.symptom, Symptom::Refused | Symptom::Crashed);
        let words = self.message.split(|c: char| !c.is_alphanumeric() && c != '_');
        let plain =
            words.filter(|it| is_error && it.len() > 1 && it.chars().all(char::is_alphabetic));
        plain.map(str::to_owned).collect()
    }

    pub(super) fn centre(&self, value: ValueId) -> Option<Tensor> {
        Some(self.envelope.get(value)?.centre.clone())
    }

    pub(super) fn top_nodes(&self) -> &[Node] {
        &self.specimen.graph.body.nodes
    }
}

/// What tells one fault from another, as far as a shrunk failure shows.
pub(super) struct Fingerprint {
    ops: BTreeSet<String>,
    /// Of the tensors of a single node. Kernels are written for a dtype, and rewrites are not.
    kind: Option<&'static str>,
    form: Option<Form>,
    symptom: Symptom,
    words: BTreeSet<String>,
}

impl Fingerprint {
    /// A rewrite that is wrong may show in several ways, and in a larger graph too. But two ops, such
    /// as the two of quantisation, are common to many rewrites.
    pub(super) fn explains(&self, later: &Self) -> bool {
        let is_same_symptom = self.symptom == later.symptom && are_alike(&self.words, &later.words);
        let is_same_form = self.form.is_some() && self.form == later.form;
        match (self.kind, later.kind) {
            _ if is_same_form && is_same_symptom && !self.words.is_empty() => true,
            (None, None) if self.ops == later.ops => true,
            (None, None) if self.ops.len() > 2 && self.ops.is_subset(&later.ops) => true,
            (None, None) if !self.words.is_empty() => {
                is_same_symptom && !self.ops.is_disjoint(&later.ops)
            }
            (own, other) => own == other && self.ops == later.ops && is_same_symptom,
        }
    }
}

/// Two thirds of all their words are shared.
fn are_alike(a: &BTreeSet<String>, b: &BTreeSet<String>) -> bool {
    3 * a.intersection(b).count() >= 2 * a.union(b).count()
}
