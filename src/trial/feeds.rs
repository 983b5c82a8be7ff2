//! What is fed to a backend when a case gives no values, and what follows from the feeds alone.

use super::data::Feeds;
use crate::case::{Run, TensorSource};
use crate::error::{Error, Result};
use crate::infer::{Facts, Given, Refusals};
use crate::ir::{Graph, ValueId};
use crate::limits::Limits;
use crate::onnx::export::StreamTypes;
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

/// What inference makes of the outputs once a run has bound the symbolic extents. An output whose
/// rank differs between runs is left out.
pub(super) fn sample_types(graph: &Graph, runs: &[Run]) -> StreamTypes {
    if graph.input_types.iter().all(|ty| ty.fixed().is_some()) {
        return StreamTypes::new();
    }
    let infer = |run: &Run| {
        let fed = |&value: &ValueId| {
            let (_, source) = run.inputs.iter().find(|(name, _)| *name == graph.names[value])?;
            Some((value, Given::Type(source.ty.clone())))
        };
        let given: Vec<_> = graph.body.params.iter().map(fed).collect::<Option<_>>()?;
        let facts = Facts::of_block(&graph.body, &graph.names, &given, Refusals::Defer).ok()?;
        Some(facts.output_types(graph))
    };
    let each =
        runs.iter().filter(|run| !run.expects_error()).map(|run| infer(run).unwrap_or_default());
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
