//! Shape cases, which call the very functions that the compiler's inference calls.

use super::Findings;
use super::findings::{About, require};
use super::refusal::refusal;
use crate::case::{Located, ShapeAnswer};
use crate::error::{Error, Stage};
use crate::tensor::shape::{self, BroadcastError};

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
