//! A graph on which a backend failed, with all that is needed to shrink it and write it out.

use super::specimen::Specimen;
use crate::bounds::{Envelope, Rules};
use crate::ir::{Node, ValueId};
use crate::outcome::Symptom;
use crate::tensor::{DType, Tensor};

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

    /// Failures with one signature count as one: `Mul, Add on floats: wrong values`.
    pub(crate) fn signature(&self) -> String {
        let nodes = self.specimen.graph.body.all_nodes();
        let mut ops: Vec<_> = nodes.iter().map(|node| node.op.as_str()).collect();
        ops.sort_unstable();
        ops.dedup();
        let values = nodes.iter().flat_map(|node| node.input(0).into_iter().chain(node.results()));
        let tensors: Vec<_> = values.filter_map(|value| self.centre(value)).collect();
        let kind = match tensors.iter().map(Tensor::dtype).max() {
            _ if tensors.iter().any(|tensor| tensor.len() == 0) => "empty tensors",
            Some(dtype) if dtype.is_narrow_float() => "halves",
            Some(DType::F32) => "f32",
            Some(DType::F64) => "f64",
            Some(DType::Bool) => "bools",
            _ => "integers",
        };
        let ops = if ops.is_empty() { "no op".to_owned() } else { ops.join(", ") };
        format!("{ops} on {kind}: {}", self.symptom.words())
    }

    pub(super) fn centre(&self, value: ValueId) -> Option<Tensor> {
        Some(self.envelope.get(value)?.centre.clone())
    }

    pub(super) fn top_nodes(&self) -> &[Node] {
        &self.specimen.graph.body.nodes
    }
}
