//! Holds a case against a profile, and puts it as the backend needs it.

use super::Profile;
use crate::case::{ExpectedValue, GraphCase, Run, ShapeAnswer, ShapeCase, ShapeQuestion, Subject};
use crate::error::{ErrorKind, Result};
use crate::form::{lowered, with_constant_parameters};
use crate::infer::data_dtypes;
use crate::limits::Limits;
use crate::onnx::export::standard_ops;
use crate::tensor::{DType, Tensor};

/// The tag of a case whose result depends on subnormal numbers.
const SUBNORMAL: &str = "subnormal";

pub(crate) enum Claimed {
    Inside(Subject),
    /// With the claim that leaves it out.
    Outside(String),
}

impl Profile {
    pub(crate) fn admit(
        &self,
        mut subject: Subject,
        tags: &[String],
        limits: &Limits,
    ) -> Result<Claimed> {
        let obstacle = match &subject {
            Subject::Graph(case) => self.obstacle_to_graph(case, tags)?,
            Subject::Shapes(case) => self.obstacle_to_shapes(case),
            Subject::Unsupported(_) => None,
        };
        if let Some(claim) = obstacle {
            return Ok(Claimed::Outside(format!("the profile {claim}")));
        }
        if let Some(opset) = self.opset {
            subject = match lowered(subject, opset, limits) {
                Err(why) if why.kind() == ErrorKind::Unsupported => {
                    return Ok(Claimed::Outside(format!("the profile says opset: {opset}\n{why}")));
                }
                lowered => lowered?,
            };
        }
        if let (Some(oldest), Subject::Graph(case)) = (self.oldest_opset, &subject)
            && case.graph.outline().opset < oldest
        {
            return Ok(Claimed::Outside(format!("the profile says oldest_opset: {oldest}")));
        }
        match &subject {
            Subject::Graph(case) if self.needs_constants => match with_constant_parameters(case) {
                Err(why) if why.kind() == ErrorKind::Unsupported => {
                    Ok(Claimed::Outside(format!("the profile says needs_constants: true\n{why}")))
                }
                case => Ok(Claimed::Inside(Subject::Graph(case?))),
            },
            _ => Ok(Claimed::Inside(subject)),
        }
    }

    /// Another backend is asked to add f32 tensors of a broadcast case's shapes.
    fn obstacle_to_shapes(&self, case: &ShapeCase) -> Option<String> {
        let ShapeQuestion::Broadcast { .. } = case.question else { return None };
        (self.unclaimed_error(matches!(case.expect.value, ShapeAnswer::Error(_))))
            .or_else(|| self.unclaimed_op("Add"))
            .or_else(|| self.unclaimed_dtype(DType::F32))
    }

    fn obstacle_to_graph(&self, case: &GraphCase, tags: &[String]) -> Result<Option<String>> {
        let mut obstacle = (case.graph.ops().iter().find_map(|op| self.unclaimed_op(op)))
            .or_else(|| self.unclaimed_error(case.runs.iter().any(Run::expects_error)));
        if obstacle.is_none() && !self.dtypes.is_all() {
            obstacle = data_dtypes(&case.graph.build()?)
                .into_iter()
                .find_map(|it| self.unclaimed_dtype(it));
        }
        if obstacle.is_none()
            && self.flushes_subnormals
            && (tags.iter().any(|tag| tag == SUBNORMAL) || holds_subnormals(case)?)
        {
            obstacle = Some("says flushes_subnormals: true".to_owned());
        }
        Ok(obstacle)
    }

    fn unclaimed_error(&self, expects_error: bool) -> Option<String> {
        (expects_error && self.accepts_invalid).then(|| "says refuses_invalid: false".to_owned())
    }

    /// One of the project's own ops is claimed by its name, or by the ops that stand for it in ONNX.
    fn unclaimed_op(&self, op: &str) -> Option<String> {
        let is_named = matches!(&self.ops, super::Choice::Only(ops) | super::Choice::Except(ops) if ops.contains(op));
        let ops = if is_named { vec![op] } else { standard_ops(op) };
        ops.into_iter()
            .find(|op| !self.ops.has(&op.to_string()))
            .map(|op| format!("does not claim the op {op}"))
    }

    fn unclaimed_dtype(&self, dtype: DType) -> Option<String> {
        (!self.dtypes.has(&dtype)).then(|| format!("does not claim the dtype {dtype}"))
    }
}

/// Whether one is fed or expected. Those of f16 do not count: they are normal in f32, where halves
/// are computed, and most random data has a few.
fn holds_subnormals(case: &GraphCase) -> Result<bool> {
    for run in &case.runs {
        let expected = run.expected().filter_map(|output| match &output.value.value {
            ExpectedValue::Tensor(source) => Some(source),
            _ => None,
        });
        let expected =
            expected.chain(run.backward.iter().filter_map(|it| it.value.gradient.as_ref()));
        for source in run.inputs.iter().map(|(_, source)| source).chain(expected) {
            if source.ty.dtype.is_float() && has_subnormal(&source.load()?) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn has_subnormal(tensor: &Tensor) -> bool {
    let least =
        if tensor.dtype() == DType::F64 { f64::MIN_POSITIVE } else { f32::MIN_POSITIVE.into() };
    (0..tensor.len()).map(|i| tensor.at::<f64>(i).abs()).any(|size| size > 0.0 && size < least)
}
