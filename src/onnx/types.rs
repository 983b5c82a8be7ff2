//! ONNX's types as ours. What we cannot hold is `Unsupported`, and what is no type is `Invalid`.

use super::decode::within;
use super::proto::{Dimension, TensorTypeProto, TypeProto, ValueInfoProto};
use crate::error::{Error, Result};
use crate::ir::{Dim, InputType};
use crate::tensor::DType;
use crate::tensor::shape::MAX_RANK;

pub(super) fn dtype(code: i32) -> Result<DType> {
    match (DType::from_onnx_code(code.into()), DType::foreign_name(code.into())) {
        (Some(dtype), _) => Ok(dtype),
        (None, Some(name)) => {
            Err(Error::unsupported(format!("the dtype {name} is not implemented")))
        }
        (None, None) if code == 0 => Err(Error::invalid("it has no dtype")),
        (None, None) => Err(Error::invalid(format!("{code} names no dtype"))),
    }
}

pub(super) fn check_rank(rank: usize) -> Result<()> {
    match rank {
        ..=MAX_RANK => Ok(()),
        _ => Err(Error::limit(format!("rank {rank} is over the limit of {MAX_RANK}"))),
    }
}

/// The declared type of a graph's input or output, or `None` if it has none. `role` says which.
pub(super) fn declared(info: &ValueInfoProto, role: &str) -> Result<Option<InputType>> {
    let ty = info.r#type.as_ref().map_or(Ok(None), of_proto);
    ty.map_err(|error| within(format_args!("the {role} '{}'", info.name), error))
}

/// The extents of the tensors in a sequence or an optional are not kept.
pub(super) fn of_proto(ty: &TypeProto) -> Result<Option<InputType>> {
    if let Some(container) = ty.sequence_type.as_ref().or(ty.optional_type.as_ref()) {
        let Some(InputType { dtype: item, .. }) =
            container.elem_type.as_ref().map_or(Ok(None), of_proto)?
        else {
            return Ok(None);
        };
        let dtype = if ty.sequence_type.is_some() { item.sequence() } else { item.optional() };
        let nested = || Error::unsupported(format!("a container of {item} is not implemented"));
        return Ok(Some(InputType { dtype: dtype.ok_or_else(nested)?, dims: None }));
    }
    let Some(tensor) = plain_tensor(ty)? else { return Ok(None) };
    let dims = tensor.shape.as_ref().map(|shape| &shape.dim);
    check_rank(dims.map_or(0, Vec::len))?;
    let dims = dims.map(|dims| dims.iter().map(dim).collect());
    Ok(Some(InputType { dtype: dtype(tensor.elem_type)?, dims }))
}

fn plain_tensor(ty: &TypeProto) -> Result<Option<&TensorTypeProto>> {
    let others = [
        (&ty.map_type, "maps"),
        (&ty.sparse_tensor_type, "sparse tensors"),
        (&ty.opaque_type, "opaque types"),
    ];
    match others.into_iter().find(|(field, _)| field.is_some()) {
        Some((_, kind)) => Err(Error::unsupported(format!("{kind} are not implemented"))),
        None => Ok(ty.tensor_type.as_ref().filter(|tensor| tensor.elem_type != 0)),
    }
}

/// Exporters write an unknown extent as nothing, as -1, or as a name that stands for any.
fn dim(dim: &Dimension) -> Dim {
    match (dim.dim_value.map(usize::try_from), dim.dim_param.as_deref()) {
        (Some(Ok(extent)), _) => Dim::Fixed(extent),
        (_, None | Some("?" | "*")) => Dim::Symbol(String::new()),
        (_, Some(name)) => Dim::Symbol(name.to_owned()),
    }
}
