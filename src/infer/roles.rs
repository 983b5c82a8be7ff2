//! Tells a graph's data from the values that only steer it: shapes, axes, indices and scales.

use std::collections::BTreeSet;

use super::{Facts, Refusals, declared_inputs};
use crate::ir::{Graph, Node, ValueId};
use crate::ops::signature::{self, Slot};
use crate::tensor::DType;

/// Each operand, with its slot if the op has a signature.
fn operands(node: &Node) -> impl Iterator<Item = (ValueId, Option<&'static Slot>)> {
    let signature = signature::in_force(&node.op, node.opset);
    let slot = move |position| signature.and_then(|it| it.input(position));
    node.inputs.iter().enumerate().filter_map(move |(at, value)| Some(((*value)?, slot(at))))
}

/// The operands that are not there to steer the node.
pub(crate) fn data_operands(node: &Node) -> impl Iterator<Item = ValueId> {
    // Range's parameters are its data too, and decide its dtype.
    let steers = |slot: &Slot| slot.holds_indices() || slot.is_parameter() && slot.name != "start";
    operands(node).filter(move |(_, slot)| !slot.is_some_and(steers)).map(|(value, _)| value)
}

/// The values that some node takes as a [parameter](Slot::is_parameter).
pub(crate) fn parameters(graph: &Graph) -> BTreeSet<ValueId> {
    let all = graph.body.all_nodes().into_iter().flat_map(operands);
    all.filter(|(_, slot)| slot.is_some_and(Slot::is_parameter)).map(|(value, _)| value).collect()
}

/// The dtypes that a graph computes on, as far as they can be inferred. Integers that come from a
/// shape or an index, or that only go into one, do not count.
pub(crate) fn data_dtypes(graph: &Graph) -> BTreeSet<DType> {
    let facts =
        Facts::of_block(&graph.body, &graph.names, &declared_inputs(graph), Refusals::Defer);
    let Ok(Facts { dtypes, .. }) = facts else {
        return graph.input_types.iter().map(|ty| ty.dtype.innermost()).collect();
    };
    let may_be_index = |value| matches!(dtypes.get(value), Some(DType::I32 | DType::I64));
    let (nodes, mut indices, mut measures) =
        (graph.body.all_nodes(), BTreeSet::new(), BTreeSet::new());
    for node in &nodes {
        let signature = signature::in_force(&node.op, node.opset);
        let reads_an_index = data_operands(node).any(|value| indices.contains(&value));
        for (position, result) in node.outputs.iter().enumerate() {
            let Some(result) = result.filter(|&it| may_be_index(it)) else { continue };
            if signature.and_then(|it| it.output(position)).is_some_and(Slot::holds_indices) {
                measures.insert(node.id);
            } else if !reads_an_index {
                continue;
            }
            indices.insert(result);
        }
    }
    let outputs = graph.body.all_blocks().flat_map(|block| block.outputs.iter().copied());
    let mut data: BTreeSet<_> = outputs.filter(|it| !indices.contains(it)).collect();
    for node in nodes.iter().rev() {
        let is_data = |result| data.contains(&result) || !may_be_index(result);
        let works_on_data = measures.contains(&node.id) || node.results().any(is_data);
        let counts = |&it: &ValueId| !indices.contains(&it) && (works_on_data || !may_be_index(it));
        data.extend(data_operands(node).filter(counts));
    }
    data.into_iter().filter_map(|value| Some(dtypes.get(value)?.innermost())).collect()
}
