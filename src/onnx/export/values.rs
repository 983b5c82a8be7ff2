//! Tensors, types and plain attributes as protobuf messages.

use prost::bytes::Bytes;

use crate::ir::{Attr, Dim, InputType};
use crate::onnx::proto::{
    AttributeProto, AttributeType, Dimension, GraphProto, TensorProto, TensorShapeProto,
    TensorTypeProto, TypeProto, ValueInfoProto,
};
use crate::tensor::Tensor;

/// Lends a tensor's bytes to a message, since a model's weights are too large to copy lightly.
struct Elements(Tensor);

impl AsRef<[u8]> for Elements {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

pub(super) fn tensor(name: &str, tensor: &Tensor) -> TensorProto {
    TensorProto {
        name: name.to_owned(),
        dims: tensor.shape().iter().map(|&extent| extent as i64).collect(),
        data_type: tensor.dtype().onnx_code() as i32,
        raw_data: Some(Bytes::from_owner(Elements(tensor.clone()))),
        ..TensorProto::default()
    }
}

pub(super) fn value_info(name: String, ty: Option<&InputType>) -> ValueInfoProto {
    let dimension = |dim: &Dim| match dim {
        Dim::Fixed(extent) => Dimension { dim_value: Some(*extent as i64), dim_param: None },
        Dim::Symbol(name) => {
            Dimension { dim_value: None, dim_param: (!name.is_empty()).then(|| name.clone()) }
        }
    };
    let shape = |dims: &Vec<Dim>| TensorShapeProto { dim: dims.iter().map(dimension).collect() };
    let r#type = ty.map(|ty| TypeProto {
        tensor_type: Some(TensorTypeProto {
            elem_type: ty.dtype.onnx_code() as i32,
            shape: ty.dims.as_ref().map(shape),
        }),
        ..TypeProto::default()
    });
    ValueInfoProto { name, r#type }
}

/// `subgraph` is the exported form of an attribute that is one.
pub(super) fn attribute(name: &str, attr: &Attr, subgraph: Option<GraphProto>) -> AttributeProto {
    let mut proto = AttributeProto { name: name.to_owned(), ..AttributeProto::default() };
    let kind = match attr {
        Attr::Int(value) => {
            proto.i = Some(*value);
            AttributeType::Int
        }
        Attr::Float(value) => {
            proto.f = Some(*value as f32);
            AttributeType::Float
        }
        Attr::String(text) => {
            proto.s = Some(text.clone().into_bytes());
            AttributeType::String
        }
        Attr::Ints(values) => {
            proto.ints.clone_from(values);
            AttributeType::Ints
        }
        Attr::Floats(values) => {
            proto.floats = values.iter().map(|&value| value as f32).collect();
            AttributeType::Floats
        }
        Attr::Strings(texts) => {
            proto.strings = texts.iter().cloned().map(String::into_bytes).collect();
            AttributeType::Strings
        }
        Attr::Tensor(value) => {
            proto.t = Some(Box::new(tensor("", value)));
            AttributeType::Tensor
        }
        Attr::Graph(_) => {
            proto.g = subgraph.map(Box::new);
            AttributeType::Graph
        }
    };
    proto.set_type(kind);
    proto
}
