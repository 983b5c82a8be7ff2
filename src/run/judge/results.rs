//! Outputs and errors, which every execution must get right.

use std::collections::BTreeSet;

use super::Findings;
use super::findings::{About, Fault, Verdict, require};
use super::refusal::{foreign_refusal, refusal};
use crate::backend::{Execution, Kind, Observed, Streams, Way};
use crate::case::{
    ExpectedError, ExpectedOutput, ExpectedValue, GraphCase, Located, Location, RunAnswer,
};
use crate::compare::{Comparison, Tolerance};
use crate::error::{Error, ErrorKind, Result};
use crate::ir::Graph;
use crate::tensor::{Tensor, TensorType};

/// What keeps a backend from answering for a case's expected errors.
pub(in crate::run) struct Reach {
    pub(in crate::run) kind: Kind,
    /// The runs that expect a tile to fill on a device that this backend does not have.
    pub(in crate::run) full_tiles: Vec<usize>,
    /// An op that a foreign backend may refuse just because it has never heard of it.
    pub(in crate::run) undefined_op: Option<String>,
}

/// Judges `outputs` and `error`. Fails only if an expected tensor cannot be loaded.
pub(in crate::run) fn results(
    case: &GraphCase,
    graph: &Graph,
    observed: &Observed,
    reach: &Reach,
    findings: &mut Findings,
) -> Result<()> {
    for (index, run) in case.runs.iter().enumerate() {
        if reach.full_tiles.contains(&index) {
            findings.leave_unchecked("error", "only the embedded device has tiles that fill");
            continue;
        }
        let seen = Seen::new(case, observed, reach.kind, index);
        match &run.expect {
            RunAnswer::Error(want) => seen.judge_error(want, reach, findings),
            RunAnswer::Outputs(outputs) => {
                let about = seen.about(outputs[0].at, "the outputs");
                for execution in &seen.executions {
                    let fault = seen.error(execution).map(Fault::from);
                    if let Some(fault) = fault.or_else(|| seen.stray_outputs(execution, graph)) {
                        findings.add(&about, Some(execution.way), Err(fault));
                    }
                }
                outputs.iter().try_for_each(|output| seen.judge_output(output, findings))?;
            }
        }
    }
    Ok(())
}

/// No pass may change a bit of any output, expected or not. Gives the first run where one did.
pub(in crate::run) fn passes(
    case: &GraphCase,
    observed: &Observed,
    findings: &mut Findings,
) -> Option<usize> {
    observed.executions.iter().find(|execution| execution.way == Way::Unoptimised)?;
    let mut first = None;
    for (index, run) in case.runs.iter().enumerate().filter(|_| case.runnable) {
        let seen = Seen::new(case, observed, Kind::Embedded, index);
        let Some(plain) = seen.by(Way::Unoptimised) else { continue };
        let optimised = || seen.executions.iter().filter(|e| e.way >= Way::Configured);
        // One of the two has already failed the run's own expectation.
        if optimised().any(|e| seen.error(e).is_some() != seen.error(plain).is_some()) {
            first = first.or(Some(index));
        }
        let at = match &run.expect {
            RunAnswer::Outputs(outputs) => outputs[0].at,
            RunAnswer::Error(error) => error.at,
        };
        for (name, want) in plain.answer(index).into_iter().flatten() {
            let subject = format!("output '{name}' differs from its value with no passes");
            let about = seen.about(at, &subject);
            for execution in optimised() {
                let Ok(outputs) = execution.answer(index) else { continue };
                let verdict = output(outputs, name)
                    .and_then(|got| matching(&Comparison::of(got, want, Tolerance::Bits)));
                first = first.or(verdict.is_err().then_some(index));
                findings.add(&about, Some(execution.way), verdict);
            }
        }
    }
    first
}

/// One run of a case, in each execution that it concerns.
struct Seen<'a> {
    case: &'a GraphCase,
    kind: Kind,
    run: usize,
    /// Those that are on trial.
    executions: Vec<&'a Execution>,
    reference: Option<&'a Execution>,
}

impl<'a> Seen<'a> {
    fn new(case: &'a GraphCase, observed: &'a Observed, kind: Kind, run: usize) -> Self {
        let executions = observed.executions.iter().collect();
        let mut seen = Self { case, kind, run, executions, reference: None };
        seen.reference = seen.by(Way::Reference);
        if kind == Kind::Foreign {
            seen.executions.retain(|execution| execution.way == Way::Foreign);
        }
        // Only the case's own configuration has tiles that can fill.
        let error = seen.by(Way::Configured).and_then(|execution| seen.error(execution));
        if error.is_some_and(|error| matches!(error.kind(), ErrorKind::TileFull(_))) {
            seen.executions.retain(|execution| execution.way >= Way::Configured);
        }
        seen
    }

    fn by(&self, way: Way) -> Option<&'a Execution> {
        self.executions.iter().copied().find(|execution| execution.way == way)
    }

    /// A foreign backend is fed zeros where the case gives no values.
    fn was_run(&self) -> bool {
        self.case.runnable || self.kind == Kind::Foreign
    }

    fn error(&self, execution: &'a Execution) -> Option<&'a Error> {
        match self.was_run() {
            true => execution.answer(self.run).err(),
            false => execution.compiled.as_ref().err(),
        }
    }

    fn about(&self, at: Location, subject: &str) -> About {
        let subject = match self.case.runs.len() {
            1 => subject.to_owned(),
            _ => format!("run {}, {subject}", self.run + 1),
        };
        About { at, subject }
    }

    fn judge_error(&self, want: &Located<ExpectedError>, reach: &Reach, findings: &mut Findings) {
        let about = self.about(want.at, "the expected error");
        for execution in &self.executions {
            let error = self.error(execution);
            let got = error.map_or(Ok("got  no error".to_owned()), Err);
            let verdict = match &reach.undefined_op {
                Some(op) if error.is_some_and(|error| error.stage().is_some()) => {
                    let why =
                        format!("a refusal proves nothing, since no known opset defines {op}");
                    findings.leave_unchecked("error", why);
                    continue;
                }
                _ if self.kind == Kind::Foreign => foreign_refusal(got, &want.value, findings),
                _ => refusal(got, &want.value),
            };
            findings.add(&about, Some(execution.way), verdict);
        }
    }

    /// A foreign backend must give the graph's outputs, whether or not the case looks at them.
    fn stray_outputs(&self, execution: &Execution, graph: &Graph) -> Option<Fault> {
        if self.kind != Kind::Foreign {
            return None;
        }
        let got: BTreeSet<_> =
            execution.answer(self.run).ok()?.keys().map(String::as_str).collect();
        let want: BTreeSet<_> = graph.output_names().collect();
        let list = |names: &BTreeSet<&str>| format!("{:?}", Vec::from_iter(names));
        (got != want).then(|| Fault::failed(format!("got {}, want {}", list(&got), list(&want))))
    }

    /// An execution that ended in an error has its finding already, and is passed over.
    fn judge_output(&self, want: &Located<ExpectedOutput>, findings: &mut Findings) -> Result<()> {
        let ExpectedOutput { name, value, tolerance } = &want.value;
        let mut about = self.about(want.at, &format!("output '{name}'"));
        let mut finished = self.executions.clone();
        finished.retain(|execution| self.error(execution).is_none());

        let want = match value {
            ExpectedValue::Type(want) => {
                for execution in finished {
                    findings.add(&about, Some(execution.way), self.has_type(execution, name, want));
                }
                return Ok(());
            }
            ExpectedValue::Tensor(source) => source.load()?,
            ExpectedValue::Reference if self.kind == Kind::Reference => {
                let why = "the reference interpreter cannot be compared with itself";
                findings.leave_unchecked(format!("outputs.{name}"), why);
                return Ok(());
            }
            ExpectedValue::Reference => {
                findings.against_reference.insert(name.clone());
                about.subject.push_str(" against the reference interpreter's");
                finished.retain(|execution| execution.way != Way::Reference);
                match self.reference_value(name) {
                    Ok(want) => want.clone(),
                    Err(_) if self.kind == Kind::Foreign => {
                        let error = self.reference.and_then(|reference| self.error(reference));
                        let cause = error.map(|error| format!(": {error}")).unwrap_or_default();
                        let why = format!("the reference interpreter gave no value{cause}");
                        findings.leave_unchecked(format!("outputs.{name}"), why);
                        return Ok(());
                    }
                    Err(fault) => {
                        findings.add(&about, None, Err(fault));
                        return Ok(());
                    }
                }
            }
        };
        let allowance = tolerance.of(want.dtype());
        let atols = allowance.atols(&want)?;
        // Executions that agree share their tensors, so one comparison usually serves them all.
        let mut last: Option<(&Tensor, Comparison)> = None;
        for execution in finished {
            let verdict = self.value(execution, name).and_then(|got| {
                last.take_if(|(compared, _)| *compared != got);
                let (_, comparison) = last.get_or_insert_with(|| {
                    (got, Comparison::with_atols(got, &want, allowance.tolerance, atols.clone()))
                });
                findings.worst_ulp = findings.worst_ulp.max(comparison.worst_ulp);
                findings.worst_abs_error = findings.worst_abs_error.max(comparison.worst_abs_error);
                findings.evidence.note_comparison(&about.subject, comparison);
                matching(comparison)
            });
            findings.add(&about, Some(execution.way), verdict);
        }
        Ok(())
    }

    fn value(&self, execution: &'a Execution, name: &str) -> Result<&'a Tensor, Fault> {
        output(execution.answer(self.run)?, name)
    }

    fn reference_value(&self, name: &str) -> Result<&'a Tensor, Fault> {
        match self.reference.filter(|reference| self.error(reference).is_none()) {
            Some(reference) => self.value(reference, name),
            None => Err(Fault::unsupported("the reference interpreter gave no value")),
        }
    }

    fn has_type(&self, execution: &'a Execution, name: &str, want: &TensorType) -> Verdict {
        let got = if self.was_run() {
            self.value(execution, name)?.ty()
        } else {
            execution.compiled.as_ref()?.types.get(name).ok_or_else(|| {
                Fault::unsupported("its shape is unknown without running; give the inputs values")
            })?
        };
        require(got == want, || format!("got {got}, want {want}"))
    }
}

pub(super) fn output<'a>(outputs: &'a Streams, name: &str) -> Result<&'a Tensor, Fault> {
    outputs.get(name).ok_or_else(|| Fault::failed("the output is missing"))
}

fn matching(comparison: &Comparison) -> Verdict {
    require(comparison.matches(), || comparison.to_string())
}
