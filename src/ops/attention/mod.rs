//! The layers of transformers: attention in its several forms, and rotary position embeddings.

mod dot_product;
pub(super) mod flex;
mod gradient;
mod heads;
mod linear;
mod mask;
mod products;
mod rotary;

use super::Rounding::Composite;
use super::Unspecified::{FormulaOverflow, SquareOutOfRange};
use super::{Flow, Meaning, Op};

pub(super) const OPS: &[Op] = &[
    Op::new("Attention", dot_product::attention)
        .rounding(Composite)
        .unspecified(&[SquareOutOfRange])
        .differentiable(),
    Op::new("LinearAttention", linear::linear_attention),
    Op::new("RotaryEmbedding", rotary::rotary_embedding)
        .rounding(Composite)
        .unspecified(&[FormulaOverflow])
        .differentiable(),
    Op::with_meaning(flex::NAME, Meaning::Control(Flow::Attention)),
];
