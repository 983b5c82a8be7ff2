//! Shrinks a case that someone wrote, or says why it cannot.

use super::failure::Failure;
use super::probe::{Attempt, Probe};
use super::shrink::Shrinker;
use super::specimen::Specimen;
use crate::bounds::Rules;
use crate::case::{LoadedCase, Subject, load_all};
use crate::error::{Error, Result};
use crate::outcome::Status;
use crate::run::Runner;
use crate::text;

/// How many nodes in a row are tried at once, where the whole graph's bounds are too wide.
const WINDOWS: [usize; 3] = [1, 4, 16];

/// The smallest failure, and the number of nodes that the case had.
pub(crate) fn shrink_case(runner: &Runner, loaded: &LoadedCase) -> Result<(Failure, usize)> {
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
    let case = loaded.case.as_ref().map_err(|mistake| Error::invalid(mistake.to_string()))?;
    let (form, limits) = (case.form, &runner.limits());
    let Subject::Graph(case) = &case.subject else { return refuse("it has no graph to shrink") };
    let runs = case.runs.iter().filter(|run| !run.expects_error());
    let mut feeds: Vec<_> = runs.map(|run| &run.inputs).collect();
    feeds.extend(case.runs.is_empty().then_some(&case.inputs));
    if feeds.is_empty() || !case.runnable {
        return refuse(
            "only a graph that should run, and has values for its inputs, can be shrunk",
        );
    }

    let (graph, mut obstacle) = (case.graph.build()?, None);
    let first = Probe::new(runner, false);
    let second = (first.rules == Rules::Onnx).then(|| Probe::new(runner, true));
    for probe in [first].into_iter().chain(second) {
        for feed in &feeds {
            let inputs = load_all(feed)?;
            graph.bind_inputs(&inputs)?;
            let options = case.options.clone();
            let mut whole = Specimen { options, ..Specimen::new(graph.clone(), inputs) };
            if let Some(form) = form {
                whole = whole.in_form(form, limits)?;
            }
            match locate(probe, whole.pruned()) {
                Ok(Some(it)) => return Ok((Shrinker::new(probe, it).smallest(), whole.size())),
                Ok(None) => obstacle = None,
                Err(error) => obstacle = Some(error),
            }
        }
    }
    match obstacle {
        Some(error) => refuse(&format!("the reference interpreter cannot judge it ({error})")),
        None => refuse(
            "only against its own expectations: in each run on its own, the backend agrees with \
             the reference interpreter as far as rounding lets them be compared",
        ),
    }
}

/// Bounds widen with depth until they hide any fault, so a deep graph is also tried in pieces, each
/// fed the reference's values.
fn locate(probe: Probe, whole: Specimen) -> Result<Option<Failure>> {
    match probe.attempt(whole.clone()) {
        Attempt::Failed(failure) => return Ok(Some(*failure)),
        Attempt::Unjudged(error) => return Err(error),
        Attempt::Agreed { .. } | Attempt::Unsupported => {}
    }
    let (envelope, nodes) = (probe.envelope(&whole)?, &whole.graph.body.nodes);
    for size in WINDOWS.into_iter().filter(|&size| size < nodes.len()) {
        for start in (0..nodes.len()).step_by(size.div_ceil(2)) {
            let piece = &nodes[start..nodes.len().min(start + size)];
            let centre = |value| Some(envelope.get(value)?.centre.clone());
            let piece = whole.rebuilt(piece.to_vec(), whole.ends(piece), centre);
            if let Some(Attempt::Failed(failure)) = piece.map(|piece| probe.attempt(piece)) {
                return Ok(Some(*failure));
            }
        }
    }
    Ok(None)
}
