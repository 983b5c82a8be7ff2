//! Proves that a plan computes its graph, whatever the values.
//!
//! The method: give every element of every value a label, and replay the plan on a shadow of the
//! tiles' bytes that holds labels in place of numbers. A step that computes a value writes that
//! value's labels; a release erases them. Before each read, the labels that the graph says the
//! node needs must be exactly the ones at those addresses. A view's labels are those of the
//! elements that it stands for, so a stale alias shows as a wrong label.
//!
//! After an If, only what both branches leave is known. A loop body is replayed until what is known
//! at its start stops shrinking. At the end, each output must have been stored and each constant
//! must still be there, so the proof holds for the next run too.
//!
//! Labels are kept as runs, so the cost follows the number of rows and pieces, not of elements.
//! Nothing here comes from `compile`: the checker reads the graph, each op's declared access and
//! the plan, and takes no claim of the plan on trust.

mod blocks;
mod compute;
mod control;
mod labels;
mod shadow;
mod spans;

use std::cell::Cell;

use crate::error::{Error, Result};
use crate::ir::{Node, NodeId, Table, ValueId};
use crate::limits::Limits;
use crate::ops::{Access, Part};
use crate::plan::{Action, BufferId, Payload, Plan, Step, Transfer, View};
use crate::tensor::Layout;
use labels::Labels;
use shadow::Shadow;

/// What is wrong with the plan.
type Proof<T = ()> = std::result::Result<T, String>;

fn require(holds: bool, otherwise: &str) -> Proof {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

pub(crate) fn check(plan: &Plan, limits: &Limits) -> Result<()> {
    let mut replay = Replay {
        plan,
        limits,
        reads: Cell::new(0),
        nodes: plan.nodes(),
        shadow: Shadow::new(plan),
        live: vec![false; plan.buffers.len()],
        views: Table::default(),
        partial_cuts: Table::default(),
        stored: vec![false; plan.graph.outputs.len()],
    };
    replay.whole_run().or_else(|why| {
        limits.check_deadline()?;
        Err(Error::internal(format!("the checker rejects the plan: {why}")))
    })
}

struct Replay<'a> {
    plan: &'a Plan,
    limits: &'a Limits,
    reads: Cell<usize>,
    nodes: Table<NodeId, &'a Node>,
    shadow: Shadow<'a>,
    live: Vec<bool>,
    /// The labels of each value that is a view of another.
    views: Table<ValueId, Labels>,
    /// For the partial results of a reduction: its node, and the axis and cuts that made them.
    partial_cuts: Table<ValueId, (NodeId, usize, &'a [usize])>,
    stored: Vec<bool>,
}

impl<'a> Replay<'a> {
    fn whole_run(&mut self) -> Proof {
        let plan = self.plan;
        let declared: Table<_, _> = (plan.graph.all_blocks())
            .flat_map(|block| &block.constants)
            .map(|(value, tensor)| (*value, tensor))
            .collect();
        for (value, tensor) in &plan.constants {
            require(declared.get(*value) == Some(&tensor), "a constant is not the graph's")?;
            self.acquire(plan.homes[*value].buffer)?;
            self.write(&plan.homes[*value], &self.labels(*value)?)?;
        }
        self.steps(&plan.steps)?;
        require(!self.stored.contains(&false), "an output is never stored")?;
        plan.constants.iter().try_for_each(|(value, _)| {
            self.read_value(&plan.homes[*value], *value)
                .map_err(|why| format!("at the end of a run, {why}"))
        })
    }

    fn steps(&mut self, steps: &'a [Step]) -> Proof {
        steps.iter().try_for_each(|step| self.step(step, Self::action))
    }

    /// Replays a step's bookkeeping around `act`.
    fn step(&mut self, step: &'a Step, act: impl FnOnce(&mut Self, &'a Step) -> Proof) -> Proof {
        step.acquire.iter().try_for_each(|&buffer| self.acquire(buffer))?;
        if !step.idle {
            act(self, step).map_err(|why| {
                match step.node.and_then(|node| self.nodes.get(node)) {
                    Some(node) => format!("in {}, {why}", node.label(&self.plan.names)),
                    None => format!("in a host stream, {why}"),
                }
            })?;
        }
        for &buffer in &step.release {
            self.live[buffer.0] = false;
            self.shadow.erase(buffer);
        }
        Ok(())
    }

    fn acquire(&mut self, id: BufferId) -> Proof {
        let buffer = self.plan.buffer(id);
        let mut next = 0;
        for piece in &buffer.pieces {
            let on_tile = self
                .plan
                .tile_bytes
                .get(piece.tile)
                .is_some_and(|&end| buffer.bytes(piece).end <= end);
            require(on_tile, "a buffer lies outside its tile's memory")?;
            require(
                piece.address.is_multiple_of(buffer.dtype.storage_bytes()),
                "a buffer is not aligned",
            )?;
            require(piece.elements.start == next, "a buffer's pieces leave a gap")?;
            next = piece.elements.end;
        }
        self.live[id.0] = true;
        Ok(())
    }

    fn action(&mut self, step: &'a Step) -> Proof {
        let graph = &self.plan.graph;
        let node = || {
            step.node
                .and_then(|node| self.nodes.get(node).copied())
                .ok_or("a step belongs to no node")
        };
        match &step.action {
            Action::Load { input, to } => self.write(to, &self.labels(graph.params[*input])?),
            Action::Store { output, from } => {
                self.stored[*output] = true;
                self.read_value(from, graph.outputs[*output])
            }
            Action::Literal { to } => {
                let node = node()?;
                require(*self.access(node)? == Access::Nothing, "the op needs its operands")?;
                self.write(to, &self.labels(result(node, 0)?)?)
            }
            Action::Alias => self.alias(node()?),
            Action::Exchange(transfers) => {
                let node = node()?;
                transfers.iter().try_for_each(|transfer| self.exchange(node, transfer))
            }
            Action::Lookup { table, indices, to } => self.lookup(node()?, [table, indices], to),
            Action::Compute { kernel, tasks } => {
                let node = node()?;
                tasks.iter().try_for_each(|task| self.task(node, kernel, task))
            }
            Action::Branch { condition, arms } => self.branch(node()?, condition, arms),
            Action::Loop { trip_count, condition, initial, body } => {
                self.repeat(node()?, [trip_count, condition], initial, body)
            }
            Action::Enter { .. } | Action::Yield { .. } => {
                Err("a subgraph starts or ends out of turn".to_owned())
            }
        }
    }

    fn alias(&mut self, node: &Node) -> Proof {
        let part = self.part(node, 0)?;
        let (source, made) = (self.labels(operand(node, part.input)?)?, result(node, part.output)?);
        require(
            part.target.shape()[..] == self.plan.facts.types[made].shape,
            "a view gives only part of its result",
        )?;
        let labels = source.moved(part, &self.plan.homes[made].layout)?;
        self.views.insert(made, labels);
        Ok(())
    }

    fn exchange(&mut self, node: &Node, transfer: &Transfer) -> Proof {
        match &transfer.payload {
            Payload::Box { value, region } => {
                let labels = self.labels(*value)?.within(region)?;
                self.transfer(transfer, &labels, &labels)
            }
            Payload::Part(index) => {
                let part = self.part(node, *index)?;
                let source = self.labels(operand(node, part.input)?)?;
                let target = self.labels(result(node, part.output)?)?.within(&part.target)?;
                match source.walked(part) {
                    Some(walked) => self.transfer(transfer, &walked, &target),
                    None => self.transfer(
                        transfer,
                        &source,
                        &target.in_shape(&Layout::row_major(&source.layout.shape))?,
                    ),
                }
            }
            Payload::Slot(_) => Err("a subgraph's result moves out of turn".to_owned()),
        }
    }

    /// The source must hold `found` throughout; the target is left holding `left`.
    fn transfer(&mut self, transfer: &Transfer, found: &Labels, left: &Labels) -> Proof {
        require(found.layout.shape == left.layout.shape, "a transfer changes shape")?;
        self.read(&transfer.from, found)?;
        if !self.overwrite(&transfer.to, left)? {
            return Ok(());
        }
        self.read(&transfer.from, found)
            .map_err(|why| format!("a transfer overwrites its own source: {why}"))
    }

    fn read_value(&self, view: &View, value: ValueId) -> Proof {
        self.read(view, &self.labels(value)?)
    }

    fn read(&self, view: &View, labels: &Labels) -> Proof {
        // The clock costs as much as a small read.
        let is_due = self.reads.replace(self.reads.get() + 1).is_multiple_of(16);
        require(!is_due || self.limits.check_deadline().is_ok(), "time is up")?;
        self.check_view(view, labels)?;
        self.shadow.expect(view, labels)
    }

    fn write(&mut self, view: &View, labels: &Labels) -> Proof {
        self.overwrite(view, labels).map(drop)
    }

    /// Returns whether anything was destroyed.
    fn overwrite(&mut self, view: &View, labels: &Labels) -> Proof<bool> {
        self.check_view(view, labels)?;
        self.shadow.record(view, labels)
    }

    fn check_view(&self, view: &View, labels: &Labels) -> Proof {
        let dtype = self.plan.facts.dtypes.get(labels.value);
        require(
            dtype.is_none_or(|&dtype| dtype == self.plan.buffer(view.buffer).dtype),
            "a buffer has the wrong dtype",
        )?;
        require(view.layout.shape == labels.layout.shape, "a view has the wrong shape")?;
        require(
            self.live[view.buffer.0] || view.layout.len() == 0,
            "a buffer is used outside its lifetime",
        )
    }

    fn labels(&self, value: ValueId) -> Proof<Labels> {
        if let Some(labels) = self.views.get(value) {
            return Ok(labels.clone());
        }
        let home = self.plan.homes.get(value).ok_or("a value has no home")?;
        let ty = self.plan.facts.types.get(value);
        require(
            ty.is_none_or(|ty| ty.shape[..] == home.layout.shape[..]),
            "a value's home has the wrong shape",
        )?;
        Labels::numbered_by(value, &home.layout)
    }

    fn access(&self, node: &Node) -> Proof<&'a Access> {
        Ok(self.plan.facts.access(node.id).ok_or("the op runs subgraphs")?)
    }

    fn part(&self, node: &Node, index: usize) -> Proof<&'a Part> {
        let Access::Move(parts) = self.access(node)? else {
            return Err("the op is no movement".to_owned());
        };
        Ok(parts.get(index).ok_or("the op has no such part")?)
    }
}

fn operand(node: &Node, slot: usize) -> Proof<ValueId> {
    Ok(node.input(slot).ok_or("the node has no such operand")?)
}

fn result(node: &Node, slot: usize) -> Proof<ValueId> {
    Ok(node.output(slot).ok_or("the node has no such result")?)
}
