//! Shape cases, which call the very functions that the compiler's inference calls.

use super::findings::{About, Findings, require};
use super::refusal::refusal;
use crate::case::{ShapeAnswer, ShapeCase, ShapeQuestion};
use crate::error::{Error, Stage};
use crate::outcome::Symptom;
use crate::tensor::shape::{self, BroadcastError};

pub(crate) fn shapes(case: &ShapeCase, findings: &mut Findings) {
    let about = |topic: &str| About { at: case.expect.at, topic: topic.to_owned() };
    let (about, got) = match &case.question {
        ShapeQuestion::Broadcast { shapes, label } => {
            let about = about("the broadcast shape");
            let got = broadcast(shapes, &about, findings).map_err(|error| error.on(label));
            (about, got)
        }
        ShapeQuestion::ReductionAxes { input, output } => {
            (about("the reduction axes"), shape::reduction_axes(input, output))
        }
    };
    let got = got.map_err(|error| Error::rejected(Stage::Compile, error.to_string()));
    let verdict = match (got.as_ref(), &case.expect.value) {
        (got, ShapeAnswer::Error(want)) => refusal(got.map(|got| format!("{got:?}")), want),
        (Ok(got), ShapeAnswer::List(want)) => {
            require(got == want, Symptom::WrongType, || format!("got {got:?}, want {want:?}"))
        }
        (Err(error), ShapeAnswer::List(_)) => Err(error.into()),
    };
    findings.add(&about, None, verdict);
}

/// Folds the shapes from the left. At each step the predicate must agree with the function.
fn broadcast(
    shapes: &[Vec<usize>],
    about: &About,
    findings: &mut Findings,
) -> Result<Vec<usize>, BroadcastError> {
    shapes[1..].iter().try_fold(shapes[0].clone(), |left, right| {
        let (predicted, result) =
            (shape::broadcastable(&left, right), shape::broadcast(&left, right));
        let agreement = require(predicted == result.is_ok(), Symptom::WrongType, || {
            format!(
                "the predicate says {predicted} of {left:?} and {right:?}; the function does not"
            )
        });
        findings.add(about, None, agreement);
        result
    })
}
