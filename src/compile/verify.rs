//! The verifier, run after each pass that changed something. Its rules:
//!
//! 1. Each value is defined once, before it is read, in a block that the reader can see.
//! 2. Inference, started afresh, accepts and resolves every node.
//! 3. No value has changed its type, and neither has any output.

use super::{Pass, Unit};
use crate::error::{Error, Result};
use crate::infer::{Facts, Refusals};
use crate::ir::{ValueId, verify_scopes};

fn broken(pass: Pass, why: impl std::fmt::Display) -> Error {
    Error::internal(format!("the pass `{}` broke the graph: {why}", pass.name()))
}

/// Rule 1, which is all that reordering can break.
pub(super) fn order(pass: Pass, unit: &Unit) -> Result<()> {
    verify_scopes(&unit.block, &unit.names).map_err(|why| broken(pass, why))
}

/// Returns the facts of the rewritten block. `unit.facts` are those from before the pass.
pub(super) fn after_pass(pass: Pass, unit: &Unit, outputs_before: &[ValueId]) -> Result<Facts> {
    order(pass, unit)?;
    let Unit { block, names, given, facts: before, .. } = unit;
    let after =
        Facts::of_block(block, names, given, Refusals::Fail).map_err(|why| broken(pass, why))?;
    let same_type = |old: ValueId, new: ValueId| match (&before.types[old], &after.types[new]) {
        (was, is) if was == is => Ok(()),
        (was, is) => Err(broken(pass, format!("'{}' was {was} and is {is}", &names[old]))),
    };
    for node in block.all_nodes() {
        if !after.nodes.contains(node.id) {
            return Err(broken(pass, format!("{} has lost its types", node.label(names))));
        }
        node.results().try_for_each(|value| same_type(value, value))?;
    }
    if outputs_before.len() != block.outputs.len() {
        return Err(broken(pass, "the number of outputs changed"));
    }
    outputs_before.iter().zip(&block.outputs).try_for_each(|(&old, &new)| same_type(old, new))?;
    Ok(after)
}
