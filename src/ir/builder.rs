//! Builds a graph from names, refusing a name that is undefined or defined twice.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;

use super::{
    Attr, Attribute, Block, DEFAULT_OPSET, Graph, InputType, MAX_NESTING, Names, Node, NodeId,
    Priority, Subgraph, ValueId, verify_scopes,
};
use crate::error::{Error, Result};
use crate::tensor::{DType, Tensor, TensorType};

/// One use of an op, to be added with [`GraphBuilder::node`].
#[derive(Clone, Debug)]
pub struct NodeSpec {
    pub(crate) op: String,
    /// Overrides the graph's version of the op's domain, as an inlined function may.
    pub(crate) opset: Option<u32>,
    pub(crate) name: String,
    pub(crate) inputs: Vec<String>,
    pub(crate) outputs: Vec<String>,
    pub(crate) attrs: BTreeMap<String, Attr>,
    pub(crate) priority: Priority,
}

impl NodeSpec {
    /// Applies an op, by its ONNX name, to named values. `""` skips an optional slot.
    pub fn new(op: &str, inputs: &[&str], outputs: &[&str]) -> Self {
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        Self {
            op: op.to_owned(),
            inputs: owned(inputs),
            outputs: owned(outputs),
            opset: None,
            name: String::new(),
            attrs: BTreeMap::new(),
            priority: Priority::default(),
        }
    }

    /// Names the node, for error messages.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// Sets an attribute.
    #[must_use]
    pub fn attr(mut self, name: &str, value: impl Into<Attribute>) -> Self {
        self.attrs.insert(name.to_owned(), value.into().0);
        self
    }
}

/// Builds a [`Graph`] node by node. Ops and types are checked when the graph is compiled.
///
/// ```
/// use tensorcase::{DType, GraphBuilder, NodeSpec};
///
/// let mut graph = GraphBuilder::new();
/// graph.input("flag", DType::Bool, [])?;
/// graph.input("x", DType::F32, [4])?;
/// let neg = graph.subgraph(&[], &["a"], |g| g.node(NodeSpec::new("Neg", &["x"], &["a"])))?;
/// let abs = graph.subgraph(&[], &["b"], |g| g.node(NodeSpec::new("Abs", &["x"], &["b"])))?;
/// let choice = NodeSpec::new("If", &["flag"], &["y"]);
/// graph.node(choice.attr("then_branch", neg).attr("else_branch", abs))?;
///
/// // A branch's values are not visible outside it.
/// assert!(graph.node(NodeSpec::new("Relu", &["a"], &["z"])).is_err());
/// let graph = graph.finish(&["y"])?;
/// # Ok::<(), tensorcase::Error>(())
/// ```
#[derive(Debug)]
pub struct GraphBuilder {
    names: Vec<String>,
    visible: HashMap<String, ValueId>,
    /// The top-level block, then each subgraph being built.
    open: Vec<Block>,
    input_types: Vec<InputType>,
    opsets: BTreeMap<String, u32>,
    nodes: u32,
}

impl Default for GraphBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl GraphBuilder {
    /// Starts a graph in ONNX's opset 21.
    pub fn new() -> Self {
        Self::with_opset(DEFAULT_OPSET)
    }

    /// Starts a graph in the given ONNX opset.
    pub fn with_opset(version: u32) -> Self {
        Self::with_opsets(BTreeMap::from([(String::new(), version)]))
    }

    /// ONNX's own domain is `""`. A domain that is not listed is at version 1.
    pub(crate) fn with_opsets(mut opsets: BTreeMap<String, u32>) -> Self {
        opsets.entry(String::new()).or_insert(DEFAULT_OPSET);
        Self {
            names: Vec::new(),
            visible: HashMap::default(),
            open: vec![Block::default()],
            input_types: Vec::new(),
            opsets,
            nodes: 0,
        }
    }

    /// Declares an input stream, which every run must feed.
    pub fn input(&mut self, name: &str, dtype: DType, shape: impl Into<Vec<usize>>) -> Result<()> {
        self.declare_input(name, TensorType::new(dtype, shape).into())
    }

    pub(crate) fn declare_input(&mut self, name: &str, ty: InputType) -> Result<()> {
        if self.open.len() > 1 {
            return Err(Error::invalid(format!("a subgraph cannot declare the input '{name}'")));
        }
        let value = self.define(name)?;
        self.block().params.push(value);
        self.input_types.push(ty);
        Ok(())
    }

    /// Defines a value that is known at compile time.
    pub fn constant(&mut self, name: &str, tensor: Tensor) -> Result<()> {
        let value = self.define(name)?;
        self.block().constants.push((value, tensor));
        Ok(())
    }

    /// Adds a node. Its inputs must be defined already, and its outputs must be new names.
    pub fn node(&mut self, spec: NodeSpec) -> Result<()> {
        let inputs = spec.inputs.iter().map(|name| slot(name, |name| self.lookup(name)));
        let inputs = inputs.collect::<Result<_>>()?;
        let outputs = spec.outputs.iter().map(|name| slot(name, |name| self.define(name)));
        let outputs = outputs.collect::<Result<_>>()?;
        let opset = spec.opset.unwrap_or_else(|| self.opset_of(&spec.op));
        let NodeSpec { op, name, attrs, priority, .. } = spec;
        let id = NodeId(self.nodes);
        self.nodes += 1;
        self.block().nodes.push(Node {
            id,
            op,
            opset,
            name,
            inputs,
            outputs,
            attrs,
            priority,
            inserted: false,
            must_make: Default::default(),
        });
        Ok(())
    }

    /// Builds a branch or a loop body, to be given to the next node as an attribute. What `build`
    /// adds goes into the subgraph, and may read every value defined so far.
    pub fn subgraph(
        &mut self,
        params: &[&str],
        outputs: &[&str],
        build: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Subgraph> {
        self.open_subgraph()?;
        let built = params.iter().try_for_each(|name| self.param(name)).and_then(|()| build(self));
        let block = self.close_subgraph(outputs);
        built.and(block).map(Subgraph)
    }

    pub(crate) fn open_subgraph(&mut self) -> Result<()> {
        if self.open.len() > MAX_NESTING {
            return Err(Error::limit(format!("subgraphs nest past the limit of {MAX_NESTING}")));
        }
        self.open.push(Block::default());
        Ok(())
    }

    /// Adds a parameter to the open subgraph.
    pub(crate) fn param(&mut self, name: &str) -> Result<()> {
        let value = self.define(name)?;
        self.block().params.push(value);
        Ok(())
    }

    /// Closes the subgraph even when an output is undefined.
    pub(crate) fn close_subgraph(&mut self, outputs: &[impl AsRef<str>]) -> Result<Block> {
        let outputs: Result<_> = outputs.iter().map(|name| self.lookup(name.as_ref())).collect();
        let block = self.open.pop().expect("a subgraph is open");
        for value in block.defined() {
            self.visible.remove(&self.names[usize::from(value)]);
        }
        Ok(Block { outputs: outputs?, ..block })
    }

    /// Ends the graph, naming its output streams.
    pub fn finish(mut self, outputs: &[&str]) -> Result<Graph> {
        self.block().outputs =
            outputs.iter().map(|name| self.lookup(name)).collect::<Result<_>>()?;
        let body = self.open.swap_remove(0);
        let names = Names(self.names.into());
        verify_scopes(&body, &names).map_err(Error::invalid)?;
        let input_types = self.input_types.into();
        Ok(Graph {
            names,
            body: Arc::new(body),
            input_types,
            opsets: self.opsets,
            excuses_untaken_branches: false,
        })
    }

    /// The version of the domain that `op` is written with.
    pub(crate) fn opset_of(&self, op: &str) -> u32 {
        let domain = op.rsplit_once('.').map_or("", |(domain, _)| domain);
        self.opsets.get(domain).copied().unwrap_or(1)
    }

    pub(crate) fn is_visible(&self, name: &str) -> bool {
        self.visible.contains_key(name)
    }

    fn block(&mut self) -> &mut Block {
        self.open.last_mut().expect("the top-level block stays open")
    }

    fn lookup(&self, name: &str) -> Result<ValueId> {
        let undefined = || Error::invalid(format!("no value named '{name}' is defined here"));
        self.visible.get(name).copied().ok_or_else(undefined)
    }

    fn define(&mut self, name: &str) -> Result<ValueId> {
        if name.is_empty() {
            return Err(Error::invalid("a value needs a name"));
        } else if self.is_visible(name) {
            return Err(Error::invalid(format!("the value '{name}' is already defined")));
        }
        let value = ValueId(self.names.len() as u32);
        self.names.push(name.to_owned());
        self.visible.insert(name.to_owned(), value);
        Ok(value)
    }
}

fn slot(name: &str, resolve: impl FnOnce(&str) -> Result<ValueId>) -> Result<Option<ValueId>> {
    if name.is_empty() { Ok(None) } else { resolve(name).map(Some) }
}
