//! Tensors, types and plain attributes as protobuf messages.

use prost::bytes::Bytes;

use crate::error::Result;
use crate::ir::{Attr, Dim, InputType};
use crate::onnx::proto::{
    AttributeProto, AttributeType, ContainerProto, ContainerTypeProto, Dimension, GraphProto,
    TensorProto, TensorShapeProto, TensorTypeProto, TypeProto, ValueInfoProto,
};
use crate::tensor::{DType, Tensor};

/// Lends a tensor's bytes to a message, since a model's weights are too large to copy lightly.
struct Elements(Tensor);

impl AsRef<[u8]> for Elements {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

/// Of a tensor that is no container.
pub(super) fn tensor(name: &str, tensor: &Tensor) -> TensorProto {
    let texts = || (0..tensor.len()).map(|i| tensor.text(i).as_bytes().to_vec()).collect();
    let (raw_data, string_data) = match tensor.dtype() {
        DType::String => (None, texts()),
        dtype if dtype.is_packed() => (Some(tensor.packed().into()), Vec::new()),
        _ => (Some(Bytes::from_owner(Elements(tensor.clone()))), Vec::new()),
    };
    TensorProto {
        name: name.to_owned(),
        dims: tensor.shape().iter().map(|&extent| extent as i64).collect(),
        data_type: tensor.dtype().onnx_code() as i32,
        raw_data,
        string_data,
        ..TensorProto::default()
    }
}

pub(super) fn container(name: &str, value: &Tensor) -> Result<ContainerProto> {
    let (mut proto, items) = (
        ContainerProto { name: name.to_owned(), elem_type: 1, ..Default::default() },
        value.to_items()?,
    );
    if value.dtype().item().is_some_and(DType::is_container) {
        proto.elem_type = 3;
        proto.sequences = items.iter().map(|it| container("", it)).collect::<Result<_>>()?;
    } else {
        proto.tensors = items.iter().map(|it| tensor("", it)).collect();
    }
    Ok(proto)
}

pub(super) fn value_info(name: String, ty: Option<&InputType>) -> ValueInfoProto {
    ValueInfoProto { name, r#type: ty.map(type_proto) }
}

/// An attribute that names a type.
pub(super) fn type_attribute(name: &str, dtype: DType) -> AttributeProto {
    let tp = Some(Box::new(type_proto(&InputType { dtype, dims: None })));
    AttributeProto {
        name: name.to_owned(),
        tp,
        r#type: AttributeType::TypeProto.into(),
        ..Default::default()
    }
}

fn type_proto(ty: &InputType) -> TypeProto {
    if let Some(dtype) = ty.dtype.item() {
        let elem_type = Some(type_proto(&InputType { dtype, dims: None }));
        let container = Some(Box::new(ContainerTypeProto { elem_type }));
        return match ty.dtype.is_optional() {
            true => TypeProto { optional_type: container, ..TypeProto::default() },
            false => TypeProto { sequence_type: container, ..TypeProto::default() },
        };
    }
    let dimension = |dim: &Dim| match dim {
        Dim::Fixed(extent) => Dimension { dim_value: Some(*extent as i64), dim_param: None },
        Dim::Symbol(name) => {
            Dimension { dim_value: None, dim_param: (!name.is_empty()).then(|| name.clone()) }
        }
    };
    let shape = |dims: &Vec<Dim>| TensorShapeProto { dim: dims.iter().map(dimension).collect() };
    TypeProto {
        tensor_type: Some(TensorTypeProto {
            elem_type: ty.dtype.onnx_code() as i32,
            shape: ty.dims.as_ref().map(shape),
        }),
        ..TypeProto::default()
    }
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
