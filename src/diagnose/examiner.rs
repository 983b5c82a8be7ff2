//! Runs a model with more outputs than it has, and judges a piece of it on the values that gave.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{FedModel, Verdict};
use crate::backend::{Executor, Job, Streams};
use crate::compile::CompileOptions;
use crate::error::{Error, ErrorKind, Result};
use crate::ir::edit::{self, FedGraph};
use crate::ir::{Graph, Node, Table, ValueId};
use crate::noise::{Excess, Method, Scale, Scales, StandIn};
use crate::onnx::ModelFile;
use crate::panic::catch_panic;
use crate::plan::DeviceSpec;
use crate::run::{Runner, stand_in};
use crate::tensor::Tensor;

pub(super) type Values = Table<ValueId, Tensor>;

/// Some top-level nodes, by their positions in ascending order, and the results to judge them by.
#[derive(Clone)]
pub(super) struct Piece {
    pub(super) nodes: Vec<usize>,
    pub(super) outputs: Vec<ValueId>,
}

pub(super) struct Examiner<'a> {
    pub(super) model: &'a FedModel,
    pub(super) runner: &'a Runner,
}

impl Examiner<'_> {
    pub(super) fn nodes(&self) -> &[Node] {
        &self.model.graph.body.nodes
    }

    fn outputs(
        &self,
        on: &dyn Executor,
        graph: &Graph,
        inputs: &Streams,
        model_file: Option<ModelFile>,
    ) -> Result<Streams> {
        let options = CompileOptions { device: DeviceSpec::roomy(4), ..Default::default() };
        catch_panic(|| {
            let limits = self.runner.limits();
            on.outputs(&Job { model_file, ..Job::new(graph.clone(), options) }, inputs, limits)
        })
    }

    pub(super) fn on_backend(&self, FedGraph { graph, inputs }: &FedGraph) -> Result<Streams> {
        self.outputs(&*self.runner.backend, graph, inputs, None)
    }

    /// The model's inputs and constants, and what `on` gives for its outputs and for the `exposed`.
    pub(super) fn run(&self, on: &dyn Executor, exposed: &BTreeSet<ValueId>) -> Result<Values> {
        let FedModel { graph, inputs, file } = self.model;
        let mut graph = graph.clone();
        let made = self.nodes().iter().flat_map(Node::results);
        let added: Vec<_> =
            made.filter(|it| exposed.contains(it) && !graph.body.outputs.contains(it)).collect();
        let file = file.clone().filter(|_| added.is_empty());
        Arc::make_mut(&mut graph.body).outputs.extend(added);
        let given = self.outputs(on, &graph, inputs, file)?;
        let outputs = graph
            .body
            .outputs
            .iter()
            .filter_map(|&it| Some((it, given.get(&graph.names[it])?.clone())));
        Ok(edit::leaves(&graph, inputs).into_iter().chain(outputs).collect())
    }

    /// The piece as a graph of its own. `None` if a value that it reads is not at hand.
    pub(super) fn cut(
        &self,
        piece: &Piece,
        value_of: impl Fn(ValueId) -> Option<Tensor>,
    ) -> Option<FedGraph> {
        let nodes = piece.nodes.iter().map(|&position| self.nodes()[position].clone()).collect();
        edit::extract(&self.model.graph, nodes, piece.outputs.clone(), value_of)
    }

    /// The noise of each output, around the value that it should have.
    pub(super) fn scales(&self, fed: &FedGraph, has_rounded_inputs: bool) -> Result<Scales> {
        let against = self.runner.against.as_deref();
        catch_panic(|| {
            let limits = self.runner.limits();
            let stand_in = against.map(|program| stand_in(program, limits));
            let stand_in = stand_in.as_ref().map(|it| it as StandIn);
            // The device must not be held to its own kernels.
            let trusts_device = !self.runner.backend.capabilities().is_built_in;
            let precision = self.runner.precision();
            let method = Method { limits, stand_in, trusts_device, has_rounded_inputs, precision };
            let mut scales = method.measure(&fed.graph, &fed.inputs)?;
            let theirs =
                against.map(|it| self.outputs(it, &fed.graph, &fed.inputs, None)).transpose()?;
            for (name, scale) in scales.iter_mut().filter(|_| theirs.is_some()) {
                let own = theirs
                    .as_ref()
                    .and_then(|it| it.get(name))
                    .filter(|it| it.has_type_of(&scale.centre));
                let differs =
                    || Error::unsupported(format!("the other program gives '{name}' another type"));
                scale.centre = own.ok_or_else(differs)?.clone();
            }
            Ok(scales)
        })
    }

    /// The verdict on the worst of a graph's outputs, and which that is.
    pub(super) fn judge(
        &self,
        fed: &FedGraph,
        has_rounded_inputs: bool,
        got: impl Fn(ValueId) -> Option<Tensor>,
    ) -> (Verdict, Option<ValueId>) {
        judge(&fed.graph, self.scales(fed, has_rounded_inputs), got)
    }
}

/// As [`Examiner::judge`], once the noise is measured.
pub(super) fn judge(
    graph: &Graph,
    scales: Result<Scales>,
    got: impl Fn(ValueId) -> Option<Tensor>,
) -> (Verdict, Option<ValueId>) {
    let scales = match scales {
        Ok(scales) => scales,
        Err(error) => return (Verdict::Unjudged(error.to_string()), None),
    };
    let judged = |&value: &ValueId| {
        let name = &graph.names[value];
        (verdict(name, got(value), &scales[name]), Some(value))
    };
    let worst = graph
        .body
        .outputs
        .iter()
        .map(judged)
        .max_by(|a, b| a.0.gravity().total_cmp(&b.0.gravity()));
    worst.unwrap_or((Verdict::Unjudged("it has no outputs".to_owned()), None))
}

fn verdict(name: &str, got: Option<Tensor>, scale: &Scale) -> Verdict {
    let want = &scale.centre;
    let got = match got {
        None => return Verdict::Wrong(f64::INFINITY, format!("'{name}' is missing")),
        Some(got) if got.has_type_of(want) => got.elements(),
        Some(got) => {
            return Verdict::Wrong(
                f64::INFINITY,
                format!("'{name}' is {}, not {}", got.whole_type(), want.whole_type()),
            );
        }
    };
    let want = &want.elements();
    match (scale.excess(&got, want), scale.obstacle(&got, want)) {
        (Excess { worst, average }, _) if worst > 1.0 => {
            let comparison = scale.comparison(&got, want);
            Verdict::Wrong(worst.max(average), format!("'{name}': {comparison}"))
        }
        (Excess { average, .. }, _) if average > 1.0 => Verdict::Wrong(
            average,
            format!("no one element of '{name}' is out of bounds, but their average error is"),
        ),
        (_, Some(why)) => Verdict::Vague(format!("for '{name}', {why}")),
        (Excess { worst, average }, None) => Verdict::Right(worst.max(average)),
    }
}

impl Verdict {
    /// Of an error that the backend gave for a graph that should run.
    pub(super) fn of_error(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Rejected(_) => Verdict::Wrong(f64::INFINITY, format!("refused: {error}")),
            ErrorKind::Internal | ErrorKind::Timeout => {
                Verdict::Wrong(f64::INFINITY, error.to_string())
            }
            _ => Verdict::Unjudged(error.to_string()),
        }
    }

    pub(super) fn is_wrong(&self) -> bool {
        matches!(self, Verdict::Wrong(..))
    }

    /// Any wrong output outranks one that cannot be judged, which outranks any right one.
    pub(super) fn gravity(&self) -> f64 {
        match self {
            Verdict::Right(excess) => *excess,
            Verdict::Vague(_) | Verdict::Unjudged(_) => 1.5,
            Verdict::Wrong(excess, _) => 1.0 + excess,
        }
    }
}
