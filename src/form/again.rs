//! The form `again`: the compiled model has already run on other tensors when the case's own come.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::{Presented, leaves};
use crate::case::{ExpectedOutput, Located, Run, RunAnswer, load_all};
use crate::error::Result;
use crate::ir::Graph;
use crate::limits::Limits;
use crate::reference::Interpreter;
use crate::tensor::{DType, Tensor};

type Feeds = BTreeMap<String, Tensor>;

/// Other values may make a Loop endless, or a tensor vast. Such a try is given up early.
const LOOP_TIME: Duration = Duration::from_secs(1);
const GROWTH: usize = 64;
const SMALL_TENSOR_BYTES: usize = 16 << 20;

/// How far a first run departs from the case's own.
#[derive(Clone, Copy)]
enum Departure {
    /// Other values, and one more along the first and last axes of each input of the first one's shape.
    OuterAxes,
    FirstAxis,
    Values,
    /// Of the first input alone, since the others may be shapes or axes.
    FirstValues,
}

/// Takes the furthest departure that the reference interpreter accepts, or else none.
pub(super) fn run_others_first(case: &mut Presented, limits: &Limits) -> Result<()> {
    use Departure::*;
    let own = load_all(&case.runs[0].inputs)?;
    let accepted = [OuterAxes, FirstAxis, Values, FirstValues].into_iter().find_map(|departure| {
        let feeds = departure.applied_to(&case.graph, &own)?;
        let is_grown =
            |name: &str, axis| feeds[name].shape().get(axis) != own[name].shape().get(axis);
        let graph = leaves::with_symbols(&case.graph, is_grown);
        let outputs = outputs_of(&graph, &feeds, limits)?;
        // A model declares one rank for each output.
        let keeps_rank = |it: &Located<ExpectedOutput>| {
            it.value.value.ty().is_none_or(|ty| ty.rank() == outputs[&it.value.name].rank())
        };
        case.runs[0].outputs().iter().all(keeps_rank).then_some((graph, feeds))
    });
    let (graph, feeds) = accepted.unwrap_or_else(|| (case.graph.clone(), own));
    let inputs = feeds.into_iter().map(|(name, tensor)| (name, tensor.into())).collect();
    case.runs.insert(0, Run::new(inputs, RunAnswer::Unjudged));
    case.graph = graph;
    Ok(())
}

/// `None` if the reference interpreter does not accept the feeds.
fn outputs_of(graph: &Graph, feeds: &Feeds, limits: &Limits) -> Option<Feeds> {
    let mut limits = *limits;
    let constants = graph.body.constants.iter().map(|(_, tensor)| tensor);
    let bytes: usize = feeds.values().chain(constants).map(|it| it.as_bytes().len()).sum();
    let most = bytes.saturating_mul(GROWTH).max(SMALL_TENSOR_BYTES);
    limits.max_tensor_bytes = limits.max_tensor_bytes.min(most);
    if graph.body.all_nodes().iter().any(|node| node.op == "Loop") {
        limits.deadline = limits.deadline.into_iter().chain([Instant::now() + LOOP_TIME]).min();
    }
    Interpreter::new(graph).and_then(|reference| reference.run(feeds, &limits)).ok()
}

impl Departure {
    /// `None` if the first input lacks the axes that are to grow.
    fn applied_to(self, graph: &Graph, own: &Feeds) -> Option<Feeds> {
        let (first, _) = graph.inputs().next()?;
        let shape = own.get(first)?.shape();
        let grown: &[usize] = match self {
            Departure::OuterAxes => &[0, shape.len().checked_sub(1).filter(|&last| last > 0)?],
            Departure::FirstAxis => shape.first().map(|_| &[0])?,
            Departure::Values | Departure::FirstValues => &[],
        };
        let other = |(name, _): (&str, _)| {
            let tensor = own.get(name)?;
            let mut extents = tensor.shape().to_vec();
            grown.iter().filter(|_| tensor.shape() == shape).for_each(|&axis| extents[axis] += 1);
            let is_kept = matches!(self, Departure::FirstValues) && name != first;
            let new =
                if is_kept { tensor.clone() } else { other_values(tensor, extents, name == first) };
            Some((name.to_owned(), new))
        };
        graph.inputs().map(other).collect()
    }
}

/// The elements in reverse, which leaves indices in range. Floats are moved too, and so are integers
/// that are `data`.
fn other_values(tensor: &Tensor, shape: Vec<usize>, is_data: bool) -> Tensor {
    let (dtype, len) = (tensor.dtype(), tensor.len());
    let source = |i: usize| (len > 0).then(|| len - 1 - i % len);
    if dtype.is_float() {
        let finite = |i| source(i).map(|at| tensor.at::<f64>(at)).filter(|it| it.is_finite());
        return Tensor::from_fn(dtype, shape, |i| finite(i).map_or(1.0, |it| it / 2.0 + 0.25));
    }
    let flip =
        u64::from(is_data && dtype != DType::String || dtype == DType::Bool && tensor.rank() == 0);
    Tensor::from_bits(dtype, shape, |i| source(i).map_or(0, |at| tensor.bits(at) ^ flip))
}
