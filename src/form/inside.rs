//! The form `inside`: the graph's operands and results are values in the middle of a larger graph,
//! where a compiler may make them views, lay them out as it likes, or write over them.

use std::collections::BTreeSet;

use super::{Presented, immovable_outputs};
use crate::case::{Arriving, ExpectedOutput, ExpectedValue, Located, Location, RunAnswer};
use crate::compare::Tolerance;
use crate::ir::{Attr, Block, Extension, InputType, Node, Table, ValueId};

/// A larger operand is copied but not doubled, which might take it over a limit.
const MAX_DOUBLED_ELEMENTS: usize = 1 << 20;
/// Before this opset, Concat takes only floats.
const CONCAT_OF_ANY_DTYPE: u32 = 4;
/// Before this opset, Slice has attributes in place of operands.
const SLICE_BY_OPERANDS: u32 = 10;

pub(super) fn surround(case: &mut Presented) {
    let mut graph = Extension::of(&case.graph);
    let mut written = Block { nodes: std::mem::take(&mut graph.body.nodes), ..Block::default() };
    let read = written.captures();
    let original = case.graph.clone();
    let inputs = original.body.params.iter().zip(&*original.input_types);
    let inputs: Vec<_> = inputs.filter(|(input, _)| read.contains(input)).collect();
    let mut stand_ins = Table::default();
    for (position, &(&input, ty)) in inputs.iter().enumerate() {
        stand_ins.insert(input, stand_in(&mut graph, input, ty, position == 0));
    }
    written.replace_values(&stand_ins);
    let made: BTreeSet<_> = written.nodes.iter().flat_map(Node::results).collect();
    graph.body.nodes.append(&mut written.nodes);

    let made = &made - &immovable_outputs(case);
    for result in made.into_iter().filter(|result| case.graph.body.outputs.contains(result)) {
        // No extent is assumed here, lest a result of the wrong shape come out right.
        let has_axes = is_expected_with_axes(case, graph.name(result));
        let copy = transposed_and_back(&mut graph, result, |graph, it| copy(graph, it, has_axes));
        graph.replace_output(result, copy);
    }
    for (&input, ty) in inputs {
        let again = graph.value(&format!("{}_afterwards", graph.name(input)));
        let (op, attrs) = copier(&graph, declares_axes(ty));
        graph.node(op, &[stand_ins[input]], attrs, &[again]);
        graph.body.outputs.push(again);
        expect_as_fed(case, graph.name(again), graph.name(input));
    }
    case.graph = graph.finish();
}

/// A value that equals an input. Where the extents are known, it is the second half of a tensor
/// twice its size, and the first operand's axes lie in reverse.
fn stand_in(graph: &mut Extension, input: ValueId, ty: &InputType, is_first: bool) -> ValueId {
    let fixed =
        ty.fixed().filter(|ty| ty.rank() > 0 && (1..=MAX_DOUBLED_ELEMENTS).contains(&ty.len()));
    let Some(ty) = fixed.filter(|_| graph.opset() >= CONCAT_OF_ANY_DTYPE) else {
        return transposed_and_back(graph, input, |graph, it| copy(graph, it, declares_axes(ty)));
    };
    let last = ty.rank() - 1;
    match is_first && last > 0 {
        true => {
            transposed_and_back(graph, input, |graph, it| second_half(graph, it, 0, ty.shape[last]))
        }
        false => second_half(graph, input, last, ty.shape[last]),
    }
}

fn second_half(graph: &mut Extension, value: ValueId, axis: usize, extent: usize) -> ValueId {
    let doubled = graph.apply("Concat", &[value, value], vec![("axis", Attr::Int(axis as i64))]);
    if graph.opset() < SLICE_BY_OPERANDS {
        let attrs = [("starts", extent), ("ends", 2 * extent), ("axes", axis)]
            .map(|(name, index)| (name, Attr::Ints(vec![index as i64])));
        return graph.apply("Slice", &[doubled], attrs.into());
    }
    let [start, end, axis] = [("start", extent), ("end", 2 * extent), ("axis", axis)]
        .map(|(role, index)| graph.index(&format!("{}_{role}", graph.name(value)), index as i128));
    graph.apply("Slice", &[doubled, start, end, axis], Vec::new())
}

fn transposed_and_back(
    graph: &mut Extension,
    value: ValueId,
    between: impl FnOnce(&mut Extension, ValueId) -> ValueId,
) -> ValueId {
    let transposed = graph.apply("Transpose", &[value], Vec::new());
    let changed = between(graph, transposed);
    graph.apply("Transpose", &[changed], Vec::new())
}

/// Any optimiser removes an Identity, so a Concat of one operand is used where there is an axis.
fn copier(graph: &Extension, has_axes: bool) -> (&'static str, Vec<(&'static str, Attr)>) {
    if has_axes && graph.opset() >= CONCAT_OF_ANY_DTYPE {
        ("Concat", vec![("axis", Attr::Int(0))])
    } else {
        ("Identity", Vec::new())
    }
}

fn copy(graph: &mut Extension, value: ValueId, has_axes: bool) -> ValueId {
    let (op, attrs) = copier(graph, has_axes);
    graph.apply(op, &[value], attrs)
}

fn declares_axes(ty: &InputType) -> bool {
    ty.dims.as_ref().is_some_and(|dims| !dims.is_empty())
}

/// Whether every run expects this output, and at a rank above 0.
fn is_expected_with_axes(case: &Presented, output: &str) -> bool {
    let says_so = |it: &Located<ExpectedOutput>| {
        it.value.name == output && it.value.value.ty().is_some_and(|ty| ty.rank() > 0)
    };
    case.runs.iter().all(|run| run.outputs().iter().any(says_so))
}

fn expect_as_fed(case: &mut Presented, output: &str, input: &str) {
    for run in &mut case.runs {
        let (fed, at) =
            (run.feed(input).cloned(), run.expected().next().map_or(Location::NOWHERE, |it| it.at));
        if run.expects_gradients() {
            run.backward
                .push(Located::new(at, Arriving { output: output.to_owned(), gradient: None }));
        }
        if let (Some(fed), RunAnswer::Outputs(outputs)) = (fed, &mut run.expect) {
            let (value, tolerance) = (ExpectedValue::Tensor(fed), Tolerance::Bits.into());
            let expected = ExpectedOutput { name: output.to_owned(), value, tolerance };
            outputs.push(Located::new(at, expected));
        }
    }
}
