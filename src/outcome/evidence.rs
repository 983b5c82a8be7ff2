//! What reports show beside a verdict. Nothing here may change one.

use crate::compare::{Comparison, Mismatch};
use crate::infer::{Facts, Refusals, declared_inputs};
use crate::ir::Graph;
use crate::panic::catch_panic;

/// How many wrong outputs of one case are kept.
const MAX_MISMATCHES: usize = 4;

/// Dtypes go by name, since a stored report may come from a release that has more of them. Every
/// case keeps this to the end of the run, and a map would take several times a list's memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// Each op of the graph, with each dtype that it was given.
    pub(crate) exercises: Vec<(String, String)>,
    /// The greatest distance of a finite float output from its expected value, by its dtype.
    pub(crate) ulp_by_dtype: Vec<(String, u64)>,
    /// Outputs with wrong elements, each under the words that its finding uses.
    pub(crate) mismatches: Vec<(String, Mismatch)>,
    /// The YAML of a case that failed.
    pub(crate) source: Option<String>,
}

impl Evidence {
    /// `inferred` is what is known of a graph that inference accepts.
    pub(crate) fn note_graph(&mut self, graph: &Graph, inferred: Option<&Facts>) {
        let infer =
            || Facts::of_block(&graph.body, &graph.names, &declared_inputs(graph), Refusals::Defer);
        let lenient = if inferred.is_none() { catch_panic(infer).ok() } else { None };
        let Some(facts) = inferred.or(lenient.as_ref()) else { return };
        let mut exercised = Vec::new();
        for node in graph.body.all_nodes() {
            // A node that breaks a rule computes nothing, whatever its dtypes.
            if facts.deferred.get(node.id).is_some_and(|error| error.stage().is_some()) {
                continue;
            }
            let slots = if node.operands().next().is_some() { &node.inputs } else { &node.outputs };
            let dtypes = slots.iter().filter_map(|&value| facts.dtypes.get(value?));
            exercised.extend(dtypes.map(|&dtype| (&*node.op, dtype)));
        }
        exercised.sort_unstable();
        exercised.dedup();
        self.exercises =
            exercised.iter().map(|&(op, dtype)| (op.to_owned(), dtype.to_string())).collect();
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
