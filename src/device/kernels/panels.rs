//! The product of two f32 matrices, a panel of the rhs at a time.
//!
//! ndarray would first copy both operands into its own order, which took up to a third of a real
//! model's run. This reads the lhs where it lies. Each result is summed in the same order whatever
//! the shapes and the vector width, so how a node is cut changes no bit.

use std::ops::Range;

use multiversion::multiversion;
use multiversion::target::match_target;
use ndarray::{ArrayView2, ArrayViewMut2, s};

use crate::tensor::{Claim, work};

/// The sums of this many rows of a panel stay in registers.
const ROWS: usize = 4;
/// The most terms that are summed before they are added to the result.
const DEPTH: usize = 512;
/// The f32s in a line of the cache.
const LINE: usize = 16;

/// Returns false, and does nothing, on a processor that cannot multiply and add in one step.
#[multiversion(targets("x86_64+avx512f+fma", "x86_64+avx2+fma"))]
pub(super) fn multiply(
    a: ArrayView2<f32>,
    b: ArrayView2<f32>,
    out: &mut ArrayViewMut2<f32>,
) -> bool {
    let widest = match_target! { "x86_64+avx512f" => 4 * LINE, "x86_64+fma" => LINE, _ => 0 };
    if widest == 0 {
        return false;
    }
    let _copy = Claim::of::<f32>(if a.strides()[1] == 1 { 0 } else { a.len() });
    let a = if a.strides()[1] == 1 { a.into() } else { a.as_standard_layout() };
    let lhs = Vec::from_iter(a.rows().into_iter().map(|row| row.to_slice().expect("a dense row")));
    let rows = out.rows_mut().into_iter();
    let mut results = Vec::from_iter(rows.map(|row| row.into_slice().expect("a dense row")));
    let mut room = vec![0.0; widest * DEPTH.min(b.nrows()) + LINE];
    let aligned = room.as_ptr().align_offset(size_of::<[f32; LINE]>()).min(LINE);
    let room = &mut room[aligned..];
    for terms in runs(b.nrows(), DEPTH) {
        for columns in runs(b.ncols(), widest) {
            let (part, at) =
                (b.slice(s![terms.clone(), columns.clone()]), [terms.start, columns.start]);
            match columns.len().min(widest).div_ceil(LINE) {
                1 => by_panel::<LINE>(&lhs, part, &mut results, at, room),
                2 => by_panel::<{ 2 * LINE }>(&lhs, part, &mut results, at, room),
                3 => by_panel::<{ 3 * LINE }>(&lhs, part, &mut results, at, room),
                _ => by_panel::<{ 4 * LINE }>(&lhs, part, &mut results, at, room),
            }
        }
    }
    true
}

fn runs(len: usize, step: usize) -> impl Iterator<Item = Range<usize>> {
    (0..len).step_by(step).map(move |first| first..len.min(first + step))
}

/// Adds to the results the share of a `part` of the rhs, which starts at this term and column.
#[inline(always)]
fn by_panel<const WIDTH: usize>(
    lhs: &[&[f32]],
    part: ArrayView2<f32>,
    results: &mut [&mut [f32]],
    [term, column]: [usize; 2],
    room: &mut [f32],
) {
    let (panel, width) = (&mut room.as_chunks_mut::<WIDTH>().0[..part.nrows()], part.ncols());
    pack(part, panel);
    for (lhs, results) in lhs.chunks(ROWS).zip(results.chunks_mut(ROWS)) {
        work::spend(panel.len() * ROWS);
        // A last group that is short repeats a row.
        let row = |row: usize| &lhs[row.min(lhs.len() - 1)][term..][..panel.len()];
        let sums = sums([row(0), row(1), row(2), row(3)], panel);
        for (results, sums) in results.iter_mut().zip(&sums) {
            match results[column..].first_chunk_mut::<WIDTH>().filter(|_| width == WIDTH) {
                // Adding zero turns -0 into +0, as a sum that starts from zero would.
                Some(results) if term == 0 => add(results, sums, |_| 0.0),
                Some(results) => add(results, sums, |earlier| earlier),
                None => {
                    add(
                        &mut results[column..][..width],
                        sums,
                        |it| if term == 0 { 0.0 } else { it },
                    )
                }
            }
        }
    }
}

#[inline(always)]
fn add(results: &mut [f32], sums: &[f32], kept: impl Fn(f32) -> f32) {
    results.iter_mut().zip(sums).for_each(|(result, sum)| *result = kept(*result) + sum);
}

#[inline(always)]
fn pack<const WIDTH: usize>(part: ArrayView2<f32>, panel: &mut [[f32; WIDTH]]) {
    if part.ncols() < WIDTH {
        panel.fill([0.0; WIDTH]);
    }
    if part.strides()[1] == 1 {
        for (to, from) in panel.iter_mut().zip(part.rows()) {
            let from = from.to_slice().expect("a dense row");
            match from.first_chunk() {
                Some(whole) => *to = *whole,
                None => to[..from.len()].copy_from_slice(from),
            }
        }
    } else {
        let to = ArrayViewMut2::from_shape((panel.len(), WIDTH), panel.as_flattened_mut());
        to.expect("a panel").slice_mut(s![.., ..part.ncols()]).assign(&part);
    }
}

/// Only without indexing, and apart from its caller, do the sums stay in whole vector registers.
#[multiversion(targets("x86_64+avx512f+fma", "x86_64+avx2+fma"))]
#[inline(never)]
fn sums<const WIDTH: usize>(
    [a, b, c, d]: [&[f32]; ROWS],
    panel: &[[f32; WIDTH]],
) -> [[f32; WIDTH]; ROWS] {
    let mut sums = [[0.0; WIDTH]; ROWS];
    for ((((&a, &b), &c), &d), rhs) in a.iter().zip(b).zip(c).zip(d).zip(panel) {
        for (sums, factor) in sums.iter_mut().zip([a, b, c, d]) {
            for column in 0..WIDTH {
                sums[column] = factor.mul_add(rhs[column], sums[column]);
            }
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;

    use crate::device::kernels::product::multiply;

    #[test]
    fn every_edge_of_a_panel_is_summed() {
        // Small whole numbers, whose sums are exact in any order.
        let matrix = |shape| Array2::from_shape_fn(shape, |(i, j)| (i * 7 + j * 3) as i64 % 11 - 5);
        for (rows, depth, columns) in
            [(1, 1, 1), (5, 513, 17), (4, 3, 64), (7, 9, 97), (2, 2, 113), (3, 4, 35)]
        {
            let (a, b) = (matrix((rows, depth)), matrix((depth, columns)));
            let want = a.dot(&b).mapv(|it| it as f32);
            let [a, b] = [a, b].map(|it| it.mapv(|it| it as f32));
            let [a_turned, b_turned] = [&a, &b].map(|it| it.t().as_standard_layout().into_owned());
            for (a, b) in [(a.view(), b.view()), (a_turned.t(), b_turned.t())] {
                let mut got = Array2::from_elem((rows, columns), f32::NAN);
                multiply(a, b, got.view_mut());
                assert_eq!(got, want);
            }
        }
    }
}
