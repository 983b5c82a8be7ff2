//! Runs a block segment by segment, keeping each segment for as long as it suits the values.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::segment::{Context, Segment, Work, remainder};
use super::window::{Backlog, Window, too_far};
use crate::compile::{CompileOptions, Compiled};
use crate::device::{Device, Observer};
use crate::error::{self, Result};
use crate::infer::{self, Facts, Given, Refusals};
use crate::ir::{Block, Names, Node, Table, ValueId};
use crate::limits::Limits;
use crate::ops::{self, Bodies, TripPath, control};
use crate::plan::{Action, Step};
use crate::tensor::{Tensor, TensorType};

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) peak_bytes: usize,
    pub(super) exchanged_bytes: usize,
}

impl Usage {
    /// For a plan that is never run: the costlier branch of each If, and one trip of each Loop.
    pub(super) fn planned(compiled: &Compiled) -> Self {
        fn exchanged(steps: &[Step]) -> usize {
            let nested = |action: &Action| {
                action.bodies().iter().map(|body| exchanged(body)).max().unwrap_or(0)
            };
            steps
                .iter()
                .filter(|step| !step.idle)
                .map(|step| step.exchanged_bytes + nested(&step.action))
                .sum()
        }
        Self { peak_bytes: compiled.peak_bytes, exchanged_bytes: exchanged(&compiled.plan.steps) }
    }

    pub(super) fn most(self, other: Self) -> Self {
        Self {
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
            exchanged_bytes: self.exchanged_bytes.max(other.exchanged_bytes),
        }
    }
}

/// The state of one run of a whole program.
pub(super) struct RunState<'a, 'b> {
    pub(super) names: &'a Names,
    pub(super) options: &'a CompileOptions,
    pub(super) limits: &'a Limits,
    pub(super) observer: Option<Observer<'b>>,
    pub(super) usage: Usage,
    pub(super) trips: TripPath,
    /// The values that the host holds between segments.
    pub(super) held: Table<ValueId, Tensor>,
}

pub(super) struct LoadedSegment {
    pub(super) segment: Arc<Segment>,
    /// As [`Window::taken`].
    taken: Option<usize>,
    device: Option<Device>,
    /// For a node that the host drives: each subgraph with its captures made params, and its
    /// segments, by the subgraph's own params.
    pub(super) bodies: Subgraphs,
}

type Subgraphs = BTreeMap<Vec<ValueId>, (Block, Segments)>;

#[derive(Default)]
pub(super) struct Segments {
    pub(super) loaded: Vec<LoadedSegment>,
    /// Params that are a loop's captures.
    captures: BTreeSet<ValueId>,
    /// Those of the block. These two are made when they are first needed.
    outputs: Option<BTreeSet<ValueId>>,
    backlog: Option<Backlog>,
}

impl Segments {
    pub(super) fn starting_with(segment: Option<Arc<Segment>>) -> Self {
        Self {
            loaded: Vec::from_iter(segment.map(|it| LoadedSegment::new(it, None))),
            ..Self::default()
        }
    }

    pub(super) fn close_devices(&mut self) {
        for loaded in &mut self.loaded {
            loaded.device = None;
            loaded.bodies.values_mut().for_each(|(_, body)| body.close_devices());
        }
    }

    /// `arguments` are for the leading params of the block; the host holds the others already.
    pub(super) fn run(
        &mut self,
        block: &Block,
        arguments: Vec<Tensor>,
        run: &mut RunState,
    ) -> Result<Vec<Tensor>> {
        block
            .params
            .iter()
            .zip(arguments)
            .for_each(|(&param, tensor)| _ = run.held.insert(param, tensor));
        for index in 0.. {
            run.limits.check_deadline()?;
            if !self.loaded.get(index).is_some_and(|loaded| loaded.segment.suits(&run.held)) {
                self.loaded.truncate(index);
                let segment = self.next_segment(block, run).map_err(error::Error::at_run_time)?;
                self.loaded.push(segment);
            }
            self.loaded[index].execute(run)?;
            if self.loaded[index].segment.rest.nodes.is_empty()
                && self.loaded[index].taken.is_none()
            {
                break;
            }
        }
        Ok(block.outputs.iter().map(|&value| run.held[value].clone()).collect())
    }

    fn next_segment(&mut self, whole: &Block, run: &RunState) -> Result<LoadedSegment> {
        let given = |block: &Block| {
            Vec::from_iter(
                block.params.iter().map(|&value| (value, Given::Fed(run.held[value].clone()))),
            )
        };
        let infer =
            |block: &Block| Facts::of_block(block, run.names, &given(block), Refusals::Defer);
        let all_of = |block: &Block| {
            Ok::<_, error::Error>(Window {
                block: block.clone(),
                facts: infer(block)?,
                taken: None,
            })
        };
        let mut window = |left, start| {
            self.backlog.get_or_insert_with(|| Backlog::of(whole)).window(left, start, infer)
        };
        let Window { block, facts, taken } =
            match self.loaded.last().map(|it| (&it.segment.rest, it.taken)) {
                Some((left, Some(start))) => window(Some(left), start)?,
                Some((left, None)) => all_of(left)?,
                None => match all_of(whole)? {
                    all if too_far(&all.block, &all.facts).is_some() => window(None, 0)?,
                    all => all,
                },
            };
        let outputs = self.outputs.get_or_insert_with(|| whole.outputs.iter().copied().collect());
        let protected = |value| match self.captures.contains(&value) {
            true => Some("captured by a loop"),
            false => outputs.contains(&value).then_some("an output"),
        };
        let (given, context) = (
            given(&block),
            Context { names: run.names, options: run.options, protected: &protected },
        );
        Ok(LoadedSegment::new(
            Arc::new(Segment::plan(block, given, Arc::new(facts), &context)?),
            taken,
        ))
    }
}

impl LoadedSegment {
    fn new(segment: Arc<Segment>, taken: Option<usize>) -> Self {
        Self { segment, taken, device: None, bodies: Subgraphs::new() }
    }

    fn execute(&mut self, run: &mut RunState) -> Result<()> {
        let results: Vec<_> = match &self.segment.work {
            Work::Device { compiled, outputs } => {
                let plan = &compiled.plan;
                let device = match &mut self.device {
                    Some(device) => device,
                    unopened => unopened.insert(Device::open(plan, run.limits)?),
                };
                let inputs: Vec<_> =
                    plan.graph.params.iter().map(|&value| run.held[value].clone()).collect();
                let observer = run.observer.as_mut().map(|observe| &mut **observe as Observer);
                let finished = device.run(plan, &inputs, run.trips, run.limits, observer)?;
                run.usage.peak_bytes = run.usage.peak_bytes.max(compiled.peak_bytes);
                run.usage.exchanged_bytes += finished.exchanged_bytes;
                outputs.iter().copied().zip(finished.outputs).collect()
            }
            Work::Loop(node) => {
                let constants = &self.segment.constants;
                constants
                    .iter()
                    .for_each(|(value, tensor)| _ = run.held.insert(*value, tensor.clone()));
                let results = drive(node, &mut Trips { bodies: &mut self.bodies, constants, run })?;
                node.outputs
                    .iter()
                    .zip(results)
                    .filter_map(|(&value, tensor)| Some((value?, tensor)))
                    .collect()
            }
        };
        results.into_iter().for_each(|(value, tensor)| _ = run.held.insert(value, tensor));
        Ok(())
    }
}

fn drive(node: &Node, trips: &mut Trips) -> Result<Vec<Tensor>> {
    let flow = ops::resolve(node)?.0.flow().expect("an op with a subgraph");
    let operands: Vec<_> =
        node.inputs.iter().map(|&slot| Some(trips.run.held[slot?].clone())).collect();
    control::drive(flow, node, &operands, trips)
        .map_err(|fault| fault.at(node, trips.run.names, error::Stage::Run))
}

struct Trips<'a, 'r, 'o> {
    bodies: &'a mut Subgraphs,
    /// Those of the enclosing block, which stay constants inside the body.
    constants: &'a [(ValueId, Tensor)],
    run: &'a mut RunState<'r, 'o>,
}

impl Bodies for Trips<'_, '_, '_> {
    fn run(&mut self, body: &Block, arguments: Vec<Tensor>) -> Result<Vec<Tensor>> {
        let (closed, segments) = self.bodies.entry(body.params.clone()).or_insert_with(|| {
            let mut closed = remainder(
                body.nodes.clone(),
                &body.outputs,
                &[&body.constants, self.constants].concat(),
            );
            let captures: BTreeSet<_> =
                closed.params.drain(..).filter(|value| !body.params.contains(value)).collect();
            closed.params = body.params.iter().chain(&captures).copied().collect();
            (closed, Segments { captures, ..Segments::default() })
        });
        segments.run(closed, arguments, self.run)
    }

    fn trips(&mut self) -> &mut TripPath {
        &mut self.run.trips
    }

    fn output_types(&mut self, body: &Block, arguments: &[TensorType]) -> Result<Vec<TensorType>> {
        infer::body_output_types(body, self.run.names, arguments, |value| {
            self.run.held.get(value).cloned()
        })
    }

    fn check_size(&self, ty: &TensorType) -> Result<()> {
        self.run.limits.check_size(ty)
    }
}
