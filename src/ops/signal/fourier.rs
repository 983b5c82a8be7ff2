//! Discrete Fourier transforms. A tensor's last axis holds a real number, or a complex one's parts.

use rustfft::FftDirection;
use rustfft::num_complex::Complex64;

use super::pieces::Transformer;
use super::{count, integer, required_count};
use crate::ops::lanes::lanes;
use crate::ops::{Call, OpResult, Prepared, axis, ensure, refuse};
use crate::tensor::{Claim, Tensor, TensorType, Wide};

pub(super) fn dft(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let complex = is_complex(x)?;
    let (inverse, onesided) = (call.flag("inverse", false)?, call.flag("onesided", false)?);
    let written = match call.version() {
        ..20 => call.int("axis").unwrap_or(1),
        _ => integer(call, 2)?.unwrap_or(-2),
    };
    let (axis, last) = (axis(written, x.rank())?, x.rank() - 1);
    ensure!(axis != last, "axis {written} of {x} holds the parts of a number, not a signal");
    ensure!(
        !onesided || complex == inverse,
        "a one-sided transform takes real numbers and its inverse complex ones, but input is {x}"
    );
    let (extent, to_real) = (x.shape[axis], onesided && inverse);
    let whole = if to_real { 2 * extent.saturating_sub(1) } else { extent };
    let length = count(call, 1, 1)?.unwrap_or(whole);
    ensure!(length > 0, "axis {written} of {x} is too short to transform");
    let mut output = x.clone();
    output.shape[axis] = if onesided && !inverse { length / 2 + 1 } else { length };
    output.shape[last] = if to_real { 1 } else { 2 };

    Prepared::single(output.clone(), move |operands| {
        let x = &operands[0];
        let mut signals = lanes(&x.shape()[..last], &[axis]);
        Ok(transform(&output, axis, length, inverse, |buffer| {
            let signal = signals.next().expect("a signal per spectrum");
            buffer.iter_mut().zip(signal).for_each(|(number, i)| *number = number_at(x, i));
            if to_real {
                complete_spectrum(buffer);
            }
        }))
    })
}

/// Fills in the upper half of a real signal's spectrum, whose unpaired terms are real.
fn complete_spectrum(spectrum: &mut [Complex64]) {
    let length = spectrum.len();
    for k in 0..=length / 2 {
        match (length - k) % length {
            mirror if mirror == k => spectrum[k].im = 0.0,
            mirror => spectrum[mirror] = spectrum[k].conj(),
        }
    }
}

pub(super) fn stft(call: &Call) -> OpResult<Prepared> {
    let x = call.input(0);
    let (batch, samples, complex) = match x.shape[..] {
        [batch, samples, _] => (batch, samples, is_complex(x)?),
        // This is outside the spec, but PyTorch exports a real signal so and onnxruntime takes it.
        [batch, samples] => (batch, samples, false),
        _ => refuse!("signal must have rank 3, or 2 if it is real, but is {x}"),
    };
    let onesided = call.flag("onesided", true)?;
    ensure!(!(complex && onesided), "the complex signal {x} needs onesided to be 0");
    let (step, window) = (required_count(call, 1, 1)?, call.optional_input(2));
    let length = count(call, 3, 1)?.or(window.map(TensorType::len)).unwrap_or(samples);
    call.expect_shape(2, &[length])?;
    // The spec's formula rounds down, so a frame up to one step too long gives no frames.
    let room = samples.saturating_add(step).checked_sub(length).filter(|_| length > 0);
    let Some(room) = room else { refuse!("a frame of {length} does not fit the signal {x}") };
    let frames = room / step;
    let bins = if onesided { length / 2 + 1 } else { length };
    let output = TensorType::new(x.dtype, [batch, frames, bins, 2]);

    Prepared::single(output.clone(), move |operands| {
        let signal = operands[0].reshaped([batch, samples, 1 + usize::from(complex)]);
        let mut starts = (0..batch * frames).map(|i| i / frames * samples + i % frames * step);
        Ok(transform(&output, 2, length, false, |buffer| {
            let start = starts.next().expect("a frame per spectrum");
            for (i, number) in buffer.iter_mut().enumerate() {
                let weight: f64 = operands.get(2).map_or(1.0, |window| window.at(i));
                *number = number_at(&signal, start + i) * weight;
            }
        }))
    })
}

fn is_complex(x: &TensorType) -> OpResult<bool> {
    match x.shape[..] {
        [.., _, parts @ (1 | 2)] => Ok(parts == 2),
        _ => refuse!("a signal needs rank 2 or more and a last extent of 1 or 2, but is {x}"),
    }
}

/// The number at a row-major position in all but the last axis.
fn number_at(x: &Tensor, position: usize) -> Complex64 {
    match x.shape() {
        [.., 2] => Complex64::new(x.at(2 * position), x.at(2 * position + 1)),
        _ => Complex64::new(x.at(position), 0.0),
    }
}

/// Makes each lane of `output` along `axis`, in order, from the transform of what `fill` writes
/// over `length` zeros. Terms and parts for which `output` has no room are dropped.
fn transform(
    output: &TensorType,
    axis: usize,
    length: usize,
    inverse: bool,
    mut fill: impl FnMut(&mut [Complex64]),
) -> Tensor {
    let mut result = Tensor::zeros(output.dtype, &*output.shape);
    if result.len() == 0 {
        return result;
    }
    let (direction, divisor) =
        if inverse { (FftDirection::Inverse, length as f64) } else { (FftDirection::Forward, 1.0) };
    let _scratch = Claim::of::<Complex64>(length);
    let (mut buffer, mut transformer) = (vec![Complex64::ZERO; length], Transformer::new());
    let (&parts, numbers) = output.shape.split_last().expect("an axis of parts");
    for lane in lanes(numbers, &[axis]) {
        buffer.fill(Complex64::ZERO);
        fill(&mut buffer);
        transformer.run(&mut buffer, direction);
        for (position, number) in lane.zip(&buffer) {
            for (part, value) in [number.re, number.im][..parts].iter().enumerate() {
                result.set_bits(position * parts + part, (value / divisor).encode(output.dtype));
            }
        }
    }
    result
}
