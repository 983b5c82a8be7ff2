//! What each op means: one record per op, a folder per family. Nothing here knows about passes or
//! the device.
//!
//! Evaluation has no body per dtype. Movement copies bit patterns, and arithmetic widens (see
//! [`Wide`](crate::tensor::Wide)) and rounds once.

// Each module imports only from those declared above it. Blank lines keep rustfmt from reordering
// the groups.
mod access;
mod bodies;
mod fault;
mod idiom;
mod link;
mod rounding;
pub(crate) mod signature;
mod term;

mod tape;

mod call;
mod record;
mod validate;

// Arithmetic that the families share.
mod extended;
mod extrema;
mod lanes;
mod sum;
mod trips;

// Families that need no other.
mod elementwise;
mod generate;
mod linalg;
mod movement;
mod nn;
mod random;
mod signal;

// Families that build on others.
mod attention;
mod classic;
mod container;
pub(crate) mod control;
mod image;
mod indexing;
mod order;
mod quantise;
mod recurrent;
mod reduce;
mod text;
mod training;
mod window;

pub(crate) mod registry;

pub(crate) use access::{Access, Fold, Part, Source, Walk};
pub(crate) use attention::flex::Flex;
pub(crate) use bodies::Bodies;
pub(crate) use call::{Call, axes, axis, extents};
pub(crate) use fault::{Fault, OpResult, ensure, refuse, unsupported};
pub(crate) use idiom::{Attention, Convolution, Gathering, Gemm, Idiom, Lanes, Pooling, Slide};
pub(crate) use indexing::index;
pub(crate) use link::{Link, Links};
pub(crate) use record::{Flow, InPlace, Law, Meaning, OPSETS, Op, Operands, Prepared};
pub(crate) use registry::{newest_opset, resolve};
pub(crate) use rounding::{Accumulator, Discontinuity, Rounding, Unspecified};
pub(crate) use tape::{Derivative, Tape};
pub(crate) use term::{Attrs, Emitter, Term};
pub(crate) use training::gradient::{GRADIENT, GradientNames};
pub(crate) use trips::TripPath;
pub(crate) use validate::{check_addressable, check_node, implied_dtype, prepare};

#[cfg(test)]
mod tests;
