//! Fills in what the first two versions of ONNX's file format leave unsaid.

use super::proto::{AttributeProto, AttributeType, GraphProto, ModelProto, OperatorSetIdProto};

/// Version 2 brought the types of attributes, and version 3 the import of opsets.
pub(super) fn upgraded(mut model: ModelProto) -> ModelProto {
    if matches!(model.ir_version, 1 | 2) && model.opset_import.is_empty() {
        model.opset_import.push(OperatorSetIdProto { domain: String::new(), version: 1 });
    }
    if let (1, Some(graph)) = (model.ir_version, &mut model.graph) {
        type_attributes(graph);
    }
    model
}

fn type_attributes(graph: &mut GraphProto) {
    for attr in graph.node.iter_mut().flat_map(|node| &mut node.attribute) {
        if attr.r#type() == AttributeType::Undefined {
            attr.set_type(type_of_value(attr));
        }
        if let Some(body) = &mut attr.g {
            type_attributes(body);
        }
    }
}

/// An empty list leaves no trace in the file, and is taken for one of integers.
fn type_of_value(attr: &AttributeProto) -> AttributeType {
    let held = [
        (attr.i.is_some(), AttributeType::Int),
        (attr.f.is_some(), AttributeType::Float),
        (attr.s.is_some(), AttributeType::String),
        (attr.t.is_some(), AttributeType::Tensor),
        (attr.g.is_some(), AttributeType::Graph),
        (!attr.floats.is_empty(), AttributeType::Floats),
        (!attr.strings.is_empty(), AttributeType::Strings),
    ];
    held.into_iter().find(|(is_held, _)| *is_held).map_or(AttributeType::Ints, |(_, kind)| kind)
}
