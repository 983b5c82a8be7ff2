//! Sums and dot products. Like NumPy's they start from +0, so none gives -0.

use ndarray::linalg::general_mat_mul;
use ndarray::{ArrayView2, ArrayViewMut2};

use crate::tensor::{DType, Wide, work};

/// Neumaier's compensated sum. For integers the compensation stays zero.
pub(super) struct Total<W> {
    rounded: W,
    lost: W,
}

impl<W: Wide> Total<W> {
    pub(super) fn of(first: W) -> Self {
        Self { rounded: first, lost: W::ZERO }
    }

    #[inline]
    pub(super) fn add(&mut self, term: W) {
        // Knuth's two-sum finds the rounding error without comparing magnitudes.
        let next = self.rounded.plus(term);
        let taken = next.minus(self.rounded);
        self.lost = self.lost.plus(self.rounded.minus(next.minus(taken)).plus(term.minus(taken)));
        self.rounded = next;
    }

    pub(super) fn value(&self) -> W {
        // An infinite total makes the compensation NaN, and adding a zero would lose a -0.
        let Self { rounded, lost } = *self;
        if lost.is_nan() || lost == W::ZERO { rounded } else { rounded.plus(lost) }
    }
}

pub(super) fn sum<W: Wide>(terms: impl IntoIterator<Item = W>) -> W {
    let mut total = Total::of(W::ZERO);
    let mut count = 0;
    terms.into_iter().for_each(|term| {
        total.add(term);
        count += 1;
        if count == work::STEPS_PER_LOOK {
            work::spend(std::mem::take(&mut count));
        }
    });
    work::spend(count + 1);
    total.value()
}

/// NaN if there are no terms. It does not overflow where only the sum would.
pub(super) fn mean(terms: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let count = terms.len() as f64;
    let total = sum(terms.clone());
    if total.is_finite() {
        return total / count;
    }
    let scale = 2f64.powi(64);
    sum(terms.map(|term| term / scale)) / count * scale
}

/// The dot product of two runs of equal length, which were widened from `dtype`.
pub(super) fn dot<W: Wide>(dtype: DType, a: &[W], b: &[W]) -> W {
    let product = |(a, b): (&W, &W)| a.times(*b);
    if dtype == DType::F64 {
        return sum(a.iter().zip(b).map(product));
    }
    work::spend(a.len() + 1);
    // Narrower floats multiply exactly in f64, and leave it 29 bits or more to spare for the sum.
    // Four totals let the additions overlap.
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let [mut p, mut q, mut r, mut s] = [W::ZERO; 4];
    for (a, b) in a_fours.iter().zip(b_fours) {
        p = p.plus(a[0].times(b[0]));
        q = q.plus(a[1].times(b[1]));
        r = r.plus(a[2].times(b[2]));
        s = s.plus(a[3].times(b[3]));
    }
    a_rest.iter().zip(b_rest).map(product).fold(p.plus(q).plus(r.plus(s)), W::plus)
}

/// The dot product of each run of `depth` elements in `a` with each in `b`, in row-major order.
pub(super) fn dots<W: Wide>(dtype: DType, a: &[W], b: &[W], depth: usize, products: &mut [W]) {
    /// With fewer multiplications, or fewer runs on either side, a product of matrices is no quicker.
    const LEAST: [usize; 2] = [1 << 16, 8];
    if depth == 0 {
        return products.fill(W::ZERO);
    }
    let (rows, columns) = (a.len() / depth, b.len() / depth);
    let is_large = products.len() * depth >= LEAST[0] && rows.min(columns) >= LEAST[1];
    // It is as exact as `dot`, whose bound holds for any order of the sum.
    if let (true, Some(a), Some(b), Some(sums)) =
        (is_large && dtype != DType::F64, W::floats(a), W::floats(b), W::floats_mut(products))
    {
        work::spend(sums.len() * depth);
        let [a, b] = [a, b]
            .map(|it| ArrayView2::from_shape((it.len() / depth, depth), it).expect("whole runs"));
        general_mat_mul(
            1.0,
            &a,
            &b.t(),
            0.0,
            &mut ArrayViewMut2::from_shape((rows, columns), &mut *sums).expect("room"),
        );
        return sums.iter_mut().for_each(|sum| *sum += 0.0);
    }
    let pairs = a.chunks(depth).flat_map(|a| b.chunks(depth).map(move |b| (a, b)));
    products.iter_mut().zip(pairs).for_each(|(product, (a, b))| *product = dot(dtype, a, b));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_terms_survive_cancellation() {
        assert_eq!(sum([1.0, 1e100, 1.0, -1e100]), 2.0);
        assert_eq!(dot(DType::F64, &[1.0, 1e50, -1e50], &[3.0, 1e50, 1e50]), 3.0);
    }

    #[test]
    fn infinities_and_zeros_are_numpys() {
        assert_eq!(sum([1.0, f64::INFINITY, 1.0]), f64::INFINITY);
        assert_eq!(sum([f64::MIN, f64::MIN]), f64::NEG_INFINITY);
        assert!(sum([f64::INFINITY, f64::NEG_INFINITY]).is_nan());
        assert!(sum([-0.0f64, -0.0]).is_sign_positive());
    }
}
