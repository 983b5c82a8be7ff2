//! Small models with one node made half a per cent wrong, on a backend that is otherwise sound.

use std::sync::Arc;

use super::{Diagnosis, FedModel, Given, Progress, Verdict, diagnose, extract, name_of};
use crate::backend::{Backend, Foreign, Reply, Request};
use crate::error::{Error, Result, Stage};
use crate::ir::{Dim, Extension, Graph, GraphBuilder, InputType, NodeSpec, ValueId};
use crate::limits::Limits;
use crate::outcome::Status;
use crate::reference::Interpreter;
use crate::run::Runner;
use crate::suite::Selection;
use crate::tensor::{DType, Tensor, unit_draw};

const WIDTH: usize = 16;

struct Model(GraphBuilder, DType, u64);

impl Model {
    fn weight(&mut self, shape: &[usize], size: f64) -> String {
        self.2 += 1;
        let (name, seed) = (format!("w{}", self.2), self.2);
        let tensor = Tensor::from_fn(self.1, shape, |i| size * (2.0 * unit_draw(seed, i) - 1.0));
        self.0.constant(&name, tensor).unwrap();
        name
    }

    fn node(&mut self, name: &str, op: &str, operands: &[&str]) -> String {
        self.add(NodeSpec::new(op, operands, &[name]))
    }

    fn add(&mut self, spec: NodeSpec) -> String {
        let name = spec.outputs[0].clone();
        self.0.node(spec).unwrap();
        name
    }

    fn dense(&mut self, name: &str, x: &str) -> String {
        let (w, b) = (self.weight(&[WIDTH, WIDTH], 0.4), self.weight(&[WIDTH], 0.1));
        let product = self.node(name, "MatMul", &[x, &w]);
        self.node(&format!("{name}_biased"), "Add", &[&product, &b])
    }

    fn fed(self, output: &str) -> FedModel {
        let graph = self.0.finish(&[output]).unwrap();
        let (inputs, _) = Given::default().completed(&graph, &Limits::default()).unwrap();
        FedModel { graph, inputs, file: None }
    }
}

fn transformer(dtype: DType) -> FedModel {
    let mut m = Model(GraphBuilder::new(), dtype, 0);
    let dims = Some(["batch", "tokens"].map(|name| Dim::Symbol(name.to_owned())).to_vec());
    m.0.declare_input("ids", InputType { dtype: DType::I64, dims }).unwrap();
    let table = m.weight(&[9, WIDTH], 1.0);
    let mut x = m.node("embedded", "Gather", &[&table, "ids"]);
    for layer in 0..3 {
        let name = |part: &str| format!("{part}{layer}");
        let [q, k, v] = ["q", "k", "v"].map(|part| m.dense(&name(part), &x));
        let k =
            m.add(NodeSpec::new("Transpose", &[&k], &[&name("kt")]).attr("perm", vec![0, 2, 1]));
        let scores = m.node(&name("scores"), "MatMul", &[&q, &k]);
        let weights = m.node(&name("weights"), "Softmax", &[&scores]);
        let mixed = m.node(&name("mixed"), "MatMul", &[&weights, &v]);
        let up = m.dense(&name("up"), &mixed);
        let gelu = m.node(&name("gelu"), "Gelu", &[&up]);
        let sum = m.node(&name("residual"), "Add", &[&gelu, &x]);
        let gain = m.weight(&[WIDTH], 1.0);
        x = m.node(&name("norm"), "LayerNormalization", &[&sum, &gain]);
    }
    m.fed(&x)
}

fn cnn(dtype: DType) -> FedModel {
    let mut m = Model(GraphBuilder::new(), dtype, 0);
    let dims = Some(vec![Dim::Symbol("n".to_owned()), Dim::Fixed(4), Dim::Fixed(5), Dim::Fixed(5)]);
    m.0.declare_input("image", InputType { dtype, dims }).unwrap();
    let mut x = "image".to_owned();
    for layer in 0..8 {
        let (name, w) = (|part: &str| format!("{part}{layer}"), m.weight(&[4, 4, 3, 3], 0.2));
        let conv =
            m.add(NodeSpec::new("Conv", &[&x, &w], &[&name("conv")]).attr("pads", vec![1; 4]));
        let relu = m.node(&name("relu"), "Relu", &[&conv]);
        x = m.node(&name("residual"), "Add", &[&relu, &x]);
    }
    m.fed(&x)
}

/// When the fault shows, given the graph and the value that it spoils.
type Trigger = fn(&Graph, ValueId) -> bool;

const ALWAYS: Trigger = |_, _| true;
const TRIGGERS: [Trigger; 4] = [
    ALWAYS,
    |graph, value| !graph.body.outputs.contains(&value),
    |graph, _| graph.input_types.iter().any(|ty| ty.fixed().is_none()),
    |graph, _| graph.body.nodes.len() > 20,
];

/// Scales the value of this name by 1.005.
struct Faulty(&'static str, Trigger);

impl Backend for Faulty {
    fn run(&self, request: &Request<'_>) -> Result<Reply> {
        let graph = &request.job.graph;
        let mut spoilt = Extension::of(graph);
        let position = graph.body.nodes.iter().position(|it| name_of(it, &graph.names) == self.0);
        let maker = position.map(|at| (at, graph.body.nodes[at].outputs[0].unwrap()));
        if let Some((position, value)) = maker.filter(|&(_, value)| self.1(graph, value)) {
            let later = spoilt.body.nodes.split_off(position + 1);
            let sound = spoilt.value("sound");
            spoilt.body.nodes[position].outputs[0] = Some(sound);
            let factor = spoilt.constant("factor", Tensor::scalar(DType::F64, 1.005));
            let factor = spoilt.apply("CastLike", &[factor, sound], Vec::new());
            spoilt.node("Mul", &[sound, factor], Vec::new(), &[value]);
            spoilt.body.nodes.extend(later);
        }
        Ok(Reply::new(
            Interpreter::new(&spoilt.finish())?.run(request.inputs(), &Limits::default())?,
        ))
    }
}

fn on(backend: impl Backend + 'static) -> Runner {
    Runner { backend: Box::new(Foreign::in_process(backend)), ..Runner::default() }
}

fn examined(runner: &Runner, model: &FedModel) -> Diagnosis {
    diagnose(runner, model, &Progress::default())
}

fn statuses(runner: &Runner, directory: &std::path::Path) -> Vec<Status> {
    let outcomes = runner.run(&[directory.to_owned()], &Selection::default()).outcomes;
    outcomes.iter().map(|outcome| outcome.status).collect()
}

#[test]
fn a_sound_backend_has_no_finding() {
    for model in [transformer(DType::F32), transformer(DType::F16), cnn(DType::F16)] {
        let Diagnosis { whole, findings, doubt, .. } = examined(&Runner::default(), &model);
        assert!(matches!(whole, Verdict::Right(_)), "{}", whole.words());
        assert!(findings.is_empty() && doubt.is_none());
    }
}

fn is_named_first(model: fn(DType) -> FedModel, culprit: &'static str) {
    for (dtype, (kind, trigger)) in [DType::F32, DType::F16]
        .into_iter()
        .flat_map(|it| TRIGGERS.into_iter().enumerate().map(move |t| (it, t)))
    {
        let runner = on(Faulty(culprit, trigger));
        let findings = examined(&runner, &model(dtype)).findings;
        let [finding] = &findings[..] else {
            panic!("{} findings: {dtype}, {kind}", findings.len())
        };
        let most = if kind == 1 { 2 } else { 1 };
        assert!(finding.nodes[0] == culprit && finding.nodes.len() == most, "{:?}", finding.nodes);

        let directory = tempfile::tempdir().unwrap();
        finding.reproducer.write("found", "", directory.path()).unwrap();
        assert_eq!(statuses(&runner, directory.path()), [Status::Failed], "{dtype}, {kind}");
        assert_eq!(statuses(&Runner::default(), directory.path()), [Status::Passed]);
    }
}

#[test]
fn a_fault_deep_in_a_transformer_is_named_however_it_hides() {
    is_named_first(transformer, "up1");
}

#[test]
fn so_is_one_deep_in_a_cnn() {
    is_named_first(cnn, "conv5");
}

#[test]
fn a_fault_that_needs_several_hidden_values_is_bisected() {
    let is_fused: Trigger = |graph, _| {
        let is_hidden = |name| {
            graph.values_named(name).iter().any(|it| {
                graph.body.defined().any(|own| own == *it)
                    && !graph.body.outputs.contains(it)
                    && !graph.body.params.contains(it)
            })
        };
        ["up1", "up1_biased", "gelu1"].into_iter().all(is_hidden)
    };
    let findings = examined(&on(Faulty("up1", is_fused)), &transformer(DType::F32)).findings;
    assert_eq!(findings[0].nodes, ["up1", "up1_biased", "gelu1", "residual1"]);
}

#[test]
fn a_search_that_is_out_of_time_keeps_what_it_has_and_clears_nothing() {
    let (model, late) = (transformer(DType::F32), Progress::until(Some(std::time::Instant::now())));
    let findings = diagnose(&on(Faulty("up1", TRIGGERS[1])), &model, &late).findings;
    assert_eq!(findings[0].nodes.len(), model.graph.body.nodes.len());
    assert_eq!(diagnose(&Runner::default(), &model, &late).doubt.unwrap(), "the time ran out");
}

#[test]
fn nodes_that_are_right_do_not_clear_a_model_that_the_backend_cannot_run() {
    struct CannotFuse;
    impl Backend for CannotFuse {
        fn run(&self, request: &Request<'_>) -> Result<Reply> {
            match request.job.graph.body.outputs.len() {
                1 => Err(Error::unsupported("no fused kernel")),
                _ => Faulty("none", ALWAYS).run(request),
            }
        }
    }
    assert_eq!(examined(&on(CannotFuse), &cnn(DType::F32)).doubt.unwrap(), "no fused kernel");
}

#[test]
fn a_refusal_is_traced_to_its_node() {
    struct Refusing;
    impl Backend for Refusing {
        fn run(&self, request: &Request<'_>) -> Result<Reply> {
            match request.graph().nodes().any(|node| node.op() == "Gelu") {
                true => Err(Error::rejected(Stage::Compile, "no")),
                false => Faulty("", ALWAYS).run(request),
            }
        }
    }
    let findings = examined(&on(Refusing), &transformer(DType::F32)).findings;
    assert_eq!(
        (&findings[0].nodes[..], findings[0].reproducer.fails),
        (&["gelu0".to_owned()][..], Some(true))
    );
}

#[test]
fn another_program_stands_in_for_an_op_that_we_lack() {
    /// Runs `com.example.Gelu` as Gelu.
    struct Vendor(Faulty);
    impl Backend for Vendor {
        fn run(&self, request: &Request<'_>) -> Result<Reply> {
            let mut graph = request.job.graph.clone();
            for node in
                Arc::make_mut(&mut graph.body).nodes.iter_mut().filter(|it| it.op.contains('.'))
            {
                (node.op, node.opset) = ("Gelu".to_owned(), 21);
            }
            self.0.run(&Request {
                job: &crate::backend::Job::new(graph, Default::default()),
                ..*request
            })
        }
    }
    let mut model = transformer(DType::F32);
    for node in Arc::make_mut(&mut model.graph.body).nodes.iter_mut().filter(|it| it.op == "Gelu") {
        (node.op, node.opset) = ("com.example.Gelu".to_owned(), 1);
    }
    let mut runner = on(Vendor(Faulty("gelu1", ALWAYS)));
    let alone = examined(&runner, &model);
    assert!(alone.findings.is_empty() && alone.doubt.unwrap().contains("gelu0"));
    runner.against = Some(on(Vendor(Faulty("", ALWAYS))).backend);
    assert_eq!(examined(&runner, &model).findings[0].nodes, ["gelu1"]);
}

#[test]
fn an_extracted_suite_has_each_distinct_node_once_and_catches_a_fault() {
    let (directory, runner) = (tempfile::tempdir().unwrap(), Runner::default());
    // Conv, Relu and Add, eight times over.
    assert_eq!(extract(&runner, &cnn(DType::F32), "cnn", directory.path()).unwrap(), (3, 24));
    assert_eq!(statuses(&runner, directory.path()), [Status::Passed; 3]);
    let faulty = on(Faulty("conv0", ALWAYS));
    assert_eq!(
        statuses(&faulty, directory.path()),
        [Status::Passed, Status::Failed, Status::Passed]
    );
}
