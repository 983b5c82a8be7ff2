//! The fuzzer against backends whose kernels are right and whose optimisers are not.

use std::collections::BTreeSet;
use std::path::Path;

use super::tests::{campaign, findings};
use super::{Campaign, Failure, Shrunk, Watch, save, shrink_case};
use crate::backend::{Backend, Foreign, Reply, Request};
use crate::error::Result;
use crate::generate::{self, Palette, Patterns};
use crate::ir::{Attr, Graph, Node};
use crate::limits::Limits;
use crate::outcome::Status;
use crate::reference::Interpreter;
use crate::run::Runner;
use crate::suite::{Selection, find_case};
use crate::tensor::{DType, Rng};

/// One pattern, in which the scale is positive, and one with many cases.
const PATTERNS: &str = "
defaults:
  opset: 17
  inputs: {x: {dtype: f32, data: [[1, -2, 3], [-4, 5, 6]]}}
  expect: {outputs: {y: reference}}
cases:
  - name: scaled_maximum
    constants: {k: {dtype: f32, data: 3}}
    graph:
      - {op: Mul, in: [x, k], out: scaled}
      - {op: ReduceMax, in: scaled, out: y, attrs: {axes: [1]}}
  - name: function
    matrix: {op: [Abs, Ceil, Cos, Erf, Exp, Floor, Relu, Sign, Sin, Tanh]}
    graph: [{op: $op, in: x, out: y}]
";

fn patterns(palette: &Palette) -> Patterns {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("mine.yaml"), PATTERNS).unwrap();
    Patterns::load(directory.path(), palette).unwrap()
}

/// Takes a constant scale out of a maximum, even a negative one, in the graphs that it chooses.
struct HoistsScales(fn(&Graph) -> bool);

impl Backend for HoistsScales {
    fn run(&self, request: &Request<'_>) -> Result<Reply> {
        let (written, mut graph) = (&request.job.graph, request.job.graph.clone());
        let is_negative = |value| {
            let mut constants = written.body.constants.iter();
            constants.any(|(id, it)| *id == value && it.len() == 1 && it.at::<f64>(0) < 0.0)
        };
        let negates = |node: &&Node| node.op == "Mul" && node.operands().any(is_negative);
        let negated: Vec<_> =
            written.body.nodes.iter().filter(negates).map(|it| it.output(0)).collect();
        for node in &mut std::sync::Arc::make_mut(&mut graph.body).nodes {
            if node.op == "ReduceMax" && negated.contains(&node.input(0)) && self.0(written) {
                node.op = "ReduceMin".to_owned();
            }
        }
        Interpreter::new(&graph)?.run(request.inputs(), &Limits::default()).map(Reply::new)
    }
}

fn hoisting(when: fn(&Graph) -> bool) -> Runner {
    Runner { backend: Box::new(Foreign::in_process(HoistsScales(when))), ..Runner::default() }
}

fn has_symbols(graph: &Graph) -> bool {
    graph.inputs().any(|(_, ty)| ty.fixed().is_none())
}

/// The file's text, once it has failed on `runner` and passed on a sound backend.
fn written(runner: &Runner, failure: &Failure, directory: &Path) -> String {
    let saved = save(runner, failure, "A test.", directory).unwrap();
    let text = std::fs::read_to_string(&saved.path).unwrap();
    assert!(saved.reproduces, "{text}");
    let outcomes = hoisting(|_| false).run(&[saved.path], &Selection::default()).outcomes;
    assert!(outcomes.iter().all(|outcome| outcome.status == Status::Passed), "{text}");
    text
}

#[test]
fn a_mutant_shows_a_faulty_rewrite_once_and_its_file_keeps_the_constant_and_the_opset() {
    let runner = Runner { opset: Some(13), ..hoisting(|_| true) };
    let patterns = &patterns(&Palette::new(&[], &[]).unwrap());
    let (tally, found) = findings(Campaign { patterns, ..campaign(&runner, "", &[]) }, 600);
    assert!(tally.failed > 1, "{tally:?}");
    let [(_, failure)] = &found[..] else { panic!("{} findings", found.len()) };
    assert_eq!(failure.signature(), "Mul, ReduceMax on f32: wrong values");
    let text = written(&runner, failure, tempfile::tempdir().unwrap().path());
    assert!(text.contains("constants:") && text.contains("opset: 13"), "{text}");
}

#[test]
fn shrinking_keeps_the_form_or_the_symbols_that_a_fault_needs() {
    let (runner, directory) = (hoisting(has_symbols), tempfile::tempdir().unwrap());
    let graph = "constants: {k: {dtype: f32, data: -3}}, graph: [{op: Abs, in: w, out: z}, \
        {op: Mul, in: [x, k], out: s}, {op: ReduceMax, in: s, out: y}]";
    let run = "inputs: {x: {dtype: f32, data: [1, 2, 3]}, w: {dtype: f32, data: 1}}, \
        expect: {outputs: {y: {dtype: f32, data: [-3]}}}";
    let declared = "inputs: {x: {dtype: f32, shape: [rows]}, w: {dtype: f32, shape: []}}";
    for (id, keys, kept) in [
        ("mine::it@dynamic", format!("forms: dynamic, {run}"), "forms: dynamic"),
        ("mine::it", format!("{declared}, runs: [{{{run}}}]"), "shape: [rows]"),
    ] {
        let path = directory.path().join("mine.yaml");
        std::fs::write(&path, format!("cases: [{{name: it, {graph}, {keys}}}]")).unwrap();
        let (loaded, _) = find_case(&[path], id, &runner.load).unwrap();
        let Ok((Shrunk::Failure(failure), _)) = shrink_case(&runner, &loaded, &Watch::default())
        else {
            panic!("it is not shrunk")
        };
        assert_eq!(failure.nodes(), 2);
        let text = written(&runner, &failure, directory.path());
        assert!(text.contains(kept), "{text}");
    }
}

#[test]
fn a_small_family_is_drawn_as_often_as_a_large_one_and_mostly_left_whole() {
    let palette = Palette::new(&[], &[]).unwrap();
    let (patterns, rng) = (patterns(&palette), &mut Rng::new(1));
    let (mut spliced, mut small, mut whole) = (0, 0, 0);
    for _ in 0..200 {
        let Ok(generate::Sample { graph, .. }) = generate::any(rng, &palette, &patterns, None)
        else {
            continue;
        };
        spliced += usize::from(graph.opsets[""] == 17);
        let named = |end| {
            graph
                .body
                .nodes
                .iter()
                .position(|it| graph.names[it.results().next().unwrap()].ends_with(end))
        };
        if let Some(position) = named("_scaled") {
            let [product, maximum] = [0, 1].map(|step| &graph.body.nodes[position + step]);
            let is_three = |(id, it): &(_, crate::Tensor)| {
                product.input(1) == Some(*id) && it.rank() == 0 && it.at::<f64>(0) == 3.0
            };
            small += 1;
            whole += usize::from(
                graph.body.constants.iter().any(is_three)
                    && matches!(maximum.attrs.get("axes"), Some(Attr::Ints(axes)) if axes == &[1]),
            );
        }
    }
    assert!(3 * small > spliced && 2 * whole > small && whole < small, "{spliced} {small} {whole}");
}

#[test]
fn patterns_and_mutants_keep_to_the_ops_and_dtypes_that_were_asked_for() {
    let drawn = |ops: &[&str], dtype| {
        let ops = Vec::from_iter(ops.iter().map(|&op| op.to_owned()));
        let (palette, rng) = (Palette::new(&ops, &[dtype]).unwrap(), &mut Rng::new(1));
        let (patterns, mut seen) = (patterns(&palette), BTreeSet::new());
        for _ in 0..60 {
            let graph = generate::any(rng, &palette, &patterns, None).unwrap().graph;
            seen.extend(graph.body.nodes.iter().map(|node| (node.op.clone(), node.opset)));
        }
        Vec::from_iter(seen.iter().map(|(op, opset)| format!("{op} {opset}"))).join(", ")
    };
    let ops = ["Mul", "ReduceMax"];
    assert_eq!(drawn(&ops, DType::F32), "Mul 17, Mul 21, ReduceMax 17, ReduceMax 21");
    assert_eq!(drawn(&ops, DType::I32), "Mul 21, ReduceMax 21");
}

#[test]
fn the_embedded_backend_agrees_on_the_standard_patterns() {
    let (runner, palette) = (Runner::default(), Palette::new(&[], &[]).unwrap());
    let patterns = &Patterns::load(&crate::standard_suite().join("patterns"), &palette).unwrap();
    let (tally, found) = findings(Campaign { patterns, ..campaign(&runner, "", &[]) }, 150);
    assert_eq!(Vec::from_iter(found.iter().map(|(_, it)| it.signature())), [""; 0]);
    assert!(tally.agreed > 135, "{tally:?}");
}
