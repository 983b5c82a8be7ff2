//! Ops that slide a window over spatial axes: convolution and pooling.

mod conv;
mod geometry;

use super::Op;

pub(super) const OPS: &[Op] = &[Op::new("Conv", conv::conv)];
