//! Ends each buffer's life as early as it can end.

use std::collections::BTreeMap;

use crate::compile::CompileOptions;
use crate::plan::{Plan, Step};

/// A buffer is released in the block that acquired it, so one that a subgraph uses outlives the
/// whole If or Loop.
pub(super) fn release_after_last_use(steps: &mut [Step]) {
    let mut last_use = BTreeMap::new();
    for (position, step) in steps.iter_mut().enumerate() {
        last_use.extend(step.acquire.iter().map(|&buffer| (buffer, position)));
        step.action.visit_views(&mut |view| {
            _ = last_use.get_mut(&view.buffer).map(|last| *last = position)
        });
        step.action.bodies_mut().iter_mut().for_each(|body| release_after_last_use(body));
    }
    for (buffer, position) in last_use {
        steps[position].release.push(buffer);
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
