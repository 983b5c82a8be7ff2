//! Recipes for quantisation.

use super::{Draft, Recipe, Value, layers};
use crate::tensor::{DType, Tensor};

pub(super) const RECIPES: &[(&str, Recipe)] = &[
    ("QuantizeLinear QuantizeLinear QuantizeLinear", quantise),
    ("DequantizeLinear DequantizeLinear DequantizeLinear", dequantise),
    ("DynamicQuantizeLinear", |draft, x| {
        draft.results = 3;
        (x.tensor.len() > 0).then_some(())
    }),
    ("MatMulInteger", |draft, x| {
        let shape = [*x.shape().last()?, 1 + draft.rng.below(5)];
        let weights = small_codes(draft, x.dtype(), &shape);
        draft.constant(weights);
        (0..draft.rng.below(3)).for_each(|_| zero_point(draft, x.dtype(), &[]));
        Some(())
    }),
    ("QLinearMatMul", |draft, x| {
        let shape = [*x.shape().last()?, 1 + draft.rng.below(5)];
        rescaled_product(draft, x, &shape);
        Some(())
    }),
    ("QLinearConv", |draft, x| {
        let kernel = layers::window(draft, x)?;
        let shape = [vec![1 + draft.rng.below(3), x.shape()[1]], kernel].concat();
        rescaled_product(draft, x, &shape);
        Some(())
    }),
];

fn scale(draft: &mut Draft, dtype: DType, shape: &[usize], choices: &[f64]) {
    let scales = Tensor::from_fn(dtype, shape, |_| *draft.rng.pick(choices));
    draft.constant(scales);
}

fn zero_point(draft: &mut Draft, dtype: DType, shape: &[usize]) {
    let (low, high) = dtype.integer_range().into_inner();
    let choices = if dtype == DType::I32 { [0; 4] } else { [0, low, (low + high + 1) / 2, 7] };
    let points = Tensor::from_fn(dtype, shape, |_| *draft.rng.pick(&choices));
    draft.constant(points);
}

/// Seven bits, as quantisers choose for processors whose products of bytes saturate in pairs.
fn small_codes(draft: &mut Draft, dtype: DType, shape: &[usize]) -> Tensor {
    let lowest = if dtype.is_signed_integer() { -64 } else { 0 };
    Tensor::from_fn(dtype, shape, |_| lowest + draft.rng.below(128) as i128)
}

/// A scale and a zero point, for the whole tensor or along an axis.
fn parameters(draft: &mut Draft, x: &Value, real: DType, code: DType) {
    let axis = if draft.rng.one_in(3) { draft.axis(x) } else { None };
    let shape = Vec::from_iter(axis.map(|axis| x.shape()[axis]));
    scale(draft, real, &shape, &[0.02, 0.03125, 0.1, 0.5, 1.0]);
    if !draft.rng.one_in(4) {
        zero_point(draft, code, &shape);
    }
}

fn quantise(draft: &mut Draft, x: &Value) -> Option<()> {
    let code = draft.choose(&draft.legal(2)).unwrap_or(DType::U8);
    parameters(draft, x, x.dtype(), code);
    x.dtype().is_float().then_some(())
}

fn dequantise(draft: &mut Draft, x: &Value) -> Option<()> {
    let real = draft.choose(&draft.legal(1)).unwrap_or(DType::F32);
    parameters(draft, x, real, x.dtype());
    Some(())
}

fn rescaled_product(draft: &mut Draft, x: &Value, weights: &[usize]) {
    let parameters = |draft: &mut Draft, scales: &[f64]| {
        scale(draft, DType::F32, &[], scales);
        zero_point(draft, x.dtype(), &[]);
    };
    parameters(draft, &[0.02, 0.03125]);
    let weights = small_codes(draft, x.dtype(), weights);
    draft.constant(weights);
    parameters(draft, &[0.02, 0.03125]);
    parameters(draft, &[0.1, 0.25]);
}
