//! Turns a case's subject into a job that suits the backend, and has what came of it judged.

use std::time::Instant;

use super::{Runner, streams};
use crate::backend::{Embedded, Executor, Job, Kind, Streams, catch_panic};
use crate::case::{Check, ExpectedValue, GraphCase, Located, Run, RunAnswer, ShapeAnswer, Subject};
use crate::compile::CompileOptions;
use crate::error::{Error, ErrorKind, Result};
use crate::ir::Graph;
use crate::limits::Limits;
use crate::onnx::export::{Typing, broadcast_graph};
use crate::ops::{newest_opset, signature};
use crate::run::Status;
use crate::run::judge::{self, Findings, Reach};
use crate::tensor::{DType, Tensor, TensorType};

impl Runner {
    /// The limits of a case that starts now.
    pub(crate) fn limits(&self) -> Limits {
        Limits { deadline: Instant::now().checked_add(self.timeout), ..self.load.limits }
    }

    pub(super) fn check(&self, subject: &Subject) -> Result<Findings> {
        let foreign = self.backend.kind() == Kind::Foreign;
        match subject {
            Subject::Broadcast { shapes, label, expect } if foreign => {
                self.check_as_add(shapes, label, expect)
            }
            Subject::Broadcast { shapes, label, expect } => {
                Ok(judge::broadcast(shapes, label, expect))
            }
            Subject::ReductionAxes { .. } if foreign => {
                Err(Error::unsupported("no ONNX op gives reduction axes"))
            }
            Subject::ReductionAxes { input, output, expect } => {
                Ok(judge::reduction_axes(input, output, expect))
            }
            Subject::Graph(case) => self.check_graph(case),
            Subject::Unsupported(reason) => Err(Error::unsupported(reason)),
        }
    }

    fn check_as_add(
        &self,
        shapes: &[Vec<usize>],
        label: &str,
        expect: &Located<ShapeAnswer>,
    ) -> Result<Findings> {
        let (graph, limits) = (broadcast_graph(shapes, label)?, self.limits());
        if let ShapeAnswer::List(shape) = &expect.value {
            affordable(&TensorType::new(DType::F32, shape.clone()), &limits)?;
        }
        let (options, zeros) =
            (CompileOptions::default(), padded(&graph, Streams::new(), &limits)?);
        let mut job = Job::new(graph, &options, vec![zeros], limits);
        if matches!(expect.value, ShapeAnswer::Error(_)) {
            job.typing = Typing::expecting_error(&job.graph);
        }
        Ok(judge::sum(&self.backend.execute(&job), expect))
    }

    fn check_graph(&self, case: &GraphCase) -> Result<Findings> {
        let kind = self.backend.kind();
        let mut job = self.job(case)?;
        let reach = Reach {
            kind,
            full_tiles: if kind == Kind::Embedded { Vec::new() } else { full_tiles(case, &job) },
            undefined_op: undefined_op(&job.graph).filter(|_| kind == Kind::Foreign),
        };
        if kind == Kind::Foreign {
            let can_be_told = |check: &Located<Check>| {
                matches!(check.value, Check::InPlace { .. } | Check::OpCount { .. })
            };
            job.wants_summary = case.checks.iter().any(can_be_told);
            // It has no way to compile without running.
            if !case.runnable && (job.wants_results || job.wants_summary) {
                let fed = padded(&job.graph, streams(&case.inputs)?, &job.limits)?;
                if job.wants_results { job.runs.push(fed) } else { job.sample = Some(fed) }
            }
        }
        if reach.full_tiles.len() == case.runs.len() {
            job.runs.clear();
        }
        job.limits = self.limits();
        let observed = self.backend.execute(&job);

        let mut findings = Findings::default();
        findings.evidence.note_graph(&job.graph, observed.facts.clone());
        judge::results(case, &job.graph, &observed, &reach, &mut findings)?;
        judge::program(case, &job.graph, &observed, kind, &mut findings);
        if let Some(run) = judge::passes(case, &observed, &mut findings)
            // The finding stands even if the search for its cause breaks down.
            && let Ok(Some(blame)) = catch_panic(|| Ok(self.backend.blame(&job, run)))
        {
            findings.add_note(Status::Failed, blame);
        }
        Ok(findings)
    }

    pub(in crate::run) fn job<'a>(&self, case: &'a GraphCase) -> Result<Job<'a>> {
        let graph = case.graph.build()?;
        let fed_runs = case.runs.iter().filter(|_| case.runnable);
        let runs = fed_runs.map(|run| streams(&run.inputs)).collect::<Result<_>>()?;
        let needs_sample = case.runnable && case.runs.is_empty();
        let refused = self.backend.kind() == Kind::Foreign && case.runs.iter().any(expects_error);
        Ok(Job {
            model_file: case.graph.model_file(),
            typing: if refused { Typing::expecting_error(&graph) } else { Typing::Inferred },
            sample: needs_sample.then(|| streams(&case.inputs)).transpose()?,
            wants_results: !case.runs.is_empty(),
            wants_summary: !case.checks.is_empty(),
            wants_reference: case.runs.iter().any(expects_reference),
            ..Job::new(graph, &case.options, runs, self.limits())
        })
    }
}

fn expects_error(run: &Run) -> bool {
    matches!(run.expect, RunAnswer::Error(_))
}

fn expects_reference(run: &Run) -> bool {
    let RunAnswer::Outputs(outputs) = &run.expect else { return false };
    outputs.iter().any(|output| matches!(output.value.value, ExpectedValue::Reference))
}

/// The runs whose expected error is a full tile, which only the embedded device can tell.
fn full_tiles(case: &GraphCase, job: &Job) -> Vec<usize> {
    let mut runs: Vec<_> = (0..case.runs.len()).filter(|&i| expects_error(&case.runs[i])).collect();
    if !runs.is_empty() {
        let ours =
            Embedded.execute(&Job { wants_results: false, wants_summary: false, ..job.clone() });
        runs.retain(|&run| {
            let error = match &ours.executions[0].compiled {
                Ok(compiled) => compiled.runs.get(run).and_then(|run| run.as_ref().err()),
                Err(error) => Some(error),
            };
            error.is_some_and(|error| matches!(error.kind(), ErrorKind::TileFull(_)))
        });
    }
    runs
}

/// An op that neither ONNX nor the project defines, in the opset that the graph asks for.
fn undefined_op(graph: &Graph) -> Option<String> {
    let is_defined = |op: &str, opset| {
        signature::in_force(op, opset).is_some() && newest_opset(op).is_some_and(|new| opset <= new)
    };
    let nodes = graph.body.all_nodes();
    nodes.iter().find(|node| !is_defined(&node.op, node.opset)).map(|node| node.op.clone())
}

/// `fed`, with zeros for each input that it lacks.
fn padded(graph: &Graph, mut fed: Streams, limits: &Limits) -> Result<Streams> {
    for (name, declared) in graph.inputs() {
        if !fed.contains_key(name) {
            let ty = declared.fixed().ok_or_else(|| {
                Error::unsupported(format!("'{name}' is {declared}, so it cannot be fed zeros"))
            })?;
            affordable(&ty, limits)?;
            fed.insert(name.to_owned(), Tensor::zeros(ty.dtype, ty.shape));
        }
    }
    Ok(fed)
}

/// A case that never meant a tensor to be made is not at fault for its size.
fn affordable(ty: &TensorType, limits: &Limits) -> Result<()> {
    let too_large =
        |error| Error::unsupported(format!("this backend must run the graph, but {error}"));
    limits.check_size(ty).map_err(too_large)
}
