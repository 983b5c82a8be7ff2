//! A graph with all that is needed to run it. Its options follow the edits to its graph.

use crate::backend::Streams;
use crate::case::{Form, TensorSource};
use crate::cause::{Trait, Traits};
use crate::compile::CompileOptions;
use crate::infer::data_dtypes;
use crate::ir::edit::{self, FedGraph, Leaf};
use crate::ir::{Dim, Graph, InputType, Node, ValueId};
use crate::tensor::Tensor;

#[derive(Clone)]
pub(super) struct Specimen {
    pub(super) graph: Graph,
    pub(super) inputs: Streams,
    pub(super) options: CompileOptions,
    /// Applied afresh at each attempt, so that it outlasts every edit.
    pub(super) form: Option<Form>,
    /// Whether its gradients are checked, in place of its outputs.
    pub(super) differentiates: bool,
}

impl Specimen {
    pub(super) fn new(graph: Graph, inputs: Streams) -> Self {
        Self {
            graph,
            inputs,
            options: CompileOptions::default(),
            form: None,
            differentiates: false,
        }
    }

    pub(super) fn feeds(&self) -> Vec<(String, TensorSource)> {
        self.inputs.iter().map(|(name, tensor)| (name.clone(), tensor.clone().into())).collect()
    }

    pub(super) fn output(&self, name: &str) -> Option<ValueId> {
        self.graph.body.outputs.iter().copied().find(|&value| &self.graph.names[value] == name)
    }

    pub(super) fn has_symbols(&self) -> bool {
        self.graph.input_types.iter().any(|ty| ty.fixed().is_none())
    }

    pub(super) fn without_symbols(&self) -> Self {
        Self { graph: edit::with_leaves(&self.graph, &self.leaves()).graph, ..self.clone() }
    }

    /// Subgraphs included.
    pub(super) fn traits(&self) -> Traits {
        let ops = self.graph.body.all_nodes().into_iter().map(|node| Trait::Op(node.op.clone()));
        let dtypes = data_dtypes(&self.graph).into_iter().map(|it| Trait::DType(it.to_string()));
        ops.chain(dtypes).chain(self.form.map(Trait::Form)).collect()
    }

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

    /// An input keeps its symbolic extents for as long as it keeps its rank.
    fn with_old_symbols(&self, name: &str, ty: &InputType) -> InputType {
        let mut ty = ty.clone();
        let old =
            self.graph.inputs().find(|(old, _)| *old == name).and_then(|it| it.1.dims.as_ref());
        if let Some((dims, old)) = ty.dims.as_mut().zip(old).filter(|(a, b)| a.len() == b.len()) {
            let symbols = dims.iter_mut().zip(old).filter(|(_, old)| matches!(old, Dim::Symbol(_)));
            symbols.for_each(|(dim, old)| *dim = old.clone());
        }
        ty
    }

    /// The compiler refuses a mapping of a value that is gone, so those mappings go too.
    fn with_graph(&self, FedGraph { mut graph, inputs }: FedGraph) -> Self {
        graph.input_types =
            graph.inputs().map(|(name, ty)| self.with_old_symbols(name, ty)).collect();
        let mut options = self.options.clone();
        let is_defined = |name: &str| graph.body.defined().any(|value| &graph.names[value] == name);
        options.mapping.retain(|name, _| is_defined(name));
        Self { graph, inputs, options, form: self.form, differentiates: self.differentiates }
    }
}
