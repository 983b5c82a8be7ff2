//! Decides which of a graph's values are its outputs.

use foldhash::HashSet;

use super::fields::Fields;
use super::read::{self, Read, mistake};
use super::scope::Scope;
use crate::case::data::{BlockSource, Location, Run};
use crate::yaml::{Node, Place};

/// The graph's output streams: those listed, or else the expected names and the unread results.
pub(super) fn outputs(
    case: Fields,
    body: &BlockSource,
    runs: &[Run],
    scope: &Scope,
) -> Read<Vec<String>> {
    if let Some(listed) = case.get("outputs") {
        let names = listed_outputs(listed, scope)?;
        let known = names.iter().map(String::as_str).collect();
        if let Some((place, name)) = unlisted_output(runs, &known) {
            mistake!(
                place,
                "'{name}' is needed as an output, but is not among the case's 'outputs'"
            );
        }
        return Ok(names);
    }
    let mut seen = HashSet::default();
    let results = body.nodes.iter().flat_map(|node| &node.spec.outputs);
    let unread = results.filter(|name| scope.is_unread(name));
    let all = needed_outputs(runs).map(|(_, name)| name).chain(unread);
    let names: Vec<_> = all.filter(|name| seen.insert(name.as_str())).cloned().collect();
    // A node without results is for the compiler to refuse, so a case may expect that.
    if names.is_empty() && body.nodes.is_empty() {
        mistake!(case.need("graph")?.place, "{NO_OUTPUTS}");
    }
    Ok(names)
}

const NO_OUTPUTS: &str = "the graph has no outputs, so it computes nothing";

pub(super) fn listed_outputs(listed: &Node, scope: &Scope) -> Read<Vec<String>> {
    let mut seen = HashSet::default();
    let mut names = Vec::new();
    for node in read::one_or_many(Some(listed)) {
        let name = read::text(node)?;
        scope.check_top_level(name, node.place)?;
        if !seen.insert(name) {
            mistake!(node.place, "the output '{name}' is listed twice");
        }
        names.push(name.to_owned());
    }
    if names.is_empty() {
        mistake!(listed.place, "{NO_OUTPUTS}");
    }
    Ok(names)
}

/// The first name that a run needs and that is not among the `outputs`.
pub(super) fn unlisted_output<'a>(
    runs: &'a [Run],
    outputs: &HashSet<&str>,
) -> Option<(Place, &'a str)> {
    let (at, name) = needed_outputs(runs).find(|(_, name)| !outputs.contains(name.as_str()))?;
    Some((at.into(), name))
}

/// Those that are expected, fed to a later run, or given a gradient.
fn needed_outputs(runs: &[Run]) -> impl Iterator<Item = (Location, &String)> {
    runs.iter().flat_map(|run| {
        let expected = run.outputs().iter().map(|it| (it.at, &it.value.name));
        let carried = run.carried.iter().map(|it| (it.at, &it.value.output));
        expected.chain(carried).chain(run.backward.iter().map(|it| (it.at, &it.value.output)))
    })
}
