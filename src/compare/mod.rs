//! Tolerances: what differs between two tensors, and by how much. Nothing here knows about graphs.

mod approximate;
mod closeness;
mod comparison;
mod tolerance;

pub(crate) use closeness::Closeness;
pub(crate) use comparison::Comparison;
pub(crate) use tolerance::Tolerance;
