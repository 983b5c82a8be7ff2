//! The runs of a graph case as data sets, each of which must give every output of the model.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::NO_ERRORS;
use super::tolerance::Checked;
use crate::backend::Streams;
use crate::case::load_all;
use crate::case::{ExpectedOutput, ExpectedValue, GraphCase, Run, RunAnswer};
use crate::compare::Tolerance;
use crate::error::{Error, Result};
use crate::gradient;
use crate::ir::Graph;
use crate::limits::Limits;
use crate::noise::Method;
use crate::onnx::export::DataSet;
use crate::reference::Interpreter;

/// The graph, with only the outputs whose values the case expects; its data sets; and every
/// expected tensor with its tolerance.
pub(super) fn of_case(
    case: &GraphCase,
    limits: &Limits,
    notes: &mut Vec<String>,
) -> Result<(Graph, Vec<DataSet>, Vec<Checked>)> {
    let valued = || case.runs.iter().flat_map(valued_outputs);
    if valued().next().is_none() {
        let refused = case.runs.iter().any(Run::expects_error);
        let why = if refused { NO_ERRORS } else { "the case expects no output's values" };
        return Err(Error::unsupported(why));
    }
    if case.runs.iter().any(|run| matches!(run.expect, RunAnswer::Unjudged)) {
        return Err(Error::unsupported("a test directory cannot leave a run unjudged"));
    }
    let mut graph = case.graph.build()?;
    let kept: BTreeSet<_> = valued().map(|output| output.name.as_str()).collect();
    for name in graph.output_names().filter(|name| !kept.contains(name)) {
        notes.push(format!(
            "'{name}' is no output of the model, since no values are expected of it"
        ));
    }
    let names = &graph.names;
    Arc::make_mut(&mut graph.body).outputs.retain(|&value| kept.contains(&names[value]));

    let (mut data_sets, mut checked) = (Vec::<DataSet>::new(), Vec::new());
    for (number, run) in (1..).zip(&case.runs) {
        let mut leave_out = |why: &str| notes.push(format!("run {number} is left out: {why}"));
        if valued_outputs(run).next().is_none() {
            let refused = run.expects_error();
            leave_out(if refused { NO_ERRORS } else { "it expects no output's values" });
            continue;
        }
        let inputs = load_all(&run.inputs)?;
        graph.bind_inputs(&inputs)?;
        let mut outputs = Streams::new();
        for output in valued_outputs(run) {
            if let ExpectedValue::Tensor(source) = &output.value {
                outputs.insert(output.name.clone(), source.load()?);
            }
        }
        let missing: Vec<_> = kept.iter().filter(|&&name| !outputs.contains_key(name)).collect();
        if !missing.is_empty() {
            let computed = Interpreter::new(&graph)?.run(&inputs, limits)?;
            outputs.extend(missing.iter().map(|&&name| (name.to_owned(), computed[name].clone())));
        }

        let data = DataSet { inputs, outputs };
        if data_sets.first().is_some_and(|first| !ranks(first).eq(ranks(&data))) {
            leave_out("a model declares one rank for each stream, and an earlier run's differ");
            continue;
        }
        for name in missing {
            notes.push(format!("run {number} takes '{name}' from the reference interpreter"));
        }
        for (name, tensor) in &data.outputs {
            // An output that only other runs expect is held to their tolerance.
            let mut expected = valued_outputs(run).chain(valued());
            let allowance = expected
                .find(|output| output.name == *name)
                .expect("kept")
                .tolerance
                .of(tensor.dtype());
            let mut tolerance = allowance.tolerance;
            let mut atols = allowance.atols(tensor)?;
            if allowance.is_derived {
                let scale = &Method::new(*limits)
                    .measure(&gradient::inferred(&graph)?.0, &data.inputs)?[name];
                scale.doubt().map_or(Ok(()), |why| Err(Error::unsupported(why)))?;
                (tolerance, atols) =
                    (Tolerance::Within { ulp: None, rtol: 0.0, atol: 0.0 }, Some(scale.atols()));
            }
            if let Some(atols) = atols {
                tolerance = tolerance.with_atol(atols.widen().into_iter().fold(0.0, f64::max));
                notes.push(format!(
                    "data.json cannot give each element of '{name}' an atol, and has the largest"
                ));
            }
            checked.push(Checked { name: name.clone(), tensor: tensor.clone(), tolerance });
        }
        data_sets.push(data);
    }
    Ok((graph, data_sets, checked))
}

fn valued_outputs(run: &Run) -> impl Iterator<Item = &ExpectedOutput> {
    let outputs = run.outputs().iter().map(|output| &output.value);
    outputs.filter(|output| !matches!(output.value, ExpectedValue::Type(_)))
}

fn ranks(data: &DataSet) -> impl Iterator<Item = usize> {
    data.inputs.values().chain(data.outputs.values()).map(|tensor| tensor.rank())
}
