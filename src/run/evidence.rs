//! What reports show beside a verdict. Nothing here may change one.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::{Outcome, Status, text};
use crate::backend::catch_panic;
use crate::compare::{Comparison, Mismatch};
use crate::infer::{Facts, Refusals, declared_inputs};
use crate::ir::Graph;

/// How many wrong outputs of one case are kept.
const MAX_MISMATCHES: usize = 4;
/// The most of a case's YAML that is kept, in lines and in bytes of a line.
const MAX_SOURCE_LINES: usize = 60;
const MAX_LINE_BYTES: usize = 400;

/// Dtypes go by name, since a stored report may come from a release that has more of them. Every
/// case keeps this to the end of the run, and a map would take several times a list's memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// Each op of the graph, with each dtype that it was given.
    pub(crate) exercises: Vec<(String, String)>,
    /// The greatest distance of a finite float output from its expected value, by its dtype.
    pub(crate) ulp_by_dtype: Vec<(String, u64)>,
    /// Outputs with wrong elements, each under the words that its finding uses.
    pub(crate) mismatches: Vec<(String, Mismatch)>,
    /// The YAML of a case that failed.
    pub(crate) source: Option<String>,
}

impl Evidence {
    /// `inferred` is what the backend knows of the graph already.
    pub(super) fn note_graph(&mut self, graph: &Graph, inferred: Option<Arc<Facts>>) {
        let infer =
            || Facts::of_block(&graph.body, &graph.names, &declared_inputs(graph), Refusals::Defer);
        let Some(facts) = inferred.or_else(|| catch_panic(infer).ok().map(Arc::new)) else {
            return;
        };
        let mut exercised = Vec::new();
        for node in graph.body.all_nodes() {
            // A node that breaks a rule computes nothing, whatever its dtypes.
            if facts.deferred.get(node.id).is_some_and(|error| error.stage().is_some()) {
                continue;
            }
            let slots = if node.operands().next().is_some() { &node.inputs } else { &node.outputs };
            let dtypes = slots.iter().filter_map(|&value| facts.dtypes.get(value?));
            exercised.extend(dtypes.map(|&dtype| (&*node.op, dtype)));
        }
        exercised.sort_unstable();
        exercised.dedup();
        self.exercises =
            exercised.iter().map(|&(op, dtype)| (op.to_owned(), dtype.to_string())).collect();
    }

    pub(super) fn note_comparison(&mut self, subject: &str, comparison: &Comparison) {
        if let Some(steps) = comparison.worst_ulp {
            let dtype = comparison.dtype().name();
            match self.ulp_by_dtype.iter_mut().find(|(seen, _)| seen == dtype) {
                Some((_, worst)) => *worst = steps.max(*worst),
                None => {
                    self.ulp_by_dtype.reserve_exact(1);
                    self.ulp_by_dtype.push((dtype.to_owned(), steps));
                }
            }
        }
        if self.mismatches.len() < MAX_MISMATCHES
            && let Some(mismatch) = comparison.mismatch()
            && !self.mismatches.iter().any(|kept| kept.0 == subject && kept.1 == mismatch)
        {
            self.mismatches.push((subject.to_owned(), mismatch));
        }
    }
}

/// Gives each failed case its YAML, reading a file once however many of its cases failed.
pub(super) fn attach_sources(outcomes: &mut [Outcome]) {
    let mut files: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for outcome in outcomes {
        // A case that does not load has an excerpt, and its line is that of the mistake.
        let failed = outcome.status == Status::Xfailed || outcome.status.fails_run(false);
        if let Some(line) = outcome.line.filter(|_| failed && outcome.status != Status::Invalid) {
            files.entry(outcome.file.clone()).or_default().push((line, outcome));
        }
    }
    for (file, failures) in files {
        let Some(yaml) = read(&file) else { continue };
        let lines: Vec<_> = yaml.trim_start_matches('\u{feff}').lines().collect();
        let defaults = lines.iter().position(|line| line.starts_with("defaults:"));
        let defaults = defaults.map(|start| item(&lines[start..]) + "\n# ...\n");
        for (line, outcome) in failures {
            let Some(rest) = lines.get(line - 1..).filter(|rest| !rest.is_empty()) else {
                continue;
            };
            outcome.evidence.source = Some(defaults.clone().unwrap_or_default() + &item(rest));
        }
    }
}

fn read(path: &Path) -> Option<String> {
    let mut yaml = String::new();
    crate::file::open(path).ok()?.0.read_to_string(&mut yaml).ok()?;
    Some(yaml)
}

/// The first line, and those that its indentation puts with it.
fn item(lines: &[&str]) -> String {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_filler = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
    let first = indent(lines[0]);
    // Where the dash has a line to itself, a case's other keys are level with its first.
    let level_keys = first > 0 && !lines[0].trim_start().starts_with(['-', '{']);
    let inside = |line: &&&str| is_filler(line) || indent(line) + usize::from(level_keys) > first;
    let mut kept = vec![lines[0]];
    kept.extend(lines[1..].iter().take_while(inside).take(MAX_SOURCE_LINES));
    let is_cut = kept.len() > MAX_SOURCE_LINES;
    while kept.pop_if(|line| is_filler(line)).is_some() {}
    kept.extend(is_cut.then_some("# ..."));
    kept.iter().map(|line| text::clipped(line, MAX_LINE_BYTES)).collect::<Vec<_>>().join("\n")
}
