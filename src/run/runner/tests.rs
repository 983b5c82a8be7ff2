//! The verdicts that a working backend cannot provoke, shown with one that is broken on purpose.

use super::*;
use crate::backend::{Identity, Job, Kind, Observed, Way};
use crate::error::{Error, ErrorKind, Stage};
use crate::tensor::Tensor;

const CASES: &str = "
defaults:
  graph: [{op: Neg, in: a, out: y}]
cases:
  - name: error
    inputs: {a: {dtype: f32, shape: [1]}}
    runs:
      - {inputs: {a: {dtype: f32, data: [1, 2]}}, expect: {error: {matches: '.*'}}}
  - name: known
    xfail: it is wrong
    inputs: {a: {dtype: f32, data: [1]}}
    expect: {outputs: {y: {dtype: f32, data: [7]}}}
  - {name: shape, graph: null, broadcast: {shapes: [[2], [1]]}, expect: {shape: [2]}}
  - name: value
    inputs: {a: {dtype: f32, data: [1]}}
    expect: {outputs: {y: {dtype: f32, data: [-1]}}}
";

/// The embedded backend, with the first run of one of its ways replaced.
struct Tampered<F>(Way, F);

impl<F: Fn() -> Result<Streams> + Send + Sync> Executor for Tampered<F> {
    fn identity(&self) -> Identity {
        Embedded.identity()
    }

    fn kind(&self) -> Kind {
        Kind::Embedded
    }

    fn execute(&self, job: &Job) -> Observed {
        let mut observed = Embedded.execute(job);
        let execution = observed.executions.iter_mut().find(|e| e.way == self.0).unwrap();
        execution.compiled.as_mut().unwrap().runs[0] = self.1();
        observed
    }

    fn blame(&self, _job: &Job, run: usize) -> Option<String> {
        Some(format!("blame for run {run}"))
    }
}

/// The outcomes of `error`, `known`, `shape` and `value`.
fn run(way: Way, answer: impl Fn() -> Result<Streams> + Send + Sync + 'static) -> [Outcome; 4] {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("a.yaml"), CASES).unwrap();
    let backend = Box::new(Tampered(way, answer));
    let runner = Runner { backend, jobs: Some(NonZeroUsize::MIN), ..Runner::default() };
    runner.run(&[directory.path().to_owned()], &Selection::default()).outcomes.try_into().unwrap()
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
    let [error, known, shape, value] = run(Way::Configured, || panic!("lost the plot"));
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
        let [error, ..] = run(Way::Unoptimised, move || Err(Error::new(kind, "no")));
        assert_eq!(error.status, status, "{kind:?}");
    }
}

#[test]
fn a_fault_in_any_one_execution_fails_the_case_and_is_named() {
    for way in [Way::Reference, Way::Unoptimised, Way::Configured, Way::Repeated] {
        let [error, _, _, value] = run(way, giving(5.0));
        assert_says(&error, Status::Failed, &format!("on {way}:\n"));
        assert_says(&value, Status::Failed, &format!("output 'y', on {way}:\n"));
        let [.., value] = run(way, || Ok(Streams::new()));
        assert_says(&value, Status::Failed, "is missing");
    }
}

#[test]
fn a_pass_may_not_change_a_bit_even_within_the_tolerance() {
    let [.., value] = run(Way::Configured, giving((-1f32).next_up()));
    assert_says(&value, Status::Failed, "differs from its value with no passes");
    assert_says(&value, Status::Failed, "blame for run 0");

    let [.., value] = run(Way::Reference, giving((-1f32).next_up()));
    assert_eq!((value.status, value.worst_ulp), (Status::Passed, Some(1)));
}

#[test]
fn a_tile_that_fills_during_a_run_concerns_the_cases_own_configuration_only() {
    let full = || Err(Error::new(ErrorKind::TileFull(Stage::Run), "tile 0 is full"));
    let [error, _, _, value] = run(Way::Configured, full);
    assert_eq!(error.status, Status::Passed);
    assert_says(&value, Status::Failed, "tile 0 is full");
}
