//! What is fed to a backend when a case gives no values, and what follows from the feeds alone.

use super::data::Feeds;
use crate::backend::Job;
use crate::case::{Run, TensorSource, load_all};
use crate::error::{Error, Result};
use crate::infer::Facts;
use crate::ir::Graph;
use crate::limits::Limits;
use crate::onnx::export::StreamTypes;
use crate::reference::Interpreter;
use crate::tensor::TensorType;

/// The `given` inputs and zeros for the rest, for a backend that cannot compile without running.
pub(super) fn with_zeros(
    graph: &Graph,
    given: &[(String, TensorSource)],
    limits: &Limits,
) -> Result<Feeds<'static>> {
    let mut feeds = given.to_vec();
    for (name, declared) in graph.inputs() {
        if given.iter().all(|(fed, _)| fed != name) {
            let ty = declared.fixed().ok_or_else(|| {
                Error::unsupported(format!("'{name}' is {declared}, so it cannot be fed zeros"))
            })?;
            affordable(&ty, limits)?;
            feeds.push((name.to_owned(), TensorSource::zeros(ty)));
        }
    }
    Ok(feeds.into())
}

/// The outputs' types once a run has settled them, by inference or else on the reference interpreter.
/// An output whose rank differs between runs is left out.
pub(super) fn sample_types(job: &Job, runs: &[Run], limits: &Limits) -> StreamTypes {
    let Job { graph, facts, .. } = job;
    let is_typed = |facts: &Facts| graph.body.outputs.iter().all(|&it| facts.types.contains(it));
    if facts.as_deref().is_ok_and(is_typed) {
        return StreamTypes::new();
    }
    let infer = |run: &Run| {
        let facts = run.facts(graph)?;
        let by_running = || {
            let outputs =
                Interpreter::new(graph).ok()?.run(&load_all(&run.inputs).ok()?, limits).ok()?;
            Some(outputs.into_iter().map(|(name, tensor)| (name, tensor.ty().clone())).collect())
        };
        let ran = if is_typed(&facts) { None } else { by_running() };
        ran.or_else(|| Some(facts.output_types(graph)))
    };
    let each = runs
        .iter()
        .filter(|run| !run.expects_error() && run.carried.is_empty())
        .map(|run| infer(run).unwrap_or_default());
    let agree = |mut first: StreamTypes, other: StreamTypes| {
        first.retain(|name, ty| other.get(name).is_some_and(|it| it.rank() == ty.rank()));
        first
    };
    each.reduce(agree).unwrap_or_default()
}

/// A case that never meant a tensor to be made is not at fault for its size.
pub(super) fn affordable(ty: &TensorType, limits: &Limits) -> Result<()> {
    let too_large =
        |error| Error::unsupported(format!("this backend must run the graph, but {error}"));
    limits.check_size(ty).map_err(too_large)
}
