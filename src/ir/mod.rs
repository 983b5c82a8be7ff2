//! The pure value graph. It says what is computed and nothing about storage.
//!
//! Ids are unique across a graph and all its subgraphs, and survive every pass, so side tables are
//! plain vectors and a subgraph captures an outer value just by using its id.

mod attr;
mod builder;
pub(crate) mod edit;
mod extension;
mod graph;
mod id;
mod input;
mod print;
mod table;
mod verify;

pub(crate) use attr::Attr;
pub use attr::{Attribute, Subgraph};
pub use builder::{GraphBuilder, NodeSpec};
pub(crate) use extension::Extension;
pub use graph::Graph;
pub(crate) use graph::{Block, Names, Node, Priority};
pub(crate) use id::{NodeId, ValueId};
pub(crate) use input::{Dim, InputType};
pub(crate) use table::Table;
pub(crate) use verify::verify_scopes;

/// The opset of a graph that names none. Stored cases rely on it, so it never changes.
pub(crate) const DEFAULT_OPSET: u32 = 21;

/// The deepest nesting of subgraphs. Walks recurse by nesting, never by the number of nodes.
pub(crate) const MAX_NESTING: usize = 32;
