//! What a case may ask about a compiled program, gathered over all its stages.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::stage::{Stage, Work};
use super::staged::{Staged, Usage};
use crate::compile::{self, Compiled, Decision, Sharing};
use crate::ir::{Graph, Node, ValueId};
use crate::plan::Action;

pub(crate) type Storage = Decision;

pub(crate) struct Summary {
    graph: Graph,
    stages: Vec<Arc<Stage>>,
    op_counts: BTreeMap<String, usize>,
    usage: Usage,
}

impl Summary {
    pub(super) fn new(graph: &Graph, staged: &Staged, usage: Usage) -> Self {
        let op_counts = stream_counts(graph, staged).map(|(name, n)| (name.to_owned(), n)).into();
        let mut summary = Self { graph: graph.clone(), stages: Vec::new(), op_counts, usage };
        summary.add(staged);
        summary
    }

    fn add(&mut self, staged: &Staged) {
        for loaded in &staged.stages {
            self.stages.push(loaded.stage.clone());
            let names: Vec<_> = match &loaded.stage.work {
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

    /// How many nodes are this op or in-place variant.
    pub(crate) fn op_count(&self, name: &str) -> usize {
        self.op_counts.get(name).copied().unwrap_or(0)
    }

    /// One per value of this name, or none at all if a pass removed any of them.
    pub(crate) fn storage(&self, name: &str) -> Vec<Storage> {
        let own = |why: &str| Storage { sharing: Sharing::Own, refusals: vec![why.to_owned()] };
        self.for_each_value(name, |value| {
            let makes = |node: &&Node| node.outputs.contains(&Some(value));
            if !self.graph.body.all_blocks().flat_map(|block| &block.nodes).any(|node| makes(&node))
            {
                return Some(own("it is an input or a constant, not the result of an op"));
            }
            self.stages.iter().find_map(|stage| match &stage.work {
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
    pub(crate) fn tiles(&self, name: &str) -> Vec<Vec<usize>> {
        self.for_each_value(name, |value| {
            self.stages.iter().find_map(|stage| {
                let plan = &stage.compiled()?.plan;
                plan.homes.get(value).map(|home| compile::tiles_of(home, plan.buffer(home.buffer)))
            })
        })
    }

    pub(crate) fn peak_bytes(&self) -> usize {
        self.usage.peak_bytes
    }

    /// In the run that moved the most.
    pub(crate) fn exchanged_bytes(&self) -> usize {
        self.usage.exchanged_bytes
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
/// What passes between stages is no stream of the graph's. A node that the host drives has no
/// steps, so it counts as loading what it reads and storing what it makes.
fn stream_counts(graph: &Graph, staged: &Staged) -> [(&'static str, usize); 2] {
    let (mut loaded, mut stored) = (BTreeSet::new(), BTreeSet::new());
    for stage in staged.stages.iter().map(|loaded| &loaded.stage) {
        match &stage.work {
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
    match compiled.decisions.get(node.id).map(|decision| decision.sharing) {
        Some(Sharing::Over(slot)) => op.variant(slot),
        Some(Sharing::View) => op.variant(0),
        Some(Sharing::Own) | None => op.name.to_owned(),
    }
}
