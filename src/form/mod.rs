//! The same case, with the same expected values, put to a backend in another way: in another form,
//! or in an older opset. Nothing here knows which backend that is.

mod again;
mod carried;
mod inside;
mod leaves;
mod nested;
mod opset;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use carried::without_carrying;
pub(crate) use leaves::{with_constant_parameters, with_symbols};
pub(crate) use opset::{lowered, lowered_graph};

use crate::case::{Case, Form, GraphCase, GraphSource, Run, Subject};
use crate::compile::CompileOptions;
use crate::error::{Error, Result};
use crate::infer::{Facts, Refusals, declared_inputs};
use crate::ir::{Dim, Graph, Node, ValueId};
use crate::limits::Limits;
use crate::ops::registry::draws_at_random;
use crate::ops::{GRADIENT, registry, signature};
use crate::plan::DeviceSpec;
use crate::tensor::{DType, TensorType};

/// The first opset in which Transpose, Concat and Slice take bf16.
const BF16_MOVEMENT: u32 = 13;
/// The first opset in which If and Loop give bf16.
const BF16_CONTROL_FLOW: u32 = 16;

/// The first opset in which a Loop may carry nothing. From it on, the forms' own nodes are the same.
const LOOP_WITHOUT_STATE: u32 = 11;

/// What a form changes. There is at least one run, and each feeds every input.
pub(crate) struct Presented {
    pub(crate) graph: Graph,
    pub(crate) runs: Vec<Run>,
}

/// Those of `asked` that would change something of the case, and leave something to check.
pub(crate) fn forms_of(subject: &Subject, asked: impl IntoIterator<Item = Form>) -> Vec<Form> {
    let Subject::Graph(case) = subject else { return Vec::new() };
    if !case.runnable || case.runs.is_empty() || case.runs.iter().any(Run::expects_error) {
        return Vec::new();
    }
    // ONNX has no constant, and no exact op, for a sequence or an optional.
    if known_types(&case.runs).any(|ty| ty.dtype.is_container()) {
        return Vec::new();
    }
    let graph = case.graph.outline();
    let takes_its_dtypes = |op| {
        let slot = signature::in_force(op, graph.opset).and_then(|it| it.output(0));
        known_types(&case.runs)
            .all(|ty| ty.dtype.is_classic() || slot.is_some_and(|it| it.dtypes.contains(&ty.dtype)))
    };
    let is_steady = |(name, _): &(&str, _)| leaves::steady_feed(&case.runs, name).is_some();
    let is_fixed = |dim: &Dim| matches!(dim, Dim::Fixed(_));
    let ops = case.graph.ops();
    let knows_every_op = ops.iter().all(|op| registry::find(op).is_some());
    // A Gradient node names the values around it, so those must stay as they are.
    let can_wrap = graph.computes_an_output && ops.iter().all(|op| op != GRADIENT);
    let makes_sense = |form: &Form| match form {
        Form::Constants => graph.inputs.iter().skip(1).any(is_steady),
        Form::Folded => graph.inputs.first().is_some_and(is_steady),
        Form::Fed => graph.has_constants,
        Form::Dynamic => graph.inputs.iter().flat_map(|(_, ty)| &ty.dims).flatten().any(is_fixed),
        Form::Inside => can_wrap && takes_its_dtypes("Concat"),
        Form::Nested => {
            let has_bf16 = || known_types(&case.runs).any(|ty| ty.dtype == DType::BF16);
            can_wrap
                && knows_every_op
                && takes_its_dtypes("If")
                && (graph.opset >= BF16_CONTROL_FLOW || !has_bf16())
        }
        Form::Again => {
            !graph.inputs.is_empty() && knows_every_op && !ops.iter().any(|op| draws_at_random(op))
        }
    };
    asked.into_iter().filter(makes_sense).collect()
}

/// The case in its form, if it has one, and in an opset no newer than `opset`. Fails with
/// `Unsupported` if it has no such opset.
pub(crate) fn present(case: &Case, opset: Option<u32>, limits: &Limits) -> Result<Subject> {
    // Lowering rewrites no node, so a form for such an opset must be built in it.
    let subject = match opset.filter(|&newest| newest < LOOP_WITHOUT_STATE) {
        Some(newest) => opset::lowered(case.subject.clone(), newest, limits)?,
        None => case.subject.clone(),
    };
    let subject = match (subject, case.form) {
        (Subject::Graph(written), Some(form)) => {
            Subject::Graph(Arc::new(in_form(&written, form, limits)?))
        }
        (written, _) => written,
    };
    match opset {
        Some(newest) => opset::lowered(subject, newest, limits),
        None => Ok(subject),
    }
}

fn in_form(written: &GraphCase, form: Form, limits: &Limits) -> Result<GraphCase> {
    let mut case = Presented { graph: written.graph.build()?, runs: written.runs.clone() };
    case.change_to(form, limits)?;
    // The case's device and mapping go with its expectations of the program, which stay behind. A
    // form needs more memory.
    let device = written.options.device;
    let tile_memory = device.tile_memory().max(DeviceSpec::default().tile_memory());
    let device = DeviceSpec::new(device.tiles(), tile_memory)?;
    Ok(GraphCase {
        graph: GraphSource::Built(case.graph),
        options: CompileOptions { device, mapping: Default::default(), ..written.options.clone() },
        runnable: true,
        runs: case.runs,
        inputs: Vec::new(),
        properties: Vec::new(),
        control: None,
    })
}

impl Presented {
    pub(crate) fn change_to(&mut self, form: Form, limits: &Limits) -> Result<()> {
        match form {
            Form::Constants => leaves::make_constants(self, |position, _| position > 0)?,
            Form::Folded => leaves::make_constants(self, |_, _| true)?,
            Form::Fed => leaves::feed_constants(self),
            Form::Dynamic => leaves::make_dynamic(self),
            Form::Inside => {
                // Only the project's own ops take bf16 there.
                let has_bf16 = known_types(&self.runs).any(|ty| ty.dtype == DType::BF16);
                if has_bf16 && self.graph.opsets[""] < BF16_MOVEMENT {
                    return Err(Error::unsupported("Transpose cannot take bf16 in its opset"));
                }
                inside::surround(self);
            }
            Form::Nested => {
                nested::nest(self);
                if !subgraphs_give_legal_dtypes(&self.graph) {
                    return Err(Error::unsupported(
                        "If and Loop cannot give its results in its opset",
                    ));
                }
            }
            Form::Again => again::run_others_first(self, limits)?,
        }
        Ok(())
    }
}

/// Inference lets If, Loop and Scan give any dtype, but ONNX's older opsets do not.
fn subgraphs_give_legal_dtypes(graph: &Graph) -> bool {
    let Ok(facts) = Facts::of_graph(graph) else { return true };
    let is_legal = |node: &Node| {
        let slot = signature::in_force(&node.op, node.opset).and_then(|it| it.output(0));
        let mut dtypes = node.results().filter_map(|result| facts.dtypes.get(result));
        slot.is_none_or(|slot| dtypes.all(|dtype| slot.dtypes.contains(dtype)))
    };
    graph.body.all_nodes().into_iter().filter(|node| node.blocks().next().is_some()).all(is_legal)
}

/// The outputs whose dtypes only inference tells, and which Gather and the like cannot move.
fn immovable_outputs(case: &Presented) -> BTreeSet<ValueId> {
    let Presented { graph, runs } = case;
    if runs.iter().flat_map(Run::outputs).all(|it| it.value.value.ty().is_some()) {
        return BTreeSet::new();
    }
    let facts =
        Facts::of_block(&graph.body, &graph.names, &declared_inputs(graph), Refusals::Defer);
    let dtype = |value| facts.as_ref().ok()?.dtypes.get(value).copied();
    graph
        .body
        .outputs
        .iter()
        .copied()
        .filter(|&it| dtype(it).is_some_and(|it| !is_movable(it)))
        .collect()
}

fn is_movable(dtype: DType) -> bool {
    dtype.is_classic() || dtype == DType::String
}

/// Of all that the runs feed and expect.
fn known_types(runs: &[Run]) -> impl Iterator<Item = &TensorType> {
    let fed = runs.iter().flat_map(|run| &run.inputs).map(|(_, source)| &source.ty);
    fed.chain(runs.iter().flat_map(Run::outputs).filter_map(|it| it.value.value.ty()))
}
