//! The fuzzer against backends that are wrong, or merely round differently, on purpose.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::LazyLock;

use super::probe::{Attempt, Probe};
use super::shrink::Shrinker;
use super::specimen::Specimen;
use super::{Campaign, Failure, Shrunk, Tally, Watch, save, shrink_case};
use crate::backend::{Backend, Foreign, Reply, Request, Streams};
use crate::bounds::Rules;
use crate::error::{Error, Result, Stage};
use crate::generate::{self, Palette, Patterns, Sample};
use crate::ir::{Graph, GraphBuilder, NodeSpec, Table};
use crate::limits::Limits;
use crate::outcome::Status;
use crate::reference::Interpreter;
use crate::run::Runner;
use crate::suite::{Selection, find_case};
use crate::tensor::{DType, Rng, Tensor};

type Tamper = fn(op: &str, result: Tensor) -> Result<Tensor>;

/// The reference interpreter, with each top-level result passed through a function.
struct Tampered(Tamper);

impl Tampered {
    fn outputs(&self, graph: &Graph, inputs: &Streams) -> Result<Streams> {
        let whole = Specimen::new(graph.clone(), inputs.clone());
        let mut values: Table<_, _> = whole.leaves().into_iter().collect();
        for node in &graph.body.nodes {
            let known = |value| values.get(value).cloned();
            let alone = whole.rebuilt(vec![node.clone()], node.results().collect(), known).unwrap();
            let results = Interpreter::new(&alone.graph)?.run(&alone.inputs, &Limits::default())?;
            for value in node.results() {
                values.insert(value, self.0(&node.op, results[&graph.names[value]].clone())?);
            }
        }
        let output = |&value| (graph.names[value].to_owned(), values[value].clone());
        Ok(graph.body.outputs.iter().map(output).collect())
    }
}

impl Backend for Tampered {
    fn run(&self, request: &Request<'_>) -> Result<Reply> {
        self.outputs(&request.job.graph, request.inputs()).map(Reply::new)
    }
}

fn on(tamper: Tamper) -> Runner {
    Runner { backend: Box::new(Foreign::in_process(Tampered(tamper))), ..Runner::default() }
}

fn scaled(tensor: &Tensor, factor: f64) -> Tensor {
    Tensor::from_fn(tensor.dtype(), tensor.shape(), |i| tensor.at::<f64>(i) * factor)
}

/// Functions and sums in f32 are a step or two off, up or down.
fn rounds_differently(op: &str, result: Tensor) -> Result<Tensor> {
    let inexact = ["Exp", "Tanh", "Sin", "Log", "Sigmoid", "Softmax", "MatMul", "CumSum", "Div"];
    if !inexact.contains(&op) || result.dtype() != DType::F32 {
        return Ok(result);
    }
    Ok(Tensor::from_fn(DType::F32, result.shape(), |i| {
        result.at::<f64>(i) * if i % 2 == 0 { 1.0 + 1.5e-7 } else { 1.0 - 1.5e-7 }
    }))
}

fn exp_is_off(op: &str, result: Tensor) -> Result<Tensor> {
    Ok(if op == "Exp" { scaled(&result, 1.0001) } else { result })
}

static NO_PATTERNS: LazyLock<Patterns> = LazyLock::new(Patterns::default);

pub(super) fn campaign<'a>(runner: &'a Runner, ops: &str, dtypes: &[DType]) -> Campaign<'a> {
    let ops: Vec<_> = ops.split_whitespace().map(str::to_owned).collect();
    let (palette, patterns) = (Palette::new(&ops, dtypes).unwrap(), &*NO_PATTERNS);
    let progress = Default::default();
    Campaign { runner, palette, patterns, seed: 1, house_rules: false, deadline: None, progress }
}

pub(super) fn findings(campaign: Campaign, count: u64) -> (Tally, Vec<(u64, Failure)>) {
    let mut found = Vec::new();
    let tally = campaign.run(count, |number, it| {
        found.push((number, it));
        Ok(())
    });
    (tally.unwrap(), found)
}

fn fuzz(runner: &Runner, ops: &str, dtypes: &[DType], count: u64) -> (Tally, Vec<(u64, Failure)>) {
    findings(campaign(runner, ops, dtypes), count)
}

fn status(runner: &Runner, path: &Path) -> Status {
    let outcomes = runner.run(&[path.to_owned()], &Selection::default()).outcomes;
    assert_ne!(outcomes[0].status, Status::Invalid, "{:?}", outcomes[0].message);
    outcomes.iter().map(|outcome| outcome.status).max().unwrap()
}

/// Saves the failure, and checks that the case tells the wrong backend from a right one.
fn saved(runner: &Runner, failure: &Failure, directory: &Path) -> String {
    let saved = save(runner, failure, "From $a \"test\".\n", directory).unwrap();
    let text = std::fs::read_to_string(&saved.path).unwrap();
    assert!(saved.reproduces, "{text}");
    assert_eq!(status(&Runner::default(), &saved.path), Status::Passed, "{text}");
    text
}

fn specimen(x: &[f32], nodes: &[(&str, &[&str], &str)]) -> Specimen {
    let mut builder = GraphBuilder::new();
    builder.input("x", DType::F32, [x.len()]).unwrap();
    builder.constant("one", Tensor::scalar(DType::F32, 1.0)).unwrap();
    for (op, inputs, output) in nodes {
        builder.node(NodeSpec::new(op, inputs, &[output])).unwrap();
    }
    let inputs = Streams::from([("x".to_owned(), Tensor::new([x.len()], x).unwrap())]);
    Specimen::new(builder.finish(&["y"]).unwrap(), inputs)
}

#[test]
fn the_embedded_backend_agrees_and_most_elements_are_judged() {
    let (tally, found) = fuzz(&Runner::default(), "", &[], 500);
    assert_eq!(Vec::from_iter(found.iter().map(|(_, it)| it.signature())), [""; 0]);
    assert!(tally.agreed > 450 && tally.judged_elements > 5 * tally.open_elements, "{tally:?}");
}

#[test]
fn cancellation_amplifies_rounding_unreported_but_not_a_real_error() {
    // One step of exp(x) is a hundredth of exp(x) - 1.
    let nodes: &[(_, &[_], _)] =
        &[("Exp", &["x"], "e"), ("Sub", &["e", "one"], "d"), ("Div", &["d", "x"], "y")];
    let verdict = |tamper| Probe::new(&on(tamper), false).attempt(specimen(&[1e-5, 2e-5], nodes));
    assert!(matches!(verdict(rounds_differently), Attempt::Agreed { judged: 2, open: 0, .. }));
    assert!(matches!(verdict(exp_is_off), Attempt::Failed(_)));
}

#[test]
fn an_element_near_a_tie_is_not_judged_and_its_neighbour_is() {
    let nodes: &[(_, &[_], _)] = &[("Exp", &["x"], "e"), ("Less", &["e", "one"], "y")];
    let verdict = |tamper| Probe::new(&on(tamper), false).attempt(specimen(&[-5e-5, 0.0], nodes));
    assert!(matches!(verdict(rounds_differently), Attempt::Agreed { judged: 1, open: 1, .. }));
    let Attempt::Failed(failure) = verdict(exp_is_off) else { panic!("no failure") };
    let directory = tempfile::tempdir().unwrap();
    assert!(saved(&on(exp_is_off), &failure, directory.path()).contains("judged_positions"));
}

#[test]
fn a_backend_that_only_rounds_differently_is_never_reported() {
    let ops = "Exp Tanh Sin Log Sigmoid Softmax MatMul CumSum Div Sub Floor Less Equal Tan ArgMax";
    let (tally, found) = fuzz(&on(rounds_differently), ops, &[DType::F32], 300);
    assert_eq!(Vec::from_iter(found.iter().map(|(_, it)| &it.message)), [""; 0]);
    assert!(tally.agreed > 250, "{tally:?}");
}

#[test]
fn one_part_in_ten_thousand_is_found_and_shrunk_to_one_node() {
    let runner = on(|op, result| {
        let wrong = ["Exp", "MatMul", "Softmax"].contains(&op);
        Ok(if wrong { scaled(&result, 1.0001) } else { result })
    });
    let (_, found) = fuzz(&runner, "Exp MatMul Softmax Add Transpose", &[DType::F32], 20);
    let mut signatures: Vec<_> = found.iter().map(|(_, it)| it.signature()).collect();
    signatures.sort();
    assert_eq!(
        signatures,
        ["Exp", "MatMul", "Softmax"].map(|op| format!("{op} on f32: wrong values"))
    );
    let directory = tempfile::tempdir().unwrap();
    for (_, failure) in &found {
        assert_eq!(failure.nodes(), 1);
        assert!(failure.specimen.leaves().iter().all(|(_, tensor)| tensor.len() == 1));
        assert!(saved(&runner, failure, directory.path()).contains("reference interpreter's"));
    }
}

#[test]
fn every_op_of_networks_and_quantisation_is_drawn_and_an_error_in_it_is_found() {
    let runner = on(|_, it| {
        let shift = if it.dtype().is_float() { 0.01 } else { 2.0 };
        Ok(Tensor::from_fn(it.dtype(), it.shape(), |i| it.at::<f64>(i) + shift))
    });
    let ops = "QuantizeLinear DequantizeLinear DynamicQuantizeLinear MatMulInteger QLinearMatMul \
        QLinearConv BatchNormalization InstanceNormalization GroupNormalization LpNormalization \
        RMSNormalization LRN Resize Attention RotaryEmbedding";
    for op in ops.split_whitespace() {
        let (palette, rng) =
            (campaign(&runner, op, &[DType::F32, DType::U8]).palette, &mut Rng::new(1));
        let mut samples = (0..20).flat_map(|_| generate::any(rng, &palette, &NO_PATTERNS, None));
        let attempt =
            |it: Sample| Probe::new(&runner, false).attempt(Specimen::new(it.graph, it.inputs));
        assert!(samples.any(|it| matches!(attempt(it), Attempt::Failed(_))), "{op}");
    }
}

#[test]
fn a_code_that_a_fused_kernel_could_make_may_be_one_step_off_and_no_more() {
    fn off_by(steps: f64, op: &str, it: Tensor) -> Result<Tensor> {
        let steps = if op == "QuantizeLinear" { steps } else { 0.0 };
        Ok(Tensor::from_fn(it.dtype(), it.shape(), |i| it.at::<f64>(i) + steps))
    }
    let (one, two) = (on(|op, it| off_by(1.0, op, it)), on(|op, it| off_by(2.0, op, it)));
    let alone: &[(_, &[_], _)] = &[("QuantizeLinear", &["x", "one"], "y")];
    let codes: &[(_, &[_], _)] = &[("Exp", &["x"], "e"), ("QuantizeLinear", &["e", "one"], "y")];
    let floats: &[(_, &[_], _)] = &[
        ("Exp", &["x"], "e"),
        ("QuantizeLinear", &["e", "one"], "q"),
        ("Transpose", &["q"], "t"),
        ("DequantizeLinear", &["t", "one"], "y"),
    ];
    let verdict = |runner, nodes| Probe::new(runner, false).attempt(specimen(&[2.0, 3.0], nodes));
    assert!(matches!(verdict(&one, alone), Attempt::Failed(_)));
    let directory = tempfile::tempdir().unwrap();
    for (nodes, tolerance) in [(codes, "{steps: 1}"), (floats, "atol")] {
        assert!(matches!(verdict(&one, nodes), Attempt::Agreed { judged: 2, open: 0, .. }));
        let Attempt::Failed(failure) = verdict(&two, nodes) else { panic!("no failure") };
        assert!(saved(&two, &failure, directory.path()).contains(tolerance));
    }
}

#[test]
fn findings_do_not_depend_on_the_number_of_jobs() {
    let with = |jobs| {
        let refuses = on(|op, result| match op {
            "Loop" | "Concat" => Err(Error::rejected(Stage::Run, "no")),
            "Add" => Err(Error::unsupported("no")),
            _ => Ok(result),
        });
        let runner = Runner { jobs: NonZeroUsize::new(jobs), ..refuses };
        let (tally, found) = fuzz(&runner, "", &[], 120);
        let directory = tempfile::tempdir().unwrap();
        let text = |(number, it): &(u64, Failure)| (*number, saved(&runner, it, directory.path()));
        (tally, found.iter().map(text).collect::<Vec<_>>())
    };
    let (tally, cases) = with(1);
    assert!(tally.unsupported > 0, "{tally:?}");
    assert!(cases.iter().any(|(_, text)| text.contains("forms: nested")), "{cases:?}");
    assert_eq!((tally, cases), with(3));
}

#[test]
fn a_finding_with_a_subgraph_fails_again_from_its_file() {
    let refuses =
        on(|op, it| if op == "Loop" { Err(Error::rejected(Stage::Run, "no")) } else { Ok(it) });
    let (probe, rng) = (Probe::new(&refuses, false), &mut Rng::new(1));
    let mut samples = (0..100).flat_map(|_| generate::sample(rng));
    let failure =
        samples.find_map(|it| match probe.attempt(Specimen::new(it.graph, it.inputs).pruned()) {
            Attempt::Failed(failure) => Some(Shrinker::new(probe, *failure).smallest()),
            _ => None,
        });
    let directory = tempfile::tempdir().unwrap();
    assert!(saved(&refuses, &failure.unwrap(), directory.path()).contains("op: Loop"));
}

#[test]
fn house_rules_bind_another_backend_only_on_request() {
    let drops_nan = on(|_, result| Ok(Tensor::zeros(result.dtype(), result.shape())));
    let verdict = |house| {
        Probe::new(&drops_nan, house).attempt(specimen(&[f32::NAN], &[("Relu", &["x"], "y")]))
    };
    assert!(matches!(verdict(false), Attempt::Agreed { judged: 0, open: 1, .. }));
    let Attempt::Failed(failure) = verdict(true) else { panic!("no failure") };
    let directory = tempfile::tempdir().unwrap();
    assert!(saved(&drops_nan, &failure, directory.path()).contains("house-rule"));
}

#[test]
fn what_reaches_a_bound_of_clip_has_a_gradient_only_as_a_house_rule() {
    let judged = |bound, rules| {
        let nodes: [(_, &[_], _); 2] = [("Neg", &["x"], "n"), (bound, &["x", "n"], "y")];
        specimen(&[1.0], &nodes).judged_inputs(rules).len()
    };
    assert_eq!([judged("Clip", Rules::Onnx), judged("Clip", Rules::House)], [0, 1]);
    assert_eq!(judged("Max", Rules::Onnx), 1);
}

fn shrunk(runner: &Runner, directory: &Path, keys: &str) -> Result<(Failure, usize)> {
    let path = directory.join("mine.yaml");
    std::fs::write(&path, format!("cases:\n  - {{name: it, {keys}}}\n")).unwrap();
    let (loaded, _) = find_case(&[path], "mine::it", &runner.load)?;
    match shrink_case(runner, &loaded, &Watch::default())? {
        (Shrunk::Failure(failure), before) => Ok((*failure, before)),
        (Shrunk::Finding(finding), _) => panic!("only noise shows {}", finding.heading()),
    }
}

#[test]
fn a_deep_graph_shrinks_to_its_wrong_node_and_no_file_is_overwritten() {
    // Wrong only on a long tensor, which therefore cannot be written inline.
    let runner = on(|op, it| if it.len() >= 200 { exp_is_off(op, it) } else { Ok(it) });
    let node = |i| {
        let op = if i == 23 { "Exp" } else { "Sin" };
        format!("{{op: {op}, in: 'a: $${i}', out: 'a: $${}', name: \"#\\e\"}}", i + 1)
    };
    let keys = format!(
        "inputs: {{'a: $$0': {{dtype: f32, shape: [300], random: {{seed: 1, low: 0, high: 1}}}}}}, \
         graph: [{}], expect: {{outputs: {{'a: $$40': {{dtype: f32, shape: [300], fill: 9}}}}}}",
        (0..40).map(node).collect::<Vec<_>>().join(", ")
    );
    let directory = tempfile::tempdir().unwrap();
    let (failure, before) = shrunk(&runner, directory.path(), &keys).unwrap();
    assert_eq!((before, failure.nodes()), (40, 1));
    assert_eq!(failure.specimen.inputs["a: $23"].shape(), [200]);

    let taken = directory.path().join("exp_on_f32_wrong_values.yaml");
    std::fs::write(&taken, "mine").unwrap();
    saved(&runner, &failure, directory.path());
    assert_eq!(std::fs::read_to_string(taken).unwrap(), "mine");

    let long: Vec<_> = (0..200).map(|i| i as f32 / 100.0).collect();
    let verdict = Probe::new(&runner, false).attempt(specimen(&long, &[("Exp", &["x"], "y")]));
    let Attempt::Failed(failure) = verdict else { panic!("no failure") };
    assert!(
        saved(&runner, &failure, directory.path()).contains("npy: ./exp_on_f32_wrong_values_3/")
    );
}

#[test]
fn shrink_says_why_it_cannot() {
    let directory = tempfile::tempdir().unwrap();
    let graph = "inputs: {x: {dtype: i32, data: 1}}, graph: [{op: Neg, in: x, out: y}]";
    for (expect, why) in [
        ("outputs: {y: {dtype: i32, data: -1}}", "does not fail"),
        ("outputs: {y: {dtype: i32, data: 7}}", "only against its own expectations"),
        ("error: {contains: overflow}", "only a graph that should run"),
    ] {
        let keys = format!("{graph}, expect: {{{expect}}}");
        let error = shrunk(&Runner::default(), directory.path(), &keys).err().unwrap().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn an_output_that_the_graph_lacks_is_a_failure() {
    struct Generous;

    impl Backend for Generous {
        fn run(&self, request: &Request<'_>) -> Result<Reply> {
            Ok(Reply::new(["y", "extra"].map(|name| (name, request.inputs()["x"].clone()))))
        }
    }
    let runner = Runner { backend: Box::new(Foreign::in_process(Generous)), ..Runner::default() };
    let attempt = Probe::new(&runner, false).attempt(specimen(&[1.0], &[("Abs", &["x"], "y")]));
    assert!(matches!(attempt, Attempt::Failed(failure) if failure.message.contains("extra")));
}
