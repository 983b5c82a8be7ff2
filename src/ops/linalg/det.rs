//! Determinants, by elimination in twice the precision of f64, since elimination cancels digits.

use crate::ops::extended::Extended;
use crate::ops::{Call, OpResult, Prepared, ensure, refuse};
use crate::tensor::{Claim, Tensor, TensorType, work};

pub(super) fn det(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let [ref batch @ .., rows, size] = x.shape[..] else { refuse!("{x} holds no matrix") };
    ensure!(rows == size, "the matrices of {x} are not square");
    let output = TensorType::new(x.dtype, batch);
    Prepared::single(output.clone(), move |operands| {
        Ok(Tensor::from_fn(output.dtype, output.shape.clone(), |matrix| {
            let _scratch = Claim::of::<(f64, Extended)>(size * size);
            let elements = (0..size * size).map(|i| operands[0].at(matrix * size * size + i));
            determinant(elements.collect(), size)
        }))
    })
}

fn determinant(mut elements: Vec<f64>, size: usize) -> f64 {
    if elements.iter().any(|x| x.is_nan()) {
        return f64::NAN;
    }
    // Powers of two are kept apart, so that nothing overflows on the way to a result that fits.
    let mut exponent = 0i32;
    for row in elements.chunks_mut(size.max(1)) {
        let powers = row.iter().filter(|x| x.is_finite() && **x != 0.0).map(|&x| libm::frexp(x).1);
        let (least, most) = (powers.clone().min().unwrap_or(0), powers.max().unwrap_or(0));
        let middle = ((least + most) / 2).max(most - 1000);
        row.iter_mut().for_each(|x| *x = libm::scalbn(*x, -middle));
        exponent += middle;
    }
    let mut a: Vec<_> = elements.into_iter().map(Extended::from).collect();
    let mut product = Extended::from(1.0);
    for k in 0..size {
        let magnitude = |row: &usize| a[row * size + k].0.abs();
        let best = (k..size).max_by(|i, j| magnitude(i).total_cmp(&magnitude(j))).unwrap_or(k);
        if best != k {
            (k..size).for_each(|j| a.swap(k * size + j, best * size + j));
            product = product.negated();
        }
        let pivot = a[k * size + k];
        if pivot.0 == 0.0 {
            return if product.0.is_finite() { 0.0 } else { f64::NAN };
        }
        for i in k + 1..size {
            work::spend(size - k);
            let factor = a[i * size + k].over(pivot);
            for j in k + 1..size {
                a[i * size + j] = a[i * size + j].minus(factor.times(a[k * size + j]));
            }
        }
        product = product.times(pivot);
        let power = libm::frexp(product.0).1;
        product = Extended(libm::scalbn(product.0, -power), libm::scalbn(product.1, -power));
        exponent += power;
    }
    libm::scalbn(product.0, exponent)
}
