//! Shape cases, which call the very functions that the compiler's inference calls. A foreign
//! backend has no such functions to call, and is asked to add tensors of those shapes.

use super::Findings;
use super::findings::{About, Fault, require};
use super::refusal::{foreign_refusal, refusal};
use super::results::output;
use crate::backend::{Observed, Way};
use crate::case::{Located, ShapeAnswer};
use crate::error::{Error, Stage};
use crate::tensor::shape::{self, BroadcastError};
use crate::tensor::{DType, TensorType};

pub(in crate::run) fn broadcast(
    shapes: &[Vec<usize>],
    label: &str,
    expect: &Located<ShapeAnswer>,
) -> Findings {
    let mut findings = Findings::default();
    let about = About { at: expect.at, subject: "the broadcast shape".to_owned() };
    let got = shapes[1..].iter().try_fold(shapes[0].clone(), |left, right| {
        let (predicted, result) =
            (shape::broadcastable(&left, right), shape::broadcast(&left, right));
        let agreement = require(predicted == result.is_ok(), || {
            format!(
                "the predicate says {predicted} of {left:?} and {right:?}; the function does not"
            )
        });
        findings.add(&about, None, agreement);
        result.map_err(|error| error.on(label))
    });
    answer(findings, &about, got, &expect.value)
}

/// A broadcast case, from the one run of its sum `y` on a foreign backend.
pub(in crate::run) fn sum(observed: &Observed, expect: &Located<ShapeAnswer>) -> Findings {
    let mut findings = Findings::default();
    let about = About { at: expect.at, subject: "the shape of the sum".to_owned() };
    let got = observed.executions[0].answer(0);
    let verdict = match &expect.value {
        ShapeAnswer::Error(want) => {
            foreign_refusal(got.map(|_| "got  no error".to_owned()), want, &mut findings)
        }
        ShapeAnswer::List(shape) => got.map_err(Fault::from).and_then(|outputs| {
            let (got, want) =
                (output(outputs, "y")?.ty(), TensorType::new(DType::F32, shape.clone()));
            require(*got == want, || format!("got {got}, want {want}"))
        }),
    };
    findings.add(&about, Some(Way::Foreign), verdict);
    findings
}

pub(in crate::run) fn reduction_axes(
    input: &[usize],
    output: &[usize],
    expect: &Located<ShapeAnswer>,
) -> Findings {
    let about = About { at: expect.at, subject: "the reduction axes".to_owned() };
    answer(Findings::default(), &about, shape::reduction_axes(input, output), &expect.value)
}

fn answer(
    mut findings: Findings,
    about: &About,
    got: Result<Vec<usize>, BroadcastError>,
    want: &ShapeAnswer,
) -> Findings {
    let got = got.map_err(|error| Error::rejected(Stage::Compile, error.to_string()));
    let verdict = match (got.as_ref(), want) {
        (got, ShapeAnswer::Error(want)) => refusal(got.map(|got| format!("got  {got:?}")), want),
        (Ok(got), ShapeAnswer::List(want)) => {
            require(got == want, || format!("got {got:?}, want {want:?}"))
        }
        (Err(error), ShapeAnswer::List(_)) => Err(error.into()),
    };
    findings.add(about, None, verdict);
    findings
}
