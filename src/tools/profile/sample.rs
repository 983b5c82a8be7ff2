//! What a few standard cases of each op tell of a backend.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::case::{LoadedCase, Run, Subject};
use crate::ops::signature;
use crate::outcome::{Status, Symptom};
use crate::profile::Choice;
use crate::run::{Runner, pool};
use crate::suite::{Selection, find, hash};

/// An op is given up after this many cases inside the other claims.
const TRIES: usize = 8;
const INVALID_GRAPHS: usize = 60;
/// A backend that runs more than this share of them does not set out to refuse them.
const MOST_ACCEPTED: f64 = 0.1;

/// The ops that the backend runs, and whether it accepts invalid graphs.
pub(super) fn ops_and_refusals(runner: &Runner, suite: &Path) -> (Choice<String>, bool) {
    let selection = Selection {
        skip_tags: vec!["house-rule".into(), "pattern".into()],
        ..Selection::default()
    };
    let load = |group: &Vec<_>| selection.load(group, &runner.load);
    let mut cases = pool::map(runner.workers(), &find(&[suite.to_owned()]), load, |it| it.loaded);
    cases.sort_by_cached_key(|loaded| hash(&loaded.id));
    let (mut by_op, mut invalid) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for loaded in &cases {
        let Ok(Subject::Graph(case)) = loaded.case.as_ref().map(|it| &it.subject) else { continue };
        let ops = case.graph.ops();
        if case.runs.iter().any(Run::expects_error) {
            invalid.push(loaded);
        } else if case.runnable && !case.runs.is_empty() {
            ops.iter()
                .for_each(|op| by_op.entry(op.clone()).or_default().push((ops.len(), loaded)));
        }
    }
    by_op.retain(|op, _| signature::versions(op).first().is_some_and(|it| !it.own));
    by_op.values_mut().for_each(|cases| cases.sort_by_key(|(ops, _)| *ops));

    let run = |loaded: &LoadedCase| runner.run_case(loaded, Vec::new);
    let lacking = |(op, cases): (&String, &Vec<(usize, &LoadedCase)>)| {
        let outcomes =
            cases.iter().map(|(_, it)| run(it)).filter(|it| it.status != Status::Skipped);
        let mut outcomes = outcomes.take(TRIES).peekable();
        let is_tried = outcomes.peek().is_some();
        let runs = outcomes.any(|it| {
            it.status == Status::Passed || it.symptoms.kinds.contains(&Symptom::WrongValues)
        });
        (is_tried && !runs).then(|| op.clone())
    };
    let lacking = pool::map(runner.workers(), &[&by_op], |all| all.iter().collect(), lacking);
    let lacking: BTreeSet<_> = lacking.into_iter().flatten().collect();

    let judged =
        invalid.into_iter().map(run).take(4 * INVALID_GRAPHS).filter(|it| it.status.was_checked());
    let accepted = Vec::from_iter(
        judged.take(INVALID_GRAPHS).map(|it| it.symptoms.kinds.contains(&Symptom::Accepted)),
    );
    let count = accepted.iter().filter(|&&it| it).count();
    let ops = match 2 * lacking.len() > by_op.len() {
        true => Choice::Only(by_op.into_keys().filter(|op| !lacking.contains(op)).collect()),
        false => Choice::Except(lacking),
    };
    (ops, count as f64 > MOST_ACCEPTED * accepted.len() as f64)
}
