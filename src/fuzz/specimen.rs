//! A graph with all that is needed to run it. Its options follow the edits to its graph.

use crate::backend::Streams;
use crate::compile::CompileOptions;
use crate::ir::edit::{self, FedGraph, Leaf};
use crate::ir::{Graph, Node, ValueId};
use crate::tensor::Tensor;

#[derive(Clone)]
pub(super) struct Specimen {
    pub(super) graph: Graph,
    pub(super) inputs: Streams,
    pub(super) options: CompileOptions,
}

impl Specimen {
    /// Subgraphs included.
    pub(super) fn size(&self) -> usize {
        self.graph.body.all_nodes().len()
    }

    pub(super) fn leaves(&self) -> Vec<Leaf> {
        edit::leaves(&self.graph, &self.inputs)
    }

    pub(super) fn with_leaves(&self, leaves: &[Leaf]) -> Self {
        self.with_graph(edit::with_leaves(&self.graph, leaves))
    }

    /// See [`edit::extract`].
    pub(super) fn rebuilt(
        &self,
        nodes: Vec<Node>,
        outputs: Vec<ValueId>,
        value_of: impl Fn(ValueId) -> Option<Tensor>,
    ) -> Option<Self> {
        Some(self.with_graph(edit::extract(&self.graph, nodes, outputs, value_of)?))
    }

    pub(super) fn pruned(&self) -> Self {
        self.with_graph(edit::pruned(&self.graph, &self.inputs))
    }

    /// See [`edit::final_results`].
    pub(super) fn ends(&self, nodes: &[Node]) -> Vec<ValueId> {
        edit::final_results(&self.graph, nodes)
    }

    /// The compiler refuses a mapping of a value that is gone, so those mappings go too.
    fn with_graph(&self, FedGraph { graph, inputs }: FedGraph) -> Self {
        let mut options = self.options.clone();
        let is_defined = |name: &str| graph.body.defined().any(|value| &graph.names[value] == name);
        options.mapping.retain(|name, _| is_defined(name));
        Self { graph, inputs, options }
    }
}
