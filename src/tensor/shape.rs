//! Shape arithmetic. Shape cases and the compiler's inference call these same functions.

use std::fmt;
use std::ops::Range;

/// The most axes that a tensor may have.
pub(crate) const MAX_RANK: usize = 64;

/// The most elements that a shape may describe; it leaves room for byte offsets in an `isize`.
const MAX_COUNT: usize = isize::MAX as usize / 16;

pub(crate) fn count(shape: &[usize]) -> usize {
    shape.iter().product()
}

/// The element count, or `None` if it or any stride would be too large to address.
pub(crate) fn checked_count(shape: &[usize]) -> Option<usize> {
    let dense = shape.iter().try_fold(1usize, |count, &extent| count.checked_mul(extent.max(1)))?;
    (dense <= MAX_COUNT).then(|| count(shape))
}

/// Row-major strides, in elements.
pub(crate) fn strides(shape: &[usize]) -> Vec<usize> {
    let mut strides = vec![1; shape.len()];
    for axis in (1..shape.len()).rev() {
        strides[axis - 1] = strides[axis] * shape[axis];
    }
    strides
}

/// The index of the element at a row-major position.
pub(crate) fn unravel(mut position: usize, shape: &[usize]) -> Vec<usize> {
    let mut index = vec![0; shape.len()];
    for (coordinate, &extent) in index.iter_mut().zip(shape).rev() {
        *coordinate = position % extent;
        position /= extent;
    }
    index
}

/// Run `part` of `0..len` cut into `parts` near-equal runs, the longer ones first.
pub(crate) fn near_equal_run(len: usize, parts: usize, part: usize) -> Range<usize> {
    let (each, longer) = (len / parts, len % parts);
    let start = |part: usize| part * each + part.min(longer);
    start(part)..start(part + 1)
}

/// Two shapes that do not broadcast.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BroadcastError {
    frames: [Vec<usize>; 2],
    label: String,
}

impl BroadcastError {
    fn new(a: &[usize], b: &[usize]) -> Self {
        Self { frames: [a.to_vec(), b.to_vec()], label: String::new() }
    }

    /// Names the place of the failure. An empty label is no label.
    pub(crate) fn on(self, label: &str) -> Self {
        Self { label: label.to_owned(), ..self }
    }
}

impl fmt::Display for BroadcastError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("np broadcasting failed")?;
        if !self.label.is_empty() {
            write!(f, " on '{}'", self.label)?;
        }
        let [a, b] = &self.frames;
        write!(f, ", frames {a:?} and {b:?} are not aligned")
    }
}

pub(crate) fn broadcastable(a: &[usize], b: &[usize]) -> bool {
    a.iter().rev().zip(b.iter().rev()).all(|(&a, &b)| a == b || a == 1 || b == 1)
}

/// NumPy's broadcast of two shapes.
pub(crate) fn broadcast(a: &[usize], b: &[usize]) -> Result<Vec<usize>, BroadcastError> {
    if !broadcastable(a, b) {
        return Err(BroadcastError::new(a, b));
    }
    let (long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let mut shape = long.to_vec();
    for (extent, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        // Not the larger of the two: 1 against 0 gives 0.
        if *extent == 1 {
            *extent = other;
        }
    }
    Ok(shape)
}

/// Whether `from` stretches to exactly `to`.
pub(crate) fn broadcasts_to(from: &[usize], to: &[usize]) -> bool {
    from.len() <= to.len()
        && from.iter().rev().zip(to.iter().rev()).all(|(&a, &b)| a == b || a == 1)
}

/// The axes of `output` to sum over in order to undo a broadcast from `input`.
pub(crate) fn reduction_axes(
    input: &[usize],
    output: &[usize],
) -> Result<Vec<usize>, BroadcastError> {
    if !broadcasts_to(input, output) {
        return Err(BroadcastError::new(input, output));
    }
    let missing = output.len() - input.len();
    let stretched = |axis: usize| axis < missing || input[axis - missing] != output[axis];
    Ok((0..output.len()).filter(|&axis| stretched(axis)).collect())
}

/// `shape` with each of `axes` set to 1.
pub(crate) fn collapsed(shape: &[usize], axes: &[usize]) -> Vec<usize> {
    let mut shape = shape.to_vec();
    axes.iter().for_each(|&axis| shape[axis] = 1);
    shape
}

/// `shape` with each of `axes` left out.
pub(crate) fn without(shape: &[usize], axes: &[usize]) -> Vec<usize> {
    (0..shape.len()).filter(|axis| !axes.contains(axis)).map(|axis| shape[axis]).collect()
}
