//! Compiles one case in order to show how it was compiled.

use crate::case::{Case, Subject, load_all};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::session::Explanation;

pub(crate) fn explain(case: &Case, limits: &Limits) -> Result<Explanation> {
    match &case.subject {
        Subject::Graph(case) => {
            let inputs = case.runs.first().map_or(&case.inputs, |run| &run.inputs);
            Explanation::of(&case.graph.build()?, &case.options, || load_all(inputs), limits)
        }
        Subject::Unsupported(reason) => Err(Error::unsupported(reason)),
        _ => Err(Error::invalid("a shape case compiles nothing, so there is nothing to explain")),
    }
}
