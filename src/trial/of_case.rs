//! From a case and a backend's capabilities to trials. This is the only place where what a backend
//! can do changes what it is asked.

use std::borrow::Cow;

use super::feeds::{affordable, sample_types, with_zeros};
use super::{
    Expectation, ExpectedRefusal, GraphTrial, Proof, Trial, TrialOutput, TrialRun, Unchecked,
    Wanted, backward,
};
use crate::backend::{Capabilities, Job};
use crate::case::{
    ExpectedError, ExpectedOutput, ExpectedValue, GraphCase, Located, Location, Property, Run,
    RunAnswer, ShapeAnswer, ShapeCase, ShapeQuestion, Subject, TensorSource,
};
use crate::compile::CompileOptions;
use crate::error::{Error, Result};
use crate::gradient::differentiated_in;
use crate::limits::Limits;
use crate::onnx::export::{Typing, broadcast_graph};
use crate::tensor::{DType, TensorType};

const NO_GRADIENTS: &str = "the backend gives no gradients";

/// Fails if the case cannot be put to such a backend at all, or its graph cannot be built.
pub(crate) fn trials<'a>(
    subject: &'a Subject,
    can: Capabilities,
    limits: &Limits,
) -> Result<Vec<Trial<'a>>> {
    let trials = match subject {
        Subject::Shapes(case) if can.has_shape_functions => return Ok(vec![Trial::Shapes(case)]),
        Subject::Shapes(case) => sum_trials(case, can, limits)?,
        Subject::Graph(case) => graph_trials(case, can, limits)?,
        Subject::Unsupported(reason) => return Err(Error::unsupported(reason)),
    };
    let on_backend = trials.into_iter().map(|trial| Trial::Graph(Box::new(trial)));
    Ok(control_validation(subject)?.into_iter().chain(on_backend).collect())
}

/// The trial that holds a case's control, if it has one, to the reference interpreter.
pub(crate) fn control_validation(subject: &Subject) -> Result<Option<Trial<'_>>> {
    let Subject::Graph(case) = subject else { return Ok(None) };
    let Some(Located { at, value: control }) = &case.control else { return Ok(None) };
    let feeds = control.runnable.then_some(Cow::Borrowed(&control.inputs[..]));
    let expect = Expectation::ValidControl;
    let run = TrialRun::new(feeds, *at, expect);
    Ok(Some(Trial::Graph(Box::new(GraphTrial::of_runs(job(control)?, vec![run])))))
}

/// A backend without our shape functions is asked to add tensors of a broadcast case's shapes.
fn sum_trials<'a>(
    case: &'a ShapeCase,
    can: Capabilities,
    limits: &Limits,
) -> Result<Vec<GraphTrial<'a>>> {
    let ShapeQuestion::Broadcast { shapes, label } = &case.question else {
        return Err(Error::unsupported("no ONNX op gives reduction axes"));
    };
    let at = case.expect.at;
    let sum = |shapes: &[Vec<usize>]| -> Result<_> {
        Ok(Job::new(broadcast_graph(shapes, label, case.opset)?, CompileOptions::default()))
    };
    let job = sum(shapes)?;
    match &case.expect.value {
        ShapeAnswer::List(shape) => {
            let ty = TensorType::new(DType::F32, shape.clone());
            affordable(&ty, limits)?;
            let y = TrialOutput::new("y", at, Wanted::Type(Cow::Owned(ty)));
            Ok(vec![one_run(job, &[], at, Expectation::Outputs(vec![y]), limits)?])
        }
        ShapeAnswer::Error(error) => {
            let typing = Typing::expecting_error(&job.facts);
            let control = Job { typing, ..sum(&vec![shapes[0].clone(); shapes.len()])? };
            Ok(vec![
                one_run(control, &[], at, Expectation::Control, limits)?,
                one_run(Job { typing, ..job }, &[], at, refusal(error, true, can), limits)?,
            ])
        }
    }
}

/// A trial that feeds the `given` inputs, and zeros for the rest.
fn one_run<'a>(
    job: Job,
    given: &[(String, TensorSource)],
    at: Location,
    expect: Expectation<'a>,
    limits: &Limits,
) -> Result<GraphTrial<'a>> {
    let feeds = with_zeros(&job.graph, given, limits)?;
    let has_zeros = feeds.len() > given.len();
    let run = TrialRun { has_zeros, ..TrialRun::new(Some(feeds), at, expect) };
    Ok(GraphTrial::of_runs(job, vec![run]))
}

/// The case's own trial comes last, after that of its control.
fn graph_trials<'a>(
    case: &'a GraphCase,
    can: Capabilities,
    limits: &Limits,
) -> Result<Vec<GraphTrial<'a>>> {
    let own = graph_trial(case, can, limits)?;
    let Some(control) = case.control.as_ref().filter(|_| !can.is_built_in) else {
        return Ok(vec![own]);
    };
    // An engine may refuse a model just for its lack of types, so the control lacks them too.
    let job = Job { typing: own.job.typing, ..job(&control.value)? };
    Ok(vec![one_run(job, &control.value.inputs, control.at, Expectation::Control, limits)?, own])
}

fn job(case: &GraphCase) -> Result<Job> {
    let mut job = Job::new(case.graph.build_to_send()?, case.options.clone())
        .with_file(case.graph.model_file());
    if case.runs.iter().any(Run::expects_error) {
        job.typing = Typing::expecting_error(&job.facts);
    }
    Ok(job)
}

fn graph_trial<'a>(
    case: &'a GraphCase,
    can: Capabilities,
    limits: &Limits,
) -> Result<GraphTrial<'a>> {
    let mut job = job(case)?;
    if can.is_built_in {
        job.readable_graph()?;
    }
    let lacks_backward_pass = !can.differentiates && case.runs.iter().any(Run::expects_gradients);
    if !lacks_backward_pass {
        job.backward = backward::asked_by(&case.runs, &job, limits)?;
    } else if case.runs.iter().all(|run| run.outputs().is_empty() && !run.expects_error()) {
        return Err(Error::unsupported(NO_GRADIENTS));
    } else {
        job.options.mapping.retain(|name, _| job.graph.names.0.contains(name));
    }
    let feeds = |given: &'a [(String, TensorSource)]| match case.runnable {
        true => Ok(Some(Cow::Borrowed(given))),
        false if can.compiles_without_running => Ok(None),
        false => with_zeros(&job.graph, given, limits).map(Some),
    };
    let has_zeros = !case.runnable && !can.compiles_without_running;
    // A run that expects outputs is the control of the others: unless it passes, the case does not.
    let has_control = case.control.is_some() || !case.runs.iter().all(Run::expects_error);

    let (mut runs, mut unchecked) = (Vec::new(), Vec::new());
    let is_written = |run: &&Run| !matches!(run.expect, RunAnswer::Unjudged);
    let (written, mut numbers) = (case.runs.iter().filter(is_written).count(), 1..);
    for run in &case.runs {
        let (at, expect) = match &run.expect {
            RunAnswer::Error(error) => (error.at, refusal(&error.value, has_control, can)),
            RunAnswer::Unjudged => (Location::NOWHERE, Expectation::Survival),
            RunAnswer::Outputs(outputs) => {
                let outputs = outputs.iter().map(|it| output(it, None));
                let gradients =
                    run.gradients.iter().map(|it| output(it, differentiated_in(&it.value.name)));
                let asked = outputs.chain(gradients).filter(|it| {
                    let why = obstacle(it, can);
                    unchecked.extend(why.map(|why| Unchecked::new(it.key(), why)));
                    why.is_none()
                });
                let at = run.expected().next().map_or(Location::NOWHERE, |it| it.at);
                (at, Expectation::Outputs(asked.collect()))
            }
        };
        let number = (written > 1 && is_written(&run)).then(|| numbers.next()).flatten();
        let written = Some(run).filter(|run| !run.carried.is_empty() || !job.backward.is_empty());
        runs.push(TrialRun { number, feeds: feeds(&run.inputs)?, written, has_zeros, at, expect });
    }

    let (properties, beyond): (Vec<_>, Vec<_>) = case
        .properties
        .iter()
        .partition(|property| can_ask(&property.value, can) && !lacks_backward_pass);
    unchecked.extend(beyond.iter().map(|property| match lacks_backward_pass {
        true => Unchecked::new(property.value.key(), NO_GRADIENTS),
        false => Unchecked::not_reported(&property.value),
    }));
    let needs_sample = case.runs.is_empty() && !properties.is_empty();
    let sample = if needs_sample { feeds(&case.inputs)? } else { None };
    if !can.is_built_in && job.model_file.is_none() {
        job.sample_types = sample_types(&job, &case.runs, limits);
    } else if !can.is_built_in {
        // The file has its own types. These only say what the backend must have announced.
        let expected = case.runs.iter().flat_map(Run::outputs).map(|it| &it.value);
        job.sample_types.extend(expected.filter_map(|it| match &it.value {
            ExpectedValue::Tensor(source) => Some((it.name.clone(), source.ty.clone())),
            _ => None,
        }));
    }
    job.is_described = !properties.is_empty();
    job.described_values = properties.iter().filter_map(|it| value_of(&it.value)).collect();
    Ok(GraphTrial { properties, sample, unchecked, ..GraphTrial::of_runs(job, runs) })
}

fn output<'a>(
    output: &'a Located<ExpectedOutput>,
    gradient_of: Option<&'a str>,
) -> TrialOutput<'a> {
    let ExpectedOutput { name, value, tolerance } = &output.value;
    let wanted = match value {
        ExpectedValue::Type(ty) => Wanted::Type(Cow::Borrowed(ty)),
        ExpectedValue::Tensor(source) => Wanted::Values(source, tolerance),
        ExpectedValue::Reference => Wanted::Reference(tolerance),
        ExpectedValue::Numeric => Wanted::Numeric(tolerance),
    };
    TrialOutput { name, gradient_of, at: output.at, wanted }
}

/// Why the backend cannot be held to it, if it cannot.
fn obstacle(output: &TrialOutput, can: Capabilities) -> Option<&'static str> {
    if output.gradient_of.is_some() && !can.differentiates {
        return Some(NO_GRADIENTS);
    }
    let is_circular =
        matches!(output.wanted, Wanted::Reference(_)) && !can.computes_apart_from_reference;
    is_circular.then_some("the reference interpreter cannot be compared with itself")
}

fn refusal(error: &ExpectedError, has_control: bool, can: Capabilities) -> Expectation<'_> {
    let proof = match (can.is_built_in, has_control, error.has_wording()) {
        (true, _, _) | (false, false, true) => Proof::AsWritten,
        (false, true, _) => Proof::Control,
        (false, false, false) => Proof::Nothing,
    };
    Expectation::Refusal(ExpectedRefusal { error, proof, unless_a_tile_fills: !can.has_tiles })
}

fn can_ask(property: &Property, can: Capabilities) -> bool {
    match property {
        Property::InPlace { .. } | Property::OpCount { .. } | Property::PeakBytes(_) => {
            can.describes_program
        }
        Property::Region { .. } | Property::Tiles { .. } | Property::ExchangedBytes(_) => {
            can.has_tiles
        }
    }
}

fn value_of(property: &Property) -> Option<String> {
    match property {
        Property::InPlace { value, .. } | Property::Tiles { value, .. } => Some(value.clone()),
        _ => None,
    }
}
