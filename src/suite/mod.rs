//! The cases under the paths that a user names: finding their files, and choosing among them.

#[cfg(test)]
mod coverage;
mod find;
mod lookup;
mod select;
mod shard;

pub(crate) use find::{Found, find, find_near};
pub(crate) use lookup::find_case;
pub(crate) use select::{NO_LINE, Selected, Selection};
pub(crate) use shard::Shard;
