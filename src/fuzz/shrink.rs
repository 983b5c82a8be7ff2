//! Makes a failure smaller, keeping each change after which the backend fails in the same way.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::failure::{BYSTANDER, Failure};
use super::probe::{Attempt, Probe};
use super::specimen::Specimen;
use crate::compile::CompileOptions;
use crate::diagnose::Progress;
use crate::ir::edit::{Edit, Leaf};
use crate::ir::{Block, Node, ValueId};
use crate::outcome::Symptom;
use crate::tensor::{DType, Layout, Region, Tensor, shape};

/// The most trials for one failure. It is a count, not a time, so that results are reproducible.
const TRIALS: usize = 1500;
/// What a trial that timed out is counted as.
const TIMEOUT_COST: usize = 150;
/// The most runs of elements into which a tensor is divided, to simplify them.
const MOST_RUNS: usize = 16;

/// What another thread sees of the shrinking of one case, and when that must end.
#[derive(Default)]
pub(crate) struct Watch {
    pub(crate) progress: Progress,
    /// The smallest failure so far.
    pub(crate) best: Mutex<Option<Failure>>,
}

pub(super) struct Shrinker<'a> {
    probe: Probe<'a>,
    best: Failure,
    trials_left: usize,
    watch: Option<&'a Watch>,
}

impl<'a> Shrinker<'a> {
    pub(super) fn new(probe: Probe<'a>, failure: Failure) -> Self {
        Self { probe, best: failure, trials_left: TRIALS, watch: None }
    }

    pub(super) fn watched(mut self, watch: &'a Watch) -> Self {
        self.watch = Some(watch);
        self.show_best();
        self
    }

    fn show_best(&self) {
        let Some(watch) = self.watch else { return };
        watch.progress.set(format!("shrinking, at {} nodes", self.best.nodes()));
        *watch.best.lock().unwrap_or_else(PoisonError::into_inner) = Some(self.best.clone());
    }

    /// The cheap part, which is enough to tell failures apart.
    pub(super) fn fewest_nodes(mut self) -> Failure {
        self.presentation();
        self.nodes();
        self.bystanders();
        self.best
    }

    pub(super) fn smallest(mut self) -> Failure {
        self.presentation();
        self.nodes();
        self.settings();
        while self.shapes() || self.edit_a_node(true) {}
        self.values();
        while self.shapes() {}
        self.nodes();
        self.presentation();
        self.best
    }

    /// Makes `candidate` the best failure so far, if the backend fails on it in the same way.
    fn adopt(&mut self, candidate: Option<Specimen>) -> bool {
        if self.watch.is_some_and(|watch| watch.progress.is_late()) {
            self.trials_left = 0;
        }
        let Some(candidate) = candidate.filter(|_| self.trials_left > 0) else { return false };
        let verdict = self.probe.attempt(candidate);
        let slow = matches!(&verdict, Attempt::Failed(it) if it.symptom == Symptom::TimedOut);
        self.trials_left = self.trials_left.saturating_sub(if slow { TIMEOUT_COST } else { 1 });
        match verdict {
            Attempt::Failed(failure)
                if failure.resembles(&self.best) && self.is_upstream(&failure) =>
            {
                self.best = *failure;
                self.show_best();
                true
            }
            _ => false,
        }
    }

    /// Whether the output that is wrong now is the one that was, or went into it. Any other is wrong
    /// through another fault.
    fn is_upstream(&self, failure: &Failure) -> bool {
        let (Some((before, _)), Some((now, _))) = (&self.best.wrong, &failure.wrong) else {
            return true;
        };
        let mut sources = BTreeSet::from([*before]);
        for node in self.best.top_nodes().iter().rev() {
            if node.results().any(|result| sources.contains(&result)) {
                let inner =
                    node.blocks().flat_map(|(_, it)| it.all_blocks()).flat_map(Block::defined);
                sources.extend(node.reads().chain(inner));
            }
        }
        sources.contains(now)
    }

    /// Drops the form and the symbolic extents, if the fault does not need them.
    fn presentation(&mut self) {
        let specimen = &self.best.specimen;
        self.adopt(specimen.form.map(|_| Specimen { form: None, ..specimen.clone() }));
        let specimen = &self.best.specimen;
        self.adopt(specimen.has_symbols().then(|| specimen.without_symbols()));
    }

    /// Gives one op to all nodes whose own does not matter, so that failures of one rewrite look alike.
    fn bystanders(&mut self) {
        for node in self.best.top_nodes().to_vec() {
            let is_alone = self.best.nodes() == 1 && self.best.specimen.form.is_none();
            if is_alone || node.op == BYSTANDER || node.outputs.len() != 1 {
                continue;
            }
            node.operands().take(2).any(|operand| {
                let (op, inputs) = (BYSTANDER.to_owned(), vec![Some(operand)]);
                let plain = Node { op, inputs, attrs: Default::default(), ..node.clone() };
                let mut body = Block::clone(&self.best.specimen.graph.body);
                Edit::Replace(plain).apply(&node, &mut body);
                self.adopt_graph(body.nodes, body.outputs)
            });
        }
    }

    fn adopt_graph(&mut self, nodes: Vec<Node>, outputs: Vec<ValueId>) -> bool {
        let best = &self.best;
        self.adopt(best.specimen.rebuilt(nodes, outputs, |value| best.centre(value)))
    }

    /// Cuts the graph down to `nodes`, with the reference's values for what they read.
    fn adopt_nodes(&mut self, nodes: Vec<Node>) -> bool {
        let outputs = self.best.specimen.ends(&nodes);
        self.adopt_graph(nodes, outputs)
    }

    fn outputs(&self) -> Vec<ValueId> {
        self.best.specimen.graph.body.outputs.clone()
    }

    fn nodes(&mut self) {
        while self.drop_outputs() | self.cut() || self.hoist() || self.edit_a_node(false) {}
    }

    fn drop_outputs(&mut self) -> bool {
        let outputs = self.outputs();
        let alone = self.best.wrong.iter().map(|(value, _)| vec![*value]);
        let others = (0..outputs.len()).map(|i| [&outputs[..i], &outputs[i + 1..]].concat());
        let choices: Vec<_> = alone.chain(others).collect();
        outputs.len() > 1
            && choices.into_iter().any(|it| self.adopt_graph(self.best.top_nodes().to_vec(), it))
    }

    /// Removes halves of the nodes, then quarters, down to single ones.
    fn cut(&mut self) -> bool {
        let before = self.best.top_nodes().len();
        let mut run = before;
        while run > 1 {
            run = run.min(self.best.top_nodes().len()).div_ceil(2);
            let mut end = self.best.top_nodes().len();
            while end > 0 && self.trials_left > 0 {
                let (nodes, start) = (self.best.top_nodes(), end.saturating_sub(run));
                self.adopt_nodes([&nodes[..start], &nodes[end..]].concat());
                end = start.min(self.best.top_nodes().len());
            }
        }
        self.best.top_nodes().len() < before
    }

    /// Puts a subgraph's nodes in place of the node that runs it.
    fn hoist(&mut self) -> bool {
        let nodes = self.best.top_nodes().to_vec();
        nodes.iter().enumerate().any(|(position, node)| {
            node.blocks().any(|(_, it)| self.adopt_nodes([&nodes[..position], &it.nodes].concat()))
        })
    }

    /// Bypasses one node, at any depth; or with `details`, drops an attribute or an operand.
    fn edit_a_node(&mut self, details: bool) -> bool {
        let body = self.best.specimen.graph.body.clone();
        body.all_nodes().into_iter().any(|node| {
            let edits = if details { plainer(node) } else { self.bypasses(node) };
            edits.into_iter().any(|edit| {
                if self.trials_left == 0 {
                    return false;
                }
                let mut body = Block::clone(&body);
                edit.apply(node, &mut body);
                if !details && body.all_nodes().len() == self.best.nodes() {
                    return false;
                }
                let distinct: BTreeSet<_> = body.outputs.into_iter().collect();
                self.adopt_graph(body.nodes, distinct.into_iter().collect())
            })
        })
    }

    fn bypasses(&self, node: &Node) -> Vec<Edit> {
        let ty = |value| self.best.centre(value).map(|tensor| tensor.ty().clone());
        let [Some(result)] = node.outputs[..] else { return vec![Edit::Remove] };
        let alike = node.operands().filter(|&operand| ty(operand) == ty(result));
        let is_inner = self.best.top_nodes().iter().all(|top| top.id != node.id);
        alike.map(Edit::Bypass).chain(is_inner.then_some(Edit::Remove)).collect()
    }

    fn settings(&mut self) {
        let specimen = self.best.specimen.clone();
        self.adopt(Some(Specimen { options: CompileOptions::default(), ..specimen }));
    }

    fn adopt_leaves(&mut self, leaves: &[Leaf]) -> bool {
        let is_new = *leaves != self.best.specimen.leaves();
        is_new && self.adopt(Some(self.best.specimen.with_leaves(leaves)))
    }

    /// Shortens every axis of one extent together, or else one axis; or drops axes of extent 1.
    fn shapes(&mut self) -> bool {
        let leaves = self.best.specimen.leaves();
        let extents: BTreeSet<_> = leaves.iter().flat_map(|(_, it)| it.shape()).copied().collect();
        let together = extents.into_iter().rev().map(|extent| (extent, None));
        let singly = leaves.iter().flat_map(|(value, tensor)| {
            let axes = tensor.shape().iter().enumerate();
            axes.map(|(axis, &extent)| (extent, Some((*value, axis))))
        });
        for (extent, only) in together.chain(singly).filter(|(extent, _)| *extent > 1) {
            let mut parts = vec![0..extent / 2, extent / 2..extent, 0..extent - 1, 1..extent];
            parts.truncate(if extent == 2 { 2 } else { 4 });
            for part in parts {
                let shorten = |(value, tensor): &Leaf| {
                    let chosen = |axis| only.is_none_or(|only| only == (*value, axis));
                    (*value, shortened(tensor, extent, &part, chosen))
                };
                if self.adopt_leaves(&leaves.iter().map(shorten).collect::<Vec<_>>()) {
                    return true;
                }
            }
        }
        let everyone = [None].into_iter().chain(leaves.iter().map(|(value, _)| Some(*value)));
        everyone.into_iter().any(|only| {
            let squeeze = |(value, tensor): &Leaf| {
                let unit = tensor.shape().iter().position(|&extent| extent == 1);
                let unit =
                    unit.filter(|_| only.is_none_or(|it| it == *value) && !self.is_list(*value));
                (*value, tensor.reshaped(shape::without(tensor.shape(), unit.as_slice())))
            };
            let squeezed: Vec<_> = leaves.iter().map(squeeze).collect();
            self.adopt_leaves(&squeezed)
        })
    }

    /// Whether a leaf looks like a shape, axes or indices, and not like data.
    fn is_list(&self, value: ValueId) -> bool {
        let constants = &self.best.specimen.graph.body.constants;
        constants.iter().any(|(id, it)| *id == value && it.dtype() == DType::I64 && it.rank() == 1)
    }

    /// Sets runs of elements to 1 or 0, or rounds them.
    fn values(&mut self) {
        let simplifications: [fn(f64) -> f64; 3] =
            [|_| 1.0, |x| if x == 1.0 { x } else { 0.0 }, f64::round];
        for (leaf, (value, tensor)) in self.best.specimen.leaves().into_iter().enumerate() {
            let (len, dtype) = (tensor.len(), tensor.dtype());
            // A scalar that becomes 1 or 0 may set off another rewrite, or hide what this one does.
            let is_kept = self.is_list(value) || len == 1 && self.best.nodes() > 1;
            let mut runs = 1;
            while !is_kept && runs <= MOST_RUNS && runs < 2 * len {
                let usable = &simplifications[..if dtype.is_float() { 3 } else { 2 }];
                for run in (0..runs).map(|part| shape::near_equal_run(len, runs, part)) {
                    usable.iter().any(|simplify| {
                        let mut leaves = self.best.specimen.leaves();
                        let tensor = &mut leaves[leaf].1;
                        for i in run.clone() {
                            let simpler = simplify(tensor.at(i));
                            tensor.set_bits(i, crate::tensor::Wide::encode(simpler, dtype));
                        }
                        self.adopt_leaves(&leaves)
                    });
                }
                runs *= 2;
            }
        }
    }
}

/// Keeps `part` of each chosen axis that has this extent.
fn shortened(
    tensor: &Tensor,
    extent: usize,
    part: &std::ops::Range<usize>,
    chosen: impl Fn(usize) -> bool,
) -> Tensor {
    let mut region = Region::whole(tensor.shape());
    for axis in (0..tensor.rank()).filter(|&axis| tensor.shape()[axis] == extent && chosen(axis)) {
        (region.lower[axis], region.upper[axis]) = (part.start, part.end);
    }
    tensor.pick(
        region.shape().to_vec(),
        Layout::row_major(tensor.shape()).window(&region).positions(),
    )
}

fn plainer(node: &Node) -> Vec<Edit> {
    let without_attr = node.attrs.keys().map(|name| {
        let mut plainer = node.clone();
        plainer.attrs.remove(name);
        plainer
    });
    let variadic = crate::ops::signature::in_force(&node.op, node.opset)
        .is_some_and(|signature| signature.input(signature.inputs.len()).is_some());
    let first = if variadic { 0 } else { node.inputs.len().saturating_sub(1) };
    let without_operand = (first..node.inputs.len()).map(|slot| {
        let mut plainer = node.clone();
        plainer.inputs.remove(slot);
        plainer
    });
    let plain = node.blocks().next().is_none();
    without_attr.chain(without_operand).filter(|_| plain).map(Edit::Replace).collect()
}
