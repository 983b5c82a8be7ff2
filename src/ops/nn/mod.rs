//! The layers of neural networks that are not elementwise.

mod conv;
mod softmax;
mod window;

use super::Op;

pub(super) const OPS: &[Op] = &[Op::new("Conv", conv::conv), Op::new("Softmax", softmax::softmax)];
