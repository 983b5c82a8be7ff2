//! What a profile's `precision` and `needs_constants` do, on backends that behave so.

use half::bf16;

use super::Runner;
use crate::backend::{Backend, Foreign, Reply, Request};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::noise::{Format, Precision};
use crate::outcome::Status;
use crate::profile::Profile;
use crate::reference::Interpreter;
use crate::suite::Selection;
use crate::tensor::{DType, Tensor};

fn statuses(backend: impl Backend + 'static, profile: Profile, cases: &str) -> Vec<Status> {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("a.yaml"), cases).unwrap();
    let backend = Box::new(Foreign::in_process(backend));
    let runner = Runner { backend, profile: Some(profile), ..Runner::default() };
    let outcomes = runner.run(&[directory.path().to_owned()], &Selection::default()).outcomes;
    outcomes.iter().map(|outcome| outcome.status).collect()
}

/// Multiplies matrices in bf16, with sums in f32.
struct InBf16 {
    dropped_terms: usize,
}

impl Backend for InBf16 {
    fn run(&self, request: &Request<'_>) -> Result<Reply> {
        let (a, b) = (&request.inputs()["a"], &request.inputs()["b"]);
        let (rows, depth, columns) = (a.shape()[0], a.shape()[1], b.shape()[1]);
        let round = |value| bf16::from_f32(value).to_f32();
        let at = |tensor: &Tensor, i| round(tensor.at::<f64>(i) as f32);
        let y = Tensor::from_fn(DType::F32, [rows, columns], |i| {
            let term = |k| at(a, i / columns * depth + k) * at(b, k * columns + i % columns);
            f64::from(round((self.dropped_terms..depth).map(term).sum()))
        });
        Ok(Reply::new([("y", y)]))
    }
}

#[test]
fn a_lower_precision_admits_its_rounding_but_no_dropped_term() {
    let cases = "cases:
  - name: product
    matrix: {depth: [3, 64, 500], low: [-1, 0.5]}
    exclude: [{depth: 500, low: 0.5}]
    inputs:
      a: {dtype: f32, shape: [8, $depth], random: {seed: 1, low: $low, high: 1}}
      b: {dtype: f32, shape: [$depth, 8], random: {seed: 2, low: $low, high: 1}}
    graph: [{op: MatMul, in: [a, b], out: y}]
    tolerance: {atol: 1e-4}
    expect: {outputs: reference}";
    let claiming = |name| {
        let precision = Precision(vec![(DType::F32, Format::named(name).unwrap())]);
        Profile { precision, ..Profile::default() }
    };
    for (name, dropped_terms, want) in
        [("bf16", 0, Status::Passed), ("bf16", 1, Status::Failed), ("tf32", 0, Status::Failed)]
    {
        let backend = InBf16 { dropped_terms };
        assert_eq!(statuses(backend, claiming(name), cases), [want; 5], "{name}, {dropped_terms}");
    }
}

#[test]
fn doubles_that_are_computed_in_f32_are_summed_in_it_too() {
    struct RunningSum {
        dropped_terms: usize,
    }
    impl Backend for RunningSum {
        fn run(&self, request: &Request<'_>) -> Result<Reply> {
            let x = &request.inputs()["x"];
            let term = |row, k| x.at::<f64>(row * 2000 + k) as f32;
            let sum = |row| (self.dropped_terms..2000).map(|k| term(row, k)).sum::<f32>();
            Ok(Reply::new([("y", Tensor::from_fn(DType::F64, [8], |row| f64::from(sum(row))))]))
        }
    }
    let cases = "cases:
  - name: sum
    opset: 12
    inputs: {x: {dtype: f64, shape: [8, 2000], random: {seed: 1, low: 0.5, high: 1}}}
    graph: [{op: ReduceSum, in: x, out: y, attrs: {axes: [1], keepdims: 0}}]
    expect: {outputs: reference}";
    for (dropped_terms, want) in [(0, Status::Passed), (1, Status::Failed)] {
        let precision = Precision(vec![(DType::F64, Format::named("f32").unwrap())]);
        let profile = Profile { precision, ..Profile::default() };
        assert_eq!(statuses(RunningSum { dropped_terms }, profile, cases), [want]);
    }
}

#[test]
fn a_precision_excuses_neither_another_dtype_nor_any_value_where_it_overflows() {
    struct Gives(f64);
    impl Backend for Gives {
        fn run(&self, request: &Request<'_>) -> Result<Reply> {
            let dtype = request.inputs()["x"].dtype();
            Ok(Reply::new([("y", Tensor::from_fn(dtype, [3], |i| [self.0, 1.0, 1.0][i]))]))
        }
    }
    let format = |name| Format::named(name).unwrap();
    let precision = Precision(vec![(DType::F32, format("f16")), (DType::F64, format("f32"))]);
    let square = |dtype: &str, answer| {
        let cases = format!(
            "cases: [{{name: c, inputs: {{x: {{dtype: {dtype}, data: [300.1, 1, 1]}}}}, \
             graph: [{{op: Mul, in: [x, x], out: y}}], expect: {{outputs: reference}}}}]"
        );
        statuses(
            Gives(answer),
            Profile { precision: precision.clone(), ..Profile::default() },
            &cases,
        )[0]
    };
    assert_eq!(
        [square("f32", f64::INFINITY), square("f32", -5.0)],
        [Status::Passed, Status::Failed]
    );
    assert_eq!(
        [square("f64", 90060.015), square("f64", 90080.0)],
        [Status::Passed, Status::Failed]
    );
}

#[test]
fn parameters_become_constants_and_data_does_not() {
    struct WantsOneInput;
    impl Backend for WantsOneInput {
        fn run(&self, request: &Request<'_>) -> Result<Reply> {
            if !request.inputs().keys().eq(["x"]) {
                return Err(Error::unsupported("the shape must be a constant"));
            }
            let reference = Interpreter::new(&request.job.graph)?;
            Ok(Reply::new(reference.run(request.inputs(), &Limits::default())?))
        }
    }
    let cases = "
defaults:
  inputs: {x: {dtype: f32, data: [1, 2]}, s: {dtype: i64, data: [2, 1]}}
  graph: [{op: Reshape, in: [x, s], out: y}]
cases:
  - {name: steady, expect: {outputs: reference}}
  - name: varied
    runs:
      - {expect: {outputs: reference}}
      - {inputs: {s: {dtype: i64, data: [1, 2]}}, expect: {outputs: reference}}";
    let needy = Profile { needs_constants: true, ..Profile::default() };
    assert_eq!(statuses(WantsOneInput, needy, cases), [Status::Passed, Status::Skipped]);
    assert_eq!(statuses(WantsOneInput, Profile::default(), cases), [Status::Unsupported; 2]);
}
