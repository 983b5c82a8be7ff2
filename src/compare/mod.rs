//! Tolerances: what differs between two tensors, and by how much. Nothing here knows about graphs.

mod approximate;
mod closeness;
mod comparison;
mod error_map;
mod extent;
mod tolerance;

pub(crate) use closeness::Closeness;
pub(crate) use comparison::{Comparison, Difference, Mismatch};
pub(crate) use extent::{Extent, Short};
pub(crate) use tolerance::Tolerance;
