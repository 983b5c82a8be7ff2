//! The simulated device: runs a plan on tiles of raw bytes.
//!
//! It really aliases. A task reaches only its own tile, an in-place step writes over its operand,
//! and bytes that are unwritten or freed hold poison. It trusts a plan no further than it must: a
//! bad one gives a fault or a wrong value.

mod cursor;
mod kernels;
mod lookup;
mod memory;
mod store;
mod tile;

use std::cell::OnceCell;

use crate::error::{Error, Result, Stage};
use crate::ir::{Node, NodeId, Table, ValueId};
use crate::limits::Limits;
use crate::ops::{Fault, Idiom, OpResult, TripPath};
use crate::plan::{Action, Plan, Step, View};
use crate::tensor::{DType, Tensor, work};
use memory::Memory;

pub(crate) use kernels::dtypes_with_own_kernel;

/// The allocator itself reuses smaller blocks.
const LARGE_OUTPUT_BYTES: usize = 64 << 10;

/// Sees each value as the device makes it.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(ValueId, Tensor);

/// A device with one plan's constants loaded.
pub(crate) struct Device {
    memory: Memory,
    /// The last run's large outputs. Once the host drops one, its storage serves the next run,
    /// which costs less than having the system map new pages.
    last_outputs: Vec<Option<Tensor>>,
}

pub(crate) struct Finished {
    pub(crate) outputs: Vec<Tensor>,
    pub(crate) exchanged_bytes: usize,
}

impl Device {
    pub(crate) fn open(plan: &Plan, limits: &Limits) -> Result<Self> {
        let mut values = plan
            .graph
            .defined()
            .chain(plan.graph.all_nodes().into_iter().flat_map(|node| node.results()));
        values.try_for_each(|value| limits.check_size(&plan.facts.types[value]))?;
        let mut memory = Memory::new(plan)?;
        for (value, tensor) in &plan.constants {
            let home = &plan.homes[*value];
            memory.acquire(home.buffer);
            memory.write_tensor(plan, home, tensor)?;
        }
        Ok(Self { memory, last_outputs: vec![None; plan.graph.outputs.len()] })
    }

    /// `plan` must be the one that the device was opened with.
    pub(crate) fn run(
        &mut self,
        plan: &Plan,
        inputs: &[Tensor],
        trips: TripPath,
        limits: &Limits,
        mut observer: Option<Observer>,
    ) -> Result<Finished> {
        if let Some(observe) = &mut observer {
            for (value, _) in &plan.constants {
                observe(*value, self.memory.read_tensor(plan, &plan.homes[*value])?);
            }
        }
        let outputs = vec![None; plan.graph.outputs.len()];
        let memory = &mut self.memory;
        let mut sequencer = Sequencer {
            plan,
            nodes: OnceCell::new(),
            memory,
            inputs,
            outputs,
            last_outputs: &mut self.last_outputs,
            limits,
            observer,
            trips,
            trip: 0,
            going: true,
            exchanged_bytes: 0,
        };
        let ended = limits.timing(|| sequencer.steps(&plan.steps));
        let Sequencer { outputs, exchanged_bytes, .. } = sequencer;
        if ended.is_err() {
            self.memory.release_all_but_constants(plan);
        }
        ended?;
        let outputs: Option<_> = outputs.into_iter().collect();
        Ok(Finished {
            outputs: outputs.ok_or_else(|| fault("an output was never stored"))?,
            exchanged_bytes,
        })
    }
}

fn fault(what: impl std::fmt::Display) -> Error {
    Error::internal(format!("device fault: {what}"))
}

/// Takes the device through a plan's steps, once.
struct Sequencer<'a, 'b> {
    plan: &'a Plan,
    /// Only a fault or an observer needs them.
    nodes: OnceCell<Table<NodeId, &'a Node>>,
    memory: &'a mut Memory,
    inputs: &'a [Tensor],
    outputs: Vec<Option<Tensor>>,
    last_outputs: &'a mut [Option<Tensor>],
    limits: &'a Limits,
    observer: Option<Observer<'b>>,
    trips: TripPath,
    /// The control registers, through which a Loop and its body talk.
    trip: i128,
    going: bool,
    exchanged_bytes: usize,
}

impl<'a> Sequencer<'a, '_> {
    fn node(&self, id: NodeId) -> &'a Node {
        self.nodes.get_or_init(|| self.plan.nodes())[id]
    }

    fn steps(&mut self, steps: &[Step]) -> Result<()> {
        for (position, step) in steps.iter().enumerate() {
            self.limits.check_deadline()?;
            step.acquire.iter().for_each(|&buffer| self.memory.acquire(buffer));
            if !step.idle {
                self.act(step).map_err(|fault| match (fault, step.node) {
                    (Fault::Other(error), _) => error,
                    (fault, node) => fault.at(
                        self.node(node.expect("a kernel's node")),
                        &self.plan.names,
                        Stage::Run,
                    ),
                })?;
                if self.observer.is_some()
                    && steps.get(position + 1).is_none_or(|next| next.node != step.node)
                {
                    self.observe(step);
                }
            }
            step.release.iter().for_each(|&buffer| self.memory.release(self.plan, buffer));
        }
        Ok(())
    }

    fn act(&mut self, step: &Step) -> OpResult<()> {
        let plan = self.plan;
        let resolved = || &plan.facts.nodes[step.node.expect("a node")];
        for transfer in step.action.transfers() {
            work::spend(transfer.from.layout.len());
            self.memory.copy(plan, &transfer.from, &transfer.to)?;
        }
        self.exchanged_bytes += step.exchanged_bytes;
        match &step.action {
            Action::Load { input, to } => {
                self.memory.write_tensor(plan, to, &self.inputs[*input])?
            }
            Action::Store { output, from } => {
                let spare = self.last_outputs[*output].take().and_then(Tensor::into_storage);
                let tensor = self.memory.read_tensor_into(plan, from, spare)?;
                self.last_outputs[*output] =
                    (tensor.as_bytes().len() >= LARGE_OUTPUT_BYTES).then(|| tensor.clone());
                self.outputs[*output] = Some(tensor);
            }
            Action::Literal { to } => {
                let results = resolved()
                    .prepared
                    .as_ref()
                    .expect("a plain op")
                    .evaluate_on(self.trips, &[])?;
                self.memory.write_tensor(plan, to, &results[0])?;
            }
            Action::Alias | Action::Exchange(_) => {}
            Action::Lookup { table, indices, to } => {
                let idiom = resolved().prepared.as_ref().and_then(|it| it.idiom.as_deref());
                let Some(&Idiom::Gather(gathering)) = idiom else {
                    return Err(fault("the op is no gather").into());
                };
                lookup::run(self.memory, plan, gathering, [table, indices, to])?;
            }
            Action::Compute { kernel, tasks } => {
                for task in tasks {
                    kernels::run(self.memory, plan, resolved(), kernel, task, self.trips)?;
                }
            }
            Action::Branch { condition, arms } => {
                let taken = self.scalar(condition)? != 0;
                self.steps(&arms[usize::from(taken)])?;
            }
            Action::Loop { trip_count, condition, body, .. } => {
                let mut read =
                    |view: &Option<View>| view.as_ref().map(|view| self.scalar(view)).transpose();
                let (trip_count, condition) = (read(trip_count)?, read(condition)?);
                let (mut trip, mut going) = (0, condition != Some(0));
                while trip_count.is_none_or(|count| trip < count) && (going || condition.is_none())
                {
                    (self.trip, self.going) = (trip, going);
                    let outer = self.trips;
                    self.trips = outer.inside(trip as u64);
                    self.steps(body)?;
                    self.trips = outer;
                    (trip, going) = (trip + 1, self.going);
                }
            }
            Action::Enter { trip, condition, .. } => {
                self.memory.write_tensor(plan, trip, &Tensor::scalar(DType::I64, self.trip))?;
                self.memory.write_tensor(
                    plan,
                    condition,
                    &Tensor::scalar(DType::Bool, i128::from(self.going)),
                )?;
            }
            Action::Yield { condition, .. } => {
                if let Some(condition) = condition {
                    self.going = self.scalar(condition)? != 0;
                }
            }
        }
        Ok(())
    }

    fn scalar(&mut self, view: &View) -> Result<i128> {
        Ok(self.memory.read_tensor(self.plan, view)?.at(0))
    }

    /// Shows the observer the results of the node whose last step this is.
    fn observe(&mut self, step: &Step) {
        let (Some(node), false) =
            (step.node, matches!(step.action, Action::Enter { .. } | Action::Yield { .. }))
        else {
            return;
        };
        for value in self.node(node).results() {
            // A view or a branch's result that nothing reads may have no live, written storage.
            if let (Ok(tensor), Some(observe)) =
                (self.memory.read_tensor(self.plan, &self.plan.homes[value]), &mut self.observer)
            {
                observe(value, tensor);
            }
        }
    }
}
