//! Tolerances: what differs between two tensors, and by how much. Nothing here knows about graphs.

mod tolerance;

pub(crate) use tolerance::Tolerance;
