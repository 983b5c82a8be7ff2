//! The verdicts that a working backend cannot provoke, shown with one that is broken on purpose.

use std::num::NonZeroUsize;

use super::Runner;
use crate::backend::{
    Capabilities, Embedded, Execution, Executor, Identity, Job, LoadedJob, Observation, Outputs,
    Streams,
};
use crate::error::{Error, ErrorKind, Result, Stage};
use crate::limits::Limits;
use crate::outcome::{Outcome, Status};
use crate::suite::Selection;
use crate::tensor::Tensor;

const CASES: &str = "
defaults:
  graph: [{op: Neg, in: a, out: y}]
cases:
  - name: error
    inputs: {a: {dtype: f32, shape: [1]}}
    runs:
      - {inputs: {a: {dtype: f32, data: [1, 2]}}, expect: {error: {stage: run}}}
  - name: known
    xfail: it is wrong
    inputs: {a: {dtype: f32, data: [1]}}
    expect: {outputs: {y: {dtype: f32, data: [7]}}}
  - {name: shape, graph: null, broadcast: {shapes: [[2], [1]]}, expect: {shape: [2]}}
  - name: value
    inputs: {a: {dtype: f32, data: [1]}}
    expect: {outputs: {y: {dtype: f32, data: [-1]}}}
";

/// The embedded backend, with the result of one of its executions replaced. A run that is done
/// again after a later one gives 0.
struct Tampered<F>(Execution, F);

impl<F: Fn() -> Result<Streams> + Send + Sync> Executor for Tampered<F> {
    fn identity(&self) -> Identity {
        Embedded.identity()
    }

    fn capabilities(&self) -> Capabilities {
        Embedded.capabilities()
    }

    fn load<'a>(&'a self, job: &'a Job, limits: Limits) -> Box<dyn LoadedJob + 'a> {
        Box::new((self, Embedded.load(job, limits)))
    }
}

impl<F: Fn() -> Result<Streams>> LoadedJob for (&Tampered<F>, Box<dyn LoadedJob + '_>) {
    fn observe(&mut self, feeds: Option<&Streams>) -> Vec<Observation> {
        let (Tampered(execution, answer), mut seen) = (self.0, self.1.observe(feeds));
        let tampered = seen.iter_mut().find(|it| it.execution == *execution).unwrap();
        tampered.result = answer().map(Outputs::Values);
        seen
    }

    fn repeat(&mut self, _feeds: Option<&Streams>) -> Vec<Observation> {
        let result = giving(0.0)().map(Outputs::Values);
        vec![Observation { execution: Execution::Repeated, result }]
    }

    fn blame(&self, _feeds: &Streams) -> Option<String> {
        Some("the blame".to_owned())
    }
}

/// The outcomes of `error`, `known`, `shape` and `value`.
fn run(
    execution: Execution,
    answer: impl Fn() -> Result<Streams> + Send + Sync + 'static,
) -> [Outcome; 4] {
    run_file(CASES, Tampered(execution, answer)).try_into().unwrap()
}

fn run_file(yaml: &str, backend: impl Executor + 'static) -> Vec<Outcome> {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("a.yaml"), yaml).unwrap();
    let (backend, jobs) = (Box::new(backend), Some(NonZeroUsize::MIN));
    let runner = Runner { backend, jobs, ..Runner::default() };
    runner.run(&[directory.path().to_owned()], &Selection::default()).outcomes
}

fn giving(y: f32) -> impl Fn() -> Result<Streams> {
    move || Ok([("y".to_owned(), Tensor::new([1], &[y])?)].into())
}

#[track_caller]
fn assert_says(outcome: &Outcome, status: Status, text: &str) {
    let message = outcome.message.as_deref().unwrap_or_default();
    assert!(outcome.status == status && message.contains(text), "{outcome:#?}");
}

#[test]
fn a_panic_costs_its_own_case_and_is_never_excused() {
    let [error, known, shape, value] = run(Execution::Configured, || panic!("lost the plot"));
    for outcome in [error, known, value] {
        assert_says(&outcome, Status::Crashed, "lost the plot");
        assert_says(&outcome, Status::Crashed, "tests.rs");
    }
    assert_eq!(shape.status, Status::Passed);
}

#[test]
fn only_a_refusal_satisfies_an_expected_error() {
    for (kind, status) in [
        (ErrorKind::Rejected(Stage::Run), Status::Passed),
        (ErrorKind::Unsupported, Status::Unsupported),
        (ErrorKind::Internal, Status::Crashed),
        (ErrorKind::Timeout, Status::Timeout),
        (ErrorKind::Invalid, Status::Invalid),
        (ErrorKind::Limit, Status::Invalid),
    ] {
        let [error, ..] = run(Execution::Unoptimised, move || Err(Error::new(kind, "no")));
        assert_eq!(error.status, status, "{kind:?}");
    }
}

#[test]
fn a_fault_in_any_one_execution_fails_the_case_and_is_named() {
    for execution in
        [Execution::Reference, Execution::Unoptimised, Execution::Configured, Execution::Repeated]
    {
        let [error, _, _, value] = run(execution, giving(5.0));
        assert_says(&error, Status::Failed, &format!("on {execution}:\n"));
        assert_says(&value, Status::Failed, &format!("output 'y', on {execution}:\n"));
        let [.., value] = run(execution, || Ok(Streams::new()));
        assert_says(&value, Status::Failed, "is missing");
    }
}

#[test]
fn a_pass_may_not_change_a_bit_even_within_the_tolerance() {
    let [.., value] = run(Execution::Configured, giving((-1f32).next_up()));
    assert_says(&value, Status::Failed, "differs from its value with no passes");
    assert_says(&value, Status::Failed, "the blame");

    let [.., value] = run(Execution::Reference, giving((-1f32).next_up()));
    assert_eq!((value.status, value.worst_ulp), (Status::Passed, Some(1)));
}

#[test]
fn a_tile_that_fills_during_a_run_is_a_refusal() {
    let full = || Err(Error::new(ErrorKind::TileFull(Stage::Run), "tile 0 is full"));
    let [error, _, _, value] = run(Execution::Configured, full);
    assert_eq!(error.status, Status::Passed);
    assert_says(&value, Status::Failed, "tile 0 is full");
}

#[test]
fn an_earlier_run_is_judged_again_after_the_last() {
    let run = "{expect: {outputs: {y: {dtype: f32, data: [-1]}}}}";
    let case = "name: a, inputs: {a: {dtype: f32, data: [1]}}, graph: [{op: Neg, in: a, out: y}]";
    let yaml = format!("cases: [{{{case}, runs: [{run}, {run}]}}]");
    let outcomes = run_file(&yaml, Tampered(Execution::Reference, giving(-1.0)));
    assert_says(&outcomes[0], Status::Failed, "run 1, output 'y', on the device with the case's");
}
