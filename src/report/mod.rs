//! Reports, each a pure function of a run's results. Nothing here knows how cases are executed.

mod json;
mod junit;
mod ops;
mod terminal;

pub(crate) use crate::file::write_atomically;
pub(crate) use json::json;
pub(crate) use junit::junit;
pub(crate) use ops::OpListing;
pub(crate) use terminal::terminal;
