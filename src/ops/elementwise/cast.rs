//! Conversion between dtypes. The rules are those of [`Wide::encode`].

use super::map::unary_to;
use crate::ops::{Call, OpResult, Prepared, ensure};
use crate::tensor::{DType, Tensor, TensorType, Wide, widened};

pub(super) fn cast(call: &Call) -> OpResult<Prepared> {
    let to = call.dtype("to")?.expect("a required attribute");
    check_float8_options(call)?;
    widened!(call.input(0).dtype, unary_to(call, to, |x| x))
}

/// Opaque, since an elementwise op would broadcast with its second operand.
pub(super) fn cast_like(call: &Call) -> OpResult<Prepared> {
    fn convert<W: Wide>(x: &Tensor, to: DType) -> Tensor {
        Tensor::from_fn(to, x.shape(), |i| x.at::<W>(i))
    }
    check_float8_options(call)?;
    let (x, to) = (call.input(0), call.input(1).dtype);
    Prepared::single(TensorType::new(to, x.shape.clone()), move |operands| {
        Ok(widened!(operands[0].dtype(), convert(&operands[0], to)))
    })
}

/// The spec gives these two a meaning for float8 targets only.
fn check_float8_options(call: &Call) -> OpResult<()> {
    call.flag("saturate", true)?;
    let mode = call.string("round_mode").unwrap_or("up");
    ensure!(
        matches!(mode, "up" | "down" | "nearest"),
        "round_mode must be up, down or nearest, not '{mode}'"
    );
    Ok(())
}
