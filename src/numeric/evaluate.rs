//! Runs, in f64, the part of a graph that depends on one of its inputs or constants.

use std::collections::BTreeSet;

use super::{ROUNDINGS, Streams, widened};
use crate::error::{Error, Result, Stage};
use crate::infer::{self, Liveness};
use crate::ir::{Attr, Block, Graph, Node, Table, ValueId};
use crate::limits::Limits;
use crate::ops::{self, Access, Bodies, Meaning, OpResult, TripPath, control};
use crate::tensor::{DType, Tensor, TensorType, unit_draw};

/// What a node costs beside its elements, as a count of elements.
const NODE_WORK: usize = 64;
/// The attributes that name the dtype of a result, or the one to work in.
const DTYPE_ATTRIBUTES: [&str; 4] = ["to", "dtype", "stash_type", "softmax_precision"];

/// Every value that was made, in order, those of subgraphs included.
#[derive(Default)]
pub(super) struct Trace(pub(super) Vec<(ValueId, Tensor)>);

impl Trace {
    pub(super) fn work(&self) -> usize {
        self.0.iter().map(|(_, tensor)| tensor.len() + NODE_WORK).sum()
    }

    /// That of a top-level value, if it was made.
    pub(super) fn position(&self, value: ValueId) -> Option<usize> {
        self.0.iter().position(|(made, _)| *made == value)
    }
}

pub(super) struct Dependents<'a> {
    graph: &'a Graph,
    limits: &'a Limits,
    leaf: ValueId,
    /// The top-level nodes between the leaf and the outputs, changed to compute in f64.
    pub(super) nodes: Vec<Node>,
    /// The leaf, and the results of those nodes.
    pub(super) varying: BTreeSet<ValueId>,
    /// Every value as the graph itself makes it.
    pub(super) written: Table<ValueId, Tensor>,
    /// The same in f64. What does not vary is taken from here, with the rounding that it had.
    fixed: Table<ValueId, Tensor>,
}

impl<'a> Dependents<'a> {
    pub(super) fn of(
        graph: &'a Graph,
        inputs: &Streams,
        leaf: ValueId,
        outputs: &[ValueId],
        limits: &'a Limits,
    ) -> Result<Self> {
        let mut body = Block { outputs: outputs.to_vec(), ..Block::clone(&graph.body) };
        let live = Liveness::of_definitions(&body);
        body.nodes.retain(|node| live.node(node));
        let mut run = Evaluation::new(graph, limits, None);
        run.run(&body, graph.bind_inputs(inputs)?)?;
        let (written, mut varying) = (run.values, BTreeSet::from([leaf]));
        body.nodes.retain(|node| {
            let varies = node.reads().any(|it| varying.contains(&it));
            varying.extend(node.results().filter(|_| varies));
            varies
        });
        body.nodes.iter_mut().for_each(widen);
        let read = body.nodes.iter().flat_map(Node::reads).filter(|it| !varying.contains(it));
        let fixed = read.filter_map(|it| Some((it, widened(written.get(it)?)))).collect();
        Ok(Self { graph, limits, leaf, nodes: body.nodes, varying, written, fixed })
    }

    pub(super) fn leaf(&self) -> &Tensor {
        &self.written[self.leaf]
    }

    /// The fewest bits of precision in any float that varies.
    pub(super) fn least_precision(&self) -> Result<u32> {
        let mut inner =
            self.nodes.iter().flat_map(|node| node.blocks()).flat_map(|(_, it)| it.all_nodes());
        let mut values = self.varying.clone();
        inner.by_ref().for_each(|node| values.extend(node.results()));
        let dtypes =
            Vec::from_iter(values.iter().filter_map(|&it| self.written.get(it)).map(Tensor::dtype));
        if let Some(dtype) = dtypes.iter().find(|it| it.is_minifloat() || it.is_container()) {
            return Err(Error::unsupported(format!("a value on the way is {dtype}")));
        }
        Ok(dtypes
            .iter()
            .filter(|it| it.is_float())
            .map(|it| it.precision())
            .min()
            .unwrap_or(f64::MANTISSA_DIGITS))
    }

    /// With the leaf's elements replaced by `point`.
    pub(super) fn at(&self, point: &[f64]) -> Result<Trace> {
        self.run(point, None)
    }

    /// As [`Self::at`], with each result off by a few roundings, drawn from the `seed`.
    pub(super) fn jittered(&self, point: &[f64], seed: u64) -> Result<Trace> {
        self.run(point, Some(seed))
    }

    fn run(&self, point: &[f64], jitter: Option<u64>) -> Result<Trace> {
        let leaf = Tensor::new(self.leaf().shape(), point)?;
        let mut run = Evaluation::new(self.graph, self.limits, Some(&self.fixed));
        run.keep(self.leaf, leaf);
        run.jitter = jitter;
        self.nodes.iter().try_for_each(|node| run.step(node))?;
        Ok(run.trace)
    }

    /// The results of one of the nodes, from these values of what varies.
    pub(super) fn alone(&self, node: &Node, value_of: impl Fn(ValueId) -> Tensor) -> Result<Trace> {
        let mut run = Evaluation::new(self.graph, self.limits, Some(&self.fixed));
        for value in node.reads().filter(|it| self.varying.contains(it)) {
            run.values.insert(value, value_of(value));
        }
        run.step(node).map(|()| run.trace)
    }

    /// Words that name the node which makes a value.
    pub(super) fn place_of(&self, value: ValueId) -> String {
        let maker = self
            .graph
            .body
            .all_nodes()
            .into_iter()
            .find(|node| node.results().any(|it| it == value));
        maker.map(|node| format!(" of {}", node.label(&self.graph.names))).unwrap_or_default()
    }
}

/// An op that ONNX does not define on f64 is computed in it all the same.
fn widen(node: &mut Node) {
    node.inserted = true;
    let signature = ops::resolve(node).map(|(_, signature)| signature);
    if signature.is_ok_and(|it| it.attr("stash_type").is_some()) {
        node.attrs.entry("stash_type".to_owned()).or_insert(Attr::Int(DType::F32.onnx_code()));
    }
    for (name, attr) in &mut node.attrs {
        match attr {
            Attr::Int(code)
                if DTYPE_ATTRIBUTES.contains(&&**name)
                    && DType::from_onnx_code(*code).is_some_and(DType::is_float) =>
            {
                *code = DType::F64.onnx_code();
            }
            Attr::Graph(block) => block.nodes.iter_mut().for_each(widen),
            _ => {}
        }
    }
}

struct Evaluation<'a> {
    graph: &'a Graph,
    limits: &'a Limits,
    /// Present in a run in f64.
    fixed: Option<&'a Table<ValueId, Tensor>>,
    values: Table<ValueId, Tensor>,
    trace: Trace,
    trips: TripPath,
    jitter: Option<u64>,
}

impl<'a> Evaluation<'a> {
    fn new(
        graph: &'a Graph,
        limits: &'a Limits,
        fixed: Option<&'a Table<ValueId, Tensor>>,
    ) -> Self {
        let (values, trace, trips) = Default::default();
        Self { graph, limits, fixed, values, trace, trips, jitter: None }
    }

    fn get(&self, value: ValueId) -> Option<Tensor> {
        self.values.get(value).or_else(|| self.fixed?.get(value)).cloned()
    }

    fn keep(&mut self, value: ValueId, mut tensor: Tensor) {
        if self.fixed.is_some() {
            tensor = widened(&tensor);
            if let Some(seed) = self.jitter.filter(|_| tensor.dtype() == DType::F64) {
                let seed = seed << 32 | self.trace.0.len() as u64;
                let share = |i| (2.0 * unit_draw(seed, i) - 1.0) * ROUNDINGS * f64::EPSILON;
                tensor = Tensor::from_fn(DType::F64, tensor.shape(), |i| {
                    tensor.at::<f64>(i) * (1.0 + share(i))
                });
            }
            self.trace.0.push((value, tensor.clone()));
        }
        self.values.insert(value, tensor);
    }

    fn step(&mut self, node: &Node) -> Result<()> {
        self.limits.check_deadline()?;
        let results =
            self.results(node).map_err(|fault| fault.at(node, &self.graph.names, Stage::Run))?;
        for (slot, tensor) in node.outputs.iter().zip(results) {
            slot.inspect(|&value| self.keep(value, tensor));
        }
        Ok(())
    }

    fn results(&mut self, node: &Node) -> OpResult<Vec<Tensor>> {
        let value_of = |value| self.get(value).expect("an earlier value");
        let operands = Vec::from_iter(node.inputs.iter().map(|slot| slot.map(value_of)));
        let (op, signature) = ops::resolve(node)?;
        ops::check_node(node, signature, &|value| Some(value_of(value).dtype()))?;
        let meaning = match op.meaning {
            Meaning::Plain(meaning) => meaning,
            Meaning::Control(flow) => return control::drive(flow, node, &operands, self),
        };
        let types = Vec::from_iter(operands.iter().map(|it| it.as_ref().map(Tensor::ty)));
        let prepared =
            ops::prepare(node, signature, meaning, &types, &|value| Ok(value_of(value)))?;
        prepared.outputs.iter().try_for_each(|ty| self.limits.check_size(ty))?;
        prepared.evaluate_on(
            self.trips,
            if prepared.access == Access::Nothing { &[] } else { &operands },
        )
    }
}

impl Bodies for Evaluation<'_> {
    fn run(&mut self, block: &Block, arguments: Vec<Tensor>) -> Result<Vec<Tensor>> {
        self.limits.check_deadline()?;
        let arguments = block.params.iter().copied().zip(arguments);
        arguments
            .chain(block.constants.iter().cloned())
            .for_each(|(value, it)| self.keep(value, it));
        block.nodes.iter().try_for_each(|node| self.step(node))?;
        Ok(block.outputs.iter().map(|&value| self.get(value).expect("an earlier value")).collect())
    }

    fn trips(&mut self) -> &mut TripPath {
        &mut self.trips
    }

    fn output_types(&mut self, body: &Block, arguments: &[TensorType]) -> Result<Vec<TensorType>> {
        infer::body_output_types(body, &self.graph.names, arguments, |value| self.get(value))
    }

    fn check_size(&self, ty: &TensorType) -> Result<()> {
        self.limits.check_size(ty)
    }
}
