//! Runs one specimen on a backend, and holds the outputs to their envelope.

use super::specimen::Specimen;
use crate::backend::{Execution, Job, Kind, Streams, Way, catch_panic};
use crate::bounds::{Bounds, Envelope, Rules, envelope};
use crate::compare::{Comparison, Tolerance};
use crate::error::{Error, ErrorKind};
use crate::ir::{Node, ValueId};
use crate::reference::Interpreter;
use crate::run::Runner;
use crate::tensor::{DType, Tensor};

pub(super) enum Verdict {
    /// With the number of elements that were judged, and of those that were open.
    Agreed {
        judged: usize,
        open: usize,
    },
    /// There is no telling what a correct backend would do.
    Unjudged(Error),
    Unsupported,
    Failed(Box<Failure>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symptom {
    Values,
    Type,
    PassesDiffer,
    Refusal,
    Crash,
    Timeout,
}

impl Symptom {
    pub(super) fn words(self) -> &'static str {
        match self {
            Symptom::Values => "wrong values",
            Symptom::Type => "wrong type",
            Symptom::PassesDiffer => "changed by passes",
            Symptom::Refusal => "refused",
            Symptom::Crash => "crashed",
            Symptom::Timeout => "timed out",
        }
    }
}

/// The first output that is wrong, and what the backend gave for it.
type WrongOutput = (ValueId, Tensor);

/// A specimen, and how a backend failed on it.
#[derive(Clone)]
pub(crate) struct Failure {
    pub(super) specimen: Specimen,
    pub(super) envelope: Envelope,
    pub(super) rules: Rules,
    pub(super) symptom: Symptom,
    pub(super) wrong: Option<WrongOutput>,
    /// Raw text.
    pub(crate) message: String,
}

impl Failure {
    pub(crate) fn nodes(&self) -> usize {
        self.specimen.size()
    }

    /// Failures with one signature count as one: `Mul, Add on floats: wrong values`.
    pub(crate) fn signature(&self) -> String {
        let nodes = self.specimen.graph.body.all_nodes();
        let mut ops: Vec<_> = nodes.iter().map(|node| node.op.as_str()).collect();
        ops.sort_unstable();
        ops.dedup();
        let values = nodes.iter().flat_map(|node| node.input(0).into_iter().chain(node.results()));
        let tensors: Vec<_> = values.filter_map(|value| self.centre(value)).collect();
        let kind = match tensors.iter().map(Tensor::dtype).max() {
            _ if tensors.iter().any(|tensor| tensor.len() == 0) => "empty tensors",
            Some(dtype) if dtype.is_narrow_float() => "halves",
            Some(DType::F32) => "f32",
            Some(DType::F64) => "f64",
            Some(DType::Bool) => "bools",
            _ => "integers",
        };
        let ops = if ops.is_empty() { "no op".to_owned() } else { ops.join(", ") };
        format!("{ops} on {kind}: {}", self.symptom.words())
    }

    pub(super) fn centre(&self, value: ValueId) -> Option<Tensor> {
        Some(self.envelope.get(value)?.centre.clone())
    }

    pub(super) fn top_nodes(&self) -> &[Node] {
        &self.specimen.graph.body.nodes
    }
}

/// A backend, and what it is held to.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub(super) runner: &'a Runner,
    pub(super) rules: Rules,
}

impl<'a> Judge<'a> {
    pub(super) fn new(runner: &'a Runner, house_rules: bool) -> Self {
        let house = house_rules || runner.backend.kind() != Kind::Foreign;
        Self { runner, rules: if house { Rules::House } else { Rules::Onnx } }
    }

    pub(super) fn envelope(&self, specimen: &Specimen) -> Result<Envelope, Error> {
        catch_panic(|| {
            Interpreter::new(&specimen.graph)?.run(&specimen.inputs, &self.runner.limits())?;
            envelope(&specimen.graph, &specimen.inputs, self.rules, &self.runner.limits())
        })
    }

    pub(super) fn trial(&self, specimen: Specimen) -> Verdict {
        let envelope = match self.envelope(&specimen) {
            Ok(envelope) => envelope,
            Err(error) => return Verdict::Unjudged(error),
        };
        let Specimen { graph, inputs, options } = &specimen;
        let job = Job::new(graph.clone(), options, vec![inputs.clone()], self.runner.limits());
        let mut executions = self.runner.backend.execute(&job).executions;
        executions.retain(|execution| execution.way != Way::Reference);
        let plain = executions.iter().find(|execution| execution.way == Way::Unoptimised);
        let plain = plain.and_then(|execution| execution.answer(0).ok());

        let fault = |execution: &Execution| {
            let fault = match execution.answer(0) {
                Ok(outputs) => self.wrong_output(&specimen, &envelope, outputs, plain),
                Err(error) => symptom_of(error).map(|symptom| (symptom, None, error.to_string())),
            };
            fault.map(|fault| (execution.way, fault))
        };
        if let Some((way, (symptom, wrong, message))) = executions.iter().find_map(fault) {
            let message =
                if way == Way::Foreign { message } else { format!("on {way}: {message}") };
            let rules = self.rules;
            let failure = Failure { specimen, envelope, rules, symptom, wrong, message };
            return Verdict::Failed(Box::new(failure));
        } else if executions.is_empty() || executions.iter().any(|it| it.answer(0).is_err()) {
            return Verdict::Unsupported;
        }
        let outputs = || graph.body.outputs.iter().map(|&value| &envelope[value]);
        let open = outputs().map(Bounds::open_count).sum();
        Verdict::Agreed { judged: outputs().map(|it| it.centre.len()).sum::<usize>() - open, open }
    }

    fn wrong_output(
        &self,
        specimen: &Specimen,
        envelope: &Envelope,
        outputs: &Streams,
        unoptimised: Option<&Streams>,
    ) -> Option<(Symptom, Option<WrongOutput>, String)> {
        specimen.graph.body.outputs.iter().find_map(|&value| {
            let (name, bounds) = (&specimen.graph.names[value], &envelope[value]);
            let Some(got) = outputs.get(name) else {
                return Some((Symptom::Type, None, format!("output '{name}' is missing")));
            };
            let fault = |symptom, comparison: Comparison| {
                let message = || format!("output '{name}': {comparison}");
                (!comparison.matches()).then(|| (symptom, Some((value, got.clone())), message()))
            };
            if got.ty() != bounds.centre.ty() {
                return fault(Symptom::Type, Comparison::of(got, &bounds.centre, Tolerance::Exact));
            }
            let (tolerance, radii) = bounds.tolerance(self.rules);
            let judged =
                Comparison::with_atols(&bounds.masked(got), &bounds.centre, tolerance, radii);
            fault(Symptom::Values, judged).or_else(|| {
                let plain = unoptimised?.get(name)?;
                fault(Symptom::PassesDiffer, Comparison::of(got, plain, Tolerance::Bits))
            })
        })
    }
}

fn symptom_of(error: &Error) -> Option<Symptom> {
    match error.kind() {
        ErrorKind::Unsupported | ErrorKind::Limit | ErrorKind::TileFull(_) => None,
        ErrorKind::Rejected(_) => Some(Symptom::Refusal),
        ErrorKind::Timeout => Some(Symptom::Timeout),
        ErrorKind::Invalid | ErrorKind::Internal => Some(Symptom::Crash),
    }
}
