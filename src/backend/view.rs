//! A read-only walk over a graph, by name, which promises nothing about how graphs are stored.

use std::fmt;

use crate::ir::{Attr, Block, Dim, Graph, InputType, Node, ValueId};
use crate::tensor::{DType, Tensor};

/// A graph, a branch or a loop body. A subgraph may read any value of the graphs around it.
///
/// ```
/// use tensorcase::{AttributeView, GraphView};
///
/// /// How many nodes there are, with those of branches and loop bodies.
/// fn size(graph: GraphView<'_>) -> usize {
///     let nested = |(_, attribute)| match attribute {
///         AttributeView::Graph(subgraph) => size(subgraph),
///         _ => 0,
///     };
///     graph.nodes().map(|node| 1 + node.attributes().map(nested).sum::<usize>()).sum()
/// }
/// ```
#[derive(Clone, Copy)]
pub struct GraphView<'a> {
    graph: &'a Graph,
    block: &'a Block,
}

/// One use of an op.
#[derive(Clone, Copy)]
pub struct NodeView<'a> {
    graph: &'a Graph,
    node: &'a Node,
}

/// The value of a node's attribute.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum AttributeView<'a> {
    /// An integer. A dtype is its ONNX code.
    Int(i64),
    /// A float as written. ONNX's ops take it rounded to `f32`.
    Float(f64),
    /// A string.
    String(&'a str),
    /// A list of integers.
    Ints(&'a [i64]),
    /// A list of floats, as written.
    Floats(&'a [f64]),
    /// A list of strings.
    Strings(&'a [String]),
    /// A tensor.
    Tensor(&'a Tensor),
    /// A branch or a loop body.
    Graph(GraphView<'a>),
}

impl<'a> GraphView<'a> {
    pub(super) fn of(graph: &'a Graph) -> Self {
        Self { graph, block: &graph.body }
    }

    /// The names of the inputs, or of a subgraph's params, in order.
    pub fn inputs(self) -> impl Iterator<Item = &'a str> {
        self.block.params.iter().map(move |&value| &self.graph.names[value])
    }

    /// The declared dtype of an input. A subgraph declares none.
    pub fn input_dtype(self, name: &str) -> Option<DType> {
        Some(self.declared(name)?.dtype)
    }

    /// The declared shape of an input, if it has one, with `None` for an extent that is left open.
    pub fn input_shape(self, name: &str) -> Option<Vec<Option<usize>>> {
        let extent = |dim: &Dim| if let Dim::Fixed(extent) = dim { Some(*extent) } else { None };
        Some(self.declared(name)?.dims.as_ref()?.iter().map(extent).collect())
    }

    /// The values that are known at compile time.
    pub fn constants(self) -> impl Iterator<Item = (&'a str, &'a Tensor)> {
        self.block.constants.iter().map(move |(value, tensor)| (&self.graph.names[*value], tensor))
    }

    /// Each node comes after those whose results it reads.
    pub fn nodes(self) -> impl Iterator<Item = NodeView<'a>> {
        self.block.nodes.iter().map(move |node| NodeView { graph: self.graph, node })
    }

    /// The names of the outputs, in order.
    pub fn outputs(self) -> impl Iterator<Item = &'a str> {
        self.block.outputs.iter().map(move |&value| &self.graph.names[value])
    }

    fn declared(self, name: &str) -> Option<&'a InputType> {
        let is_top = std::ptr::eq(self.block, &*self.graph.body);
        self.graph.inputs().find(|(input, _)| is_top && *input == name).map(|(_, ty)| ty)
    }
}

impl<'a> NodeView<'a> {
    /// `Add`, or with its domain, `com.example.Gelu`.
    pub fn op(self) -> &'a str {
        &self.node.op
    }

    /// The version of the op's domain.
    pub fn opset(self) -> u32 {
        self.node.opset
    }

    /// Empty if the node has none.
    pub fn name(self) -> &'a str {
        &self.node.name
    }

    /// The names of the operands, with `None` for an optional one that is skipped.
    pub fn inputs(self) -> impl Iterator<Item = Option<&'a str>> {
        self.slots(&self.node.inputs)
    }

    /// The names of the results, with `None` for an optional one that is skipped.
    pub fn outputs(self) -> impl Iterator<Item = Option<&'a str>> {
        self.slots(&self.node.outputs)
    }

    /// The attributes that are written, in order of name. Defaults are not filled in.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, AttributeView<'a>)> {
        self.node.attrs.iter().map(move |(name, attr)| (name.as_str(), self.view(attr)))
    }

    /// The attribute of this name, if it is written.
    pub fn attribute(self, name: &str) -> Option<AttributeView<'a>> {
        self.node.attrs.get(name).map(|attr| self.view(attr))
    }

    /// The case's `priority` for the in-place variant over this operand. The higher is to be tried
    /// first, the default is 1, and 0 forbids the variant.
    pub fn priority(self, operand: usize) -> f64 {
        self.node.priority.of(operand)
    }

    fn slots(self, slots: &'a [Option<ValueId>]) -> impl Iterator<Item = Option<&'a str>> {
        slots.iter().map(move |slot| slot.map(|value| &self.graph.names[value]))
    }

    fn view(self, attr: &'a Attr) -> AttributeView<'a> {
        match attr {
            Attr::Int(value) => AttributeView::Int(*value),
            Attr::Float(value) => AttributeView::Float(*value),
            Attr::String(value) => AttributeView::String(value),
            Attr::Ints(values) => AttributeView::Ints(values),
            Attr::Floats(values) => AttributeView::Floats(values),
            Attr::Strings(values) => AttributeView::Strings(values),
            Attr::Tensor(tensor) => AttributeView::Tensor(tensor),
            Attr::Graph(block) => AttributeView::Graph(GraphView { graph: self.graph, block }),
        }
    }
}

impl fmt::Debug for GraphView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.nodes()).finish()
    }
}

impl fmt::Debug for NodeView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.node.label(&self.graph.names))
    }
}
