//! How far rounding moves a graph's outputs, by measurement.
//!
//! Worst-case bounds grow with every node until they hide any fault. So the graph is run several
//! times side by side, each time with other errors of the size that a correct kernel may make. How
//! far those runs stray from the one without errors is the scale by which a backend is judged.

mod evaluate;
mod leeway;
mod perturb;
mod precision;
mod scale;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use leeway::Leeway;
pub(crate) use precision::{Format, Precision};
pub(crate) use scale::{Excess, Scale};

use crate::error::{Error, Result};
use crate::infer::parameters;
use crate::ir::edit::FedGraph;
use crate::ir::{Block, Graph, Node, Table, ValueId};
use crate::limits::Limits;
use crate::ops::{self, Flow};
use crate::tensor::{DType, NumberKind, Tensor};
use evaluate::Evaluator;
use perturb::Errors;

/// How many runs with errors there are.
const SAMPLES: usize = 6;
/// A larger tensor is rounded to a lower precision in two ways only, which the runs share.
const LARGE_LEAF: usize = 1 << 16;

type Streams = BTreeMap<String, Tensor>;

/// Runs a graph whose op the reference interpreter lacks.
pub(crate) type StandIn<'a> = &'a (dyn Fn(&FedGraph) -> Result<Streams> + Sync);

/// How a measurement is made.
#[derive(Clone, Copy)]
pub(crate) struct Method<'a> {
    pub(crate) limits: Limits,
    pub(crate) stand_in: Option<StandIn<'a>>,
    /// Whether even the run without errors may take the device's kernels for large products.
    pub(crate) trusts_device: bool,
    /// The inputs were read out of a larger graph, inside which halves may have had more digits.
    pub(crate) has_rounded_inputs: bool,
    pub(crate) precision: &'a Precision,
}

/// The scale of each output, by name.
pub(crate) type Scales = BTreeMap<String, Scale>;
pub(crate) type Leeways = BTreeMap<String, Leeway>;

/// The errors that one run hands on to the next.
#[derive(Default)]
pub(crate) struct Chain {
    /// For each input of the coming run that the run before feeds, that one's output.
    pub(crate) carried: BTreeMap<String, String>,
    pub(crate) feeds_the_next: bool,
    outputs: BTreeMap<String, Sampled>,
    runs: u64,
}

/// One value, without errors and in each run with them.
#[derive(Clone)]
struct Sampled {
    centre: Tensor,
    /// Empty if no error has reached it.
    samples: Vec<Tensor>,
    /// Whether it is made of constants and shapes alone.
    is_fixed: bool,
    /// The first node on its way here whose result was lost in its own noise.
    spoilt_by: Option<String>,
    /// That of the coarsest lower precision on its way here, or 0.
    epsilon: f64,
}

impl Sampled {
    fn exact(centre: Tensor, is_fixed: bool) -> Self {
        Self { centre, samples: Vec::new(), is_fixed, spoilt_by: None, epsilon: 0.0 }
    }

    fn sample(&self, number: usize) -> &Tensor {
        self.samples.get(number).unwrap_or(&self.centre)
    }
}

impl Method<'_> {
    /// For a graph whose expected values come from elsewhere, so that only its noise is wanted.
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            limits,
            stand_in: None,
            trusts_device: true,
            has_rounded_inputs: false,
            precision: Precision::USUAL,
        }
    }

    /// Fails with `Unsupported` if rounding decides a shape or a branch, or an op is missing.
    pub(crate) fn measure(&self, graph: &Graph, inputs: &Streams) -> Result<Scales> {
        self.measure_next(graph, inputs, &mut Chain::default())
    }

    /// As [`Self::measure`], for one of several runs.
    pub(crate) fn measure_next(
        &self,
        graph: &Graph,
        inputs: &Streams,
        chain: &mut Chain,
    ) -> Result<Scales> {
        let scale = |it: Sampled| Scale::new(it.centre, &it.samples, it.spoilt_by);
        self.each_output(graph, inputs, chain, false, scale)
    }

    /// As [`Self::measure_next`], with no errors but those of the lower precision.
    pub(crate) fn leeways(
        &self,
        graph: &Graph,
        inputs: &Streams,
        chain: &mut Chain,
    ) -> Result<Leeways> {
        let leeway = |Sampled { centre, samples, spoilt_by, epsilon, .. }| {
            Leeway::new(Scale::new(centre, &samples, spoilt_by), &samples, epsilon)
        };
        self.each_output(graph, inputs, chain, true, leeway)
    }

    fn each_output<T>(
        &self,
        graph: &Graph,
        inputs: &Streams,
        chain: &mut Chain,
        is_precision_alone: bool,
        summary: impl Fn(Sampled) -> T,
    ) -> Result<BTreeMap<String, T>> {
        let (before, run) = (std::mem::take(&mut chain.outputs), chain.runs);
        let parameters =
            if self.precision.0.is_empty() { BTreeSet::new() } else { parameters(graph) };
        let mut walk = Walk {
            graph,
            method: self,
            is_precision_alone,
            parameters,
            run,
            values: Table::default(),
        };
        for (&value, tensor) in graph.body.params.iter().zip(graph.bind_inputs(inputs)?) {
            let mut leaf = walk.leaf(value, tensor, false);
            if self.has_rounded_inputs && leaf.centre.dtype().is_narrow_float() {
                let sample = |number| perturb::unrounded(leaf.sample(number), seed(value, number));
                leaf.samples = (0..SAMPLES).map(sample).collect();
            }
            if let Some(output) = chain.carried.get(&graph.names[value]) {
                let lost = || Error::unsupported("the noise of the run before is not known");
                leaf = before
                    .get(output)
                    .filter(|it| it.centre.has_type_of(&leaf.centre))
                    .ok_or_else(lost)?
                    .clone();
            }
            walk.values.insert(value, leaf);
        }
        let outputs = walk.block(&graph.body)?;
        let is_unsteady = |it: &&Sampled| {
            is_precision_alone
                && it.centre.dtype().kind() == NumberKind::NoNumber
                && it.samples.iter().any(|sample| *sample != it.centre)
        };
        if let Some(output) = outputs.iter().find(is_unsteady) {
            return Err(Error::unsupported(format!(
                "the noise in {} cannot be measured",
                output.centre.ty()
            )));
        }
        let names = || graph.output_names().map(str::to_owned);
        if chain.feeds_the_next {
            (chain.outputs, chain.runs) = (names().zip(outputs.clone()).collect(), run + 1);
        }
        Ok(names().zip(outputs.into_iter().map(summary)).collect())
    }
}

fn seed(value: ValueId, sample: usize) -> u64 {
    u64::from(value.0) * SAMPLES as u64 + sample as u64
}

/// Takes all the runs through the graph together, so that a value is dropped after its last reader.
struct Walk<'a> {
    graph: &'a Graph,
    method: &'a Method<'a>,
    is_precision_alone: bool,
    /// Scales and the like, which a backend keeps as they are in any precision.
    parameters: BTreeSet<ValueId>,
    /// Its place in a chain, so that each run makes errors of its own.
    run: u64,
    values: Table<ValueId, Sampled>,
}

impl Walk<'_> {
    /// An input or a constant, which a lower precision rounds.
    fn leaf(&self, value: ValueId, tensor: Tensor, is_fixed: bool) -> Sampled {
        let (precision, mut samples) = (self.method.precision, Vec::new());
        if precision.narrows(tensor.dtype()) && !self.parameters.contains(&value) {
            let ways = 0..if tensor.len() > LARGE_LEAF { 2 } else { SAMPLES };
            let ways =
                Vec::from_iter(ways.map(|run| precision.rounded(&tensor, run, seed(value, run))));
            if ways.iter().any(|way| *way != tensor) {
                samples.extend(ways.iter().cycle().take(SAMPLES).cloned());
            }
        }
        Sampled {
            samples,
            epsilon: precision.epsilon(tensor.dtype()),
            ..Sampled::exact(tensor, is_fixed)
        }
    }

    fn block(&mut self, block: &Block) -> Result<Vec<Sampled>> {
        for (value, tensor) in &block.constants {
            self.values.insert(*value, self.leaf(*value, tensor.clone(), true));
        }
        let mut last_reader: Table<_, _> = block.defined().map(|value| (value, 0)).collect();
        for (position, node) in block.nodes.iter().enumerate() {
            node.reads()
                .filter_map(|it| last_reader.get_mut(it).map(|last| *last = position))
                .count();
        }
        block.outputs.iter().for_each(|&output| _ = last_reader.remove(output));
        for (position, node) in block.nodes.iter().enumerate() {
            self.method.limits.check_deadline()?;
            for (value, result) in node.results().zip(self.node(node)?) {
                self.values.insert(value, result);
            }
            let spent = node.reads().filter(|&value| last_reader.get(value) == Some(&position));
            spent.for_each(|value| _ = self.values.remove(value));
        }
        Ok(block.outputs.iter().map(|&value| self.values[value].clone()).collect())
    }

    fn node(&mut self, node: &Node) -> Result<Vec<Sampled>> {
        if ops::registry::flow(&node.op) == Some(Flow::Branch) {
            return self.branch(node);
        }
        let mut reads: Vec<_> = node.reads().map(|value| (value, &self.values[value])).collect();
        reads.sort_by_key(|(value, _)| *value);
        reads.dedup_by_key(|(value, _)| *value);
        let mut evaluator = Evaluator::new(self.graph, node, &reads, self.method)?;
        let centres = evaluator.centre()?;
        if node.blocks().next().is_some() && centres.iter().any(|it| it.dtype().is_container()) {
            let label = node.label(&self.graph.names);
            return Err(Error::unsupported(format!(
                "the noise in the sequences of {label} cannot be measured"
            )));
        }
        let first_operand = node.input(0).map(|value| &self.values[value].centre);
        if first_operand.is_some_and(|it| it.dtype().is_float())
            && matches!(&*node.op, "Cast" | "CastLike")
            && centres[0].dtype() == DType::String
        {
            let label = node.label(&self.graph.names);
            return Err(Error::unsupported(format!(
                "ONNX does not say how {label} spells a float"
            )));
        }
        let precision = self.method.precision;
        let is_narrowed = centres.iter().any(|it| precision.narrows(it.dtype()));
        // A case's own tolerance has no room for sums that are narrower than usual.
        let in_halves = centres.iter().any(|it| precision.sums_in_halves(it.dtype()));
        let in_f32 =
            precision.narrows(DType::F64) && centres.iter().any(|it| it.dtype() == DType::F64);
        let errors = match self.is_precision_alone && !in_halves && !in_f32 {
            true => Errors::default(),
            false => {
                Errors::of(node, evaluator.access(), evaluator.terms(), first_operand, &centres)
                    .working_in(in_halves, in_f32)
            }
        };
        let reads_elements = evaluator.access() != Some(&ops::Access::Nothing);
        let is_fixed =
            !errors.is_random && (!reads_elements || reads.iter().all(|(_, it)| it.is_fixed));
        let is_noisy = reads_elements && reads.iter().any(|(_, it)| !it.samples.is_empty());
        let mut results: Vec<_> =
            centres.iter().map(|it| Sampled::exact(it.clone(), is_fixed)).collect();
        // Arithmetic on shapes must stay exact, even where it is done in floats.
        let is_of_shapes =
            is_fixed && centres.iter().all(|it| it.len() <= 8) && !(is_narrowed && is_noisy);
        if is_of_shapes || !is_noisy && !is_narrowed && errors.are_none() {
            return Ok(results);
        }

        let seed = |value, number| seed(value, number) ^ self.run.rotate_right(16);
        for number in 0..SAMPLES {
            let operand = |value, it: &Sampled| {
                errors.on_operand(
                    it.sample(number),
                    !it.samples.is_empty(),
                    seed(value, number) ^ u64::from(node.id.0 + 1) << 32,
                )
            };
            let sampled = match is_noisy || errors.reach_operands() {
                true => {
                    evaluator.sample(operand).map_err(|error| self.unstable(node, Some(error)))?
                }
                false => centres.clone(),
            };
            for ((value, result), sample) in node.results().zip(&mut results).zip(sampled) {
                if !sample.has_type_of(&result.centre) {
                    return Err(self.unstable(node, None));
                }
                let is_first = Some(value) == node.output(0);
                let sample =
                    errors.on_result(sample, &result.centre, is_first, seed(value, number));
                result.samples.push(precision.rounded(&sample, number, seed(value, number)));
            }
        }
        let coarsest = reads.iter().map(|(_, it)| it.epsilon).fold(0.0, f64::max);
        results
            .iter_mut()
            .for_each(|it| it.epsilon = coarsest.max(precision.epsilon(it.centre.dtype())));
        let earlier = reads.iter().find_map(|(_, it)| it.spoilt_by.clone());
        for result in results.iter_mut().filter(|it| scale::is_drowned(&it.centre, &it.samples[0]))
        {
            result.spoilt_by = earlier.clone().or_else(|| Some(node.label(&self.graph.names)));
        }
        Ok(results)
    }

    fn branch(&mut self, node: &Node) -> Result<Vec<Sampled>> {
        let condition = node.input(0).map(|value| &self.values[value]);
        let is_steady = |it: &&Sampled| {
            it.centre.len() == 1 && it.samples.iter().all(|sample| *sample == it.centre)
        };
        let Some(condition) = condition.filter(is_steady) else {
            return Err(self.unstable(node, None));
        };
        let results = self.block(ops::control::branch(node, condition.centre.bits(0) != 0))?;
        Ok(node.outputs.iter().zip(results).filter_map(|(slot, it)| slot.and(Some(it))).collect())
    }

    /// `error` is what a run with errors met, if it was not just another shape.
    fn unstable(&self, node: &Node, error: Option<Error>) -> Error {
        error.filter(|error| error.stage().is_none()).unwrap_or_else(|| {
            let label = node.label(&self.graph.names);
            Error::unsupported(format!("rounding or chance decides what {label} does"))
        })
    }
}
