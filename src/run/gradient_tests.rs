//! What a backend written in Rust is asked of gradients and chained runs, and how its answers are judged.

use super::Runner;
use crate::backend::{Backend, Foreign, Reply, Request};
use crate::error::Result;
use crate::suite::Selection;
use crate::tensor::{DType, Tensor};

const CASES: &str = "
defaults:
  inputs: {x: {dtype: f32, data: [0.5, 2]}}
  graph: [{op: Exp, in: x, out: y}]
  backward: {y: {dtype: f32, data: [3, -1]}}
cases:
  - {name: a_alone, expect: {gradients: numeric}}
  - {name: b_right_output, expect: {gradients: numeric, outputs: reference}}
  - {name: c_wrong_output, expect: {gradients: numeric, outputs: {y: {dtype: f32, data: [1, 1]}}}}
";

/// Exp, whose gradient is the right one times a factor. Without one, it gives none.
struct Exp {
    announces: bool,
    factor: Option<f64>,
}

impl Backend for Exp {
    fn run(&self, request: &Request<'_>) -> Result<Reply> {
        assert_eq!(request.gradients().len(), usize::from(self.announces));
        assert_eq!(
            (request.inputs().len(), request.backward().len()),
            (1, usize::from(self.announces))
        );
        let y = |i| request.inputs()["x"].at::<f64>(i).exp();
        let gradient = |factor: f64| {
            (
                "x",
                Tensor::from_fn(DType::F32, [2], |i| {
                    factor * y(i) * request.backward()["y"].at::<f64>(i)
                }),
            )
        };
        Ok(Reply::new([("y", Tensor::from_fn(DType::F32, [2], y))])
            .gradients(self.factor.map(gradient)))
    }

    fn differentiates(&self) -> bool {
        self.announces
    }
}

fn statuses(cases: &str, backend: impl Backend + 'static) -> Vec<&'static str> {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("a.yaml"), cases).unwrap();
    let runner = Runner { backend: Box::new(Foreign::in_process(backend)), ..Runner::default() };
    let outcomes = runner.run(&[directory.path().to_owned()], &Selection::default()).outcomes;
    outcomes.iter().map(|outcome| outcome.status.name()).collect()
}

#[test]
fn central_differences_pass_a_rounding_and_catch_one_part_in_ten_thousand() {
    let giving = |factor| statuses(CASES, Exp { announces: true, factor });
    assert_eq!(giving(Some(1.0 + 2e-7)), ["passed", "passed", "failed"]);
    for wrong in [Some(1.0001), Some(0.0), Some(f64::NAN), None] {
        assert_eq!(giving(wrong), ["failed"; 3], "{wrong:?}");
    }
}

#[test]
fn a_backend_that_does_not_differentiate_is_judged_on_its_outputs_alone() {
    assert_eq!(
        statuses(CASES, Exp { announces: false, factor: None }),
        ["unsupported", "unsupported", "failed"]
    );
}

/// Gives back its input, but for the first run.
struct WrongAtFirst(std::sync::atomic::AtomicBool);

impl Backend for WrongAtFirst {
    fn run(&self, request: &Request<'_>) -> Result<Reply> {
        let is_later = self.0.swap(true, std::sync::atomic::Ordering::Relaxed);
        let y = if is_later {
            request.inputs()["x"].clone()
        } else {
            Tensor::scalar(DType::F32, 666.0)
        };
        Ok(Reply::new([("y", y)]))
    }
}

#[test]
fn the_reference_is_not_fed_a_backends_wrong_state() {
    let runs = "runs: [{}, {inputs: {x: {from: y}}, expect: {outputs: reference}}]";
    let case = format!(
        "cases: [{{name: c, inputs: {{x: {{dtype: f32, data: 1}}}}, graph: [{{op: Identity, in: x, out: y}}], {runs}}}]"
    );
    assert_eq!(statuses(&case, WrongAtFirst(false.into())), ["failed"]);
    assert_eq!(statuses(&case, WrongAtFirst(true.into())), ["passed"]);
}
