//! Random graphs over many ops and dtypes. A recipe proposes a node, and the reference interpreter
//! keeps it only if it is legal and runs, so a recipe need not know every rule.

mod layers;
mod pointwise;
mod structure;
mod values;

use std::collections::BTreeMap;

use super::{Rng, Sample};
use crate::error::{Error, Result};
use crate::ir::{DEFAULT_OPSET, GraphBuilder, NodeSpec};
use crate::limits::Limits;
use crate::ops::signature::{self, Signature};
use crate::reference::Interpreter;
use crate::tensor::{DType, Tensor};

const MAX_TENSOR_BYTES: usize = 16 << 10;
const PROPOSALS_PER_NODE: usize = 12;

/// Fills in a node whose op and first operand are chosen. `None` if that operand does not suit.
type Recipe = fn(&mut Draft, &Value) -> Option<()>;

/// The ops and dtypes to draw from.
pub(crate) struct Palette {
    /// Each is as likely as any other, however many ops it has.
    families: Vec<Vec<(&'static str, Recipe)>>,
    /// With repeats, as weights.
    dtypes: Vec<DType>,
    narrowed: bool,
}

impl Palette {
    /// An empty list allows everything.
    pub(crate) fn new(ops: &[String], dtypes: &[DType]) -> Result<Self> {
        let listed = |table: &[(&'static str, Recipe)]| {
            let each = |&(ops, recipe): &(&'static str, Recipe)| {
                ops.split_whitespace().map(move |op| (op, recipe))
            };
            table.iter().flat_map(each).collect::<Vec<_>>()
        };
        let mut families =
            vec![pointwise::recipes(), listed(structure::RECIPES), listed(layers::RECIPES)];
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
        let mut weighted = [DType::ALL.as_slice(), &common].concat();
        weighted.retain(|dtype| dtypes.is_empty() || dtypes.contains(dtype));
        Ok(Self { families, dtypes: weighted, narrowed: !ops.is_empty() || !dtypes.is_empty() })
    }

    pub(crate) fn is_narrowed(&self) -> bool {
        self.narrowed
    }

    /// Fails if no op could be given operands.
    pub(crate) fn sample(&self, rng: &mut Rng) -> Result<Sample> {
        let (mut builder, mut inputs) = (GraphBuilder::new(), BTreeMap::new());
        let (mut visible, mut outputs) = (Vec::new(), Vec::<String>::new());
        let (mut names, mut wanted) = (0, 1 + rng.below(8));
        for _ in 0..wanted * PROPOSALS_PER_NODE {
            let family = rng.pick(&self.families);
            let &(op, recipe) = rng.pick(family);
            let Some(signature) = signature::in_force(op, DEFAULT_OPSET) else { continue };
            let mut draft = Draft {
                rng,
                palette: self,
                visible: &visible,
                signature,
                spec: NodeSpec::new(op, &[], &[]),
                results: 1,
                operands: Vec::new(),
                names,
            };
            let Some(results) = draft.complete(recipe) else { continue };
            let Draft { spec, operands, names: used, .. } = draft;
            names = used;
            for Value { name, tensor, origin } in operands {
                match origin {
                    _ if builder.is_visible(&name) => continue,
                    Origin::Input => {
                        builder.input(&name, tensor.dtype(), tensor.shape())?;
                        inputs.insert(name.clone(), tensor.clone());
                        visible.push(Value { name, tensor, origin });
                    }
                    _ => builder.constant(&name, tensor)?,
                }
            }
            // Most results stay inside once they are read, which lets a compiler write over them.
            outputs.retain(|name| !spec.inputs.contains(name) || rng.one_in(6));
            outputs.extend(spec.outputs.iter().cloned());
            visible.extend(results);
            builder.node(spec)?;
            wanted -= 1;
            if wanted == 0 {
                break;
            }
        }
        if outputs.is_empty() {
            return Err(Error::invalid("none of the ops takes any of the dtypes"));
        }
        let graph = builder.finish(&outputs.iter().map(String::as_str).collect::<Vec<_>>())?;
        Ok(Sample { graph, inputs })
    }
}

#[derive(Clone)]
struct Value {
    name: String,
    tensor: Tensor,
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
struct Draft<'a> {
    rng: &'a mut Rng,
    palette: &'a Palette,
    visible: &'a [Value],
    signature: &'static Signature,
    spec: NodeSpec,
    results: usize,
    operands: Vec<Value>,
    names: usize,
}

impl Draft<'_> {
    /// The node's results, if it is valid.
    fn complete(&mut self, recipe: Recipe) -> Option<Vec<Value>> {
        let x = self.first_operand()?;
        self.push(x.clone());
        recipe(self, &x)?;
        self.spec.outputs = (0..self.results).map(|_| self.name("v")).collect();

        let mut alone = GraphBuilder::new();
        for Value { name, tensor, .. } in &self.operands {
            if !alone.is_visible(name) {
                alone.constant(name, tensor.clone()).ok()?;
            }
        }
        alone.node(self.spec.clone()).ok()?;
        let names: Vec<_> = self.spec.outputs.iter().map(String::as_str).collect();
        let limits = Limits { max_tensor_bytes: MAX_TENSOR_BYTES, ..Limits::default() };
        let interpreter = Interpreter::new(&alone.finish(&names).ok()?).ok()?;
        let results = interpreter.run(&BTreeMap::new(), &limits).ok()?.into_iter();
        Some(results.map(|(name, tensor)| Value { name, tensor, origin: Origin::Result }).collect())
    }

    /// For Where, this is its second operand.
    fn first_operand(&mut self) -> Option<Value> {
        let legal = self.legal(usize::from(self.spec.op == "Where"));
        let ranks = layers::ranks(&self.spec.op);
        let suits =
            |value: &Value| legal.contains(&value.dtype()) && ranks.contains(&value.shape().len());
        if !self.rng.one_in(8)
            && let Some(value) = self.existing(suits)
        {
            return Some(value);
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
        let (prefix, origin) =
            if self.rng.one_in(4) { ("c", Origin::Constant) } else { ("x", Origin::Input) };
        Value { name: self.name(prefix), tensor, origin }
    }

    fn fresh(&mut self, dtype: DType, shape: &[usize]) -> Value {
        let tensor = values::tensor(self.rng, dtype, shape);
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
