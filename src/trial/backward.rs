//! The backward pass that a case asks for, and the gradients that arrive in each of its runs.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use crate::backend::{Job, Streams};
use crate::case::{ExpectedValue, Located, Run};
use crate::error::{Error, Result};
use crate::gradient::{self, Backward, seed_name};
use crate::limits::Limits;
use crate::onnx::export::StreamTypes;
use crate::reference::Interpreter;
use crate::tensor::{Tensor, TensorType};

/// One for all the runs, since they share a program.
pub(crate) fn asked_by(runs: &[Run], job: &Job, limits: &Limits) -> Result<Backward> {
    let first = runs.iter().find(|run| !run.expects_error());
    let runs = Vec::from_iter(runs.iter().filter(|run| run.expects_gradients()));
    let wanted = BTreeSet::from_iter(runs.iter().flat_map(|run| run.differentiated()));
    let (mut seeded, sample) = (Vec::new(), OnceCell::new());
    for name in job.graph.output_names().filter(|_| !runs.is_empty()) {
        let written = Vec::from_iter(
            runs.iter().map(|run| run.arriving_at(name).map(|it| &it.value.gradient)),
        );
        if written.iter().all(|it| matches!(it, Some(None))) {
            continue;
        }
        let inferred = job.output_dtypes().find(|(output, _)| *output == name).map(|it| it.1);
        let expected = || runs.iter().find_map(|run| expected_type(run, name)).map(|ty| ty.dtype);
        let is_given = written.iter().any(|it| matches!(it, Some(Some(_))));
        let by_running = || {
            let (inputs, names) =
                (first?.load(&Streams::new())?.ok()?, Vec::from_iter(job.graph.output_names()));
            Some(sample.get_or_init(|| output_types(job, &names, &inputs, limits)).get(name)?.dtype)
        };
        match inferred.or_else(expected).or_else(by_running) {
            Some(dtype) if is_given && !dtype.is_float() => {
                return Err(Error::invalid(format!(
                    "'{name}' is {dtype}, so no gradient can arrive there"
                )));
            }
            Some(dtype) if !dtype.innermost().is_float() => {}
            Some(dtype) if dtype.is_container() => {
                return Err(Error::unsupported(format!(
                    "no gradient can arrive at '{name}', which is {dtype}; give it 'none' under 'backward'"
                )));
            }
            _ => seeded.push(name.to_owned()),
        }
    }
    let backward = Backward { seeded, wanted: wanted.into_iter().map(str::to_owned).collect() };
    match &job.facts {
        Ok(_) if !backward.is_empty() && backward.seeded.is_empty() => {
            Err(Error::invalid("no gradient arrives at any float output, so none would be checked"))
        }
        Ok(facts) if !backward.is_empty() => backward.check(&job.graph, facts).map(|()| backward),
        _ => Ok(backward),
    }
}

/// Adds to the `feeds` what arrives at each output. One whose type cannot be told gets nothing: the
/// graph is then refused, or the backend is not asked.
///
/// The inner error is a mistake in what the case says arrives.
pub(crate) fn add_seeds(
    feeds: &mut Streams,
    run: &Run,
    job: &Job,
    limits: &Limits,
) -> Result<Result<(), Located<String>>> {
    let types = output_types(job, &job.backward.seeded, feeds, limits);
    for name in &job.backward.seeded {
        let (ty, written) =
            (types.get(name).or_else(|| expected_type(run, name)), run.arriving_at(name));
        let seed = match (written.and_then(|it| Some((it.at, it.value.gradient.as_ref()?))), ty) {
            (Some((at, given)), Some(ty)) if given.ty != *ty => {
                return Ok(Err(Located::new(
                    at,
                    format!("it is {}, but the output '{name}' is {ty}", given.ty),
                )));
            }
            (Some((_, given)), _) => given.load()?,
            (None, Some(ty)) => {
                limits.check_size(ty)?;
                Tensor::from_fn(ty.dtype, &ty.shape[..], |_| f64::from(written.is_none()))
            }
            (None, None) => continue,
        };
        feeds.insert(seed_name(name), seed);
    }
    Ok(Ok(()))
}

/// By inference if that is enough, and else from the reference interpreter.
fn output_types(
    job: &Job,
    names: &[impl AsRef<str>],
    inputs: &Streams,
    limits: &Limits,
) -> StreamTypes {
    let is_enough = |types: &StreamTypes| names.iter().all(|it| types.contains_key(it.as_ref()));
    let Ok(facts) = &job.facts else { return StreamTypes::new() };
    let mut types = facts.output_types(&job.graph);
    if !is_enough(&types) {
        types.extend(
            gradient::facts(&job.graph, Some(inputs))
                .iter()
                .flat_map(|it| it.output_types(&job.graph)),
        );
    }
    if !is_enough(&types) {
        let outputs = Interpreter::new(&job.graph).and_then(|it| it.run(inputs, limits));
        types.extend(outputs.into_iter().flatten().map(|(name, it)| (name, it.ty().clone())));
    }
    types
}

fn expected_type<'a>(run: &'a Run, output: &str) -> Option<&'a TensorType> {
    let expected = run.outputs().iter().map(|it| &it.value).find(|it| it.name == output)?;
    // What is about to be recorded has no type yet.
    let is_unrecorded =
        matches!(&expected.value, ExpectedValue::Tensor(it) if it.destination().is_some());
    expected.value.ty().filter(|_| !is_unrecorded)
}
