//! What reports show beside a verdict. Nothing here may change one.

use serde::{Deserialize, Serialize};

use crate::backend::Streams;
use crate::compare::{Comparison, Mismatch};
use crate::infer::{Facts, Refusals, data_operands, declared_inputs};
use crate::ir::{Graph, Table};
use crate::panic::catch_panic;
use crate::tensor::{DType, Tensor};
use crate::text;

/// How many wrong outputs of one case are kept.
const MAX_MISMATCHES: usize = 4;
/// How much is kept of what a failing run was given.
const MAX_TENSORS: usize = 12;
const MAX_ELEMENTS: usize = 64;
const MAX_GRAPH_BYTES: usize = 3000;

/// Dtypes go by name, since a stored report may come from a release that has more of them. Every
/// case keeps this to the end of the run, and a map would take several times a list's memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// Each op of the graph, with each dtype that it was given.
    pub(crate) exercises: Vec<(String, String)>,
    /// Those of them that only steered the op, as shapes, axes, indices or scales.
    pub(crate) steering: Vec<(String, String)>,
    /// The greatest distance of a finite float output from its expected value, by its dtype.
    pub(crate) ulp_by_dtype: Vec<(String, u64)>,
    /// Outputs with wrong elements, each under the words that its finding uses.
    pub(crate) mismatches: Vec<(String, Mismatch)>,
    /// The YAML of a case that failed.
    pub(crate) source: Option<String>,
    /// The case that crashed after this one, which is to blame. Reports have it only in the message.
    pub(crate) victim: Option<String>,
    /// The first run that went wrong, as the backend was given it.
    pub(crate) given: Option<Box<Given>>,
}

/// JSON reports store these fields under their names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Given {
    pub(crate) nodes: usize,
    /// The graph as text, cut if it is long.
    pub(crate) graph: String,
    /// The first few inputs and constants.
    pub(crate) inputs: Vec<GivenTensor>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GivenTensor {
    pub(crate) name: String,
    pub(crate) dtype: String,
    pub(crate) shape: Vec<usize>,
    pub(crate) is_constant: bool,
    /// Its first elements in row-major order, between commas.
    pub(crate) values: String,
}

impl Given {
    pub(crate) fn new(graph: &Graph, feeds: Option<&Streams>) -> Box<Self> {
        let fed = feeds.into_iter().flatten().map(|(name, tensor)| (&**name, tensor, false));
        let constants =
            graph.body.constants.iter().map(|(value, it)| (&graph.names[*value], it, true));
        let tensor = |(name, tensor, is_constant): (&str, &Tensor, bool)| GivenTensor {
            name: name.to_owned(),
            dtype: tensor.dtype().to_string(),
            shape: if tensor.dtype().is_container() { Vec::new() } else { tensor.shape().to_vec() },
            is_constant,
            values: text::clipped(&first_elements(tensor), MAX_GRAPH_BYTES),
        };
        let inputs = || graph.body.params.iter().zip(&*graph.input_types);
        let types: Table<_, _> = inputs().map(|(&value, ty)| (value, ty.to_string())).collect();
        let declared = |value| types.get(value).cloned();
        Box::new(Self {
            nodes: graph.body.node_count(),
            graph: text::clipped(&graph.body.print(&graph.names, &declared), MAX_GRAPH_BYTES),
            inputs: fed.chain(constants).take(MAX_TENSORS).map(tensor).collect(),
        })
    }

    /// Nodes, then elements.
    pub(crate) fn size(&self) -> (usize, usize) {
        let count = |it: &GivenTensor| it.shape.iter().copied().fold(1, usize::saturating_mul);
        (self.nodes, self.inputs.iter().map(count).fold(0, usize::saturating_add))
    }
}

fn first_elements(tensor: &Tensor) -> String {
    match tensor.to_items() {
        Ok(items) => format!("{items:?}"),
        Err(_) => {
            Vec::from_iter((0..tensor.len().min(MAX_ELEMENTS)).map(|i| tensor.element_text(i)))
                .join(", ")
        }
    }
}

impl Evidence {
    /// `inferred` is what is known of a graph that inference accepts.
    pub(crate) fn note_graph(&mut self, graph: &Graph, inferred: Option<&Facts>) {
        let infer =
            || Facts::of_block(&graph.body, &graph.names, &declared_inputs(graph), Refusals::Defer);
        let lenient = if inferred.is_none() { catch_panic(infer).ok() } else { None };
        let Some(facts) = inferred.or(lenient.as_ref()) else { return };
        let (mut exercised, mut as_data) = (Vec::new(), Vec::new());
        for node in graph.body.all_nodes() {
            // A node that breaks a rule computes nothing, whatever its dtypes.
            if facts.deferred.get(node.id).is_some_and(|error| error.stage().is_some()) {
                continue;
            }
            let slots = if node.operands().next().is_some() { &node.inputs } else { &node.outputs };
            let dtypes = slots.iter().filter_map(|&value| facts.dtypes.get(value?));
            exercised.extend(dtypes.map(|&dtype| (&*node.op, dtype.innermost())));
            // An op with no data, such as ConstantOfShape, goes by the dtype that it makes.
            let data = Vec::from_iter(data_operands(node));
            let data = if data.is_empty() { node.results().collect() } else { data };
            as_data.extend(
                data.into_iter()
                    .filter_map(|it| Some((&*node.op, facts.dtypes.get(it)?.innermost()))),
            );
        }
        exercised.sort_unstable();
        exercised.dedup();
        as_data.sort_unstable();
        let named = |&(op, dtype): &(&str, DType)| (op.to_owned(), dtype.to_string());
        self.exercises = exercised.iter().map(named).collect();
        self.steering =
            exercised.iter().filter(|it| as_data.binary_search(it).is_err()).map(named).collect();
    }

    /// The dtypes that the ops were given as data, or that were compared.
    pub(crate) fn data_dtypes(&self) -> impl Iterator<Item = &str> {
        let data = self.exercises.iter().filter(|it| !self.steering.contains(it)).map(|it| &*it.1);
        data.chain(self.ulp_by_dtype.iter().map(|(dtype, _)| &**dtype))
    }

    pub(crate) fn note_comparison(&mut self, subject: &str, comparison: &Comparison) {
        if let Some(steps) = comparison.worst_ulp {
            let dtype = comparison.dtype().name();
            match self.ulp_by_dtype.iter_mut().find(|(seen, _)| seen == dtype) {
                Some((_, worst)) => *worst = steps.max(*worst),
                None => {
                    self.ulp_by_dtype.reserve_exact(1);
                    self.ulp_by_dtype.push((dtype.to_owned(), steps));
                }
            }
        }
        if self.mismatches.len() < MAX_MISMATCHES
            && let Some(mismatch) = comparison.mismatch()
            && !self.mismatches.iter().any(|kept| kept.0 == subject && kept.1 == mismatch)
        {
            self.mismatches.push((subject.to_owned(), mismatch));
        }
    }
}
