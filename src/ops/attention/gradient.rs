//! The gradients of Attention and RotaryEmbedding. The first takes tensors as `[batch, key heads, group, tokens, width]`, so
//! that the query heads of a group broadcast against their one key head.

use super::dot_product::{Attention, PAST_KEY, PAST_VALUE, ScoresAfter};
use super::heads::Heads;
use super::mask::MASK;
use crate::ops::linalg::of_product;
use crate::ops::nn::of_softmax;
use crate::ops::term::int;
use crate::ops::{Tape, Term};

impl Heads {
    fn unpack(self, term: Term) -> Term {
        let Self { batch, heads, tokens, width, packed } = self;
        if packed { term.reshaped(&[batch, tokens, heads, width]).swapped(1, 2) } else { term }
    }

    fn pack(self, term: Term) -> Term {
        let term = term.reshaped(&self.unpacked().shape());
        if self.packed { term.swapped(1, 2).reshaped(&self.shape()) } else { term }
    }
}

impl Attention {
    pub(super) fn rule<'a>(&self, tape: Tape<'a>) {
        let (tape, products) = (tape.widened(), self.products);
        let grouped = |term: Term<'a>| {
            let (extents, heads) = (term.shape(), products.k.heads);
            term.reshaped(&[extents[0], heads, extents[1] / heads, extents[2], extents[3]])
        };
        let caches = [(1, PAST_KEY, self.new_keys), (2, PAST_VALUE, self.new_values)];
        let [k, v] = caches.map(|(slot, past, heads)| {
            let new = heads.unpack(tape.operand(slot));
            let joined = |past: Term<'a>| past.op("Concat", &[new], &[("axis", int(2))]);
            grouped(tape.optional_operand(past).map_or(new, joined))
        });
        let q = grouped(products.q.unpack(tape.operand(0)));
        let g = tape.arriving_at(0).unwrap_or_else(|| q.filled(&products.result().shape(), 0.0));
        // The op itself gives the scores, so its masks need not be spelt out again.
        let scores_after = |step: ScoresAfter| {
            let mut attrs = tape.attrs_without(&["qk_matmul_output_mode", "softmax_precision"]);
            attrs.push(("qk_matmul_output_mode".to_owned(), int(step as usize)));
            grouped(tape.again(&tape.operands(), attrs, 4)[3])
        };
        let with_shown = |step, term: Term<'a>| {
            let shown = tape.arriving_at(3).filter(|_| self.shown == Some(step));
            shown.map_or(term, |shown| term + grouped(shown))
        };

        let weights = scores_after(ScoresAfter::Softmax);
        let [of_weights, of_v] = of_product(weights, v, grouped(products.result().unpack(g)));
        let of_weights = with_shown(ScoresAfter::Softmax, of_weights);
        let of_biased = with_shown(ScoresAfter::Bias, of_softmax(of_weights, weights, &[4]));
        tape.give(MASK, || {
            of_biased.reshaped(&products.scores().shape()).sliced(3, 0..self.mask.covered_keys())
        });
        let mut of_scores = with_shown(ScoresAfter::Cap, of_biased);
        if self.softcap != 0.0 {
            let tanh = scores_after(ScoresAfter::Cap) / self.softcap;
            of_scores = of_scores * ((1.0 - tanh) * (1.0 + tanh));
        }
        let of_product_itself = with_shown(ScoresAfter::Product, of_scores) * products.scale;
        let [of_q, of_k] = of_product(q, k.transposed(), of_product_itself);
        tape.give(0, || products.q.pack(of_q));

        let wholes = [(products.k, of_k.transposed()), (products.v, of_v)];
        for ((slot, past, new), (whole, gradient)) in caches.into_iter().zip(wholes) {
            let gradient = gradient.reshaped(&whole.shape());
            let gradient = tape.arriving_at(slot).map_or(gradient, |present| gradient + present);
            let earlier = whole.tokens - new.tokens;
            tape.give(past, || gradient.sliced(2, 0..earlier));
            tape.give(slot, || new.pack(gradient.sliced(2, earlier..whole.tokens)));
        }
    }
}

/// A rotation is undone by the opposite one. `turned` elements of each of the heads `x` are in pairs.
pub(super) fn rotary<'a>(tape: Tape<'a>, x: Heads, turned: usize, interleaved: bool) {
    let mut operands = tape.operands();
    (operands[0], operands[2]) = (Some(tape.arriving()), Some(-tape.operand(2)));
    tape.give(0, || tape.again(&operands, tape.attrs_without(&[]), 1)[0]);

    let (tape, pairs) = (tape.widened(), turned / 2);
    let halves = |term: Term<'a>| {
        let (within, axis) = if interleaved { ([pairs, 2], 4) } else { ([2, pairs], 3) };
        let paired = x.unpack(term).sliced(3, 0..turned);
        let paired = paired.reshaped(&[x.batch, x.heads, x.tokens, within[0], within[1]]);
        [0..1, 1..2].map(|half| paired.sliced(axis, half))
    };
    let ([a, b], [of_a, of_b]) = (halves(tape.operand(0)), halves(tape.arriving()));
    for (slot, by_head) in [(1, of_a * a + of_b * b), (2, of_b * a - of_a * b)] {
        let (by_token, cache) = ([x.batch, x.tokens, pairs], tape.shape(slot));
        tape.give(slot, || {
            let gradient = by_head.sum(&[1]).reshaped(&by_token);
            let Some(ids) = tape.optional_operand(3) else { return gradient };
            let rows = ids.reshaped(&[&ids.shape()[..], &[1]].concat());
            let positions = rows * ids.list([pairs]) + ids.list(0..pairs);
            gradient.scattered(positions.expanded(&by_token), cache[0] * pairs).reshaped(&cache)
        });
    }
}
