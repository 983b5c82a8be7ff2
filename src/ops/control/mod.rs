//! Ops that run subgraphs. The caller says how a subgraph is run; this says when, and with what.

mod batched_scan;
mod looping;
mod map;
mod scan;
mod stack;

use super::{Bodies, Flow, Meaning, Op, OpResult, ensure};
use crate::ir::{Block, Node};
use crate::tensor::{Tensor, TensorType};

pub(crate) use batched_scan::check_batch;
pub(crate) use looping::LoopParts;
pub(crate) use scan::ScanParts;
use stack::ScanOutputs;

pub(super) const OPS: &[Op] = &[
    Op::with_meaning("If", Meaning::Control(Flow::Branch)).differentiable(),
    Op::with_meaning("Loop", Meaning::Control(Flow::Loop)),
    Op::with_meaning("Scan", Meaning::Control(Flow::Scan)),
    Op::with_meaning("SequenceMap", Meaning::Control(Flow::Map)),
];

/// The branch of an If that a condition selects.
pub(crate) fn branch(node: &Node, condition: bool) -> &Block {
    node.block(branch_name(condition)).expect("a required attribute")
}

/// As [`branch`], but takes it out of the node.
pub(crate) fn take_branch(node: &mut Node, condition: bool) -> Block {
    node.take_block(branch_name(condition)).expect("a required attribute")
}

fn branch_name(condition: bool) -> &'static str {
    if condition { "then_branch" } else { "else_branch" }
}

pub(crate) fn expect_one_element(what: &str, ty: &TensorType) -> OpResult<()> {
    ensure!(ty.len() == 1, "{what} must hold one element, but is {ty}");
    Ok(())
}

/// Evaluates a node whose structure inference has accepted.
pub(crate) fn drive(
    flow: Flow,
    node: &Node,
    operands: &[Option<Tensor>],
    bodies: &mut dyn Bodies,
) -> OpResult<Vec<Tensor>> {
    match flow {
        Flow::Branch => {
            let condition = operands[0].as_ref().expect("a required operand");
            expect_one_element("the condition", condition.ty())?;
            Ok(bodies.run(branch(node, condition.bits(0) != 0), Vec::new())?)
        }
        Flow::Attention => super::attention::flex::drive(node, operands, bodies),
        Flow::Map => map::drive(node, operands, bodies),
        Flow::Scan => scan::drive(node, operands, bodies),
        Flow::Loop => looping::drive(node, operands, bodies),
    }
}
