//! Holds the standard suite to the registry: every op needs a case that must be refused, and a case
//! with expected values for each dtype that each of its type variables may take.

use std::collections::BTreeSet;

use super::Selection;
use super::find::find;
use crate::case::{ExpectedValue, GraphCase, LoadOptions, Run, RunAnswer, Subject};
use crate::infer::{Facts, Refusals, declared_inputs};
use crate::ir::ValueId;
use crate::ops::signature::{self, Signature, Slot};
use crate::ops::{OPSETS, registry};
use crate::tensor::DType;

/// Containers differ only by their kind, since their ops never look at an element.
fn valued(op: &str, slot: &Slot, dtype: DType) -> String {
    let innermost = format!("({})", dtype.innermost());
    format!("{op} with {} = {}", slot.variable, dtype.name().replace(&innermost, ""))
}

fn refused(op: &str) -> String {
    format!("{op} being refused")
}

/// The versions of an op that run.
fn versions(op: &str) -> impl Iterator<Item = &'static Signature> {
    OPSETS.filter_map(move |opset| signature::in_force(op, opset))
}

fn needed(op: &str) -> BTreeSet<String> {
    // A type variable may be renamed between versions, so the newest one speaks for all.
    let newest = versions(op).last().expect("a version in force");
    let slots =
        newest.inputs.iter().chain(&newest.outputs).filter(|slot| !slot.variable.is_empty());
    let pairs =
        slots.flat_map(|slot| slot.dtypes.iter().map(move |&dtype| valued(op, slot, dtype)));
    pairs.chain([refused(op)]).collect()
}

fn covered_by(case: &GraphCase) -> Vec<String> {
    let has_values = |answer: &RunAnswer| match answer {
        RunAnswer::Outputs(outputs) => {
            outputs.iter().any(|output| matches!(output.value.value, ExpectedValue::Tensor(_)))
        }
        RunAnswer::Error(_) | RunAnswer::Unjudged => false,
    };
    let mut covered = Vec::new();
    if case.runs.iter().any(Run::expects_error) {
        covered.extend(case.graph.ops().iter().map(|op| refused(op)));
    }
    if case.runs.iter().any(|run| has_values(&run.expect)) {
        let graph = case.graph.build().unwrap();
        let facts =
            Facts::of_block(&graph.body, &graph.names, &declared_inputs(&graph), Refusals::Defer)
                .unwrap();
        // What only a run can tell of an output, the case does.
        let expected = |value: ValueId| {
            let mut outputs = case.runs.iter().flat_map(Run::outputs);
            match &outputs.find(|it| it.value.name == graph.names[value])?.value.value {
                ExpectedValue::Tensor(source) => Some(source.ty.dtype),
                _ => None,
            }
        };
        for node in graph.body.all_nodes() {
            let Some(newest) = versions(&node.op).last() else { continue };
            let inputs = (0..node.inputs.len()).map(|at| (newest.input(at), node.input(at)));
            let outputs = (0..node.outputs.len()).map(|at| (newest.output(at), node.output(at)));
            let pair = |(slot, value): (Option<&Slot>, Option<_>)| {
                Some(valued(
                    &node.op,
                    slot?,
                    facts.dtypes.get(value?).copied().or_else(|| expected(value?))?,
                ))
            };
            covered.extend(inputs.chain(outputs).filter_map(pair));
        }
    }
    covered
}

#[test]
fn every_op_has_a_case_on_each_legal_dtype_and_a_refusal() {
    let mut missing: BTreeSet<_> = registry::all().flat_map(|op| needed(op.name)).collect();
    // Its signature allows them, but it adds its elements up.
    missing.remove("Col2Im with T = string");
    for group in find(&[crate::standard_suite()]) {
        for found in Selection::default().load(&group, &LoadOptions::default()) {
            let Ok(case) = found.loaded.case else { continue };
            if let (Subject::Graph(graph_case), None, None) =
                (&case.subject, &case.skip, &case.xfail)
            {
                covered_by(graph_case).iter().for_each(|pair| _ = missing.remove(pair));
            }
        }
    }
    assert!(missing.is_empty(), "cases/ has no case of:\n{}", Vec::from_iter(missing).join("\n"));
}

#[test]
fn every_gradient_rule_has_a_case_with_stored_values() {
    let with_rule = registry::all().filter(|op| op.has_gradient_rule());
    let mut missing = BTreeSet::from_iter(with_rule.map(|op| op.name));
    let is_stored = |run: &Run| {
        run.gradients.iter().any(|it| matches!(it.value.value, ExpectedValue::Tensor(_)))
    };
    for group in find(&[crate::standard_suite().join("gradients")]) {
        for found in Selection::default().load(&group, &LoadOptions::default()) {
            if let Subject::Graph(case) = found.loaded.case.unwrap().subject
                && case.runs.iter().any(is_stored)
            {
                case.graph.ops().iter().for_each(|op| _ = missing.remove(&**op));
            }
        }
    }
    assert!(missing.is_empty(), "cases/gradients has no case of {missing:?}");
}
