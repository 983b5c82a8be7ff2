//! FlexAttention: dot-product attention whose scores and weights pass through subgraphs.

use std::cell::Cell;

use super::products::Products;
use crate::ir::Node;
use crate::ops::nn::{softmax_in, working_dtype};
use crate::ops::{
    Bodies, Call, Fault, Op, OpResult, Prepared, check_addressable, ensure, signature,
};
use crate::tensor::{Claim, DType, Tensor, TensorType};

pub(super) const NAME: &str = "ai.onnx.preview.FlexAttention";

/// The op of a node that has neither subgraph, and so can be planned like any other.
pub(in crate::ops) static UNMODIFIED: Op = Op::new(NAME, |call| {
    let flex = Flex::of_call(call)?;
    Prepared::single(flex.result.clone(), move |operands| {
        let Flex { products, result, .. } = &flex;
        let _scratch = products.claim_scratch();
        let [q, k, v] = [0, 1, 2].map(|slot| operands[slot].widen());
        let mut y = Tensor::zeros(result.dtype, result.shape.clone());
        for index in products.result().indices() {
            let mut row = products.score(&q, &k, index);
            softmax_in(flex.softmax_precision, &mut row);
            products.result().write(&mut y, index, products.mix(&row, &v, index));
        }
        Ok(y)
    })
});

pub(crate) struct Flex {
    products: Products,
    /// What each subgraph takes and gives.
    pub(crate) scores: TensorType,
    result: TensorType,
    softmax_precision: Option<DType>,
}

impl Flex {
    pub(crate) fn of(node: &Node, types: &[Option<&TensorType>]) -> OpResult<Self> {
        let signature = signature::in_force(NAME, node.opset).expect("the node has been resolved");
        let value_of = &|value| Err(Fault::Needs(value));
        let flex = Self::of_call(&Call { node, signature, types, value_of, read: Cell::new(0) })?;
        check_addressable(&flex.scores)?;
        check_addressable(&flex.result)?;
        Ok(flex)
    }

    fn of_call(call: &Call) -> OpResult<Self> {
        for (slot, ty) in call.inputs().enumerate() {
            ensure!(ty.rank() == 4, "{} must have rank 4, but is {ty}", call.input_name(slot));
        }
        let (products, dtype) = (Products::of(call)?, call.input(0).dtype);
        let usual = if dtype == DType::F64 { dtype } else { DType::F32 };
        let softmax_precision = working_dtype(call, "softmax_precision")?;
        let scores = products.scores().ty(softmax_precision.unwrap_or(usual));
        Ok(Self { products, scores, result: products.result().ty(dtype), softmax_precision })
    }

    pub(crate) fn check_modified(&self, name: &str, given: &TensorType) -> OpResult<()> {
        ensure!(*given == self.scores, "{name} takes {}, but gives {given}", self.scores);
        Ok(())
    }
}

pub(in crate::ops) fn drive(
    node: &Node,
    operands: &[Option<Tensor>],
    bodies: &mut dyn Bodies,
) -> OpResult<Vec<Tensor>> {
    let types: Vec<_> = operands.iter().map(|operand| operand.as_ref().map(Tensor::ty)).collect();
    let flex = Flex::of(node, &types)?;
    let Flex { products, scores, result, softmax_precision } = &flex;
    bodies.check_size(scores)?;
    bodies.check_size(result)?;
    let _scratch = (products.claim_scratch(), Claim::of::<f64>(2 * scores.len()));
    let mut modify = |name, values: Vec<f64>| -> OpResult<Vec<f64>> {
        let Some(body) = node.block(name) else { return Ok(values) };
        let argument = Tensor::from_fn(scores.dtype, scores.shape.clone(), |i| values[i]);
        let modified = bodies.run(body, vec![argument])?.remove(0);
        flex.check_modified(name, modified.ty())?;
        Ok(modified.widen())
    };

    let [q, k, v] =
        [0, 1, 2].map(|slot| operands[slot].as_ref().expect("a required operand").widen());
    let rows = products.scores();
    let raw = rows.indices().flat_map(|index| products.score(&q, &k, index)).collect();
    let mut weights = modify("score_mod", raw)?;
    weights.chunks_mut(rows.width.max(1)).for_each(|row| softmax_in(*softmax_precision, row));
    let weights = modify("prob_mod", weights)?;
    let mut y = Tensor::zeros(result.dtype, result.shape.clone());
    for index in products.result().indices() {
        products.result().write(
            &mut y,
            index,
            products.mix(rows.vector(&weights, index), &v, index),
        );
    }
    Ok(vec![y])
}
