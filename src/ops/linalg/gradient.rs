//! The gradients of products: each factor's is the product of the other with what arrives.

use std::collections::BTreeSet;

use super::equation::{Equation, Label};
use crate::ir::Attr;
use crate::ops::{Tape, Term};
use crate::tensor::shape;

/// Those of `a` and `b`, in their own shapes, when `g` arrives at NumPy's matmul of the two.
pub(in crate::ops) fn of_product<'a>(a: Term<'a>, b: Term<'a>, g: Term<'a>) -> [Term<'a>; 2] {
    let (own_a, own_b, result) = (a.shape(), b.shape(), g.shape());
    let depth = own_a[own_a.len() - 1];
    let (lhs, rhs, product) = if own_b.len() <= 2 {
        // One matrix serves the whole batch, so the batch is only more rows.
        let (rows, columns) =
            (shape::count(&own_a[..own_a.len() - 1]), *own_b.get(1).unwrap_or(&1));
        (vec![rows, depth], vec![depth, columns], vec![rows, columns])
    } else if own_a.len() == 1 {
        let (batch, columns) = result.split_at(result.len() - 1);
        (vec![1, depth], own_b.clone(), [batch, &[1], columns].concat())
    } else {
        (own_a.clone(), own_b.clone(), result)
    };
    let (a, b, g) = (a.reshaped(&lhs), b.reshaped(&rhs), g.reshaped(&product));
    [
        g.with("MatMul", b.transposed()).summed_to(&lhs).reshaped(&own_a),
        a.transposed().with("MatMul", g).summed_to(&rhs).reshaped(&own_b),
    ]
}

pub(super) fn matmul(tape: Tape) {
    let gradients = of_product(tape.operand(0), tape.operand(1), tape.arriving());
    (0..2).for_each(|slot| tape.give(slot, || gradients[slot]));
}

pub(super) fn gemm(tape: Tape, transposes: [bool; 2], alpha: f64, beta: f64) {
    let tape = tape.widened();
    let turned = |slot: usize, term| match transposes[slot] && tape.shape(slot).len() > 1 {
        true => Term::transposed(term),
        false => term,
    };
    let times = |term, factor: f64| if factor == 1.0 { term } else { term * factor };
    let [a, b] = [0, 1].map(|slot| turned(slot, tape.operand(slot)));
    let gradients = of_product(a, b, times(tape.arriving(), alpha));
    (0..2).for_each(|slot| tape.give(slot, || turned(slot, gradients[slot])));
    tape.give(2, || times(tape.arriving(), beta));
}

/// Gives nothing to an equation with more labels than there are letters.
pub(super) fn einsum(tape: Tape, equation: &Equation) {
    let letters = Vec::from_iter(equation.extents.keys().zip(('a'..='z').chain('A'..='Z')));
    let spelt = |labels: &[Label]| -> String {
        labels
            .iter()
            .flat_map(|label| letters.iter().find(|it| it.0 == label))
            .map(|it| it.1)
            .collect()
    };
    let slots = 0..equation.inputs.len();
    for slot in slots.clone().filter(|_| letters.len() == equation.extents.len()) {
        tape.give(slot, || {
            let others = Vec::from_iter(slots.clone().filter(|&other| other != slot));
            let terms = others.iter().map(|&other| &equation.inputs[other]);
            let terms = Vec::from_iter([&equation.output].into_iter().chain(terms));
            let (own, mut elsewhere) =
                (&equation.inputs[slot], BTreeSet::from_iter(terms.iter().copied().flatten()));
            let is_kept = Vec::from_iter(own.iter().map(|label| elsewhere.remove(label)));
            let kept = Vec::from_iter((0..own.len()).filter(|&it| is_kept[it]).map(|it| own[it]));
            let left = Vec::from_iter(terms.iter().map(|term| spelt(term))).join(",");
            let text = Attr::String(format!("{left}->{}", spelt(&kept)));
            let factors = Vec::from_iter(others.iter().map(|&other| tape.operand(other)));
            let product = tape.arriving().op("Einsum", &factors, &[("equation", text)]);

            let mut extents = product.shape().into_iter();
            let aligned =
                is_kept.iter().map(|&kept| kept.then(|| extents.next()).flatten().unwrap_or(1));
            let operand = tape.shape(slot);
            on_diagonals(
                product.reshaped(&Vec::from_iter(aligned)).expanded(&operand),
                own,
                &operand,
            )
        });
    }
}

/// Zero wherever two axes with one label have different indices.
fn on_diagonals<'a>(mut term: Term<'a>, labels: &[Label], operand: &[usize]) -> Term<'a> {
    for (axis, label) in labels.iter().enumerate() {
        if let Some(first) = labels[..axis].iter().position(|other| other == label) {
            let [a, b] = [first, axis].map(|along| {
                let mut column = vec![1; operand.len() - along];
                column[0] = operand[along];
                term.counting(0..operand[along]).reshaped(&column)
            });
            term = term.only_where(a.with("Equal", b));
        }
    }
    term
}
