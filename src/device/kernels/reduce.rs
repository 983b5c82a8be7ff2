//! Reductions. The operand streams by in the row-major order of its indices, so the order of
//! summation follows from its shape and never from where its elements lie.

use bytemuck::{cast, cast_slice_mut};

use super::native::{Native, natively};
use super::{CHUNK, Cursor, Tile};
use crate::error::Result;
use crate::ops::Fold;
use crate::plan::View;
use crate::tensor::{DType, Layout, Tensor, shape};

/// A row is folded in this many interleaved lanes, which vectorise.
const LANES: usize = 8;

/// `count` is the number of elements behind each result, for a mean. Partial results have none.
pub(super) fn run(
    tile: &mut Tile,
    fold: Fold,
    operand: &View,
    axes: &[usize],
    count: Option<usize>,
    result: &View,
) -> Result<()> {
    let (given, made) = (tile.dtype(operand), tile.dtype(result));
    let totals: Vec<u64> = match fold {
        Fold::Sum | Fold::Mean if given == DType::F64 => {
            let totals =
                accumulate(tile, operand, axes, [0.0; 2], |x: f64| [x, 0.0], add_compensated)?;
            // An infinite total makes the compensation NaN.
            totals
                .into_iter()
                .map(|[total, lost]| cast(if lost.is_nan() { total } else { total + lost }))
                .collect()
        }
        _ => natively!(given, fold_natively(tile, operand, axes, fold))?,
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
    tile.write_tensor(result, &tensor)
}

/// Adds two sums that each carry what their rounding lost.
#[inline]
fn add_compensated([a, a_lost]: [f64; 2], [b, b_lost]: [f64; 2]) -> [f64; 2] {
    let total = a + b;
    let lost = if a.abs() >= b.abs() { (a - total) + b } else { (b - total) + a };
    [total, a_lost + b_lost + if total.is_finite() { lost } else { f64::NAN }]
}

/// The bit pattern of each total.
fn fold_natively<T: Native>(
    tile: &Tile,
    operand: &View,
    axes: &[usize],
    fold: Fold,
) -> Result<Vec<u64>> {
    let totals = match fold {
        Fold::Sum | Fold::Mean => {
            accumulate(tile, operand, axes, T::ZERO.total(), T::total, Native::add)
        }
        Fold::Product => accumulate(tile, operand, axes, T::ONE.total(), T::total, Native::mul),
        Fold::Max => accumulate(tile, operand, axes, T::LOWEST.total(), T::total, Native::max),
        Fold::Min => accumulate(tile, operand, axes, T::HIGHEST.total(), T::total, Native::min),
    };
    Ok(totals?.into_iter().map(cast).collect())
}

#[inline]
fn accumulate<T: Native, A: Copy>(
    tile: &Tile,
    operand: &View,
    axes: &[usize],
    neutral: A,
    widen: impl Fn(T) -> A,
    join: impl Fn(A, A) -> A,
) -> Result<Vec<A>> {
    let extents = &operand.layout.shape;
    let kept = shape::collapsed(extents, axes);
    let mut totals = vec![neutral; shape::count(&kept)];
    if operand.layout.len() == 0 {
        return Ok(totals);
    }
    // A row is the trailing axes that are all folded, or all kept.
    let folds_rows = axes.last().is_some_and(|&axis| axis + 1 == extents.len());
    let outer = (0..extents.len())
        .rfind(|axis| axes.contains(axis) != folds_rows)
        .map_or(0, |axis| axis + 1);
    let row_len = shape::count(&extents[outer..]);
    let rows =
        Layout::row_major(&kept).broadcast(extents).permuted(&(0..outer).collect::<Vec<_>>());

    let (mut cursor, mut register) = (Cursor::new(operand), vec![T::ZERO; row_len.min(CHUNK)]);
    for first_total in rows.positions() {
        let mut lanes = [neutral; LANES];
        for start in (0..row_len).step_by(CHUNK) {
            let chunk = &mut register[..CHUNK.min(row_len - start)];
            tile.read(&mut cursor, cast_slice_mut(chunk))?;
            let fold_into = |totals: &mut [A], elements: &[T]| {
                totals
                    .iter_mut()
                    .zip(elements)
                    .for_each(|(total, &x)| *total = join(*total, widen(x)));
            };
            if folds_rows {
                let (groups, rest) = chunk.as_chunks::<LANES>();
                groups.iter().for_each(|group| fold_into(&mut lanes, group));
                fold_into(&mut lanes, rest);
            } else {
                fold_into(&mut totals[first_total + start..], chunk);
            }
        }
        if folds_rows {
            totals[first_total] = lanes.into_iter().take(row_len).fold(totals[first_total], &join);
        }
    }
    Ok(totals)
}
