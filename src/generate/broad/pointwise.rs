//! Elementwise ops, whose operands and attributes follow from their signatures.

use super::{Draft, Recipe, Value, values};
use crate::ir::DEFAULT_OPSET;
use crate::ops::signature::{self, Arity, AttrKind};
use crate::ops::{InPlace, registry};
use crate::tensor::{DType, Tensor, shape};

/// These are listed again, to be drawn more often: compilers rewrite them most.
const COMMON: [&str; 10] =
    ["Add", "Sub", "Mul", "Div", "Cast", "Where", "Pow", "Neg", "Relu", "Max"];

pub(super) fn recipes() -> Vec<(&'static str, Recipe)> {
    let writers = registry::all()
        .filter(|op| !matches!(op.in_place, InPlace::Never | InPlace::Patch | InPlace::View));
    let names = writers.map(|op| op.name).chain(COMMON.repeat(3));
    let defined =
        names.filter(|op| !op.contains('.') && signature::in_force(op, DEFAULT_OPSET).is_some());
    defined.map(|op| (op, elementwise as Recipe)).collect()
}

fn elementwise(draft: &mut Draft, x: &Value) -> Option<()> {
    let (signature, dtype) = (draft.signature, x.dtype());
    match signature.name {
        "Where" => {
            partner(draft, DType::Bool, x);
            draft.spec.inputs.swap(0, 1);
            partner(draft, dtype, x);
        }
        "Clip" => {
            for _ in 0..draft.rng.below(3) {
                match draft.spec.inputs.len() == 1 && draft.rng.one_in(3) {
                    true => draft.spec.inputs.push(String::new()),
                    false => draft.operand(dtype, &[]),
                }
            }
        }
        "PRelu" => {
            let shape = values::narrower(draft.rng, x.shape());
            draft.operand(dtype, &shape);
        }
        "Pow" => {
            let other = draft.choose(&draft.legal(1)).filter(|_| draft.rng.one_in(3));
            partner(draft, other.unwrap_or(dtype), x);
        }
        _ => {
            let repeats = signature.inputs[0].arity == Arity::Repeated;
            let count = if repeats { 1 + draft.rng.below(4) } else { signature.inputs.len() };
            (1..count).for_each(|_| partner(draft, dtype, x));
            draft.rng.shuffle(&mut draft.spec.inputs);
        }
    }
    for attr in &signature.attrs {
        match (attr.name, attr.kind) {
            ("to", _) => {
                let to = *draft.rng.pick(&draft.palette.dtypes);
                draft.set("to", to);
            }
            ("direction", _) => {
                let direction = *draft.rng.pick(&["LEFT", "RIGHT"]);
                draft.set("direction", direction);
            }
            ("approximate", _) => draft.maybe(attr.name, &["tanh"]),
            ("fmod", _) if dtype.is_float() => draft.set("fmod", 1),
            ("saturate", _) => {}
            (_, AttrKind::Int) => draft.maybe(attr.name, &[0, 1]),
            (_, AttrKind::Float) => draft.maybe(attr.name, &[0.25, 0.5, 1.5, 2.0]),
            _ => {}
        }
    }
    Some(())
}

/// Adds an operand that broadcasts with `x`.
fn partner(draft: &mut Draft, dtype: DType, x: &Value) {
    let suits = |it: &Value| it.dtype() == dtype && shape::broadcastable(it.shape(), x.shape());
    match (draft.rng.below(8), draft.existing(suits)) {
        // What a simplifier looks for.
        (0, _) => {
            let value = *draft.rng.pick(&[0.0, -0.0, 1.0, -1.0, 2.0, 0.5]);
            draft.constant(Tensor::scalar(dtype, value));
        }
        (1..=3, Some(value)) => draft.push(value),
        _ => {
            let shape = values::partner(draft.rng, x.shape());
            draft.operand(dtype, &shape);
        }
    }
}
