//! Gathers the description of a compiled program from all its segments.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::segment::{Segment, Work};
use super::segments::{Segments, Usage};
use crate::compile::{self, Compiled};
use crate::ir::{Graph, Node, ValueId};
use crate::plan::{Action, Decision, Description, Placement};

/// Storage and tiles are given for the named `values` only, since each costs a search.
pub(super) fn describe(
    graph: &Graph,
    segments: &Segments,
    usage: Usage,
    values: &[String],
) -> Description {
    let op_counts = stream_counts(graph, segments).map(|(name, n)| (name.to_owned(), n)).into();
    let mut program = WholeProgram { graph, segments: Vec::new(), op_counts };
    program.add(segments);
    Description {
        storage: values.iter().map(|name| (name.clone(), program.storage(name))).collect(),
        tiles: values.iter().map(|name| (name.clone(), program.tiles(name))).collect(),
        op_counts: Some(program.op_counts),
        peak_bytes: Some(usage.peak_bytes),
        exchanged_bytes: Some(usage.exchanged_bytes),
        ignores_variants: false,
        obstacle: None,
    }
}

/// Every segment of a program, those of loop bodies included.
struct WholeProgram<'a> {
    graph: &'a Graph,
    segments: Vec<Arc<Segment>>,
    op_counts: BTreeMap<String, usize>,
}

impl WholeProgram<'_> {
    fn add(&mut self, segments: &Segments) {
        for loaded in &segments.loaded {
            self.segments.push(loaded.segment.clone());
            let names: Vec<_> = match &loaded.segment.work {
                Work::Device { compiled, .. } => {
                    let written =
                        compiled.plan.graph.all_nodes().into_iter().filter(|node| !node.inserted);
                    written.map(|node| variant_name(compiled, node)).collect()
                }
                Work::Loop(node) if !loaded.bodies.is_empty() => {
                    loaded.bodies.values().for_each(|(_, body)| self.add(body));
                    vec![node.op.clone()]
                }
                // A body that never ran was never compiled, so it counts as written.
                Work::Loop(node) => {
                    let inner = node.blocks().flat_map(|(_, block)| block.all_nodes());
                    inner.chain([node]).map(|node| node.op.clone()).collect()
                }
            };
            names.into_iter().for_each(|name| *self.op_counts.entry(name).or_default() += 1);
        }
    }

    /// One per value of this name, or none at all if a pass removed any of them.
    fn storage(&self, name: &str) -> Vec<Decision> {
        let own = |why: &str| Decision { refusals: vec![why.to_owned()], ..Placement::Own.into() };
        self.for_each_value(name, |value| {
            let makes = |node: &&Node| node.outputs.contains(&Some(value));
            if !self.graph.body.all_blocks().flat_map(|block| &block.nodes).any(|node| makes(&node))
            {
                return Some(own("it is an input or a constant, not the result of an op"));
            }
            self.segments.iter().find_map(|segment| match &segment.work {
                Work::Loop(node) => {
                    makes(&node).then(|| own("a loop's results have storage of their own"))
                }
                Work::Device { compiled, .. } => {
                    // A copy that the compiler left in a removed node's place is not that node.
                    let node = compiled
                        .plan
                        .graph
                        .all_nodes()
                        .into_iter()
                        .find(makes)
                        .filter(|node| !node.inserted)?;
                    Some(
                        compiled
                            .decisions
                            .get(node.id)
                            .cloned()
                            .unwrap_or_else(|| own("the inplace pass is off")),
                    )
                }
            })
        })
    }

    /// The tiles that hold each value of this name, or none at all if a pass removed any of them.
    fn tiles(&self, name: &str) -> Vec<Vec<usize>> {
        self.for_each_value(name, |value| {
            self.segments.iter().find_map(|segment| {
                let plan = &segment.compiled()?.plan;
                plan.homes.get(value).map(|home| compile::tiles_of(home, plan.buffer(home.buffer)))
            })
        })
    }

    fn for_each_value<T>(&self, name: &str, find: impl Fn(ValueId) -> Option<T>) -> Vec<T> {
        self.graph
            .values_named(name)
            .into_iter()
            .map(find)
            .collect::<Option<_>>()
            .unwrap_or_default()
    }
}

/// How many of the graph's inputs some step loads, and how many of its outputs some step stores.
/// What passes between segments is no stream of the graph's. A node that the host drives has no
/// steps, so it counts as loading what it reads and storing what it makes.
fn stream_counts(graph: &Graph, segments: &Segments) -> [(&'static str, usize); 2] {
    let (mut loaded, mut stored) = (BTreeSet::new(), BTreeSet::new());
    for segment in segments.loaded.iter().map(|loaded| &loaded.segment) {
        match &segment.work {
            Work::Device { compiled, outputs } => {
                for step in &compiled.plan.steps {
                    match step.action {
                        Action::Load { input, .. } => {
                            loaded.insert(compiled.plan.graph.params[input]);
                        }
                        Action::Store { output, .. } => _ = stored.insert(outputs[output]),
                        _ => {}
                    }
                }
            }
            Work::Loop(node) => {
                loaded.extend(node.reads());
                stored.extend(node.results());
            }
        }
    }
    let count = |streams: &[ValueId], moved: &BTreeSet<_>| {
        streams.iter().filter(|value| moved.contains(*value)).count()
    };
    [
        ("HostLoad", count(&graph.body.params, &loaded)),
        ("HostStore", count(&graph.body.outputs, &stored)),
    ]
}

/// The op's name, or its in-place variant's if one was taken.
pub(super) fn variant_name(compiled: &Compiled, node: &Node) -> String {
    let op = compiled.plan.facts.nodes[node.id].op;
    match compiled.decisions.get(node.id).map(|decision| decision.placement) {
        Some(Placement::Over(slot)) => op.variant(slot),
        Some(Placement::View) => op.variant(0),
        Some(Placement::Own) | None => op.name.to_owned(),
    }
}
