//! Shrinks a case that someone wrote, or says why it cannot.

use super::failure::Failure;
use super::probe::{Attempt, Probe};
use super::shrink::{Shrinker, Watch};
use super::specimen::Specimen;
use crate::bounds::Rules;
use crate::case::{LoadedCase, Run, Subject, load_all};
use crate::diagnose::{Diagnosis, FedModel, Finding, Given, diagnose};
use crate::error::{Error, Result};
use crate::form::{present, without_carrying};
use crate::ir::edit::FedGraph;
use crate::outcome::Status;
use crate::run::Runner;
use crate::text;

/// Bounds widen with depth until they hide any fault, so a larger graph is diagnosed first.
const MOST_NODES_TO_BOUND: usize = 16;

pub(crate) enum Shrunk {
    Failure(Box<Failure>),
    /// Too slight a fault for worst-case bounds, which measured noise shows.
    Finding(Box<Finding>),
}

/// The smallest failure, and the number of nodes that the case had.
pub(crate) fn shrink_case(
    runner: &Runner,
    loaded: &LoadedCase,
    watch: &Watch,
) -> Result<(Shrunk, usize)> {
    watch.progress.set("running the case");
    let outcome = runner.run_case(loaded, Vec::new);
    let (id, how) = (&loaded.id, text::headline(outcome.message.as_deref().unwrap_or_default()));
    let refuse = |why: &str| Err(Error::invalid(format!("{id} fails, but {why}. It says: {how}")));
    match outcome.status {
        Status::Failed | Status::Xfailed | Status::Crashed | Status::Timeout => {}
        status => {
            let (status, how) =
                (status.name(), if how.is_empty() { how } else { format!(": {how}") });
            return Err(Error::invalid(format!(
                "{id} does not fail on this backend ({status}{how})"
            )));
        }
    }
    // As it is written: its form is put on afresh after each edit.
    let written = loaded.case.as_ref().map_err(|mistake| Error::invalid(mistake.to_string()))?;
    let (form, limits) = (written.form, &runner.limits());
    let Subject::Graph(case) = &written.subject else { return refuse("it has no graph to shrink") };
    let case = &without_carrying(case, limits)?;
    let runs = case.runs.iter().filter(|run| !run.expects_error());
    let mut feeds: Vec<_> = runs.map(|run| &run.inputs).collect();
    feeds.extend(case.runs.is_empty().then_some(&case.inputs));
    if feeds.is_empty() || !case.runnable {
        return refuse(
            "only a graph that should run, and has values for its inputs, can be shrunk",
        );
    }

    let (graph, mut obstacle) = (case.graph.build()?, None);
    let (size, options) = (graph.body.node_count(), &case.options);
    let smallest = |specimen: Specimen| {
        let first = Probe::new(runner, false);
        let second = (first.rules == Rules::Onnx).then(|| Probe::new(runner, true));
        [first].into_iter().chain(second).find_map(|probe| match probe.attempt(specimen.clone()) {
            Attempt::Failed(it) => {
                Some(Box::new(Shrinker::new(probe, *it).watched(watch).smallest()))
            }
            _ => None,
        })
    };
    // A form, or a setting of the simulated device, is kept only by shrinking the case as it is.
    let starts_whole =
        size <= MOST_NODES_TO_BOUND || form.is_some() || runner.backend.capabilities().is_built_in;
    for feed in feeds.iter().filter(|_| starts_whole) {
        let inputs = load_all(feed)?;
        graph.bind_inputs(&inputs)?;
        let mut whole =
            Specimen { options: options.clone(), ..Specimen::new(graph.clone(), inputs) };
        if let Some(form) = form {
            whole = whole.in_form(form, limits)?;
        }
        let backward = Specimen { differentiates: true, ..whole.pruned() };
        let by_gradients =
            || case.runs.iter().any(Run::expects_gradients).then(|| smallest(backward))?;
        if let Some(failure) = smallest(whole.pruned()).or_else(by_gradients) {
            return Ok((Shrunk::Failure(failure), size));
        }
    }

    let Subject::Graph(presented) = present(written, None, limits)? else {
        unreachable!("a graph")
    };
    for model in FedModel::of_case(&presented, &Given::default(), limits)? {
        let Diagnosis { findings, doubt, .. } = diagnose(runner, &model, &watch.progress);
        if let Some(finding) = findings.into_iter().next() {
            let FedGraph { graph, inputs } = &finding.reproducer.fed;
            let failure = smallest(Specimen::new(graph.clone(), inputs.clone()));
            return Ok((failure.map_or(Shrunk::Finding(Box::new(finding)), Shrunk::Failure), size));
        }
        obstacle = obstacle.or(doubt);
    }
    match obstacle {
        Some(why) => refuse(&format!("the reference cannot judge it ({why})")),
        None => refuse(
            "only against its own expectations: in each run on its own, the backend agrees with \
             the reference as far as rounding lets them be compared",
        ),
    }
}
