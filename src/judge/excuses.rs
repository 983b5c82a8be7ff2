//! The tags by which a case says that it rests on a choice which ONNX leaves open. Each excuses
//! another backend for choosing otherwise, and for nothing else.

use super::Findings;
use crate::outcome::{Status, Symptom};

const HOUSE_RULE: &str = "house-rule";
/// Beside `house-rule`: the rule is about the compiled program, and the values are ONNX's.
const PROGRAM_RULE: &str = "program-rule";
/// Beside `house-rule`: the rule decides a shape too.
const SHAPE_RULE: &str = "shape-rule";
/// The op's text gives the expected values, and its function body misses them.
const FUNCTION_BODY: &str = "function-body";

/// Why another backend's failure is no fault, if all of it is excused.
pub(crate) fn excuse(tags: &[String], findings: &Findings) -> Option<&'static str> {
    let has = |tag| tags.iter().any(|it| it == tag);
    let is_house_rule = |(symptom, is_of_shape)| match symptom {
        _ if !has(HOUSE_RULE) => false,
        Some(Symptom::WrongProgram) => true,
        _ if has(PROGRAM_RULE) => false,
        Some(Symptom::WrongValues | Symptom::Refused | Symptom::Accepted) => true,
        _ => is_of_shape && has(SHAPE_RULE),
    };
    let is_function_body =
        |(symptom, _)| symptom == Some(Symptom::WrongValues) && has(FUNCTION_BODY);
    if findings.status() != Status::Failed {
        None
    } else if findings.failures().all(is_house_rule) {
        Some("the case rests on a house rule, and the backend chose otherwise")
    } else {
        let why = "ONNX's own function body for the op would miss these values too";
        findings.failures().all(|it| is_function_body(it) || is_house_rule(it)).then_some(why)
    }
}
