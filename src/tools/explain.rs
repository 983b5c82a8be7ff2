//! Compiles one case in order to show how it was compiled.

use crate::backend::Job;
use crate::case::{Case, Subject, load_all};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::session::Explanation;
use crate::trial::backward;

pub(crate) fn explain(case: &Case, limits: &Limits) -> Result<Explanation> {
    match &case.subject {
        Subject::Graph(case) => {
            let mut job = Job::new(case.graph.build()?, case.options.clone());
            job.backward = backward::asked_by(&case.runs, &job, limits)?;
            let feeds = || {
                let Some(run) = case.runs.first() else { return load_all(&case.inputs) };
                let mut feeds = load_all(&run.inputs)?;
                let seeded = backward::add_seeds(&mut feeds, run, &job, limits)?;
                seeded.map(|()| feeds).map_err(|mistake| Error::invalid(mistake.value))
            };
            let graph = if job.backward.changes(&job.graph) {
                job.whole_graph(&feeds()?)?
            } else {
                job.graph.clone()
            };
            Explanation::of(&graph, &case.options, feeds, limits)
        }
        Subject::Unsupported(reason) => Err(Error::unsupported(reason)),
        _ => Err(Error::invalid("a shape case compiles nothing, so there is nothing to explain")),
    }
}
