//! Reductions. The operand streams by in the row-major order of its indices, so the order of
//! summation follows from its shape and never from where its elements lie.

use bytemuck::{cast, cast_slice};
use multiversion::multiversion;

use super::native::{Native, natively};
use super::stream::{CHUNK, Stream};
use crate::device::tile::{Operand, Target};
use crate::error::Result;
use crate::ops::Fold;
use crate::tensor::{Claim, DType, Layout, Positions, Tensor, shape};

/// A row is folded in this many interleaved lanes, which vectorise.
const LANES: usize = 8;

/// `count` is the number of elements behind each result, for a mean. Partial results have none.
pub(super) fn run(
    fold: Fold,
    operand: &Operand,
    axes: &[usize],
    count: Option<usize>,
    result: &mut Target,
) -> Result<()> {
    let (given, made) = (operand.dtype, result.dtype);
    operand.bytes()?;
    let _totals = Claim::of::<[u64; 2]>(result.layout.len());
    let totals: Vec<u64> = match fold {
        Fold::Sum | Fold::Mean if given == DType::F64 => {
            let totals = accumulate(operand, axes, [0.0; 2], |x: f64| [x, 0.0], add_compensated);
            // An infinite total makes the compensation NaN.
            totals
                .into_iter()
                .map(|[total, lost]| cast(if lost.is_nan() { total } else { total + lost }))
                .collect()
        }
        _ => natively!(given, fold_natively(operand, axes, fold)),
    };
    let shape = &result.layout.shape[..];
    let tensor = if given.is_float() {
        let divisor = count.filter(|_| fold == Fold::Mean).unwrap_or(1) as f64;
        Tensor::from_fn(made, shape, |i| cast::<u64, f64>(totals[i]) / divisor)
    } else {
        // Keeping the low bytes wraps.
        Tensor::from_bits(made, shape, |i| {
            if made == DType::Bool { u64::from(totals[i] != 0) } else { totals[i] }
        })
    };
    result.write(tensor.as_bytes());
    Ok(())
}

/// Adds two sums that each carry what their rounding lost.
#[inline]
fn add_compensated([a, a_lost]: [f64; 2], [b, b_lost]: [f64; 2]) -> [f64; 2] {
    let total = a + b;
    let lost = if a.abs() >= b.abs() { (a - total) + b } else { (b - total) + a };
    [total, a_lost + b_lost + if total.is_finite() { lost } else { f64::NAN }]
}

/// The bit pattern of each total.
fn fold_natively<T: Native>(operand: &Operand, axes: &[usize], fold: Fold) -> Vec<u64> {
    let totals = match fold {
        Fold::Sum | Fold::Mean => accumulate(operand, axes, T::ZERO.total(), T::total, Native::add),
        Fold::Product => accumulate(operand, axes, T::ONE.total(), T::total, Native::mul),
        Fold::Max => accumulate(operand, axes, T::LOWEST.total(), T::total, Native::max),
        Fold::Min => accumulate(operand, axes, T::HIGHEST.total(), T::total, Native::min),
    };
    totals.into_iter().map(cast).collect()
}

fn accumulate<T: Native, A: Copy>(
    operand: &Operand,
    axes: &[usize],
    neutral: A,
    widen: impl Fn(T) -> A,
    join: impl Fn(A, A) -> A,
) -> Vec<A> {
    let Rows { totals, firsts, len: row_len, are_folded } = Rows::of(&operand.layout.shape, axes);
    let (mut totals, mut stream) =
        (vec![neutral; totals], Stream::new(operand, &operand.layout.shape));
    let step = |total, x| join(total, widen(x));
    for first_total in firsts {
        let mut lanes = [neutral; LANES];
        for start in (0..row_len).step_by(CHUNK) {
            let chunk = cast_slice(stream.take(CHUNK.min(row_len - start), &[]));
            if are_folded {
                let (groups, rest) = chunk.as_chunks::<LANES>();
                lanes = fold_groups(lanes, groups, step);
                fold_into(&mut lanes, rest, step);
            } else {
                fold_into(&mut totals[first_total + start..], chunk, step);
            }
        }
        if are_folded {
            totals[first_total] = lanes.into_iter().take(row_len).fold(totals[first_total], &join);
        }
    }
    totals
}

/// A row is the trailing axes that are all folded, or all kept.
struct Rows {
    /// How many results there are.
    totals: usize,
    /// For each row, the first of the results that it goes into.
    firsts: Positions,
    len: usize,
    are_folded: bool,
}

impl Rows {
    fn of(extents: &[usize], axes: &[usize]) -> Self {
        let kept = shape::collapsed(extents, axes);
        let are_folded = axes.last().is_some_and(|&axis| axis + 1 == extents.len());
        let outer = (0..extents.len())
            .rfind(|axis| axes.contains(axis) != are_folded)
            .map_or(0, |axis| axis + 1);
        // An empty operand may have a vast number of empty rows.
        let walked = if extents.contains(&0) { extents.len() } else { outer };
        let firsts = Layout::row_major(&kept).broadcast(extents).leading(walked).positions();
        Self {
            totals: shape::count(&kept),
            firsts,
            len: shape::count(&extents[outer..]),
            are_folded,
        }
    }
}

/// Folds the `term` of each element, in interleaved parts that vectorise. The order follows from the
/// length alone.
#[inline(always)]
pub(super) fn fold_lane<T: Copy, A: Copy>(
    lane: &[T],
    neutral: A,
    term: impl Fn(T) -> A,
    join: impl Fn(A, A) -> A,
) -> A {
    const PARTS: usize = 16;
    let ((groups, rest), mut parts) = (lane.as_chunks::<PARTS>(), [neutral; PARTS]);
    for group in groups {
        for part in 0..PARTS {
            parts[part] = join(parts[part], term(group[part]));
        }
    }
    // Written out, since a loop over the halves would keep the parts in memory.
    let mut halve = |half: usize| {
        (0..half).for_each(|part| parts[part] = join(parts[part], parts[part + half]));
    };
    halve(8);
    halve(4);
    halve(2);
    halve(1);
    rest.iter().fold(parts[0], |total, &x| join(total, term(x)))
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn fold_groups<T: Copy, A: Copy>(
    start: [A; LANES],
    groups: &[[T; LANES]],
    step: impl Fn(A, T) -> A,
) -> [A; LANES] {
    let mut lanes = start;
    for group in groups {
        for lane in 0..LANES {
            lanes[lane] = step(lanes[lane], group[lane]);
        }
    }
    lanes
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn fold_into<T: Copy, A: Copy>(totals: &mut [A], elements: &[T], step: impl Fn(A, T) -> A) {
    for (total, &x) in totals.iter_mut().zip(elements) {
        *total = step(*total, x);
    }
}
