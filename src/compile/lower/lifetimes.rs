//! Ends each buffer's life as early as it can end.

use crate::compile::CompileOptions;
use crate::plan::{BufferId, Plan, Step};

/// A buffer is released in the block that acquired it, so one that a subgraph uses outlives the
/// whole If or Loop.
pub(super) fn release_after_last_use(plan: &mut Plan) {
    release_in(&mut plan.steps, &mut vec![(0, 0); plan.buffers.len()], 1);
}

/// `last_uses` has, for each buffer, the depth of the block that acquired it and a position there.
fn release_in(steps: &mut [Step], last_uses: &mut [(usize, usize)], depth: usize) {
    let mut acquired = Vec::new();
    for (position, step) in steps.iter_mut().enumerate() {
        step.acquire.iter().for_each(|buffer| last_uses[buffer.0] = (depth, position));
        acquired.extend(&step.acquire);
        step.action.visit_views(&mut |view| {
            if last_uses[view.buffer.0].0 == depth {
                last_uses[view.buffer.0].1 = position;
            }
        });
        step.action.bodies_mut().iter_mut().for_each(|body| release_in(body, last_uses, depth + 1));
    }
    acquired.sort_unstable();
    for buffer @ BufferId(id) in acquired {
        steps[last_uses[id].1].release.push(buffer);
    }
}

/// A constant that only gave a shape or axes needs no place on the device, unless it is mapped to one.
pub(super) fn drop_unread_constants(plan: &mut Plan, options: &CompileOptions) {
    let mut read = vec![false; plan.buffers.len()];
    for step in &plan.steps {
        step.action.visit_views(&mut |view| read[view.buffer.0] = true);
    }
    plan.constants.retain(|&(value, _)| {
        let buffer = plan.homes[value].buffer.0;
        let placed = read[buffer] || options.tile_of(&plan.names[value]).is_some();
        if !placed {
            plan.buffers[buffer].pieces.clear();
        }
        placed
    });
}
