//! Finds the pass, and the node, at which an optimised run parts from the unoptimised one.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Program, Session};
use crate::compile::{CompileOptions, Pass};
use crate::error::Result;
use crate::ir::{Graph, ValueId};
use crate::limits::Limits;
use crate::tensor::Tensor;

/// Compiles with one more pass at a time. `None` if no pass changes the outputs for these inputs.
pub(crate) fn blame(
    graph: &Graph,
    options: &CompileOptions,
    fed: &BTreeMap<String, Tensor>,
    limits: &Limits,
) -> Option<String> {
    let mut pipeline = options.passes.clone();
    pipeline.sort_by_key(|&pass| pass == Pass::Inplace);
    let trace = |count: usize| {
        Trace::of(graph, &options.unoptimised().passes(&pipeline[..count]), fed, limits)
    };
    let mut before = trace(0);
    for (index, pass) in pipeline.iter().enumerate() {
        let after = trace(index + 1);
        if after.outputs.as_ref().ok() != before.outputs.as_ref().ok() {
            return Some(format!(
                "the first pass that changes the result is `{}`{}",
                pass.name(),
                place(graph, &before, &after)
            ));
        }
        before = after;
    }
    None
}

fn place(graph: &Graph, before: &Trace, after: &Trace) -> String {
    // A node inside a subgraph is made before the node that holds it.
    let first = after
        .order
        .iter()
        .find(|value| before.values.get(value).is_some_and(|seen| *seen != after.values[value]));
    let maker = |value: &ValueId| {
        graph.body.all_nodes().into_iter().find(|node| node.outputs.contains(&Some(*value)))
    };
    match (first, &before.outputs, &after.outputs) {
        (Some(value), Ok(_), Ok(_)) => match maker(value) {
            Some(node) => format!("; the first node that differs is {}", node.label(&graph.names)),
            None => format!("; the constant '{}' differs", &graph.names[*value]),
        },
        (_, Ok(old), Ok(new)) => {
            let slot = old.iter().zip(new).position(|(old, new)| old != new).unwrap_or(0);
            let value = graph.body.outputs[slot % graph.body.outputs.len()];
            let place = maker(&value).map_or_else(
                || format!("'{}'", &graph.names[value]),
                |node| node.label(&graph.names),
            );
            format!("; the first node that differs is {place}")
        }
        (_, _, Err(error)) => format!(", after which: {error}"),
        (_, Err(error), _) => format!(", which loses the error: {error}"),
    }
}

/// A digest of every value of two runs, since a clobbered constant shows only in the second.
struct Trace {
    outputs: Result<Vec<u64>>,
    /// The digest of all that a value has been, over trips and runs.
    values: BTreeMap<ValueId, u64>,
    /// The values in the order in which they were first made.
    order: Vec<ValueId>,
}

impl Trace {
    fn of(
        graph: &Graph,
        options: &CompileOptions,
        fed: &BTreeMap<String, Tensor>,
        limits: &Limits,
    ) -> Self {
        let (mut values, mut order) = (BTreeMap::new(), Vec::new());
        // The distinct contents only: a folded value is seen once a run, however many trips made it.
        let mut seen = std::collections::BTreeSet::new();
        let mut observe = |value, tensor: Tensor| {
            let digest = digest(&tensor);
            if seen.insert((value, digest)) {
                *values.entry(value).or_insert_with(|| {
                    order.push(value);
                    0
                }) ^= digest;
            }
        };
        let options = CompileOptions { limits: *limits, ..options.clone() };
        let outputs = Program::compile(graph, &options).and_then(|program| {
            let mut session = Session::open(&program);
            let mut digests = Vec::new();
            for _ in 0..2 {
                let outputs = session.run_observed(fed, limits, Some(&mut observe))?;
                digests.extend(graph.output_names().map(|name| digest(&outputs[name])));
            }
            Ok(digests)
        });
        Self { outputs, values, order }
    }
}

/// Any NaN is like any other, as under the `bits` tolerance.
fn digest(tensor: &Tensor) -> u64 {
    let mut hasher = DefaultHasher::new();
    tensor.ty().hash(&mut hasher);
    for i in 0..tensor.len() {
        (!tensor.at::<f64>(i).is_nan()).then(|| tensor.bits(i)).hash(&mut hasher);
    }
    hasher.finish()
}
