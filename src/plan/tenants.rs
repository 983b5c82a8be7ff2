//! What each buffer holds, and which are live when.

use super::{BufferId, Payload, Plan, Step};
use crate::ir::{Block, NodeId, ValueId};
use crate::text::one_line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A constant.
    Weights,
    /// An input, or a node's result.
    Activations,
    /// A copy on its way to or from a task, or a partial result.
    Staging,
}

impl Role {
    pub(crate) const ALL: [Role; 3] = [Role::Weights, Role::Activations, Role::Staging];

    pub(crate) fn name(self) -> &'static str {
        ["weights", "activations", "staging"][self as usize]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tenant {
    pub(crate) role: Role,
    /// The first value to lie there.
    pub(crate) value: Option<ValueId>,
}

/// The constants as they are loaded, or one step.
pub(crate) struct Moment<'a> {
    pub(crate) step: Option<&'a Step>,
    pub(crate) acquired: &'a [BufferId],
    /// Whether each buffer is live.
    pub(crate) live: &'a [bool],
    /// By role.
    pub(crate) bytes: [usize; 3],
}

impl Plan {
    /// By buffer.
    pub(crate) fn tenants(&self) -> Vec<Tenant> {
        fn name_staged(steps: &[Step], tenants: &mut [Tenant]) {
            for step in steps {
                for transfer in step.action.transfers() {
                    let Payload::Box { value, .. } = transfer.payload else { continue };
                    for view in [&transfer.from, &transfer.to] {
                        tenants[view.buffer.0].value.get_or_insert(value);
                    }
                }
                step.action.bodies().iter().for_each(|body| name_staged(body, tenants));
            }
        }
        let mut tenants = vec![Tenant { role: Role::Staging, value: None }; self.buffers.len()];
        let constants = self.constants.iter().map(|(value, _)| (*value, Role::Weights));
        let others = self
            .graph
            .all_blocks()
            .flat_map(Block::defined)
            .map(|value| (value, Role::Activations));
        for (value, role) in constants.chain(others) {
            let tenant = &mut tenants[self.homes[value].buffer.0];
            if tenant.value.is_none() {
                *tenant = Tenant { role, value: Some(value) };
            }
        }
        name_staged(&self.steps, &mut tenants);
        tenants
    }

    /// Shows each moment in order, with each subgraph's steps once.
    pub(crate) fn replay_memory(&self, tenants: &[Tenant], visit: &mut dyn FnMut(Moment)) {
        let mut replay =
            Replay { plan: self, tenants, live: vec![false; tenants.len()], bytes: [0; 3], visit };
        replay.arrive(
            None,
            &Vec::from_iter(self.constants.iter().map(|(value, _)| self.homes[*value].buffer)),
        );
        replay.steps(&self.steps);
    }

    /// `'x' (weights)`, or `a staged copy of 'x'`.
    pub(crate) fn describe_tenant(&self, Tenant { role, value }: Tenant) -> String {
        let name = |value| one_line(self.name(value));
        match (role, value.filter(|value| usize::from(*value) < self.names.0.len())) {
            (Role::Staging, Some(value)) => format!("a staged copy of '{}'", name(value)),
            (_, Some(value)) => format!("'{}' ({})", name(value), role.name()),
            (_, None) => "partial results".to_owned(),
        }
    }

    /// Words for the time of a [`Moment`], whose step belongs to this node.
    pub(crate) fn describe_moment(&self, step: Option<Option<NodeId>>) -> String {
        match step {
            Some(Some(node)) => format!("in {}", one_line(&self.nodes()[node].label(&self.names))),
            Some(None) => "as the inputs are loaded".to_owned(),
            None => "as the constants are loaded".to_owned(),
        }
    }
}

struct Replay<'a> {
    plan: &'a Plan,
    tenants: &'a [Tenant],
    live: Vec<bool>,
    bytes: [usize; 3],
    visit: &'a mut dyn FnMut(Moment),
}

impl Replay<'_> {
    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            self.arrive(Some(step), &step.acquire);
            step.action.bodies().iter().for_each(|body| self.steps(body));
            for &id in &step.release {
                self.live[id.0] = false;
                self.bytes[self.tenants[id.0].role as usize] -= self.plan.buffer(id).total_bytes();
            }
        }
    }

    fn arrive(&mut self, step: Option<&Step>, acquired: &[BufferId]) {
        for &id in acquired {
            self.live[id.0] = true;
            self.bytes[self.tenants[id.0].role as usize] += self.plan.buffer(id).total_bytes();
        }
        (self.visit)(Moment { step, acquired, live: &self.live, bytes: self.bytes });
    }
}
