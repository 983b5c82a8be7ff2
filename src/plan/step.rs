//! The steps of a plan. Tiles run them in lockstep: all exchange, or all compute.

use smallvec::SmallVec;

use super::{BufferId, View};
use crate::ir::{NodeId, ValueId};
use crate::tensor::Region;

#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// The node that this is part of; none for a host stream.
    pub(crate) node: Option<NodeId>,
    /// Buffers whose life starts before the action.
    pub(crate) acquire: SmallVec<[BufferId; 4]>,
    pub(crate) action: Action,
    /// Buffers whose life ends after it.
    pub(crate) release: SmallVec<[BufferId; 4]>,
    /// The node feeds no output. It has its storage but is not run, so it cannot fault.
    pub(crate) idle: bool,
    /// The bytes that the action itself moves from one tile to another.
    pub(crate) exchanged_bytes: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// Streams an input from the host.
    Load {
        input: usize,
        to: View,
    },
    /// Streams an output to the host.
    Store {
        output: usize,
        from: View,
    },
    /// Writes a result that depends on no operand's elements.
    Literal {
        to: View,
    },
    /// Does nothing: the node's result is a view of its operand.
    Alias,
    Exchange(Vec<Transfer>),
    /// A gather. The indices go to each tile that holds a shard of the table, and each of those
    /// sends what they name to the result's tiles. So the table never moves.
    Lookup {
        table: View,
        indices: View,
        to: View,
    },
    Compute {
        kernel: Kernel,
        tasks: Vec<Task>,
    },
    /// `arms[1]` runs if the condition is true, else `arms[0]`. Each ends in a `Yield`.
    Branch {
        condition: View,
        arms: [Vec<Step>; 2],
    },
    /// Between trips the carried values rest in the node's results, where `initial` puts them.
    /// The body starts with an `Enter` and ends in a `Yield`.
    Loop {
        trip_count: Option<View>,
        condition: Option<View>,
        initial: Vec<Transfer>,
        body: Vec<Step>,
    },
    /// Gives a loop body its params.
    Enter {
        trip: View,
        condition: View,
        carried: Vec<Transfer>,
    },
    /// Copies a subgraph's outputs to its node's results. A loop body also gives its condition.
    Yield {
        condition: Option<View>,
        results: Vec<Transfer>,
    },
}

/// Copies between two views of one shape, on any tiles.
#[derive(Clone, Debug)]
pub(crate) struct Transfer {
    pub(crate) from: View,
    pub(crate) to: View,
    pub(crate) payload: Payload,
}

/// What a transfer is for. The device ignores it, and the checker holds the plan to it.
#[derive(Clone, Debug)]
pub(crate) enum Payload {
    /// A box of a value, on its way to or from the tile that computes with it.
    Box { value: ValueId, region: Region },
    /// One part of a movement op.
    Part(usize),
    /// The value that belongs to this result of an If or a Loop.
    Slot(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum Kernel {
    Elementwise,
    Reduce,
    /// Folds the slab `cuts[p]..cuts[p + 1]` of a reduced axis, or of a MatMul's depth, into row `p`
    /// of `partials`. `axes` names that axis in each operand that is read.
    ReducePart {
        partials: ValueId,
        axes: Vec<usize>,
        cuts: Vec<usize>,
    },
    /// Reduces the rows of `partials` into the result, each element of which stands for `count`.
    ReduceJoin {
        partials: ValueId,
        count: usize,
    },
    MatMul,
    /// A box of the result of an op that has an idiom, from the boxes that its links give.
    Block,
    /// Updates a box of the first operand where it lies, given all of the other operands.
    Patch,
    /// The op's plain evaluation, with every operand gathered on one tile.
    Whole,
}

/// One tile's share of a compute step. All its views lie on that tile.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub(crate) tile: usize,
    /// The box of the result to compute; unused by `Kernel::Whole`.
    pub(crate) region: Region,
    /// By slot, the box of each operand behind `region`.
    pub(crate) operands: Vec<Option<View>>,
    pub(crate) results: SmallVec<[Option<View>; 1]>,
}

impl Action {
    /// The step lists nested in this action.
    pub(crate) fn bodies(&self) -> &[Vec<Step>] {
        match self {
            Action::Branch { arms, .. } => arms,
            Action::Loop { body, .. } => std::slice::from_ref(body),
            _ => &[],
        }
    }

    pub(crate) fn bodies_mut(&mut self) -> &mut [Vec<Step>] {
        match self {
            Action::Branch { arms, .. } => arms,
            Action::Loop { body, .. } => std::slice::from_mut(body),
            _ => &mut [],
        }
    }

    pub(crate) fn transfers(&self) -> &[Transfer] {
        match self {
            Action::Exchange(transfers)
            | Action::Loop { initial: transfers, .. }
            | Action::Enter { carried: transfers, .. }
            | Action::Yield { results: transfers, .. } => transfers,
            _ => &[],
        }
    }

    /// Calls `visit` on every view that the action or its nested steps touch.
    pub(crate) fn visit_views(&self, visit: &mut dyn FnMut(&View)) {
        match self {
            Action::Load { to: view, .. }
            | Action::Store { from: view, .. }
            | Action::Literal { to: view }
            | Action::Branch { condition: view, .. } => visit(view),
            Action::Lookup { table, indices, to } => {
                [table, indices, to].into_iter().for_each(&mut *visit)
            }
            Action::Compute { tasks, .. } => {
                let slots = tasks.iter().flat_map(|task| task.operands.iter().chain(&task.results));
                slots.flatten().for_each(&mut *visit);
            }
            Action::Loop { trip_count, condition, .. } => {
                trip_count.iter().chain(condition).for_each(&mut *visit)
            }
            Action::Enter { trip, condition, .. } => {
                [trip, condition].into_iter().for_each(&mut *visit)
            }
            Action::Yield { condition, .. } => condition.iter().for_each(&mut *visit),
            Action::Alias | Action::Exchange(_) => {}
        }
        for transfer in self.transfers() {
            visit(&transfer.from);
            visit(&transfer.to);
        }
        self.bodies().iter().flatten().for_each(|step| step.action.visit_views(visit));
    }
}
