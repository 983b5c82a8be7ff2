//! One step of an optimiser, on any number of tensors at once.

use crate::ops::elementwise::coefficient;
use crate::ops::{Call, OpResult, Prepared, ensure, refuse};
use crate::tensor::{Layout, Tensor, TensorType, Wide, shape};

/// The learning rate and the update count come before the tensors.
const SCALARS: usize = 2;

pub(super) fn adagrad(call: &Call) -> OpResult<Prepared> {
    let (decay, epsilon) =
        (coefficient(call, "decay_factor", 0.0), coefficient(call, "epsilon", 1e-6));
    step(call, move |rate, count, [x, gradient, squares]| {
        let squares = squares + gradient * gradient;
        [x - rate / (1.0 + count * decay) * gradient / (squares.sqrt() + epsilon), squares]
    })
}

pub(super) fn adam(call: &Call) -> OpResult<Prepared> {
    let (alpha, beta) = (coefficient(call, "alpha", 0.9), coefficient(call, "beta", 0.999));
    let epsilon = coefficient(call, "epsilon", 1e-6);
    let kept = 1.0 - coefficient(call, "norm_coefficient_post", 0.0);
    step(call, move |mut rate, count, [x, gradient, average, squares]| {
        let average = alpha * average + (1.0 - alpha) * gradient;
        let squares = beta * squares + (1.0 - beta) * gradient * gradient;
        if count > 0.0 {
            rate *= one_minus_power(beta, count).sqrt() / one_minus_power(alpha, count);
        }
        [kept * (x - rate * average / (squares.sqrt() + epsilon)), average, squares]
    })
}

/// It does not cancel for a base near 1.
fn one_minus_power(base: f64, exponent: f64) -> f64 {
    if base > 0.5 { 0.0 - (exponent * base.ln()).exp_m1() } else { 1.0 - base.powf(exponent) }
}

pub(super) fn momentum(call: &Call) -> OpResult<Prepared> {
    let (alpha, beta) = (coefficient(call, "alpha", 0.0), coefficient(call, "beta", 0.0));
    let looks_ahead = match call.string("mode").unwrap_or_default() {
        "standard" => false,
        "nesterov" => true,
        other => refuse!("mode must be standard or nesterov, not '{other}'"),
    };
    step(call, move |rate, count, [x, gradient, velocity]| {
        let velocity = alpha * velocity + if count > 0.0 { beta * gradient } else { gradient };
        [x - rate * if looks_ahead { gradient + alpha * velocity } else { velocity }, velocity]
    })
}

/// Each optimised tensor has `IN` operands (itself, its gradient, its state) and `OUT` results
/// (itself, its state). `update` is given the rate, the count and one element of each operand, with
/// the gradient already regularised.
fn step<const IN: usize, const OUT: usize>(
    call: &Call,
    update: impl Fn(f64, f64, [f64; IN]) -> [f64; OUT] + Send + Sync + 'static,
) -> OpResult<Prepared> {
    (0..SCALARS).try_for_each(|slot| call.expect_one_element(slot))?;
    let given = call.input_count() - SCALARS;
    ensure!(given.is_multiple_of(IN), "it takes {IN} inputs per tensor after R and T, not {given}");
    let tensors = given / IN;
    let (made, named) = (tensors * OUT, call.output_count());
    ensure!(made == named, "it makes {made} outputs, but has {named}");
    let slots = move |tensor| std::array::from_fn::<_, IN, _>(|k| SCALARS + k * tensors + tensor);

    let mut outputs = vec![call.input(SCALARS).clone(); made];
    for tensor in 0..tensors {
        let types = slots(tensor).map(|slot| call.input(slot));
        let mut joined = types[0].clone();
        for ty in types {
            ensure!(ty.dtype == joined.dtype, "{} goes with {ty}, of another dtype", types[0]);
            joined.shape = shape::broadcast(&joined.shape, &ty.shape)?;
        }
        (0..OUT).for_each(|k| outputs[k * tensors + tensor] = joined.clone());
    }
    let norm = coefficient(call, "norm_coefficient", 0.0);
    Prepared::several(outputs.clone(), move |operands| {
        let (rate, count) = (operands[0].at(0), operands[1].at(0));
        let zeros = |ty: &TensorType| Tensor::zeros(ty.dtype, &*ty.shape);
        let mut results: Vec<_> = outputs.iter().map(zeros).collect();
        for (tensor, ty) in outputs[..tensors].iter().enumerate() {
            let mut readers = slots(tensor).map(|slot| {
                let x = &operands[slot];
                Layout::row_major(x.shape()).broadcast(&ty.shape).positions().map(|i| x.at(i))
            });
            for i in 0..ty.len() {
                let mut elements: [f64; IN] =
                    readers.each_mut().map(|reader| reader.next().expect("a broadcast element"));
                elements[1] = norm.mul_add(elements[0], elements[1]);
                for (k, value) in update(rate, count, elements).into_iter().enumerate() {
                    results[k * tensors + tensor].set_bits(i, value.encode(ty.dtype));
                }
            }
        }
        Ok(results)
    })
}
