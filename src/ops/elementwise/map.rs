//! Turns a formula on elements into an op on broadcast tensors.

use super::old_broadcast;
use crate::ops::{Access, Call, OpResult, Operands, Prepared};
use crate::tensor::{DType, Layout, Positions, Tensor, TensorType, Wide, shape, work};

/// What a formula must be for a [`Prepared`] to keep it.
pub(in crate::ops) trait Formula: Send + Sync + 'static {}
impl<T: Send + Sync + 'static> Formula for T {}

/// An op's function, from a helper that is generic over [`Wide`] and a formula that reads the same
/// for floats and integers. The first operand's dtype chooses between them.
macro_rules! numeric {
    ($helper:ident, $formula:expr) => {
        |call| $crate::tensor::widened!(call.input(0).dtype, $helper(call, $formula))
    };
}
pub(in crate::ops) use numeric;

/// `formula(x)`, in the operand's dtype.
pub(in crate::ops) fn unary<W: Wide>(
    call: &Call,
    formula: impl Fn(W) -> W + Formula,
) -> OpResult<Prepared> {
    unary_to(call, call.input(0).dtype, formula)
}

/// `formula(x)`, narrowed to `dtype`.
pub(super) fn unary_to<W: Wide>(
    call: &Call,
    dtype: DType,
    formula: impl Fn(W) -> W + Formula,
) -> OpResult<Prepared> {
    elementwise(call, dtype, move |operands, shape| {
        let x = &operands[0];
        Ok(Tensor::from_fn(dtype, shape, |i| formula(x.at(i))))
    })
}

/// `formula(a, b)`, in the first operand's dtype.
pub(super) fn binary<W: Wide>(
    call: &Call,
    formula: impl Fn(W, W) -> W + Formula,
) -> OpResult<Prepared> {
    binary_to(call, call.input(0).dtype, formula)
}

/// `holds(a, b)`, as bools.
pub(super) fn compare<W: Wide>(
    call: &Call,
    holds: impl Fn(W, W) -> bool + Formula,
) -> OpResult<Prepared> {
    binary_to(call, DType::Bool, move |a, b| i128::from(holds(a, b)))
}

fn binary_to<W: Wide, R: Wide>(
    call: &Call,
    dtype: DType,
    formula: impl Fn(W, W) -> R + Formula,
) -> OpResult<Prepared> {
    elementwise(call, dtype, move |operands, shape| {
        let [mut a, mut b] =
            [0, 1].map(|slot| (Stretched::new(&operands[slot], shape), Vec::new()));
        Ok(Tensor::from_batches(TensorType::new(dtype, shape), &mut |first, batch: &mut [R]| {
            for (operand, into) in [&mut a, &mut b] {
                operand.read_run(first, batch.len(), into);
            }
            for (result, (&a, &b)) in batch.iter_mut().zip(a.1.iter().zip(&b.1)) {
                *result = formula(a, b);
            }
        }))
    })
}

/// A formula that may fail, or whose operands widen differently. Its fault must not depend on
/// where the elements lie, since the device evaluates a tensor in parts.
pub(super) fn try_binary<A: Wide, B: Wide, R: Wide>(
    call: &Call,
    dtype: DType,
    formula: impl Fn(A, B) -> OpResult<R> + Formula,
) -> OpResult<Prepared> {
    elementwise(call, dtype, move |operands, shape| {
        let [mut a, mut b] = [0, 1].map(|slot| Stretched::new(&operands[slot], shape));
        Tensor::try_from_bits(dtype, shape, |i| Ok(formula(a.read(i), b.read(i))?.encode(dtype)))
    })
}

/// One or more operands, joined from the left and rounded once at the end.
pub(super) fn variadic<W: Wide>(
    call: &Call,
    join: impl Fn(W, W) -> W + Formula,
) -> OpResult<Prepared> {
    across(call, move |xs: &[W]| xs[1..].iter().copied().fold(xs[0], &join))
}

/// `formula` of one element from each operand that is present, in the first one's dtype.
pub(super) fn across<W: Wide>(
    call: &Call,
    formula: impl Fn(&[W]) -> W + Formula,
) -> OpResult<Prepared> {
    let dtype = call.input(0).dtype;
    elementwise(call, dtype, move |operands, shape| {
        let mut operands: Vec<_> = operands.iter().map(|x| Stretched::new(x, shape)).collect();
        let mut elements = vec![W::ZERO; operands.len()];
        Ok(Tensor::from_fn(dtype, shape, |i| {
            work::spend(elements.len());
            for (element, operand) in elements.iter_mut().zip(&mut operands) {
                *element = operand.read(i);
            }
            formula(&elements)
        }))
    })
}

/// `formula` of the bit patterns of exactly `N` operands.
pub(in crate::ops) fn on_bits<const N: usize>(
    call: &Call,
    dtype: DType,
    formula: impl Fn([u64; N]) -> OpResult<u64> + Formula,
) -> OpResult<Prepared> {
    elementwise(call, dtype, move |operands, shape| {
        let mut operands = std::array::from_fn(|slot| Stretched::new(&operands[slot], shape));
        Tensor::try_from_bits(dtype, shape, |i| formula(operands.each_mut().map(|x| x.bits(i))))
    })
}

/// Broadcasts all the operands. `fill` is given the shape to make, which on the device is a part's.
fn elementwise(
    call: &Call,
    dtype: DType,
    fill: impl Fn(&Operands, &[usize]) -> OpResult<Tensor> + Formula,
) -> OpResult<Prepared> {
    // Only `fill` is compiled once for each formula.
    type Fill = dyn Fn(&Operands, &[usize]) -> OpResult<Tensor> + Send + Sync;
    fn prepare(call: &Call, dtype: DType, fill: Box<Fill>) -> OpResult<Prepared> {
        if let Some(second_shape) = old_broadcast::second_shape(call)? {
            let (output, aligned) =
                (TensorType::new(dtype, &*call.input(0).shape), second_shape.clone());
            // It stays opaque, since whatever sees `Access::Elementwise` lines axes up from the back.
            let prepared = Prepared::single(output, move |operands| {
                let pair = [operands[0].clone(), operands[1].reshaped(&*aligned)].map(Some);
                fill(&operands.replaced_by(&pair), operands[0].shape())
            })?;
            return Ok(Prepared { second_shape: Some(second_shape), ..prepared });
        }
        let output = TensorType::new(dtype, common_shape(call.inputs())?);
        let evaluate = move |operands: &Operands| {
            fill(operands, &common_shape(operands.iter().map(Tensor::ty))?)
        };
        Ok(Prepared::single(output, evaluate)?.with_access(Access::Elementwise))
    }
    prepare(call, dtype, Box::new(fill))
}

fn common_shape<'a>(mut types: impl Iterator<Item = &'a TensorType>) -> OpResult<Vec<usize>> {
    let first = types.next().map_or_else(Vec::new, |ty| ty.shape.clone());
    Ok(types.try_fold(first, |so_far, ty| match so_far == ty.shape {
        true => Ok(so_far),
        false => shape::broadcast(&so_far, &ty.shape),
    })?)
}

/// An operand, read as if it had been broadcast to the result's shape.
struct Stretched<'a> {
    tensor: &'a Tensor,
    /// `None` if nothing repeats, so that the result's positions are the operand's.
    positions: Option<Positions>,
}

impl<'a> Stretched<'a> {
    fn new(tensor: &'a Tensor, to: &[usize]) -> Self {
        let repeats = tensor.len() != shape::count(to);
        let positions =
            repeats.then(|| Layout::row_major(tensor.shape()).broadcast(to).positions());
        Self { tensor, positions }
    }

    /// Must be called once for each position of the result, in order.
    #[inline]
    fn own(&mut self, position: usize) -> usize {
        self.positions.as_mut().and_then(Iterator::next).unwrap_or(position)
    }

    #[inline]
    fn bits(&mut self, position: usize) -> u64 {
        self.tensor.bits(self.own(position))
    }

    /// Replaces what `into` holds with the elements behind the result's next `count`.
    fn read_run<W: Wide>(&mut self, first: usize, count: usize, into: &mut Vec<W>) {
        into.clear();
        match &mut self.positions {
            None => self.tensor.widen_run(first, 1, count, into),
            Some(_) if self.tensor.len() == 1 => into.resize(count, self.tensor.at(0)),
            Some(positions) => self.tensor.widen_into(positions.take(count), into),
        }
    }

    #[inline]
    fn read<W: Wide>(&mut self, position: usize) -> W {
        self.tensor.at(self.own(position))
    }
}
