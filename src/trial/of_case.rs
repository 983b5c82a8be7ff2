//! From a case and a backend's capabilities to trials. This is the only place where what a backend
//! can do changes what it is asked.

use std::borrow::Cow;

use super::data::Feeds;
use super::{
    Expectation, ExpectedRefusal, GraphTrial, Trial, TrialOutput, TrialRun, Unchecked, Wanted,
};
use crate::backend::{Capabilities, Job};
use crate::case::{
    ExpectedError, ExpectedOutput, ExpectedValue, GraphCase, Located, Property, Run, RunAnswer,
    ShapeAnswer, ShapeCase, ShapeQuestion, Subject, TensorSource,
};
use crate::compile::CompileOptions;
use crate::error::{Error, Result};
use crate::ir::Graph;
use crate::limits::Limits;
use crate::onnx::export::{Typing, broadcast_graph};
use crate::ops::{newest_opset, signature};
use crate::tensor::{DType, TensorType};

/// Fails if the case cannot be put to such a backend at all, or its graph cannot be built.
pub(crate) fn trials<'a>(
    subject: &'a Subject,
    can: Capabilities,
    limits: &Limits,
) -> Result<Vec<Trial<'a>>> {
    let trial = match subject {
        Subject::Shapes(case) if can.has_shape_functions => return Ok(vec![Trial::Shapes(case)]),
        Subject::Shapes(case) => sum_trial(case, can, limits)?,
        Subject::Graph(case) => graph_trial(case, can, limits)?,
        Subject::Unsupported(reason) => return Err(Error::unsupported(reason)),
    };
    Ok(vec![Trial::Graph(Box::new(trial))])
}

/// A backend without our shape functions is asked to add tensors of a broadcast case's shapes.
fn sum_trial<'a>(
    case: &'a ShapeCase,
    can: Capabilities,
    limits: &Limits,
) -> Result<GraphTrial<'a>> {
    let ShapeQuestion::Broadcast { shapes, label } = &case.question else {
        return Err(Error::unsupported("no ONNX op gives reduction axes"));
    };
    let mut job = Job::new(broadcast_graph(shapes, label)?, CompileOptions::default());
    let at = case.expect.at;
    let expect = match &case.expect.value {
        ShapeAnswer::List(shape) => {
            let sum = TensorType::new(DType::F32, shape.clone());
            affordable(&sum, limits)?;
            let wanted = Wanted::Type(Cow::Owned(sum));
            Expectation::Outputs(vec![TrialOutput { name: "y", at, wanted }])
        }
        ShapeAnswer::Error(error) => {
            job.typing = Typing::expecting_error(&job.facts);
            refusal(error, &job.graph, can)
        }
    };
    let feeds = Some(with_zeros(&job.graph, &[], limits)?);
    Ok(GraphTrial::of_runs(
        job,
        vec![TrialRun { number: None, feeds, has_zeros: true, at, expect }],
    ))
}

fn graph_trial<'a>(
    case: &'a GraphCase,
    can: Capabilities,
    limits: &Limits,
) -> Result<GraphTrial<'a>> {
    let mut job = Job::new(case.graph.build()?, case.options.clone());
    job.model_file = case.graph.model_file();
    if case.runs.iter().any(Run::expects_error) {
        job.typing = Typing::expecting_error(&job.facts);
    }
    let feeds = |given: &'a [(String, TensorSource)]| match case.runnable {
        true => Ok(Some(Cow::Borrowed(given))),
        false if can.compiles_without_running => Ok(None),
        false => with_zeros(&job.graph, given, limits).map(Some),
    };

    let has_zeros = !case.runnable && !can.compiles_without_running;
    let (mut runs, mut unchecked) = (Vec::new(), Vec::new());
    for (index, run) in case.runs.iter().enumerate() {
        let (at, expect) = match &run.expect {
            RunAnswer::Error(error) => (error.at, refusal(&error.value, &job.graph, can)),
            RunAnswer::Outputs(outputs) => {
                let asked = outputs.iter().filter_map(|it| output(it, can, &mut unchecked));
                (outputs[0].at, Expectation::Outputs(asked.collect()))
            }
        };
        let number = (case.runs.len() > 1).then_some(index + 1);
        runs.push(TrialRun { number, feeds: feeds(&run.inputs)?, has_zeros, at, expect });
    }

    let (properties, beyond): (Vec<_>, Vec<_>) =
        case.properties.iter().partition(|property| can_ask(&property.value, can));
    unchecked.extend(beyond.iter().map(|property| Unchecked::not_reported(&property.value)));
    let needs_sample = case.runs.is_empty() && !properties.is_empty();
    let sample = if needs_sample { feeds(&case.inputs)? } else { None };
    job.described_values = properties.iter().filter_map(|it| value_of(&it.value)).collect();
    Ok(GraphTrial { properties, sample, unchecked, ..GraphTrial::of_runs(job, runs) })
}

/// `None`, with an entry in `unchecked`, if the backend cannot be held to it.
fn output<'a>(
    output: &'a Located<ExpectedOutput>,
    can: Capabilities,
    unchecked: &mut Vec<Unchecked>,
) -> Option<TrialOutput<'a>> {
    let ExpectedOutput { name, value, tolerance } = &output.value;
    let wanted = match value {
        ExpectedValue::Type(ty) => Wanted::Type(Cow::Borrowed(ty)),
        ExpectedValue::Tensor(source) => Wanted::Values(source, tolerance),
        ExpectedValue::Reference if can.computes_apart_from_reference => {
            Wanted::Reference(tolerance)
        }
        ExpectedValue::Reference => {
            let why = "the reference interpreter cannot be compared with itself";
            unchecked.push(Unchecked::new(format!("outputs.{name}"), why));
            return None;
        }
    };
    Some(TrialOutput { name, at: output.at, wanted })
}

fn refusal<'a>(error: &'a ExpectedError, graph: &Graph, can: Capabilities) -> Expectation<'a> {
    let as_written = can.follows_house_rules;
    let undefined_op = if as_written { None } else { undefined_op(graph) };
    Expectation::Refusal(ExpectedRefusal {
        error,
        as_written,
        unless_a_tile_fills: !can.has_tiles,
        undefined_op,
    })
}

/// An op that neither ONNX nor the project defines, in the opset that the graph asks for.
fn undefined_op(graph: &Graph) -> Option<String> {
    let is_defined = |op: &str, opset| {
        signature::in_force(op, opset).is_some() && newest_opset(op).is_some_and(|new| opset <= new)
    };
    let nodes = graph.body.all_nodes();
    nodes.iter().find(|node| !is_defined(&node.op, node.opset)).map(|node| node.op.clone())
}

fn can_ask(property: &Property, can: Capabilities) -> bool {
    match property {
        Property::InPlace { .. } | Property::OpCount { .. } => can.describes_program,
        Property::Region { .. }
        | Property::Tiles { .. }
        | Property::PeakBytes(_)
        | Property::ExchangedBytes(_) => can.has_tiles,
    }
}

fn value_of(property: &Property) -> Option<String> {
    match property {
        Property::InPlace { value, .. } | Property::Tiles { value, .. } => Some(value.clone()),
        _ => None,
    }
}

/// The `given` inputs and zeros for the rest, for a backend that cannot compile without running.
fn with_zeros(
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

/// A case that never meant a tensor to be made is not at fault for its size.
fn affordable(ty: &TensorType, limits: &Limits) -> Result<()> {
    let too_large =
        |error| Error::unsupported(format!("this backend must run the graph, but {error}"));
    limits.check_size(ty).map_err(too_large)
}
