//! A graph that is described at load time and built when its case runs.

use std::collections::{BTreeMap, BTreeSet};

use super::{ModelSource, TensorSource};
use crate::error::Result;
use crate::ir::{Attr, DEFAULT_OPSET, Graph, GraphBuilder, InputType, Node, NodeSpec};
use crate::onnx::ModelFile;

#[derive(Clone, Debug)]
pub(crate) enum GraphSource {
    Written(WrittenGraph),
    Model(ModelSource),
    /// One of those, in another form or opset.
    Built(Graph),
}

/// What can be told of a graph without making its constants.
pub(crate) struct GraphOutline<'a> {
    pub(crate) inputs: Vec<(&'a str, &'a InputType)>,
    pub(crate) opset: u32,
    /// At the top level.
    pub(crate) has_constants: bool,
    /// Whether a node makes any of the outputs.
    pub(crate) computes_an_output: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct WrittenGraph {
    pub(in crate::case) opsets: BTreeMap<String, u32>,
    pub(in crate::case) inputs: Vec<(String, InputType)>,
    pub(in crate::case) body: BlockSource,
}

#[derive(Clone, Debug, Default)]
pub(in crate::case) struct BlockSource {
    pub(in crate::case) params: Vec<String>,
    pub(in crate::case) constants: Vec<(String, TensorSource)>,
    pub(in crate::case) nodes: Vec<NodeSource>,
    pub(in crate::case) outputs: Vec<String>,
}

#[derive(Clone, Debug)]
pub(in crate::case) struct NodeSource {
    /// Without attributes.
    pub(in crate::case) spec: NodeSpec,
    pub(in crate::case) attrs: Vec<(String, AttrSource)>,
}

#[derive(Clone, Debug)]
pub(in crate::case) enum AttrSource {
    Plain(Attr),
    Tensor(TensorSource),
    Graph(BlockSource),
}

impl GraphSource {
    /// Makes the constants and builds the graph. Fails only where a fixture or a model does.
    pub(crate) fn build(&self) -> Result<Graph> {
        match self {
            GraphSource::Written(graph) => graph.build(),
            GraphSource::Model(model) => model.build(),
            GraphSource::Built(graph) => Ok(graph.clone()),
        }
    }

    /// As [`Self::build`], but gives a placeholder for a model that can only be sent as its file.
    pub(crate) fn build_to_send(&self) -> Result<Graph> {
        let placeholder =
            if let GraphSource::Model(model) = self { model.placeholder() } else { None };
        placeholder.unwrap_or_else(|| self.build())
    }

    /// The file that another engine can run in place of this graph.
    pub(crate) fn model_file(&self) -> Option<ModelFile> {
        if let GraphSource::Model(model) = self { model.file() } else { None }
    }

    /// The ops as written, those of subgraphs included, sorted and distinct.
    pub(crate) fn ops(&self) -> Vec<String> {
        let ops: BTreeSet<_> = match self {
            GraphSource::Written(graph) => {
                graph.body.all_nodes().into_iter().map(|node| &node.op).collect()
            }
            GraphSource::Model(model) => match &model.outline.opaque {
                Some(opaque) => opaque.ops.iter().collect(),
                None => {
                    model.outline.graph.body.all_nodes().into_iter().map(|node| &node.op).collect()
                }
            },
            GraphSource::Built(graph) => {
                graph.body.all_nodes().into_iter().map(|node| &node.op).collect()
            }
        };
        ops.into_iter().cloned().collect()
    }

    pub(crate) fn outline(&self) -> GraphOutline<'_> {
        let (graph, inputs) = match self {
            GraphSource::Written(WrittenGraph { opsets, inputs, body }) => {
                let is_made = |name| body.nodes.iter().any(|node| node.spec.outputs.contains(name));
                return GraphOutline {
                    inputs: inputs.iter().map(|(name, ty)| (&**name, ty)).collect(),
                    opset: opsets.get("").copied().unwrap_or(DEFAULT_OPSET),
                    has_constants: !body.constants.is_empty(),
                    computes_an_output: body.outputs.iter().any(is_made),
                };
            }
            GraphSource::Model(model) => (
                &model.outline.graph,
                model.streams.iter().map(|(name, ty)| (&**name, ty)).collect(),
            ),
            GraphSource::Built(graph) => (graph, graph.inputs().collect::<Vec<_>>()),
        };
        let Graph { body, names, opsets, .. } = graph;
        let is_constant =
            |(value, _): &(_, _)| inputs.iter().all(|(name, _)| *name != &names[*value]);
        GraphOutline {
            opset: opsets[""],
            has_constants: body.constants.iter().any(is_constant),
            computes_an_output: body
                .nodes
                .iter()
                .flat_map(Node::results)
                .any(|it| body.outputs.contains(&it)),
            inputs,
        }
    }
}

impl WrittenGraph {
    fn build(&self) -> Result<Graph> {
        let mut builder = GraphBuilder::with_opsets(self.opsets.clone());
        for (name, ty) in &self.inputs {
            builder.declare_input(name, ty.clone())?;
        }
        self.body.add_to(&mut builder)?;
        builder.finish(&self.body.outputs.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

impl BlockSource {
    /// Every node, those of subgraphs included.
    pub(in crate::case) fn all_nodes(&self) -> Vec<&NodeSpec> {
        let mut nodes = Vec::new();
        for node in &self.nodes {
            nodes.push(&node.spec);
            for (_, attr) in &node.attrs {
                if let AttrSource::Graph(block) = attr {
                    nodes.extend(block.all_nodes());
                }
            }
        }
        nodes
    }

    fn add_to(&self, builder: &mut GraphBuilder) -> Result<()> {
        self.params.iter().try_for_each(|name| builder.param(name))?;
        for (name, source) in &self.constants {
            builder.constant(name, source.load()?)?;
        }
        for node in &self.nodes {
            let mut spec = node.spec.clone();
            for (name, attr) in &node.attrs {
                spec.attrs.insert(name.clone(), attr.build(builder)?);
            }
            builder.node(spec)?;
        }
        Ok(())
    }
}

impl AttrSource {
    fn build(&self, builder: &mut GraphBuilder) -> Result<Attr> {
        Ok(match self {
            AttrSource::Plain(attr) => attr.clone(),
            AttrSource::Tensor(source) => Attr::Tensor(source.load()?),
            AttrSource::Graph(block) => {
                builder.open_subgraph()?;
                block.add_to(builder)?;
                Attr::Graph(builder.close_subgraph(&block.outputs)?)
            }
        })
    }
}
