//! Recipes for normalisations, Resize and attention.

use super::{Draft, Recipe, Value};
use crate::tensor::{DType, Tensor};

pub(super) const RECIPES: &[(&str, Recipe)] = &[
    ("LayerNormalization RMSNormalization", layer_norm),
    ("BatchNormalization", batch_norm),
    ("InstanceNormalization GroupNormalization", channel_norm),
    ("LpNormalization", |draft, x| {
        draft.maybe("p", &[1]);
        draft.axis(x).map(drop)
    }),
    ("LRN", |draft, _| {
        let size = *draft.rng.pick(&[1, 3, 5]);
        draft.set("size", size);
        draft.maybe("alpha", &[0.5]);
        draft.maybe("beta", &[0.5, 1.0]);
        Some(())
    }),
    ("Resize Resize", resize),
    ("Attention", attention),
    ("RotaryEmbedding", rotary_embedding),
];

fn layer_norm(draft: &mut Draft, x: &Value) -> Option<()> {
    let axis = draft.axis(x)?;
    for _ in 0..1 + draft.rng.below(draft.signature.inputs.len() - 1) {
        draft.operand(x.dtype(), &x.shape()[axis..]);
    }
    draft.maybe("epsilon", &[0.125]);
    (x.tensor.len() > 0).then_some(())
}

/// A constant whose elements lie from `low` to `low + 2`.
fn weights(draft: &mut Draft, dtype: DType, shape: &[usize], low: f64) {
    let tensor = Tensor::from_fn(dtype, shape, |_| low + draft.rng.below(201) as f64 / 100.0);
    draft.constant(tensor);
}

fn batch_norm(draft: &mut Draft, x: &Value) -> Option<()> {
    for low in [-1.0, -1.0, -1.0, 0.25] {
        weights(draft, x.dtype(), &x.shape()[1..2], low);
    }
    draft.maybe("epsilon", &[0.125]);
    Some(())
}

fn channel_norm(draft: &mut Draft, x: &Value) -> Option<()> {
    let channels = Some(x.shape()[1]).filter(|_| x.tensor.len() > 0)?;
    if draft.spec.op == "GroupNormalization" {
        let groups = draft.rng.factors(channels)[0];
        draft.set("num_groups", groups as i64);
    }
    (0..2).for_each(|_| weights(draft, x.dtype(), &[channels], -1.0));
    draft.maybe("epsilon", &[0.125]);
    Some(())
}

/// Of the last two axes, which is all that most engines have.
fn resize(draft: &mut Draft, x: &Value) -> Option<()> {
    let (rank, by_scales) = (x.shape().len(), draft.rng.one_in(2));
    let mut sizes = x.shape().to_vec();
    for size in &mut sizes[rank - 2..] {
        *size = match by_scales {
            true if size.is_multiple_of(2) => *size / 2 * (1 + draft.rng.below(4)),
            true => *size * (1 + draft.rng.below(3)),
            false => 1 + draft.rng.below(2 * *size + 2),
        };
    }
    draft.spec.inputs.push(String::new());
    if by_scales {
        let scale = |axis: usize| sizes[axis] as f64 / x.shape()[axis] as f64;
        draft.constant(Tensor::from_fn(DType::F32, [rank], scale));
    } else {
        draft.spec.inputs.push(String::new());
        draft.integers(&crate::generate::signed(&sizes));
    }
    let transforms = ["asymmetric", "align_corners", "pytorch_half_pixel"];
    draft.maybe("coordinate_transformation_mode", &transforms);
    if x.dtype().is_float() && draft.rng.one_in(2) {
        let mode = *draft.rng.pick(&["linear", "linear", "cubic"]);
        draft.set("mode", mode);
    } else {
        draft.maybe("nearest_mode", &["floor", "ceil", "round_prefer_ceil"]);
    }
    (x.tensor.len() > 0).then_some(())
}

fn attention(draft: &mut Draft, x: &Value) -> Option<()> {
    let &[batch, heads, queries, width] = x.shape() else { return None };
    let shared_heads = if draft.rng.one_in(3) { 1 } else { heads };
    let is_causal = draft.rng.one_in(3);
    let keys = if is_causal { queries } else { 1 + draft.rng.below(5) };
    for width in [width, 1 + draft.rng.below(4)] {
        draft.operand(x.dtype(), &[batch, shared_heads, keys, width]);
    }
    if is_causal {
        draft.set("is_causal", 1);
    } else if draft.rng.one_in(2) {
        weights(draft, x.dtype(), &[queries, keys], -2.0);
    }
    draft.maybe("scale", &[0.25, 1.0]);
    (x.tensor.len() > 0).then_some(())
}

fn rotary_embedding(draft: &mut Draft, x: &Value) -> Option<()> {
    let &[batch, _, tokens, width] = x.shape() else { return None };
    (0..2).for_each(|_| weights(draft, x.dtype(), &[batch, tokens, width / 2], -1.0));
    draft.maybe("interleaved", &[1]);
    (x.tensor.len() > 0).then_some(())
}
