//! ONNX's Gradient op. Its meaning lies in the graph around it, so only its types are known here,
//! and the `gradient` module puts other nodes in its place before anything runs.

use crate::ir::{Attr, Node};
use crate::ops::{Call, OpResult, Prepared, ensure, unsupported};

pub(crate) const GRADIENT: &str = "ai.onnx.preview.training.Gradient";

/// The values that a node which fits the signature names.
pub(crate) struct GradientNames<'a> {
    pub(crate) xs: &'a [String],
    pub(crate) zs: &'a [String],
    pub(crate) y: &'a str,
}

impl<'a> GradientNames<'a> {
    pub(crate) fn of(node: &'a Node) -> Self {
        let list = |name| {
            if let Some(Attr::Strings(list)) = node.attrs.get(name) { &list[..] } else { &[] }
        };
        let Attr::String(y) = &node.attrs["y"] else { unreachable!("a checked attribute") };
        Self { xs: list("xs"), zs: list("zs"), y }
    }
}

pub(super) fn gradient(call: &Call) -> OpResult<Prepared> {
    ["xs", "zs", "y"].into_iter().for_each(|name| _ = call.attr(name));
    let GradientNames { xs, zs, .. } = GradientNames::of(call.node);
    let (named, inputs, outputs) =
        (xs.len() + zs.len(), call.inputs().count(), call.output_count());
    ensure!(named == inputs, "xs and zs name {named} values, but it has {inputs} inputs");
    ensure!(xs.len() == outputs, "xs names {} values, but it has {outputs} outputs", xs.len());
    Prepared::several(call.inputs().take(outputs).cloned().collect(), |_| {
        unsupported!("it can be computed only at the top level of a whole graph")
    })
}
