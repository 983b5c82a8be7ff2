//! The forms that change only how a graph gets its tensors: `constants`, `folded`, `fed` and
//! `dynamic`.

use std::sync::Arc;

use super::Presented;
use crate::case::{GraphCase, GraphSource, Run, RunAnswer, TensorSource};
use crate::error::{Error, Result};
use crate::infer::parameters;
use crate::ir::{Dim, Graph, InputType, ValueId};

/// What an input is fed, if that is the same in every run and no run expects its gradient.
pub(super) fn steady_feed<'a>(runs: &'a [Run], name: &str) -> Option<&'a TensorSource> {
    let (first, rest) = runs.split_first()?;
    let is_same =
        |first: &TensorSource, run| Run::feed(run, name).is_some_and(|it| it.is_same(first));
    let is_differentiated = runs.iter().flat_map(Run::differentiated).any(|it| it == name);
    first
        .feed(name)
        .filter(|first| !is_differentiated && rest.iter().all(|run| is_same(first, run)))
}

/// The case, and its control, with a constant for each input that is a shape, an axis, a scale or
/// the like. Fails with `Unsupported` if one of them has no single value.
pub(crate) fn with_constant_parameters(case: &Arc<GraphCase>) -> Result<Arc<GraphCase>> {
    let mut changed = GraphCase::clone(case);
    if let Some(control) = &mut changed.control {
        control.value = with_constant_parameters(&control.value)?;
    }
    let graph = case.graph.build()?;
    let parameters = parameters(&graph);
    let fed_parameter =
        |graph: &Graph| graph.body.params.iter().copied().find(|it| parameters.contains(it));
    if fed_parameter(&graph).is_some() {
        let idle = Run::new(case.inputs.clone(), RunAnswer::Unjudged);
        let runs = if case.runs.is_empty() { vec![idle] } else { case.runs.clone() };
        let mut presented = Presented { graph, runs };
        make_constants(&mut presented, |_, value| parameters.contains(&value))?;
        let Presented { graph, runs } = presented;
        if let Some(value) = fed_parameter(&graph) {
            return Err(Error::unsupported(format!(
                "'{}' has no single value",
                &graph.names[value]
            )));
        }
        changed.inputs.retain(|(name, _)| graph.inputs().any(|(input, _)| input == name));
        changed.runs = if case.runs.is_empty() { Vec::new() } else { runs };
        changed.graph = GraphSource::Built(graph);
    }
    Ok(Arc::new(changed))
}

/// Makes a constant of each input that is `chosen`, by its position and its value, unless the runs
/// vary it.
pub(super) fn make_constants(
    case: &mut Presented,
    chosen: impl Fn(usize, ValueId) -> bool,
) -> Result<()> {
    let Graph { body, names, input_types, .. } = &mut case.graph;
    let (body, mut types) = (Arc::make_mut(body), Vec::new());
    let inputs = std::mem::take(&mut body.params).into_iter().zip(&**input_types);
    for (position, (value, ty)) in inputs.enumerate() {
        let name = &names[value];
        // A tensor that the input would refuse must not get in as a constant.
        let fits = |source: &&TensorSource| ty.accepts(&source.ty, &mut Default::default());
        match steady_feed(&case.runs, name).filter(|_| chosen(position, value)).filter(fits) {
            Some(source) => {
                body.constants.push((value, source.load()?));
                case.runs.iter_mut().for_each(|run| run.inputs.retain(|(fed, _)| fed != name));
            }
            None => {
                body.params.push(value);
                types.push(ty.clone());
            }
        }
    }
    *input_types = types.into();
    Ok(())
}

pub(super) fn feed_constants(case: &mut Presented) {
    let Graph { body, names, input_types, .. } = &mut case.graph;
    let (body, mut types) = (Arc::make_mut(body), input_types.to_vec());
    for (value, tensor) in body.constants.drain(..) {
        body.params.push(value);
        types.push(tensor.ty().clone().into());
        let fed = (names[value].to_owned(), TensorSource::from(tensor));
        case.runs.iter_mut().for_each(|run| run.inputs.push(fed.clone()));
    }
    *input_types = types.into();
}

/// An input that gives a shape or axes keeps its length, since that is a rank and no exporter leaves
/// it open, unless nothing else would change.
pub(super) fn make_dynamic(case: &mut Presented) {
    let graph = &case.graph;
    let is_list = |ty: &InputType| ty.dims.as_ref().is_some_and(|dims| dims.len() == 1);
    let facts = graph.input_types.iter().skip(1).any(is_list).then(|| case.runs[0].facts(graph));
    let shapes = facts.flatten().map(|facts| facts.consulted).unwrap_or_default();
    let dynamic = with_symbols(graph, |name, _| shapes.iter().all(|&it| &graph.names[it] != name));
    let is_changed = dynamic.input_types != graph.input_types;
    case.graph = if is_changed { dynamic } else { with_symbols(graph, |_, _| true) };
}

/// Each fixed extent that is `chosen`, by its input's name and its axis, becomes a symbol of its own.
pub(crate) fn with_symbols(graph: &Graph, chosen: impl Fn(&str, usize) -> bool) -> Graph {
    let in_use = |symbol: &Dim| {
        graph.input_types.iter().flat_map(|ty| &ty.dims).flatten().any(|it| it == symbol)
    };
    let symbolic = |(position, (name, ty)): (usize, (&str, &InputType))| {
        let mut ty = ty.clone();
        for (axis, dim) in ty.dims.iter_mut().flatten().enumerate() {
            if matches!(dim, Dim::Fixed(_)) && chosen(name, axis) {
                let symbols =
                    (0..).map(|more| format!("input{position}_axis{axis}{}", "_".repeat(more)));
                *dim = symbols.map(Dim::Symbol).find(|it| !in_use(it)).expect("an endless list");
            }
        }
        ty
    };
    Graph { input_types: graph.inputs().enumerate().map(symbolic).collect(), ..graph.clone() }
}
