//! What Attention adds to a query's scores: its mask, and -inf for each key out of its reach.

use super::heads::Heads;
use crate::ops::{Call, OpResult, Operands, ensure, refuse};
use crate::tensor::{DType, Layout, shape};

pub(super) const MASK: usize = 3;
const LENGTHS: usize = 6;

pub(super) struct Mask {
    scores: Heads,
    /// Of attn_mask, stretched to the scores. It may cover only the leading keys.
    layout: Option<Layout>,
    /// How many keys come before the first query, unless nonpad_kv_seqlen says.
    past: usize,
    /// How far a query reaches to each side of its own position.
    left: Option<i128>,
    right: Option<i128>,
}

impl Mask {
    pub(super) fn of(call: &Call, scores: Heads, past: usize) -> OpResult<Self> {
        let mut layout = None;
        if let Some(mask) = call.optional_input(MASK) {
            let mut covered = scores.shape();
            if let (24.., Some(&keys)) = (call.version(), mask.shape.last()) {
                covered[3] = keys.min(scores.width);
            }
            ensure!(
                shape::broadcasts_to(&mask.shape, &covered),
                "attn_mask is {mask}, which does not broadcast to the scores, {:?}",
                scores.shape()
            );
            layout = Some(Layout::row_major(&mask.shape).broadcast(&covered));
        }
        call.expect_shape(LENGTHS, &[scores.batch])?;
        let (left, right) = (reach(call, "left_window_size")?, reach(call, "right_window_size")?);
        let right = if call.flag("is_causal", false)? { Some(0) } else { right };
        Ok(Self { scores, layout, past, left, right })
    }

    /// How many of the leading keys attn_mask speaks of.
    pub(super) fn covered_keys(&self) -> usize {
        self.layout.as_ref().map_or(0, |layout| layout.shape[3])
    }

    /// Whether it is causal, if it is no more than that and a mask of all the keys.
    pub(super) fn is_plainly_causal(&self) -> Option<bool> {
        let covers_all = self.layout.is_none() || self.covered_keys() == self.scores.width;
        let is_plain =
            covers_all && self.left.is_none() && self.right.is_none_or(|right| right == 0);
        is_plain.then_some(self.right.is_some())
    }

    pub(super) fn has_lengths(call: &Call) -> bool {
        call.optional_input(LENGTHS).is_some()
    }

    pub(super) fn check_lengths(&self, operands: &Operands) -> OpResult<()> {
        let keys = self.scores.width as i128;
        for length in operands.get(LENGTHS).map_or(Vec::new(), |lengths| lengths.widen::<i128>()) {
            ensure!(
                (0..=keys).contains(&length),
                "nonpad_kv_seqlen holds {length}, which is out of range for {keys} keys"
            );
        }
        Ok(())
    }

    /// The bias of each key for one query.
    pub(super) fn biases(&self, operands: &Operands, index: [usize; 3]) -> Vec<f64> {
        let [item, _, token] = index;
        let length = operands.get(LENGTHS).map(|lengths| lengths.at::<i128>(item));
        let first = length.map_or(self.past as i128, |length| length - self.scores.tokens as i128);
        let position = first + token as i128;
        let in_reach = |key: i128| {
            length.is_none_or(|length| key < length)
                && self.left.is_none_or(|left| key >= position - left)
                && self.right.is_none_or(|right| key <= position + right)
        };
        let bias = |key| self.masked(operands, index, key) + allowing(in_reach(key as i128));
        (0..self.scores.width).map(bias).collect()
    }

    fn masked(&self, operands: &Operands, [item, head, token]: [usize; 3], key: usize) -> f64 {
        let Some(layout) = &self.layout else { return 0.0 };
        if key >= layout.shape[3] {
            return allowing(false);
        }
        let steps = [item, head, token, key].into_iter().zip(&layout.strides);
        let value: f64 = operands[MASK].at(steps.map(|(i, &stride)| i * stride as usize).sum());
        if operands[MASK].dtype() == DType::Bool { allowing(value != 0.0) } else { value }
    }
}

fn allowing(allowed: bool) -> f64 {
    if allowed { 0.0 } else { f64::NEG_INFINITY }
}

fn reach(call: &Call, name: &str) -> OpResult<Option<i128>> {
    match call.int(name) {
        None | Some(-1) => Ok(None),
        Some(size @ 0..) => Ok(Some(size.into())),
        Some(size) => refuse!("{name} must be -1 or more, not {size}"),
    }
}
