//! What tools write although the spec does not, and what runtimes make of it. A decoded model is
//! mended here, so that the importer sees only the plain spelling. The file is never changed.

use super::proto::{
    AttributeProto, AttributeType, GraphProto, ModelProto, NodeProto, OperatorSetIdProto,
    TensorProto,
};
use super::scope;
use crate::ops::signature;
use crate::tensor::DType;

/// The IR versions that brought an attribute's `type`, and a model's `opset_import`.
const TYPED_ATTRIBUTES: i64 = 2;
const OPSET_IMPORTS: i64 = 3;

/// onnxruntime had this op before ONNX did, and its optimiser writes it into models of any opset.
const LAYER_NORMALIZATION: &str = "LayerNormalization";

/// Ops that are found in ONNX's domain where no opset defines them: the experimental ones that its
/// checker lets through, and those that onnxruntime registers there.
const UNOFFICIAL_OPS: [&str; 16] = [
    "ATen",
    "Affine",
    "ConstantFill",
    "Crop",
    "DynamicSlice",
    "GRUUnit",
    "GivenTensorFill",
    "ImageScaler",
    "MeanVarianceNormalization",
    "MemcpyFromHost",
    "MemcpyToHost",
    "ParametricSoftplus",
    "Scale",
    "ScaledTanh",
    "SimplifiedLayerNormalization",
    "ThresholdedRelu",
];

pub(super) fn is_unofficial(op: &str) -> bool {
    UNOFFICIAL_OPS.contains(&op)
}

/// The opset whose version of the op a node means, in a model that imports this one.
pub(super) fn meant_opset(op: &str, imported: u32) -> u32 {
    match op {
        LAYER_NORMALIZATION => imported.max(signature::versions(op)[0].since),
        _ => imported,
    }
}

pub(super) fn mend(model: &mut ModelProto) {
    if model.opset_import.is_empty() && (1..OPSET_IMPORTS).contains(&model.ir_version) {
        model.opset_import.push(OperatorSetIdProto { domain: String::new(), version: 1 });
    }
    let lacks_types = (1..TYPED_ATTRIBUTES).contains(&model.ir_version);
    model.graph.iter_mut().for_each(|it| Mender { lacks_types, is_in_function: false }.graph(it));
    let mender = Mender { lacks_types, is_in_function: true };
    for function in &mut model.functions {
        function.node.iter_mut().for_each(|node| mender.node(node));
        function.attribute_proto.iter_mut().for_each(|attr| mender.attribute(attr));
    }
}

#[derive(Clone, Copy)]
struct Mender {
    lacks_types: bool,
    is_in_function: bool,
}

impl Mender {
    fn graph(self, graph: &mut GraphProto) {
        graph.initializer.iter_mut().for_each(narrow_elements);
        graph.node.iter_mut().for_each(|node| self.node(node));
    }

    fn node(self, node: &mut NodeProto) {
        if scope::domain(&node.domain).is_empty() {
            node.attribute.retain(|attr| !says_nothing(&node.op_type, attr));
        }
        node.attribute.iter_mut().for_each(|attr| self.attribute(attr));
    }

    fn attribute(self, attr: &mut AttributeProto) {
        if let Some(held) = held_type(attr) {
            if self.lacks_types && attr.r#type() == AttributeType::Undefined {
                attr.set_type(held);
            }
            // An inliner may fill in the value and leave the reference behind.
            if !self.is_in_function {
                attr.ref_attr_name.clear();
            }
        }
        attr.t.iter_mut().for_each(|tensor| narrow_elements(tensor));
        attr.g.iter_mut().for_each(|graph| self.graph(graph));
    }
}

/// Whether an op of ONNX's own domain means the same without this attribute.
fn says_nothing(op: &str, attr: &AttributeProto) -> bool {
    match (op, &*attr.name) {
        (_, "auto_pad") => attr.s.as_ref().is_some_and(Vec::is_empty),
        // The one op whose schema allows any other attribute.
        (LAYER_NORMALIZATION, name) => {
            signature::versions(op).iter().all(|version| version.attr(name).is_none())
        }
        _ => false,
    }
}

/// ONNX's checker passes over an attribute with such a name, which is some tool's own note.
pub(super) fn is_note(attribute: &str) -> bool {
    attribute.starts_with("__")
}

/// The type of the value that an attribute holds, whatever it declares.
fn held_type(attr: &AttributeProto) -> Option<AttributeType> {
    let fields = [
        (attr.f.is_some(), AttributeType::Float),
        (attr.i.is_some(), AttributeType::Int),
        (attr.s.is_some(), AttributeType::String),
        (attr.t.is_some(), AttributeType::Tensor),
        (attr.g.is_some(), AttributeType::Graph),
        (!attr.floats.is_empty(), AttributeType::Floats),
        (!attr.ints.is_empty(), AttributeType::Ints),
        (!attr.strings.is_empty(), AttributeType::Strings),
    ];
    fields.into_iter().find_map(|(is_set, ty)| is_set.then_some(ty))
}

/// Narrow integers are stored in wider fields, where some tools write 200 for the i8 -56. Runtimes
/// convert them as C does, which also makes any bool but 0 true.
fn narrow_elements(tensor: &mut TensorProto) {
    let narrow: fn(i32) -> i32 = match DType::from_onnx_code(tensor.data_type.into()) {
        Some(DType::I8) => |value| (value as i8).into(),
        Some(DType::U8) => |value| (value as u8).into(),
        Some(DType::I16) => |value| (value as i16).into(),
        Some(DType::U16) => |value| (value as u16).into(),
        Some(DType::U32) => {
            return tensor.uint64_data.iter_mut().for_each(|it| *it = (*it as u32).into());
        }
        Some(DType::Bool) => {
            if let Some(raw) = tensor.raw_data.as_mut().filter(|raw| raw.iter().any(|&it| it > 1)) {
                *raw = raw.iter().map(|&byte| byte.min(1)).collect();
            }
            |value| (value != 0).into()
        }
        _ => return,
    };
    tensor.int32_data.iter_mut().for_each(|value| *value = narrow(*value));
}
