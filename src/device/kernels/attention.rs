//! Attention, a head and a few queries at a time.

use std::borrow::Cow;

use multiversion::multiversion;
use ndarray::{ArrayView1, ArrayView2, ArrayViewMut1, ArrayViewMut2, ShapeBuilder, s};

use super::Block;
use super::elementary::{exp, tanh};
use super::product::{
    Float, claim_copy, dense, lies_strided, matrix, multiply, rounding, strided, sums_in_f64,
};
use super::softmax::softmax;
use crate::device::tile::Target;
use crate::error::Result;
use crate::ops::Attention;
use crate::tensor::{Claim, DType, Layout};

/// About how many scores are held at a time.
const SCORES_AT_ONCE: usize = 1 << 16;

trait Score: Float {
    /// The softmax of each run of `keys` scores.
    fn weigh(scores: &[Self], weights: &mut [Self], keys: usize);
}

impl Score for f32 {
    fn weigh(scores: &[f32], weights: &mut [f32], keys: usize) {
        softmax(scores, weights, keys);
    }
}

impl Score for f64 {
    fn weigh(scores: &[f64], weights: &mut [f64], keys: usize) {
        for (scores, weights) in scores.chunks(keys).zip(weights.chunks_mut(keys)) {
            let largest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            weights
                .iter_mut()
                .zip(scores)
                .for_each(|(weight, score)| *weight = exp(score - largest));
            let total: f64 = weights.iter().sum();
            weights.iter_mut().for_each(|weight| *weight /= total);
        }
    }
}

pub(super) fn run(attention: Attention, block: &Block, target: &mut Target) -> Result<()> {
    let keys = block.operand(1).layout.shape[if attention.is_packed { 1 } else { 2 }];
    match sums_in_f64(target.dtype, block.whole.len(), 2 * keys) {
        true => attend::<f64>(attention, block, target),
        false => attend::<f32>(attention, block, target),
    }
}

/// A layout as `[batch, heads, tokens, width]`.
fn unpacked(layout: &Layout, is_packed: bool, width: usize) -> Layout {
    let (Layout { offset, shape, strides }, true) = (layout, is_packed) else {
        return layout.clone();
    };
    let strides = [strides[0], strides[2] * width as isize, strides[1], strides[2]][..].into();
    Layout {
        offset: *offset,
        shape: [shape[0], shape[2] / width, shape[1], width][..].into(),
        strides,
    }
}

fn start(Layout { offset, strides, .. }: &Layout, item: usize, head: usize) -> usize {
    offset + item * strides[0] as usize + head * strides[1] as usize
}

fn head_of<'a, T: Clone>(
    (elements, layout): &'a (Cow<[T]>, Layout),
    item: usize,
    head: usize,
) -> ArrayView2<'a, T> {
    matrix(
        elements,
        start(layout, item, head),
        [layout.shape[2], layout.shape[3]],
        [layout.strides[2], layout.strides[3]],
    )
}

fn attend<T: Score>(attention: Attention, block: &Block, target: &mut Target) -> Result<()> {
    let Attention { is_packed, group, widths, .. } = attention;
    let _copies = [0, 1, 2]
        .map(|slot| claim_copy::<T>(block.operand(slot), lies_strided::<T>(block.operand(slot))));
    let read = |slot: usize| {
        strided::<T>(block.operand(slot))
            .map(|(elements, layout)| (elements, unpacked(&layout, is_packed, widths[slot / 2])))
    };
    let (q, k, v) = (read(0)?, read(1)?, read(2)?);
    let made = unpacked(&Layout::row_major(&target.layout.shape), is_packed, widths[1]);
    let [items, heads, queries, keys] = [made.shape[0], made.shape[1], made.shape[2], k.1.shape[2]];
    let mask = block.optional_operand(3).map(|mask| {
        let allowing = |it: &T| T::of(if it.is_zero() { f64::NEG_INFINITY } else { 0.0 });
        let given = dense::<T>(mask)?;
        let biases =
            if mask.dtype == DType::Bool { given.iter().map(allowing).collect() } else { given };
        Result::Ok((
            biases,
            Layout::row_major(&mask.layout.shape).broadcast(&[items, heads, queries, keys]),
        ))
    });
    let (mask, first_query) =
        (mask.transpose()?, block.region.lower[if is_packed { 1 } else { 2 }]);
    let at_once = (SCORES_AT_ONCE / keys).clamp(1, queries);
    let _scores = Claim::of::<[T; 2]>(at_once * keys);
    let [mut scores, mut weights] = [(); 2].map(|()| vec![T::zero(); at_once * keys]);

    rounding(target, |results: &mut [T]| {
        for (item, head) in (0..items * heads).map(|i| (i / heads, i % heads)) {
            let shape = (queries, widths[1]).strides((made.strides[2] as usize, 1));
            let mut mixed =
                ArrayViewMut2::from_shape(shape, &mut results[start(&made, item, head)..])
                    .expect("a head");
            let mask = mask.as_ref().map(|mask| head_of(mask, item, head));
            for rows in
                (0..queries).step_by(at_once).map(|first| first..queries.min(first + at_once))
            {
                let (scores, weights) =
                    (&mut scores[..rows.len() * keys], &mut weights[..rows.len() * keys]);
                let products =
                    ArrayViewMut2::from_shape((rows.len(), keys), &mut *scores).expect("room");
                multiply(
                    head_of(&q, item, head).slice(s![rows.clone(), ..]),
                    head_of(&k, item, head / group).t(),
                    products,
                );
                scale(attention, scores);
                let biased = |(row, scores)| {
                    let mask = mask.as_ref().map(|mask| mask.row(row));
                    (!bias(attention.is_causal, scores, mask, first_query + row)).then_some(row)
                };
                let blind =
                    Vec::from_iter(rows.clone().zip(scores.chunks_mut(keys)).filter_map(biased));
                T::weigh(scores, weights, keys);
                let weights = ArrayView2::from_shape((rows.len(), keys), weights).expect("room");
                multiply(weights, head_of(&v, item, head / group), mixed.slice_mut(s![rows, ..]));
                blind.into_iter().for_each(|row| mixed.row_mut(row).fill(T::zero()));
            }
        }
    });
    Ok(())
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn scale<T: Float>(attention: Attention, scores: &mut [T]) {
    let Attention { scale, softcap, .. } = attention;
    if softcap == 0.0 {
        scores.iter_mut().for_each(|score| *score = *score * T::of(scale));
    } else {
        let capped = |score: T| T::of(softcap * tanh(score.into() * scale / softcap));
        scores.iter_mut().for_each(|score| *score = capped(*score));
    }
}

/// Masks the scores of one `query`. Returns whether it may see any key.
fn bias<T: Float>(
    is_causal: bool,
    scores: &mut [T],
    mask: Option<ArrayView1<T>>,
    query: usize,
) -> bool {
    let hidden = T::of(f64::NEG_INFINITY);
    let reach = if is_causal { scores.len().min(query + 1) } else { scores.len() };
    scores[reach..].iter_mut().for_each(|score| *score = *score + hidden);
    let Some(mask) = mask else { return true };
    ArrayViewMut1::from(scores).zip_mut_with(&mask, |score, &bias| *score = *score + bias);
    // A NaN or +inf out of reach adds up to NaN, and so is seen too.
    let is_seen = |(key, &bias): (usize, &T)| {
        (if key < reach { bias } else { bias + hidden }).into() != f64::NEG_INFINITY
    };
    mask.iter().enumerate().any(is_seen)
}
