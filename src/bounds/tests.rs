//! The bounds against the outside oracles, whose results are stored in `fixtures/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Bounds, Rules, envelope};
use crate::case::{ExpectedValue, LoadOptions, Run, RunAnswer, Subject, load_file};
use crate::compare::Comparison;
use crate::infer::data_dtypes;
use crate::ir::{Graph, GraphBuilder, NodeSpec};
use crate::limits::Limits;
use crate::tensor::{DType, Tensor};

/// Larger cases are left out, to keep the test quick.
const MOST_ELEMENTS: usize = 1 << 13;

fn case_files(directory: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { case_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|it| it == "yaml")).collect()
}

/// Compares each output of a run that is stored in a fixture with its bounds.
fn compare_stored_outputs(graph: &Graph, run: &Run) -> Vec<Comparison> {
    let RunAnswer::Outputs(outputs) = &run.expect else { return Vec::new() };
    let stored: Vec<_> = (outputs.iter().map(|output| &output.value))
        .filter_map(|output| match &output.value {
            ExpectedValue::Tensor(source) if source.is_fixture() => Some((&output.name, source)),
            _ => None,
        })
        .collect();
    let sources = run.inputs.iter().map(|(_, it)| it).chain(stored.iter().map(|(_, it)| *it));
    // Bounds follow a graph node by node, and a Gradient node has no meaning alone.
    let stands_alone =
        run.carried.is_empty() && !crate::gradient::Backward::default().changes(graph);
    if stored.is_empty()
        || !stands_alone
        || sources.map(|source| source.ty.len()).sum::<usize>() > MOST_ELEMENTS
    {
        return Vec::new();
    }
    let inputs = run.inputs.iter().map(|(name, it)| (name.clone(), it.load().unwrap())).collect();
    // The oracles follow the house rules, which give the tighter bounds.
    let envelope = match envelope(graph, &inputs, Rules::House, &Limits::default()) {
        Err(_) if !data_dtypes(graph).iter().all(|it| it.is_classic()) => return Vec::new(),
        envelope => envelope.unwrap(),
    };
    let mut comparisons = Vec::new();
    for (name, source) in stored {
        let bounds = &envelope[graph.values_named(name)[0]];
        if bounds.open_count() < bounds.centre.len() {
            let (tolerance, radii) = bounds.tolerance(Rules::House);
            let stored = bounds.masked(&source.load().unwrap());
            comparisons.push(Comparison::with_atols(&stored, &bounds.centre, tolerance, radii));
        }
    }
    comparisons
}

#[test]
#[ignore = "slow, since it takes every standard case; .ci/run runs it"]
fn the_oracles_values_lie_within_the_bounds() {
    let (mut compared, mut outside) = (0, Vec::new());
    for file in case_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("cases")) {
        for entry in load_file(&file, None, &LoadOptions::default(), &|_| true) {
            let Subject::Graph(case) = entry.case.unwrap().subject else { continue };
            let Ok(graph) = case.graph.build() else { continue };
            for comparison in case.runs.iter().flat_map(|run| compare_stored_outputs(&graph, run)) {
                compared += 1;
                if !comparison.matches() {
                    outside.push(format!("{}: {comparison}", entry.id));
                }
            }
        }
    }
    assert!(outside.is_empty(), "{} of {compared}:\n{}", outside.len(), outside.join("\n"));
    assert!(compared > 4000, "only {compared} outputs were compared");
}

/// The bounds of a node's result `y`, when each of its operands is all ones.
fn on_ones(node: NodeSpec, shapes: &[&[usize]]) -> Bounds {
    let (mut builder, mut inputs) = (GraphBuilder::new(), BTreeMap::new());
    for (name, &shape) in ["a", "b"].into_iter().zip(shapes) {
        builder.input(name, DType::F32, shape.to_vec()).unwrap();
        inputs.insert(name.to_owned(), Tensor::from_fn(DType::F32, shape, |_| 1.0));
    }
    builder.constant("axis", Tensor::scalar(DType::I64, -1i128)).unwrap();
    builder.constant("axes", Tensor::new([1], &[-1i64]).unwrap()).unwrap();
    builder.node(node).unwrap();
    let graph = builder.finish(&["y"]).unwrap();
    let envelope = envelope(&graph, &inputs, Rules::Onnx, &Limits::default()).unwrap();
    envelope[graph.body.outputs[0]].clone()
}

#[test]
fn a_sums_bounds_widen_with_its_terms_and_not_with_its_batch() {
    let node = |op, inputs| NodeSpec::new(op, inputs, &["y"]);
    let relative_radii = |batch: usize, terms: usize| {
        let x = [batch, 1, terms];
        let results = [
            on_ones(node("ReduceSum", &["a", "axes"]), &[&x]),
            on_ones(node("CumSum", &["a", "axis"]), &[&x]),
            on_ones(node("MatMul", &["a", "b"]), &[&x, &[terms, 1]]),
            on_ones(node("Gemm", &["a", "b"]), &[&[batch, terms], &[terms, 1]]),
            on_ones(node("Einsum", &["a"]).attr("equation", "ijk->ij"), &[&x]),
            on_ones(node("Conv", &["a", "b"]), &[&x, &[1, 1, terms]]),
            on_ones(node("GlobalAveragePool", &["a"]), &[&x]),
            on_ones(node("Softmax", &["a"]), &[&x]),
        ];
        results.map(|bounds| bounds.radius(0).unwrap() / bounds.centre.at::<f64>(0))
    };
    let few = relative_radii(1, 4);
    assert_eq!(relative_radii(64, 4), few);
    let many = relative_radii(1, 256);
    assert!(many.iter().zip(few).all(|(&many, few)| many > few), "{many:?} against {few:?}");
}

/// By the mean of the squares less the square of the mean, in f32, as ONNX's function body has it.
#[test]
fn a_variance_by_the_defining_formula_is_within_the_bounds_even_if_it_cancels() {
    let radius_and_error = |offset: f32| {
        let x = [0.1f32, 0.7, -0.4, 1.3].map(|x| x + offset);
        let mean = x.iter().sum::<f32>() / 4.0;
        let variance = x.iter().map(|x| x * x).sum::<f32>() / 4.0 - mean * mean;
        let mut builder = GraphBuilder::new();
        builder.constant("x", Tensor::new([4], &x).unwrap()).unwrap();
        builder.constant("scale", Tensor::new([4], &[1f32; 4]).unwrap()).unwrap();
        builder.node(NodeSpec::new("LayerNormalization", &["x", "scale"], &["y"])).unwrap();
        let graph = builder.finish(&["y"]).unwrap();
        let envelope = envelope(&graph, &BTreeMap::new(), Rules::Onnx, &Limits::default()).unwrap();
        let (y, last) =
            (&envelope[graph.body.outputs[0]], (x[3] - mean) / (variance + 1e-5).sqrt());
        (y.radius(3).unwrap(), (y.centre.at::<f64>(3) - f64::from(last)).abs())
    };
    assert!(radius_and_error(0.0).0 < 1e-5);
    for offset in [0.0, 10.0, 100.0, 300.0] {
        let (radius, error) = radius_and_error(offset);
        assert!(error <= radius && radius < 0.2, "{offset}: {error} against {radius}");
    }
}

/// In f32, a running total of squares loses the two ones beside 2^52, and then holds nothing.
#[test]
fn lrn_is_open_where_a_running_total_would_lose_its_divisor() {
    let open_count = |first: f32| {
        let mut builder = GraphBuilder::new();
        builder.constant("x", Tensor::new([1, 3, 1, 1], &[first, 1.0, 1.0]).unwrap()).unwrap();
        builder
            .node(NodeSpec::new("LRN", &["x"], &["y"]).attr("size", 3).attr("beta", 1.0))
            .unwrap();
        let graph = builder.finish(&["y"]).unwrap();
        let envelope = envelope(&graph, &BTreeMap::new(), Rules::Onnx, &Limits::default()).unwrap();
        envelope[graph.body.outputs[0]].open_count()
    };
    assert_eq!([2.0, 67_108_864.0].map(open_count), [0, 3]);
}

#[test]
fn old_broadcasting_pairs_the_same_elements_in_the_bounds() {
    let mut builder = GraphBuilder::with_opset(6);
    builder.constant("a", Tensor::new([2, 2], &[6f32; 4]).unwrap()).unwrap();
    builder.constant("b", Tensor::new([2], &[0f32, 7.0]).unwrap()).unwrap();
    let by_rows =
        NodeSpec::new("Div", &["a", "b"], &["y"]).attr("broadcast", 1i64).attr("axis", 0i64);
    builder.node(by_rows).unwrap();
    let graph = builder.finish(&["y"]).unwrap();
    let envelope = envelope(&graph, &BTreeMap::new(), Rules::Onnx, &Limits::default()).unwrap();
    // A zero divisor leaves the first row open, and a quotient may be an estimate.
    let has_slack = |i| envelope[graph.body.outputs[0]].radius(i).map(|radius| radius > 0.0);
    assert_eq!([0, 1, 2, 3].map(has_slack), [None, None, Some(true), Some(true)]);
}
