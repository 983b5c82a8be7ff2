//! Random graphs that are valid by construction, thick with views, writers and subgraphs.
//! [`broad`] trades that for many more ops, dtypes and values, and [`spliced`] grows graphs around
//! the patterns that optimisers match.

mod broad;
mod control;
mod nodes;
mod smooth;
mod spliced;

use std::collections::BTreeMap;

use crate::error::Result;
use crate::ir::{Graph, GraphBuilder, NodeSpec};
use crate::tensor::{DType, Rng, Tensor, TensorType};

pub(crate) use broad::Palette;
pub(crate) use smooth::differentiable;
pub(crate) use spliced::Patterns;

/// No value is larger than this, so that a graph runs in microseconds.
const MAX_ELEMENTS: usize = 96;

/// A graph, with values for its inputs.
#[derive(Clone)]
pub(crate) struct Sample {
    pub(crate) graph: Graph,
    pub(crate) inputs: BTreeMap<String, Tensor>,
}

#[derive(Clone)]
struct Value {
    name: String,
    ty: TensorType,
}

struct Generator<'a> {
    rng: &'a mut Rng,
    builder: GraphBuilder,
    /// Of every value that nodes compute with.
    dtype: DType,
    has_loops: bool,
    /// The values that a node added now may read, oldest first.
    visible: Vec<Value>,
    conditions: Vec<String>,
    names: usize,
    depth: usize,
}

/// A graph of any of the three kinds. It may still have to be lowered to the `newest` opset.
pub(crate) fn any(
    rng: &mut Rng,
    palette: &Palette,
    patterns: &Patterns,
    newest: Option<u32>,
) -> Result<Sample> {
    let spliced = if rng.below(5) < 3 { spliced::sample(rng, palette, patterns)? } else { None };
    match spliced {
        Some(sample) => Ok(sample),
        None if !palette.is_narrowed() && rng.one_in(4) => sample(rng),
        None => palette.sample(rng, newest),
    }
}

pub(crate) fn sample(rng: &mut Rng) -> Result<Sample> {
    let dtype = *rng.pick(&[
        DType::I32,
        DType::I32,
        DType::F32,
        DType::F32,
        DType::I64,
        DType::F16,
        DType::F64,
    ]);
    of_dtype(rng, dtype, true)
}

fn of_dtype(rng: &mut Rng, dtype: DType, has_loops: bool) -> Result<Sample> {
    let (visible, conditions) = Default::default();
    let mut generator = Generator {
        rng,
        builder: GraphBuilder::new(),
        dtype,
        has_loops,
        visible,
        conditions,
        names: 0,
        depth: 0,
    };
    let inputs = generator.inputs()?;
    for _ in 0..2 + generator.rng.below(12) {
        generator.node()?;
    }
    let mut outputs = vec![generator.visible.last().expect("an input").name.clone()];
    outputs.extend((0..generator.rng.below(4)).map(|_| generator.operand().name));
    outputs.sort();
    outputs.dedup();
    let graph =
        generator.builder.finish(&outputs.iter().map(String::as_str).collect::<Vec<_>>())?;
    Ok(Sample { graph, inputs })
}

fn signed(shape: &[usize]) -> Vec<i64> {
    shape.iter().map(|&extent| extent as i64).collect()
}

impl Generator<'_> {
    fn inputs(&mut self) -> Result<BTreeMap<String, Tensor>> {
        let mut inputs = BTreeMap::new();
        let mut shape = self.shape();
        for _ in 0..1 + self.rng.below(3) {
            let (name, tensor) = (self.name(), self.tensor(&shape));
            self.visible.push(Value { name: name.clone(), ty: tensor.ty().clone() });
            inputs.insert(name, tensor);
            if self.rng.one_in(2) {
                shape = self.shape();
            }
        }
        for _ in 0..2 {
            let name = self.name();
            self.conditions.push(name.clone());
            inputs.insert(name, Tensor::scalar(DType::Bool, self.rng.below(2) as i128));
        }
        inputs.iter().try_for_each(|(name, tensor)| {
            self.builder.input(name, tensor.dtype(), tensor.shape())
        })?;
        Ok(inputs)
    }

    fn shape(&mut self) -> Vec<usize> {
        let (rank, side) = (*self.rng.pick(&[0, 1, 1, 1, 2, 2, 2, 2, 3, 3]), 2 + self.rng.below(3));
        let extent = |_| match self.rng.below(40) {
            0 => 0,
            1..=4 => 1,
            _ if rank == 1 => 2 + self.rng.below(14),
            // Equal sides let a tensor meet its own transpose.
            5..=24 => side,
            _ => 2 + self.rng.below(3),
        };
        (0..rank).map(extent).collect()
    }

    /// Nearly all elements differ, so that a misplaced one shows. Floats round when they are summed.
    fn tensor(&mut self, shape: &[usize]) -> Tensor {
        let scale = if self.dtype.is_float() { 0.037 } else { 1.0 };
        Tensor::from_fn(self.dtype, shape, |_| (self.rng.below(199) as f64 - 99.0) * scale)
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn constant(&mut self, tensor: Tensor) -> Result<String> {
        let name = self.name();
        self.builder.constant(&name, tensor)?;
        Ok(name)
    }

    fn integers(&mut self, values: &[i64]) -> Result<String> {
        self.constant(Tensor::new([values.len()], values)?)
    }

    /// Recent values are likelier, which makes chains; the rest makes readers of old ones.
    fn operand(&mut self) -> Value {
        let window =
            if self.rng.one_in(3) { self.visible.len() } else { self.visible.len().min(3) };
        self.visible[self.visible.len() - 1 - self.rng.below(window)].clone()
    }

    /// A visible value whose shape passes a test, or else a new constant of the `fallback` shape.
    fn operand_where(
        &mut self,
        suits: impl Fn(&[usize]) -> bool,
        fallback: &[usize],
    ) -> Result<Value> {
        let suitable: Vec<_> = self.visible.iter().filter(|value| suits(&value.ty.shape)).collect();
        if !suitable.is_empty() && !self.rng.one_in(8) {
            let recent = &suitable[suitable.len().saturating_sub(4)..];
            return Ok((*self.rng.pick(recent)).clone());
        }
        let tensor = self.tensor(fallback);
        let value = Value { ty: tensor.ty().clone(), name: self.constant(tensor)? };
        self.visible.push(value.clone());
        Ok(value)
    }

    /// Adds a node with one result for each of `shapes`.
    fn add(&mut self, mut spec: NodeSpec, shapes: &[Vec<usize>]) -> Result<()> {
        spec.outputs = shapes.iter().map(|_| self.name()).collect();
        let results = spec.outputs.iter().zip(shapes);
        self.visible.extend(results.map(|(name, shape)| Value {
            name: name.clone(),
            ty: TensorType::new(self.dtype, &shape[..]),
        }));
        self.builder.node(spec)
    }
}
