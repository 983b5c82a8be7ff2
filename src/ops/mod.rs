//! What each op means: one record per op, a folder per family. Nothing here knows about passes or
//! the device.
//!
//! Evaluation has no body per dtype. Movement copies bit patterns, and arithmetic widens (see
//! [`Wide`](crate::tensor::Wide)) and rounds once.

mod access;
mod call;
pub(crate) mod control;
mod extended;
mod fault;
mod idiom;
mod record;
pub(crate) mod registry;
mod rounding;
pub(crate) mod signature;
mod validate;

mod attention;
mod classic;
mod elementwise;
mod generate;
mod image;
mod indexing;
mod linalg;
mod movement;
mod nn;
mod order;
mod quantise;
mod random;
mod recurrent;
mod reduce;
mod signal;
mod training;
mod window;

pub(crate) use access::{Access, Fold, Part, Source, Walk};
pub(crate) use attention::flex::Flex;
pub(crate) use call::{Call, axes, axis, extents};
pub(crate) use fault::{Fault, OpResult, ensure, refuse, unsupported};
pub(crate) use idiom::{Convolution, Idiom, Pooling, Slide};
pub(crate) use record::{Flow, InPlace, Law, Meaning, Op, Operands, Prepared};
pub(crate) use rounding::{Accumulator, Discontinuity, Rounding, Unspecified};
pub(crate) use validate::{
    OPSETS, check_addressable, check_node, implied_dtype, newest_opset, prepare, resolve,
};

#[cfg(test)]
mod tests;
