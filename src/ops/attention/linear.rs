//! LinearAttention: each head keeps a matrix, which every token updates and then reads.

use super::heads::{Heads, sharing};
use crate::ops::{Call, OpResult, Operands, Prepared, ensure, refuse};
use crate::tensor::{Claim, Tensor, TensorType, work};

const PAST_STATE: usize = 3;
const DECAY: usize = 4;
const BETA: usize = 5;

struct Recurrence {
    q: Heads,
    k: Heads,
    v: Heads,
    result: Heads,
    /// Its width is 1 if one decay serves the whole of a head's state.
    decay: Option<Heads>,
    /// It has one head if one rate serves them all.
    beta: Option<Heads>,
    scale: f64,
    /// The result, the last state and, if it is asked for, the state after each token.
    outputs: Vec<TensorType>,
}

pub(super) fn linear_attention(call: &Call) -> OpResult<Prepared> {
    let [q_type, k_type, v_type] = [0, 1, 2].map(|slot| call.input(slot));
    ensure!(
        [q_type, k_type, v_type]
            .iter()
            .all(|ty| ty.rank() == 3 && ty.shape[..2] == q_type.shape[..2]),
        "{q_type}, {k_type} and {v_type} must have rank 3, one batch size and one length"
    );
    let has_own_heads = call.int("v_num_heads").is_some_and(|count| count != 0);
    let (q, k) = (Heads::of(call, 0, "q_num_heads")?, Heads::of(call, 1, "kv_num_heads")?);
    let v = Heads::of(call, 2, if has_own_heads { "v_num_heads" } else { "kv_num_heads" })?;
    ensure!(q.width == k.width, "a query head has size {}, but a key head {}", q.width, k.width);
    ensure!(k.width > 0 && v.width > 0, "a head of {k_type} or {v_type} has size 0");
    ensure!(
        !has_own_heads || q.heads == k.heads,
        "with v_num_heads, q_num_heads and kv_num_heads must be equal"
    );
    let result = Heads { heads: q.heads.max(v.heads), ..v };
    sharing(q.heads, k.heads)?;
    sharing(v.heads, k.heads)?;

    let rule = call.string("update_rule").unwrap_or("gated_delta");
    let (decays, corrects) = match rule {
        "linear" => (false, false),
        "gated" => (true, false),
        "delta" => (false, true),
        "gated_delta" => (true, true),
        _ => refuse!("update_rule must be linear, gated, delta or gated_delta, not {rule:?}"),
    };
    let per_head = Heads { width: 1, ..v };
    let gate = |slot, is_needed: bool, other: Heads| -> OpResult<_> {
        let name = call.input_name(slot);
        let Some(ty) = call.optional_input(slot) else {
            ensure!(!is_needed, "the rule {rule} needs {name}");
            return Ok(None);
        };
        ensure!(is_needed, "the rule {rule} takes no {name}");
        let form = [per_head, other].into_iter().find(|form| form.shape() == ty.shape);
        let (a, b) = (per_head.shape(), other.shape());
        ensure!(form.is_some(), "{name} must have shape {a:?} or {b:?}, but is {ty}");
        Ok(form)
    };
    let decay = gate(DECAY, decays, Heads { width: k.width, ..v })?;
    let beta = gate(BETA, corrects, Heads { heads: 1, ..per_head })?;
    // A hint to kernels, which changes no result.
    call.int("chunk_size");

    let state = [v.batch, v.heads, k.width, v.width];
    call.expect_shape(PAST_STATE, &state)?;
    let state_dtype = call.optional_input(PAST_STATE).unwrap_or(q_type).dtype;
    let mut outputs = vec![result.ty(q_type.dtype), TensorType::new(state_dtype, state)];
    if call.output_count() == 3 {
        outputs.push(TensorType::new(state_dtype, [&[v.batch, v.tokens], &state[1..]].concat()));
    }
    ensure!(call.output_count() >= 2, "it must have the output present_state");
    let scale = call.float("scale").filter(|&scale| scale != 0.0).unwrap_or(q.usual_scale());
    let recurrence = Recurrence { q, k, v, result, decay, beta, scale, outputs: outputs.clone() };
    Prepared::several(outputs, move |operands| Ok(recurrence.evaluate(operands)))
}

impl Recurrence {
    fn evaluate(&self, operands: &Operands) -> Vec<Tensor> {
        let zeros = |ty: &TensorType| Tensor::zeros(ty.dtype, ty.shape.clone());
        let mut results: Vec<_> = self.outputs.iter().map(zeros).collect();
        let widened: usize = (0..3).map(|slot| operands[slot].len()).sum();
        let _scratch =
            Claim::of::<f64>(widened + results[1].len().min(self.k.width * self.v.width));
        let [q, k, v] = [0, 1, 2].map(|slot| operands[slot].widen::<f64>());
        let states = Heads { width: self.k.width * self.v.width, ..self.v };
        let last = Heads { tokens: 1, ..states };
        let readers = self.result.heads / self.v.heads;

        for [item, head, _] in last.indices() {
            let start = last.start([item, head, 0]);
            let initial = |i| operands.get(PAST_STATE).map_or(0.0, |past| past.at(start + i));
            let mut state: Vec<f64> = (0..states.width).map(initial).collect();
            for token in 0..self.v.tokens {
                let index = [item, head, token];
                let key = self.k.vector(&k, [item, head / (self.v.heads / self.k.heads), token]);
                self.update(&mut state, key, self.v.vector(&v, index), operands, index);
                for reader in head * readers..(head + 1) * readers {
                    let query = [item, reader / (self.result.heads / self.q.heads), token];
                    let read = self.read(&state, self.q.vector(&q, query));
                    let scaled = read.into_iter().map(|x| x * self.scale);
                    self.result.write(&mut results[0], [item, reader, token], scaled);
                }
                if let Some(history) = results.get_mut(2) {
                    states.write(history, index, state.iter().copied());
                }
            }
            last.write(&mut results[1], [item, head, 0], state);
        }
        results
    }

    /// `state` has a row per element of the key.
    fn update(
        &self,
        state: &mut [f64],
        key: &[f64],
        value: &[f64],
        operands: &Operands,
        index @ [item, head, token]: [usize; 3],
    ) {
        if let Some(decay) = self.decay {
            for (i, row) in state.chunks_mut(self.v.width).enumerate() {
                let kept = operands[DECAY].at::<f64>(decay.start(index) + i % decay.width).exp();
                row.iter_mut().for_each(|x| *x *= kept);
            }
        }
        let mut change = value.to_vec();
        if let Some(beta) = self.beta {
            let rate: f64 = operands[BETA].at(beta.start([item, head % beta.heads, token]));
            let recalled = self.read(state, key);
            change.iter_mut().zip(recalled).for_each(|(x, recalled)| *x = rate * (*x - recalled));
        }
        for (row, weight) in state.chunks_mut(self.v.width).zip(key) {
            row.iter_mut().zip(&change).for_each(|(x, change)| *x += weight * change);
        }
    }

    /// The rows of `state`, weighted and summed. The op has no f64 form, so a plain sum will do.
    fn read(&self, state: &[f64], weights: &[f64]) -> Vec<f64> {
        work::spend(state.len());
        let mut totals = vec![0.0; self.v.width];
        for (row, weight) in state.chunks(self.v.width).zip(weights) {
            totals.iter_mut().zip(row).for_each(|(total, x)| *total += weight * x);
        }
        totals
    }
}
