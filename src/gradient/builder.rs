//! Adds the nodes that rules ask for, and types each as it comes.

use std::cell::RefCell;
use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::error::{Error, ErrorKind, Result, Stage};
use crate::infer::{Facts, Liveness};
use crate::ir::{Attr, Block, Extension, Graph, InputType, Node, Table, ValueId};
use crate::ops::registry::draws_at_random;
use crate::ops::{self, Attrs, Emitter, Fault, Meaning, OpResult, Term};
use crate::tensor::{Tensor, TensorType};

/// An opset whose If and Identity take every float.
const OPSET: u32 = 21;

pub(super) struct Builder<'a> {
    original: &'a Graph,
    facts: &'a Facts,
    state: RefCell<State>,
}

struct State {
    graph: Extension,
    /// Of the new values.
    types: Table<ValueId, TensorType>,
    constants: Table<ValueId, Tensor>,
    by_contents: HashMap<(TensorType, Vec<u8>), ValueId>,
    /// The nodes of the block that is being built.
    nodes: Vec<Node>,
    /// New results that have only a number for a name.
    unnamed: BTreeSet<ValueId>,
    made: usize,
    fault: Option<Fault>,
}

impl State {
    fn value(&mut self, ty: TensorType) -> ValueId {
        self.made += 1;
        let value = self.graph.value(&format!("back{}", self.made));
        self.types.insert(value, ty);
        value
    }
}

impl<'a> Builder<'a> {
    pub(super) fn new(original: &'a Graph, facts: &'a Facts) -> Self {
        let (types, constants, by_contents, nodes, unnamed, made, fault) = Default::default();
        let graph = Extension::of(original);
        let state = State { graph, types, constants, by_contents, nodes, unnamed, made, fault };
        Self { original, facts, state: state.into() }
    }

    pub(super) fn input(&self, name: &str, ty: InputType) -> ValueId {
        let state = &mut *self.state.borrow_mut();
        let value = state.graph.input(name, ty.clone());
        *state.types.slot(value) = ty.fixed();
        value
    }

    pub(super) fn filled(&self, ty: &TensorType, value: f64) -> ValueId {
        Term::new(self.constant(Tensor::scalar(ty.dtype, value)), self).filled(&ty.shape, value).id
    }

    /// Names a new result, unless it has a name.
    pub(super) fn try_to_name(&self, value: ValueId, name: &str) -> bool {
        let state = &mut *self.state.borrow_mut();
        state.unnamed.remove(&value).then(|| state.graph.rename(value, name)).is_some()
    }

    /// A result of this name that equals `value`.
    pub(super) fn named(&self, value: ValueId, name: &str) -> ValueId {
        if self.try_to_name(value, name) { value } else { self.named(self.copied(value), name) }
    }

    pub(super) fn copied(&self, value: ValueId) -> ValueId {
        self.node("Identity", OPSET, &[Some(value)], Vec::new(), 1)[0]
    }

    /// Fails if the rule of `node` has asked for a node that is refused.
    pub(super) fn check(&self, node: &Node) -> Result<()> {
        let Some(fault) = self.state.borrow_mut().fault.take() else { return Ok(()) };
        let error = fault.at(node, &self.original.names, Stage::Compile);
        let kind = if error.stage().is_some() { ErrorKind::Internal } else { error.kind() };
        Err(Error::new(kind, format!("in the gradient of {error}")))
    }

    /// A block of its own that does the work of `forward` again, and then of the nodes that `build`
    /// adds. `build` gives its outputs.
    pub(super) fn recomputing(
        &self,
        forward: &Block,
        build: impl FnOnce() -> Result<Vec<ValueId>>,
    ) -> Result<Block> {
        let outer = std::mem::replace(&mut self.state.borrow_mut().nodes, forward.nodes.clone());
        let outputs = build()?;
        let state = &mut *self.state.borrow_mut();
        let nodes = std::mem::replace(&mut state.nodes, outer);
        let block = pruned(Block { nodes, outputs, ..forward.clone() });
        let is_unseeded =
            |node: &&Node| draws_at_random(&node.op) && !node.attrs.contains_key("seed");
        if let Some(node) = block.all_nodes().into_iter().find(is_unseeded) {
            let label = node.label(&self.original.names);
            return Err(Error::unsupported(format!(
                "the gradient must compute {label} again, which has no seed"
            )));
        }
        Ok(state.graph.copy_of(&block))
    }

    /// Adds the nodes of a block in which `outputs` of these types are made, and gives those.
    pub(super) fn inline(&self, block: Block, types: &[TensorType]) -> Vec<ValueId> {
        let state = &mut *self.state.borrow_mut();
        state.graph.body.constants.extend(block.constants);
        state.nodes.extend(block.nodes);
        for (&value, ty) in block.outputs.iter().zip(types) {
            state.types.insert(value, ty.clone());
        }
        block.outputs
    }

    pub(super) fn branch(
        &self,
        condition: ValueId,
        [then, otherwise]: [Block; 2],
        types: &[TensorType],
    ) -> Vec<ValueId> {
        let state = &mut *self.state.borrow_mut();
        let results = Vec::from_iter(types.iter().map(|ty| state.value(ty.clone())));
        let attrs = [("then_branch", then), ("else_branch", otherwise)]
            .map(|(name, block)| (name.to_owned(), Attr::Graph(block)));
        let node =
            state.graph.detached_node("If", OPSET, vec![Some(condition)], attrs.into(), &results);
        state.nodes.push(node);
        state.unnamed.extend(&results);
        results
    }

    /// `place` puts the new nodes that `results` need into the top-level block.
    pub(super) fn finish(
        self,
        results: &[ValueId],
        place: impl FnOnce(&mut Block, Vec<Node>),
    ) -> Graph {
        let State { mut graph, nodes, .. } = self.state.into_inner();
        let constants = graph.body.constants.split_off(self.original.body.constants.len());
        let new = pruned(Block { constants, nodes, outputs: results.to_vec(), ..Block::default() });
        graph.body.constants.extend(new.constants);
        place(&mut graph.body, new.nodes);
        graph.finish()
    }

    fn result_types(&self, node: &Node) -> OpResult<Vec<TensorType>> {
        let (op, signature) = ops::resolve(node)?;
        let Meaning::Plain(meaning) = op.meaning else { unreachable!("rules have no subgraphs") };
        ops::check_node(node, signature, &|value| Some(self.ty(value).dtype))?;
        let types = Vec::from_iter(node.inputs.iter().map(|slot| slot.map(|value| self.ty(value))));
        let value_of = |value| {
            let own = self.state.borrow().constants.get(value).cloned();
            own.or_else(|| self.facts.shape_values.get(value).cloned()).ok_or(Fault::Needs(value))
        };
        let types = Vec::from_iter(types.iter().map(Option::as_ref));
        Ok(ops::prepare(node, signature, meaning, &types, &value_of)?.outputs)
    }
}

/// Rules are simplest if they may add nodes that nothing turns out to need.
fn pruned(mut block: Block) -> Block {
    let live = Liveness::of_definitions(&block);
    block.nodes.retain(|node| live.node(node));
    block.constants.retain(|(value, _)| live.value(*value));
    block
}

impl Emitter for Builder<'_> {
    fn node(
        &self,
        op: &str,
        opset: u32,
        operands: &[Option<ValueId>],
        attrs: Attrs,
        results: usize,
    ) -> Vec<ValueId> {
        let placeholder = self.ty(operands[0].expect("a first operand"));
        let mut state = self.state.borrow_mut();
        let results = Vec::from_iter((0..results).map(|_| state.value(placeholder.clone())));
        let node = state.graph.detached_node(
            op,
            opset,
            operands.to_vec(),
            attrs.into_iter().collect(),
            &results,
        );
        drop(state);
        let types = self.result_types(&node);
        let state = &mut *self.state.borrow_mut();
        match types {
            Ok(types) => {
                results.iter().zip(types).for_each(|(&it, ty)| _ = state.types.insert(it, ty))
            }
            Err(fault) => _ = state.fault.get_or_insert(fault),
        }
        state.nodes.push(node);
        state.unnamed.extend(&results);
        results
    }

    fn constant(&self, tensor: Tensor) -> ValueId {
        let state = &mut *self.state.borrow_mut();
        let contents = (tensor.ty().clone(), tensor.as_bytes().to_vec());
        if let Some(&value) = state.by_contents.get(&contents) {
            return value;
        }
        let value = state.value(tensor.ty().clone());
        state.by_contents.insert(contents, value);
        state.constants.insert(value, tensor.clone());
        state.graph.body.constants.push((value, tensor));
        value
    }

    fn ty(&self, value: ValueId) -> TensorType {
        self.state.borrow().types.get(value).unwrap_or_else(|| &self.facts.types[value]).clone()
    }
}
