//! Attributes that name a precision to compute in. ONNX defines them by casts, which may lose digits.

use crate::ops::{Call, OpResult, ensure};
use crate::tensor::{DType, Wide};

/// The float dtype that an attribute asks an op to work in.
pub(in crate::ops) fn working_dtype(call: &Call, name: &str) -> OpResult<Option<DType>> {
    let dtype = call.dtype(name)?;
    if let Some(dtype) = dtype {
        ensure!(dtype.is_float(), "{name} must be a float dtype, not {dtype}");
    }
    Ok(dtype)
}

pub(super) fn stash_type(call: &Call) -> OpResult<DType> {
    Ok(working_dtype(call, "stash_type")?.unwrap_or(DType::F32))
}

/// `stash_type`, unless it holds every value of the first operand's dtype.
pub(super) fn lossy_stash_type(call: &Call) -> OpResult<Option<DType>> {
    let (stash, own) = (stash_type(call)?, call.input(0).dtype);
    Ok((stash != own && stash.bits() <= own.bits()).then_some(stash))
}

/// Rounds each value to `dtype`, if there is one.
pub(in crate::ops) fn cast(values: &mut [f64], dtype: Option<DType>) {
    if let Some(dtype) = dtype {
        values.iter_mut().for_each(|value| *value = value.rounded(dtype));
    }
}
