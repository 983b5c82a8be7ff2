//! The two products of dot-product attention: queries with keys, and weights with values.

use super::heads::{Heads, sharing};
use crate::ops::sum::{dot, sum};
use crate::ops::{Call, OpResult, ensure};
use crate::tensor::{Claim, DType, work};

#[derive(Clone, Copy)]
pub(super) struct Products {
    pub(super) q: Heads,
    pub(super) k: Heads,
    pub(super) v: Heads,
    /// The query heads for each key head.
    pub(super) group: usize,
    pub(super) scale: f64,
    dtype: DType,
}

impl Products {
    /// From operands 0, 1 and 2.
    pub(super) fn of(call: &Call) -> OpResult<Self> {
        let q = Heads::of(call, 0, "q_num_heads")?;
        let (k, v) = (Heads::of(call, 1, "kv_num_heads")?, Heads::of(call, 2, "kv_num_heads")?);
        let [q_type, k_type, v_type] = [0, 1, 2].map(|slot| call.input(slot));
        ensure!(
            (q.packed, q.batch, q.width) == (k.packed, k.batch, k.width),
            "Q is {q_type} and K is {k_type}, which differ in rank, batch size or head size"
        );
        ensure!(
            k.shape() == Heads { width: k.width, ..v }.shape(),
            "K is {k_type} and V is {v_type}, which differ in more than head size"
        );
        let scale = call.float("scale").unwrap_or(q.usual_scale());
        Ok(Self {
            q,
            k,
            v,
            group: sharing(q.heads, k.heads)?,
            scale,
            dtype: if v_type.dtype == DType::F64 { DType::F64 } else { q_type.dtype },
        })
    }

    /// A score for each query and key.
    pub(super) fn scores(self) -> Heads {
        Heads { width: self.k.tokens, ..self.q.unpacked() }
    }

    pub(super) fn result(self) -> Heads {
        Heads { width: self.v.width, ..self.q }
    }

    /// For the three operands as f64, and a few rows of scores.
    pub(super) fn claim_scratch(self) -> Claim {
        let len = |heads: Heads| heads.ty(self.dtype).len();
        Claim::of::<f64>(
            len(self.q)
                + len(self.k)
                + len(self.v)
                + 3 * self.k.tokens.min(len(self.k) + len(self.v)),
        )
    }

    /// The scaled score of one query against each key.
    pub(super) fn score(self, q: &[f64], k: &[f64], index: [usize; 3]) -> Vec<f64> {
        let (query, [item, head, _]) = (self.q.vector(q, index), index);
        let key = |token| self.k.vector(k, [item, head / self.group, token]);
        (0..self.k.tokens).map(|token| dot(self.dtype, query, key(token)) * self.scale).collect()
    }

    /// The values, mixed by one query's weights.
    pub(super) fn mix(self, weights: &[f64], v: &[f64], [item, head, _]: [usize; 3]) -> Vec<f64> {
        let value = |token| self.v.vector(v, [item, head / self.group, token]);
        if self.dtype == DType::F64 {
            let terms =
                |i| weights.iter().enumerate().map(move |(token, weight)| weight * value(token)[i]);
            return (0..self.v.width).map(|i| sum(terms(i))).collect();
        }
        // As in `dot`, an f64 has digits to spare for the sum of anything narrower.
        work::spend(weights.len() * self.v.width);
        let mut mixed = vec![0.0; self.v.width];
        for (token, weight) in weights.iter().enumerate() {
            mixed.iter_mut().zip(value(token)).for_each(|(total, x)| *total += weight * x);
        }
        mixed
    }
}
