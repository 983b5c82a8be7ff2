//! The cases under the paths that a user names: finding their files, and choosing among them.

mod audit;
#[cfg(test)]
mod coverage;
mod find;
mod lookup;
mod misnamed;
mod select;
mod shard;

pub(crate) use find::{Found, Search, find, find_near, search};
pub(crate) use lookup::find_case;
pub(crate) use select::{NO_LINE, Selected, Selection};
pub(crate) use shard::{Shard, hash};
