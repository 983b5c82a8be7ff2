//! Splits off the part of a block that can be planned with what is known, and compiles it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::checker::check;
use crate::compile::{self, CompileOptions, Compiled, Unit};
use crate::error::{Error, Result};
use crate::infer::{Facts, Given, Refusals};
use crate::ir::{Block, Names, Node, Table, ValueId};
use crate::tensor::{Tensor, TensorType};

pub(super) struct Context<'a> {
    pub(super) names: &'a Names,
    pub(super) options: &'a CompileOptions,
    /// What a value is to the graph as a whole, if that forbids writing over it.
    pub(super) protected: &'a dyn Fn(ValueId) -> Option<&'static str>,
}

pub(super) enum Work {
    Device {
        compiled: Box<Compiled>,
        /// The values that the plan's output streams carry.
        outputs: Vec<ValueId>,
    },
    /// A loop whose shapes change from trip to trip, or whose scan outputs grow. The host counts
    /// the trips, and each runs on the device.
    Loop(Node),
}

pub(super) struct Segment {
    pub(super) work: Work,
    /// Constants of the block that the host needs for a loop.
    pub(super) constants: Vec<(ValueId, Tensor)>,
    /// What is left to do. Its params are the values that it needs from the host.
    pub(super) rest: Block,
    /// The segment is right for as long as the host's values have these types and these contents.
    types: Vec<(ValueId, TensorType)>,
    contents: Vec<(ValueId, Tensor)>,
}

impl Segment {
    /// `block` captures nothing, `given` covers its params, and `facts` follow from the two.
    pub(super) fn plan(
        mut block: Block,
        given: Vec<(ValueId, Given)>,
        mut facts: Arc<Facts>,
        context: &Context,
    ) -> Result<Self> {
        let Context { names, options, protected } = *context;
        let mut consulted: BTreeSet<_> = facts.consulted.iter().copied().collect();
        while compile::inline_decided_branches(&mut block, names, &facts, options) {
            facts = Arc::new(Facts::of_block(&block, names, &given, Refusals::Defer)?);
            consulted.extend(&facts.consulted);
        }
        let types = block.params.iter().map(|&value| (value, facts.types[value].clone())).collect();
        let contents = given.iter().filter_map(|(value, given)| match given {
            Given::Fed(tensor) if consulted.contains(value) => Some((*value, tensor.clone())),
            _ => None,
        });
        let contents = contents.collect();

        let later = block.nodes.extract_if(.., |node| !facts.nodes.contains(node.id)).collect();
        let now = std::mem::take(&mut block.nodes);
        // What feeds no output may never get its types, and must not hold up the rest.
        let mut later = Block { nodes: later, outputs: block.outputs.clone(), ..Block::default() };
        compile::remove_dead(&mut later);
        let mut later = later.nodes;
        if now.is_empty() && !later.is_empty() {
            let stuck = later.remove(0);
            let work = stuck_work(stuck, &facts, names)?;
            let rest = remainder(later, &block.outputs, &block.constants);
            return Ok(Self { work, constants: block.constants, rest, types, contents });
        }

        let made_later: BTreeSet<_> = later.iter().flat_map(Node::results).collect();
        let (outputs_later, mut outputs): (Vec<_>, Vec<_>) =
            block.outputs.iter().partition(|value| made_later.contains(value));
        let rest = remainder(later, &outputs_later, &block.constants);
        let is_param: Table<_, _> = block.params.iter().map(|&value| (value, ())).collect();
        outputs.extend(rest.params.iter().filter(|&&value| !is_param.contains(value)));
        let protected: BTreeMap<_, _> =
            block.params.iter().filter_map(|&value| Some((value, protected(value)?))).collect();
        let block = Block { nodes: now, outputs: outputs.clone(), ..block };
        let compiled = compile::compile(
            Unit { names: names.clone(), block, given, facts, protected },
            options,
        )?;
        check(&compiled.plan, &options.limits)?;
        let work = Work::Device { compiled: Box::new(compiled), outputs };
        Ok(Self { work, constants: Vec::new(), rest, types, contents })
    }

    pub(super) fn suits(&self, held: &Table<ValueId, Tensor>) -> bool {
        self.types.iter().all(|(value, ty)| held[*value].ty() == ty)
            && self.contents.iter().all(|(value, tensor)| held[*value] == *tensor)
    }

    pub(super) fn specialised_on(&self) -> impl Iterator<Item = ValueId> {
        self.contents.iter().map(|(value, _)| *value)
    }

    pub(super) fn compiled(&self) -> Option<&Compiled> {
        if let Work::Device { compiled, .. } = &self.work { Some(compiled) } else { None }
    }
}

/// The host holds all that this node reads and it still has no types: it is wrong, or a loop.
fn stuck_work(node: Node, facts: &Facts, names: &Names) -> Result<Work> {
    match facts.deferred.get(node.id) {
        Some(error) => Err(error.clone()),
        None if node.blocks().next().is_some() => Ok(Work::Loop(node)),
        None => Err(Error::internal(format!("{} cannot be typed", node.label(names)))),
    }
}

/// A block of these nodes that takes as params whatever it reads and does not define.
pub(super) fn remainder(
    nodes: Vec<Node>,
    outputs: &[ValueId],
    constants: &[(ValueId, Tensor)],
) -> Block {
    let mut block = Block { nodes, outputs: outputs.to_vec(), ..Block::default() };
    let mut needed = block.captures();
    block.constants = constants.iter().filter(|(value, _)| needed.remove(value)).cloned().collect();
    block.params = needed.into_iter().collect();
    block
}
