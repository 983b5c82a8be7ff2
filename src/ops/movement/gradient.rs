//! The gradient of an op that only moves elements goes back to where each came from.

use crate::ops::{Access, Part, Source, Tape, Term, Walk};
use crate::tensor::shape;

/// For an op that states its parts, or else draws on its first operand alone.
pub(in crate::ops) fn moved(tape: Tape) {
    let Access::Move(parts) = tape.access else { return traced(tape, &[0]) };
    for part in parts {
        tape.may_give_nothing(part.input);
        if let Some(arriving) = tape.arriving_at(part.output).filter(|_| !part.target.is_empty()) {
            tape.give(part.input, || of_part(arriving, part, &tape.shape(part.input)));
        }
    }
}

fn of_part<'a>(arriving: Term<'a>, part: &Part, operand: &[usize]) -> Term<'a> {
    let axes = 0..part.target.rank();
    let own = axes.clone().fold(arriving, |term, axis| term.sliced(axis, part.target.range(axis)));
    let Source::Walks(walks) = &part.source else { return own.reshaped(operand) };
    let repeated = Vec::from_iter(axes.clone().filter(|&axis| walks[axis] == Walk::Repeat));
    let walked = |walk: Walk| if let Walk::Along { axis, .. } = walk { Some(axis) } else { None };
    let mut order = Vec::from_iter(axes.filter(|axis| !repeated.contains(axis)));
    order.sort_by_key(|&axis| walked(walks[axis]));
    let mut extents = vec![1; operand.len()];
    for (walk, len) in walks.iter().zip(part.target.shape()) {
        walked(*walk).inspect(|&axis| extents[axis] = len);
    }
    let mut term = own.sum(&repeated);
    if !order.is_sorted() {
        term = term.permuted(&[order, repeated].concat());
    }
    term = term.reshaped(&extents);

    let mut offsets = vec![0; operand.len()];
    for &walk in walks {
        let Walk::Along { axis, start, step } = walk else { continue };
        offsets[axis] = start as i128 + (step.min(0) * (extents[axis] as isize - 1)) as i128;
        if step < 0 {
            term =
                term.op("Slice", &[-1, i64::MIN, axis as i64, -1].map(|it| term.list([it])), &[]);
        }
        term = spaced(term, axis, step.unsigned_abs());
    }
    term.placed(&offsets, operand)
}

/// With `step - 1` zeros after each element along an axis.
fn spaced(term: Term, axis: usize, step: usize) -> Term {
    if step == 1 {
        return term;
    }
    let mut extents = term.shape();
    let [outer, inner] = [&extents[..=axis], &extents[axis + 1..]].map(shape::count);
    extents[axis] *= step;
    term.reshaped(&[outer, 1, inner]).placed(&[0; 3], &[outer, step, inner]).reshaped(&extents)
}

/// For an op whose every result element is a constant or one element of the `data` operands. The op
/// itself shows which, when it is run on those elements' numbers. They start at 1, since the
/// constant is then 0.
pub(in crate::ops) fn traced(tape: Tape, data: &[usize]) {
    let (g, mut operands, mut next) = (tape.arriving(), tape.operands(), 1);
    let mut ranges = Vec::new();
    for &slot in data.iter().filter(|&&slot| tape.node.input(slot).is_some()) {
        let numbers = next..next + shape::count(&tape.shape(slot));
        operands[slot] = Some(g.counting(numbers.clone()).reshaped(&tape.shape(slot)));
        next = numbers.end;
        ranges.push((slot, numbers));
    }
    let all = g.scattered(tape.again(&operands, tape.attrs_without(&["value"]), 1)[0], next);
    for (slot, numbers) in ranges {
        tape.give(slot, || all.sliced(0, numbers).reshaped(&tape.shape(slot)));
    }
}
