//! Chained runs, made to stand alone for the tools that take one run at a time.

use crate::backend::{Job, Outputs, Reference, Streams};
use crate::case::GraphCase;
use crate::error::Result;
use crate::limits::Limits;

/// The case with the reference interpreter's outputs in place of each `from`.
pub(crate) fn without_carrying(case: &GraphCase, limits: &Limits) -> Result<GraphCase> {
    let mut case = case.clone();
    if case.runs.iter().all(|run| run.carried.is_empty()) {
        return Ok(case);
    }
    let job = Job::new(case.graph.build()?, case.options.clone());
    let mut inputs_before = Streams::new();
    for run in &mut case.runs {
        let mut before = Streams::new();
        if !run.carried.is_empty()
            && let Outputs::Values(outputs) =
                Reference::observe(&job, Some(&inputs_before), limits).result?
        {
            before = outputs;
        }
        inputs_before = run.load(&before).expect("what is carried is an output")?;
        let fixed = run
            .carried
            .drain(..)
            .map(|it| (it.value.input, before[&it.value.output].clone().into()));
        run.inputs.extend(fixed);
    }
    Ok(case)
}
