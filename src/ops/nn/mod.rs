//! The layers of neural networks that are not elementwise.

mod softmax;

use super::Op;

pub(super) const OPS: &[Op] = &[Op::new("Softmax", softmax::softmax)];
