//! Conversion between dtypes. The rules are those of [`Wide::encode`](crate::tensor::Wide::encode).

use super::map::unary_to;
use crate::ops::{Call, OpResult, Prepared, ensure};
use crate::tensor::widened;

pub(super) fn cast(call: &Call) -> OpResult<Prepared> {
    let to = call.dtype("to")?.expect("a required attribute");
    // The spec gives these two a meaning for float8 targets only.
    call.flag("saturate", true)?;
    let mode = call.string("round_mode").unwrap_or("up");
    ensure!(
        matches!(mode, "up" | "down" | "nearest"),
        "round_mode must be up, down or nearest, not '{mode}'"
    );
    widened!(call.input(0).dtype, unary_to(call, to, |x| x))
}
