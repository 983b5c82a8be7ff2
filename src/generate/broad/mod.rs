//! Random graphs over many ops and dtypes. A recipe proposes a node, and the reference interpreter
//! keeps it only if it is legal and runs, so a recipe need not know every rule.

mod growth;
mod layers;
mod networks;
mod pointwise;
mod quantised;
mod structure;
pub(super) mod values;

use std::collections::BTreeMap;

pub(super) use growth::Growth;

use super::{Rng, Sample};
use crate::error::{Error, Result};
use crate::infer::Facts;
use crate::ir::{DEFAULT_OPSET, Graph, GraphBuilder, Node, NodeSpec};
use crate::limits::Limits;
use crate::ops::registry;
use crate::ops::signature::{self, Signature};
use crate::reference::Interpreter;
use crate::tensor::{DType, Tensor};

const MAX_TENSOR_BYTES: usize = 16 << 10;
/// The opset of a graph that starts with an op which the default one lacks.
const LATER_OPSET: u32 = 23;

/// Fills in a node whose op and first operand are chosen. `None` if that operand does not suit.
type Recipe = fn(&mut Draft, &Value) -> Option<()>;

type Entry = (&'static str, Recipe);

/// The ops and dtypes to draw from.
pub(crate) struct Palette {
    /// With repeats, as weights, which do not depend on how many ops a family has.
    families: Vec<Vec<Entry>>,
    /// Empty allows every op.
    ops: Vec<String>,
    /// With repeats, as weights.
    dtypes: Vec<DType>,
    has_every_dtype: bool,
    is_for_gradients: bool,
}

impl Palette {
    /// An empty list allows everything.
    pub(crate) fn new(ops: &[String], dtypes: &[DType]) -> Result<Self> {
        let listed = |table: &[Entry]| {
            let each = |&(ops, recipe): &Entry| ops.split_whitespace().map(move |op| (op, recipe));
            table.iter().flat_map(each).collect::<Vec<_>>()
        };
        let basic = [pointwise::recipes(), listed(structure::RECIPES), listed(layers::RECIPES)];
        let rarer = [listed(networks::RECIPES), listed(quantised::RECIPES)];
        let mut families = [&basic[..], &basic, &basic, &rarer].concat();
        let mut known: Vec<_> = families.iter().flatten().map(|(op, _)| *op).collect();
        known.sort_unstable();
        known.dedup();
        if let Some(op) = ops.iter().find(|op| !known.contains(&op.as_str())) {
            let known = known.join(", ");
            return Err(Error::invalid(format!("the fuzzer has no op '{op}'; it has {known}")));
        }
        for family in &mut families {
            family.retain(|(op, _)| ops.is_empty() || ops.iter().any(|wanted| wanted == op));
        }
        families.retain(|family| !family.is_empty());

        let common = [[DType::F32; 9].as_slice(), &[DType::F16, DType::I32, DType::I64]].concat();
        let mut weighted = [DType::CLASSIC.as_slice(), &common].concat();
        weighted.retain(|dtype| dtypes.is_empty() || dtypes.contains(dtype));
        Ok(Self {
            families,
            ops: ops.to_vec(),
            dtypes: weighted,
            has_every_dtype: dtypes.is_empty(),
            is_for_gradients: false,
        })
    }

    /// Keeps only floats, and the ops that a gradient passes through. Fails if that leaves none.
    pub(crate) fn for_gradients(mut self) -> Result<Self> {
        let has_rule = |op: &str| registry::find(op).is_some_and(|it| it.has_gradient_rule());
        if let Some(op) = self.ops.iter().find(|op| !has_rule(op)) {
            return Err(Error::invalid(format!("{op} has no gradient rule")));
        }
        self.families.iter_mut().for_each(|family| family.retain(|(op, _)| has_rule(op)));
        self.families.retain(|family| !family.is_empty());
        // Halves put most points within a rounding of some kink, so they must be asked for.
        self.dtypes.retain(|it| it.is_float() && !(self.has_every_dtype && it.is_narrow_float()));
        if self.dtypes.is_empty() {
            return Err(Error::invalid("only floats have gradients"));
        }
        Ok(Self { is_for_gradients: true, ..self })
    }

    pub(crate) fn is_for_gradients(&self) -> bool {
        self.is_for_gradients
    }

    pub(super) fn dtype(&self, rng: &mut Rng) -> DType {
        *rng.pick(&self.dtypes)
    }

    pub(crate) fn is_narrowed(&self) -> bool {
        !self.ops.is_empty() || !self.has_every_dtype
    }

    /// Whether every node has one of the ops, and computes on one of the dtypes.
    pub(super) fn admits(&self, graph: &Graph) -> bool {
        let nodes = graph.body.all_nodes();
        let computes_on_ours = |facts: &Facts, node: &Node| {
            let data = node.input(usize::from(node.op == "Where"));
            data.and_then(|it| facts.dtypes.get(it)).is_none_or(|it| self.dtypes.contains(it))
        };
        let all_do = |facts| nodes.iter().all(|node| computes_on_ours(&facts, node));
        let lacks_rule =
            |node: &&Node| registry::find(&node.op).is_none_or(|op| !op.has_gradient_rule());
        !(self.is_for_gradients && nodes.iter().any(lacks_rule))
            && (self.ops.is_empty() || nodes.iter().all(|node| self.ops.contains(&node.op)))
            && (self.has_every_dtype && !self.is_for_gradients
                || Facts::of_graph(graph).is_ok_and(all_do))
    }

    fn draw(&self, rng: &mut Rng) -> Entry {
        let family = rng.pick(&self.families);
        *rng.pick(family)
    }

    /// In an opset up to `newest`. Fails if no op could be given operands.
    pub(crate) fn sample(&self, rng: &mut Rng, newest: Option<u32>) -> Result<Sample> {
        let (first, more) = (self.draw(rng), rng.below(8));
        let mut growth = Growth::new(rng, self, opset_for(first.0, newest));
        let has_first = growth.add_node(Some(first), None, |_| true)?.is_some();
        growth.add_nodes(more + usize::from(!has_first))?;
        growth.finish()
    }

    /// As [`Self::sample`], with finite values of moderate size that all stem from one input.
    pub(super) fn tame_sample(&self, rng: &mut Rng, newest: Option<u32>) -> Result<Sample> {
        let (first, more, dtype) = (self.draw(rng), rng.below(8), self.dtype(rng));
        let shape = values::shape(rng, layers::ranks(first.0));
        let input = values::tame(rng, dtype, &shape);
        let mut growth = Growth::new(rng, self, opset_for(first.0, newest));
        growth.is_tame = true;
        growth.input("x".to_owned(), input)?;
        let has_first = growth.add_node(Some(first), None, |_| true)?.is_some();
        growth.add_nodes(more + usize::from(!has_first))?;
        growth.finish()
    }
}

fn opset_for(op: &str, newest: Option<u32>) -> u32 {
    let is_later = signature::in_force(op, DEFAULT_OPSET).is_none();
    let opset = if is_later { LATER_OPSET } else { DEFAULT_OPSET };
    opset.min(newest.unwrap_or(opset))
}

#[derive(Clone)]
pub(super) struct Value {
    pub(super) name: String,
    pub(super) tensor: Tensor,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    Input,
    Constant,
    Result,
}

impl Value {
    fn shape(&self) -> &[usize] {
        self.tensor.shape()
    }

    fn dtype(&self) -> DType {
        self.tensor.dtype()
    }
}

/// A node that is being proposed.
pub(super) struct Draft<'a> {
    rng: &'a mut Rng,
    palette: &'a Palette,
    visible: &'a [Value],
    opset: u32,
    is_tame: bool,
    signature: &'static Signature,
    spec: NodeSpec,
    results: usize,
    operands: Vec<Value>,
    names: usize,
}

impl Draft<'_> {
    /// The node's results, if it is valid.
    fn complete(&mut self, recipe: Recipe, first: Option<&Value>) -> Option<Vec<Value>> {
        let x = self.first_operand(first)?;
        self.push(x.clone());
        recipe(self, &x)?;
        self.spec.outputs = (0..self.results).map(|_| self.name("v")).collect();

        let mut alone = GraphBuilder::with_opset(self.opset);
        for Value { name, tensor, .. } in &self.operands {
            if !alone.is_visible(name) {
                alone.constant(name, tensor.clone()).ok()?;
            }
        }
        alone.node(self.spec.clone()).ok()?;
        let names: Vec<_> = self.spec.outputs.iter().map(String::as_str).collect();
        let limits = Limits { max_tensor_bytes: MAX_TENSOR_BYTES, ..Limits::default() };
        let alone = alone.finish(&names).ok()?;
        if alone.body.nodes.iter().any(registry::is_ahead_of_its_opset) {
            return None;
        }
        let interpreter = Interpreter::new(&alone).ok()?;
        let results = interpreter.run(&BTreeMap::new(), &limits).ok()?.into_iter();
        Some(results.map(|(name, tensor)| Value { name, tensor, origin: Origin::Result }).collect())
    }

    /// For Where, this is its second operand.
    fn first_operand(&mut self, given: Option<&Value>) -> Option<Value> {
        let legal = self.legal(usize::from(self.spec.op == "Where"));
        let ranks = layers::ranks(&self.spec.op);
        let suits =
            |value: &Value| legal.contains(&value.dtype()) && ranks.contains(&value.shape().len());
        if given.is_some() {
            return given.filter(|value| suits(value)).cloned();
        } else if !self.rng.one_in(8)
            && let Some(value) = self.existing(suits)
        {
            return Some(value);
        }
        // Beside a pattern, a node that reads none of the graph would add nothing.
        if self.is_tame {
            return None;
        }
        let (dtype, shape) = (self.choose(&legal)?, values::shape(self.rng, ranks));
        Some(self.fresh(dtype, &shape))
    }

    /// The palette's dtypes that an input slot takes.
    fn legal(&self, slot: usize) -> Vec<DType> {
        let takes = |dtype: &&DType| {
            self.signature.input(slot).is_some_and(|slot| slot.dtypes.contains(dtype))
        };
        self.palette.dtypes.iter().filter(takes).copied().collect()
    }

    fn choose<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| self.rng.pick(choices).clone())
    }

    /// Recent values are likelier, which makes chains.
    fn existing(&mut self, suits: impl Fn(&Value) -> bool) -> Option<Value> {
        let window = if self.rng.one_in(3) { usize::MAX } else { 2 };
        let suitable = self.visible.iter().rev().filter(|value| suits(value));
        self.choose(&suitable.take(window).collect::<Vec<_>>()).cloned()
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn leaf(&mut self, tensor: Tensor) -> Value {
        // Rewrites want constants.
        let odds = if self.is_tame { 2 } else { 4 };
        let (prefix, origin) =
            if self.rng.one_in(odds) { ("c", Origin::Constant) } else { ("x", Origin::Input) };
        Value { name: self.name(prefix), tensor, origin }
    }

    fn fresh(&mut self, dtype: DType, shape: &[usize]) -> Value {
        let tensor =
            if self.is_tame { values::tame } else { values::tensor }(self.rng, dtype, shape);
        self.leaf(tensor)
    }

    fn push(&mut self, value: Value) {
        self.spec.inputs.push(value.name.clone());
        self.operands.push(value);
    }

    /// Adds an operand of this type, which may be one that the node reads already.
    fn operand(&mut self, dtype: DType, shape: &[usize]) {
        let same = self.existing(|value| value.dtype() == dtype && value.shape() == shape);
        let value = same.filter(|_| !self.rng.one_in(3));
        let value = value.unwrap_or_else(|| self.fresh(dtype, shape));
        self.push(value);
    }

    fn constant(&mut self, tensor: Tensor) {
        let name = self.name("c");
        self.push(Value { name, tensor, origin: Origin::Constant });
    }

    fn integers(&mut self, list: &[i64]) {
        self.constant(Tensor::from_fn(DType::I64, [list.len()], |i| i128::from(list[i])));
    }

    fn set(&mut self, name: &str, value: impl Into<crate::ir::Attribute>) {
        self.spec.attrs.insert(name.to_owned(), value.into().0);
    }

    /// Leaves the attribute at its default, or sets it to one of the choices.
    fn maybe<T: Into<crate::ir::Attribute> + Copy>(&mut self, name: &str, choices: &[T]) {
        if self.rng.one_in(2) {
            let choice = *self.rng.pick(choices);
            self.set(name, choice);
        }
    }

    /// An index into `0..len`, counted from either end.
    fn either_end(&mut self, index: usize, len: usize) -> i64 {
        index as i64 - if self.rng.one_in(3) { len as i64 } else { 0 }
    }

    /// Sets `axis`, and gives it counted from the front.
    fn axis(&mut self, x: &Value) -> Option<usize> {
        let rank = x.shape().len();
        let axis = self.choose(&Vec::from_iter(0..rank))?;
        let written = self.either_end(axis, rank);
        self.set("axis", written);
        Some(axis)
    }

    /// Some distinct axes, in any order.
    fn axes(&mut self, rank: usize) -> Vec<i64> {
        let mut axes = Vec::from_iter(0..rank);
        self.rng.shuffle(&mut axes);
        axes.truncate(1 + self.rng.below(rank.max(1)));
        axes.into_iter().map(|axis| self.either_end(axis, rank)).collect()
    }
}
