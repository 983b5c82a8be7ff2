//! A compiled program as plain data: buffers cut over tiles, and the steps that move and compute
//! their elements. Nothing here knows how a plan was made.

mod description;
mod spec;
mod step;
mod storage;
mod tenants;

use std::sync::Arc;

use crate::infer::Facts;
use crate::ir::{Block, Names, Node, NodeId, Table, ValueId};
use crate::tensor::Tensor;

pub use description::Placement;
pub(crate) use description::{Decision, Description};
pub use spec::DeviceSpec;
pub(crate) use step::{Action, Kernel, Payload, Step, Task, Transfer};
pub(crate) use storage::{Buffer, BufferId, Piece, View};
pub(crate) use tenants::{Role, Tenant};

#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) names: Names,
    /// The graph that the steps carry out, after the passes.
    pub(crate) graph: Block,
    pub(crate) facts: Arc<Facts>,
    pub(crate) buffers: Vec<Buffer>,
    /// Where each value lies once it is made. Values that share storage name the same buffer.
    pub(crate) homes: Table<ValueId, View>,
    /// Written to their homes once, before the first run.
    pub(crate) constants: Vec<(ValueId, Tensor)>,
    pub(crate) steps: Vec<Step>,
    /// The bytes of each tile that the plan uses.
    pub(crate) tile_bytes: Vec<usize>,
}

impl Plan {
    pub(crate) fn buffer(&self, id: BufferId) -> &Buffer {
        &self.buffers[id.0]
    }

    pub(crate) fn nodes(&self) -> Table<NodeId, &Node> {
        self.graph.all_nodes().into_iter().map(|node| (node.id, node)).collect()
    }

    /// A value's name. The partial results of a reduction have an id but no name.
    pub(crate) fn name(&self, value: ValueId) -> &str {
        self.names.0.get(usize::from(value)).map_or("(partial results)", String::as_str)
    }
}
