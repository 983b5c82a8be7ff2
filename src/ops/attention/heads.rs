//! Tensors that hold one vector for each batch item, head and token.

use crate::ops::{Call, OpResult, check_addressable, ensure, refuse};
use crate::tensor::{DType, Tensor, TensorType};

#[derive(Clone, Copy)]
pub(super) struct Heads {
    pub(super) batch: usize,
    pub(super) heads: usize,
    pub(super) tokens: usize,
    pub(super) width: usize,
    /// Stored as `[batch, tokens, heads * width]`, not as `[batch, heads, tokens, width]`.
    pub(super) packed: bool,
}

impl Heads {
    /// An operand in either form. A packed one takes its head count from the attribute `count`.
    pub(super) fn of(call: &Call, slot: usize, count: &str) -> OpResult<Self> {
        let (ty, name) = (call.input(slot), call.input_name(slot));
        match (&ty.shape[..], call.int(count)) {
            (&[batch, heads, tokens, width], stated) => {
                if let Some(stated) = stated.filter(|&stated| stated != 0) {
                    ensure!(stated == heads as i64, "{count} is {stated}, but {name} is {ty}");
                }
                Ok(Self { batch, heads, tokens, width, packed: false })
            }
            (&[batch, tokens, hidden], Some(heads)) => {
                ensure!(
                    heads > 0 && hidden.is_multiple_of(heads as usize),
                    "{name} is {ty}, which does not split into {count} = {heads} heads"
                );
                let heads = heads as usize;
                let split = Self { batch, heads, tokens, width: hidden / heads, packed: true };
                check_addressable(&split.unpacked().ty(ty.dtype))?;
                Ok(split)
            }
            ([_, _, _], None) => refuse!("{name} is {ty}, so {count} must be given"),
            _ => refuse!("{name} must have rank 3 or 4, but is {ty}"),
        }
    }

    pub(super) fn unpacked(self) -> Self {
        Self { packed: false, ..self }
    }

    pub(super) fn shape(self) -> Vec<usize> {
        match self.packed {
            true => vec![self.batch, self.tokens, self.heads.saturating_mul(self.width)],
            false => vec![self.batch, self.heads, self.tokens, self.width],
        }
    }

    pub(super) fn ty(self, dtype: DType) -> TensorType {
        TensorType::new(dtype, self.shape())
    }

    /// The position of a vector's first element.
    pub(super) fn start(self, [item, head, token]: [usize; 3]) -> usize {
        self.width
            * match self.packed {
                true => (item * self.tokens + token) * self.heads + head,
                false => (item * self.heads + head) * self.tokens + token,
            }
    }

    pub(super) fn vector(self, values: &[f64], index: [usize; 3]) -> &[f64] {
        &values[self.start(index)..][..self.width]
    }

    /// The index of every vector that has any elements, in the order of the unpacked form.
    pub(super) fn indices(self) -> impl Iterator<Item = [usize; 3]> {
        let Self { batch, heads, tokens, width, .. } = self;
        let count = if width == 0 { 0 } else { batch * heads * tokens };
        (0..count).map(move |i| [i / tokens / heads, i / tokens % heads, i % tokens])
    }

    /// Rounds a vector into its place in `tensor`.
    pub(super) fn write(
        self,
        tensor: &mut Tensor,
        index: [usize; 3],
        vector: impl IntoIterator<Item = f64>,
    ) {
        let mut writer = tensor.writer();
        for (position, value) in (self.start(index)..).zip(vector) {
            writer.set(position, value);
        }
    }

    /// `1 / sqrt(width)`, by which scores are scaled unless the node says otherwise.
    pub(super) fn usual_scale(self) -> f64 {
        (self.width as f64).sqrt().recip()
    }
}

/// How many of `many` heads share each of `few`.
pub(super) fn sharing(many: usize, few: usize) -> OpResult<usize> {
    ensure!(many.is_multiple_of(few), "{many} heads cannot share {few} heads evenly");
    Ok(many / few.max(1))
}
