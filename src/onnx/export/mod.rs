//! Writes a graph as a standard ONNX model, and a graph with its data as a test directory.
//!
//! Exporting never refuses a graph on behalf of whoever will run it. What has no ONNX form is
//! `Unsupported`, so that an exporter's failure cannot satisfy a case that expects an error.

mod block;
mod names;
mod own_ops;
mod test_directory;
mod values;

use std::collections::BTreeMap;

use prost::Message;

use super::proto::{ModelProto, OperatorSetIdProto};
use crate::error::{Error, Result};
use crate::infer::{Facts, Refusals, declared_inputs};
use crate::ir::{Graph, GraphBuilder, NodeSpec};
use crate::limits::Limits;
use crate::tensor::{DType, TensorType};

pub(crate) use own_ops::standard_ops;
pub(crate) use test_directory::{DataSet, TestFiles};

/// The types that some streams have in one run. They give the ranks that only a run can tell.
pub(crate) type StreamTypes = BTreeMap<String, TensorType>;

/// What a model says about the types of its outputs and of its subgraphs' params and outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typing {
    /// Whatever inference can tell.
    Inferred,
    /// Nothing, so that an engine's verdict on a faulty graph is its own.
    AsWritten,
}

impl Typing {
    /// For a case that expects an error. A graph with no fault to hide keeps its types: an engine
    /// that runs ONNX's checker refuses any model without them, which would pass the case.
    pub(crate) fn expecting_error<T>(inferred: &Result<T>) -> Self {
        if inferred.is_ok() { Self::Inferred } else { Self::AsWritten }
    }
}

/// The bytes of an `.onnx` file. Inputs and outputs keep their names and their order.
pub(crate) fn model(
    graph: &Graph,
    typing: Typing,
    sample: &StreamTypes,
    limits: &Limits,
) -> Result<Vec<u8>> {
    encode_model(graph, &lenient_facts(graph)?, typing, sample, limits)
}

/// The sum of f32 inputs of these shapes, folded from the left into the output `y`.
pub(crate) fn broadcast_graph(shapes: &[Vec<usize>], label: &str, opset: u32) -> Result<Graph> {
    let mut builder = GraphBuilder::with_opsets(BTreeMap::from([(String::new(), opset)]));
    let mut total = "x0".to_owned();
    for (index, shape) in shapes.iter().enumerate() {
        let input = format!("x{index}");
        builder.input(&input, DType::F32, shape.clone())?;
        if index > 0 {
            let sum = if index + 1 < shapes.len() { format!("sum{index}") } else { "y".into() };
            builder.node(NodeSpec::new("Add", &[&total, &input], &[&sum]).named(label))?;
            total = sum;
        }
    }
    builder.finish(&[&total])
}

/// Inference that passes over the nodes that it refuses or does not know.
fn lenient_facts(graph: &Graph) -> Result<Facts> {
    Facts::of_block(&graph.body, &graph.names, &declared_inputs(graph), Refusals::Defer)
}

fn encode_model(
    graph: &Graph,
    facts: &Facts,
    typing: Typing,
    sample: &StreamTypes,
    limits: &Limits,
) -> Result<Vec<u8>> {
    let opsets = opsets(graph);
    let versions = opsets.iter().map(|(domain, &version)| lowest_ir_version(domain, version));
    let import = |(domain, &version): (&&str, &u32)| OperatorSetIdProto {
        domain: (*domain).to_owned(),
        version: version.into(),
    };
    encode(&ModelProto {
        ir_version: versions.max().expect("ONNX's own domain is always there"),
        producer_name: env!("CARGO_PKG_NAME").to_owned(),
        producer_version: env!("CARGO_PKG_VERSION").to_owned(),
        graph: Some(
            block::Exporter::new(graph, facts, typing, &opsets, limits).main_graph(sample)?,
        ),
        opset_import: opsets.iter().map(import).collect(),
        ..ModelProto::default()
    })
}

fn encode(message: &impl Message) -> Result<Vec<u8>> {
    match message.encoded_len() {
        len if len > i32::MAX as usize => {
            Err(Error::limit(format!("{len} bytes are over the 2 GiB limit of a protobuf file")))
        }
        _ => Ok(message.encode_to_vec()),
    }
}

/// A node's domain and its op's name within it.
fn split_domain(op: &str) -> (&str, &str) {
    op.rsplit_once('.').unwrap_or(("", op))
}

/// The version of ONNX's own domain, and of each other one that a node uses.
fn opsets(graph: &Graph) -> BTreeMap<&str, u32> {
    let mut opsets = BTreeMap::from([("", graph.opsets[""])]);
    for node in graph.body.all_nodes() {
        let (domain, _) = split_domain(&node.op);
        opsets.entry(domain).or_insert(*graph.opsets.get(domain).unwrap_or(&node.opset));
    }
    opsets
}

/// The IR version of the first ONNX release with this opset. None is below 4, which brought
/// bfloat16 and initializers that are not inputs.
fn lowest_ir_version(domain: &str, opset: u32) -> i64 {
    let first_opsets: &[(u32, i64)] = match domain {
        "" => &[
            (10, 5),
            (11, 6),
            (12, 7),
            (15, 8),
            (19, 9),
            (21, 10),
            (23, 11),
            (24, 12),
            (25, 13),
            (28, 14),
        ],
        "ai.onnx.ml" => &[(2, 6), (3, 8), (4, 9), (5, 10)],
        "ai.onnx.training" | "ai.onnx.preview.training" => &[(1, 7)],
        _ => &[],
    };
    first_opsets.iter().rfind(|(first, _)| *first <= opset).map_or(4, |(_, version)| *version)
}
