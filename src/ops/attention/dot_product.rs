//! Attention: scaled dot products, with a mask and a cache of earlier keys and values.

use std::sync::Arc;

use super::heads::Heads;
use super::mask::Mask;
use super::products::Products;
use crate::ops::nn::{cast, softmax_in, working_dtype};
use crate::ops::{
    self, Call, Idiom, OpResult, Operands, Prepared, check_addressable, ensure, refuse,
};
use crate::tensor::{DType, Tensor};

pub(super) const PAST_KEY: usize = 4;
pub(super) const PAST_VALUE: usize = 5;

/// The step after which the scores are copied to the fourth output, in the order of
/// `qk_matmul_output_mode`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ScoresAfter {
    Product,
    Cap,
    Bias,
    Softmax,
}

pub(super) struct Attention {
    /// Its keys and values are the whole cache.
    pub(super) products: Products,
    pub(super) new_keys: Heads,
    pub(super) new_values: Heads,
    pub(super) mask: Mask,
    pub(super) softcap: f64,
    softmax_precision: Option<DType>,
    pub(super) shown: Option<ScoresAfter>,
}

pub(super) fn attention(call: &Call) -> OpResult<Prepared> {
    let mut products = Products::of(call)?;
    let (new_keys, new_values) = (products.k, products.v);
    let past = match (call.optional_input(PAST_KEY), call.optional_input(PAST_VALUE)) {
        (None, None) => 0,
        (Some(keys), Some(_)) => {
            ensure!(!Mask::has_lengths(call), "nonpad_kv_seqlen cannot go with past_key");
            ensure!(keys.rank() == 4, "past_key must have rank 4, but is {keys}");
            keys.shape[2]
        }
        _ => refuse!("past_key and past_value must be given together"),
    };
    let (dtype, value_dtype) = (call.input(0).dtype, call.input(2).dtype);
    for (slot, heads) in [(PAST_KEY, &mut products.k), (PAST_VALUE, &mut products.v)] {
        call.expect_shape(slot, &Heads { tokens: past, ..heads.unpacked() }.shape())?;
        *heads = Heads { tokens: past + heads.tokens, ..heads.unpacked() };
        check_addressable(&heads.ty(dtype))?;
    }
    let step = match call.int("qk_matmul_output_mode").unwrap_or(0) {
        0 => ScoresAfter::Product,
        1 => ScoresAfter::Cap,
        2 => ScoresAfter::Bias,
        3 => ScoresAfter::Softmax,
        other => refuse!("qk_matmul_output_mode must be 0, 1, 2 or 3, not {other}"),
    };
    let attention = Attention {
        products,
        new_keys,
        new_values,
        mask: Mask::of(call, products.scores(), past)?,
        softcap: call.float("softcap").unwrap_or(0.0),
        softmax_precision: working_dtype(call, "softmax_precision")?,
        shown: (call.output_count() == 4).then_some(step),
    };
    let mut outputs =
        vec![products.result().ty(dtype), products.k.ty(dtype), products.v.ty(value_dtype)];
    outputs.extend(attention.shown.map(|_| products.scores().ty(dtype)));
    let idiom = attention.idiom(call);
    let attention = Arc::new(attention);
    let same = attention.clone();
    Ok(Prepared::several(outputs, move |operands| attention.evaluate(operands))?
        .with_idiom(idiom)
        .with_rule(move |tape| same.rule(tape)))
}

impl Attention {
    /// `None` if it has a cache, or casts what it works on.
    fn idiom(&self, call: &Call) -> Option<Idiom> {
        let (Self { products, softcap, .. }, dtype) = (self, call.input(0).dtype);
        let casts =
            self.softmax_precision.is_some_and(|it| (it, dtype) != (DType::F32, DType::F32));
        let has_cache =
            (PAST_KEY..call.input_count()).any(|slot| call.optional_input(slot).is_some());
        let attention = ops::Attention {
            is_packed: products.q.packed,
            group: products.group,
            widths: [products.q.width, products.v.width],
            scale: products.scale,
            softcap: *softcap,
            is_causal: self.mask.is_plainly_causal()?,
        };
        (!casts && !has_cache && call.input(2).dtype == dtype)
            .then_some(Idiom::Attention(attention))
    }

    fn evaluate(&self, operands: &Operands) -> OpResult<Vec<Tensor>> {
        self.mask.check_lengths(operands)?;
        let (products, dtype) = (self.products, operands[0].dtype());
        let keys = cached(products.k, operands.get(PAST_KEY), self.new_keys, &operands[1]);
        let values = cached(products.v, operands.get(PAST_VALUE), self.new_values, &operands[2]);
        let _scratch = products.claim_scratch();
        let (q, k, v) = (operands[0].widen(), keys.widen(), values.widen());
        let (result, scores) = (products.result(), products.scores());
        let mut y = Tensor::zeros(dtype, result.shape());
        let mut shown = self.shown.map(|_| Tensor::zeros(dtype, scores.shape()));

        for index in if shown.is_some() { scores } else { result }.indices() {
            let mut after = |step, row: &[f64]| {
                if let Some(shown) = shown.as_mut().filter(|_| self.shown == Some(step)) {
                    scores.write(shown, index, row.iter().copied());
                }
            };
            let mut row = products.score(&q, &k, index);
            after(ScoresAfter::Product, &row);
            if self.softcap != 0.0 {
                row.iter_mut().for_each(|x| *x = self.softcap * (*x / self.softcap).tanh());
            }
            after(ScoresAfter::Cap, &row);
            let biases = self.mask.biases(operands, index);
            row.iter_mut().zip(&biases).for_each(|(x, bias)| *x += bias);
            after(ScoresAfter::Bias, &row);
            // A query that may see no key keeps its zeros.
            if biases.iter().any(|&bias| bias != f64::NEG_INFINITY) {
                softmax_in(self.softmax_precision, &mut row);
                cast(&mut row, self.softmax_precision.and(Some(dtype)));
                after(ScoresAfter::Softmax, &row);
                result.write(&mut y, index, products.mix(&row, &v, index));
            }
        }
        Ok([y, keys, values].into_iter().chain(shown).collect())
    }
}

/// Each head's past vectors, then its new ones.
fn cached(whole: Heads, past: Option<&Tensor>, new: Heads, tensor: &Tensor) -> Tensor {
    let earlier = Heads { tokens: whole.tokens - new.tokens, ..whole };
    let mut bits = whole.indices().flat_map(|[item, head, token]| {
        let (source, start) = match past {
            Some(past) if token < earlier.tokens => (past, earlier.start([item, head, token])),
            _ => (tensor, new.start([item, head, token - earlier.tokens])),
        };
        (start..start + whole.width).map(|position| source.bits(position))
    });
    Tensor::from_bits(tensor.dtype(), whole.shape(), |_| bits.next().expect("a cached element"))
}
