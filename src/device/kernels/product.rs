//! What the kernels on floats share: the type that they work in, and the product of two matrices.

use std::borrow::Cow;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use ndarray::linalg::general_mat_mul;
use ndarray::{ArrayView2, ArrayViewMut2, Axis, LinalgScalar, ShapeBuilder};

use crate::device::cursor::Cursor;
use crate::device::fault;
use crate::device::tile::{Operand, Target};
use crate::error::Result;
use crate::tensor::{Bytes, Claim, DType, Layout, Tensor, TensorType, work};

/// A node with more multiplications than this sums in f32, as an accelerator would; a smaller one
/// can afford f64. The whole node decides, so that how it is cut into tasks changes no bit.
const MOST_PRODUCTS_IN_F64: usize = 1 << 22;

/// ndarray cannot be stopped within a product, and does this many in a fraction of a second.
const MOST_PRODUCTS_AT_ONCE: usize = 1 << 30;

pub(super) fn sums_in_f64(result: DType, elements: usize, depth: usize) -> bool {
    result == DType::F64 || elements.saturating_mul(depth) <= MOST_PRODUCTS_IN_F64
}

pub(super) trait Float: Pod + LinalgScalar + Into<f64> {
    const DTYPE: DType;

    /// Rounds to nearest.
    fn of(value: f64) -> Self;

    /// Returns whether it has a quicker way than ndarray's, and so has made the product.
    fn multiply_quickly(
        _: ArrayView2<Self>,
        _: ArrayView2<Self>,
        _: &mut ArrayViewMut2<Self>,
    ) -> bool {
        false
    }
}

impl Float for f32 {
    const DTYPE: DType = DType::F32;

    #[inline]
    fn of(value: f64) -> Self {
        value as f32
    }

    fn multiply_quickly(
        a: ArrayView2<f32>,
        b: ArrayView2<f32>,
        out: &mut ArrayViewMut2<f32>,
    ) -> bool {
        !a.is_empty() && !b.is_empty() && super::panels::multiply(a, b, out)
    }
}

impl Float for f64 {
    const DTYPE: DType = DType::F64;

    fn of(value: f64) -> Self {
        value
    }
}

/// Whether [`strided`] needs no copy.
pub(super) fn lies_strided<T: Float>(operand: &Operand) -> bool {
    operand.dtype == T::DTYPE && operand.layout.strides.iter().all(|&stride| stride > 0)
}

/// Whether [`dense`] needs no copy.
pub(super) fn lies_dense<T: Float>(operand: &Operand) -> bool {
    operand.dtype == T::DTYPE && operand.layout.is_row_major()
}

pub(super) fn claim_copy<T>(operand: &Operand, is_read_in_place: bool) -> Claim {
    Claim::of::<T>(if is_read_in_place { 0 } else { operand.layout.len() })
}

/// An operand's elements as `T` and where each lies, with no stride negative.
pub(super) fn strided<'a, T: Float>(operand: &'a Operand) -> Result<(Cow<'a, [T]>, Layout)> {
    if lies_strided::<T>(operand) {
        return Ok((
            Cow::Borrowed(cast_slice(operand.bytes()?)),
            Layout { offset: operand.first, ..operand.layout.clone() },
        ));
    }
    Ok((dense(operand)?, Layout::row_major(&operand.layout.shape)))
}

/// An operand's elements as `T`, in row-major order.
pub(super) fn dense<'a, T: Float>(operand: &'a Operand) -> Result<Cow<'a, [T]>> {
    if lies_dense::<T>(operand) {
        return Ok(Cow::Borrowed(cast_slice(operand.bytes()?)));
    }
    stretched(operand, &operand.layout.shape).map(Cow::Owned)
}

/// As [`dense`], once the operand is broadcast to `shape`.
pub(super) fn stretched<T: Float>(operand: &Operand, shape: &[usize]) -> Result<Vec<T>> {
    let (layout, width) = (operand.layout.broadcast(shape), operand.dtype.storage_bytes());
    let mut cursor = Cursor::starting_at(operand.first, &layout);
    if operand.dtype == T::DTYPE {
        let mut elements = vec![T::zero(); layout.len()];
        cursor.read(operand.bytes()?, width, cast_slice_mut(&mut elements));
        return Ok(elements);
    }
    let mut bytes = Bytes::zeroed(layout.len() * width);
    cursor.read(operand.bytes()?, width, &mut bytes);
    if operand.dtype == DType::F32 {
        return Ok(cast_slice::<u8, f32>(&bytes).iter().map(|&x| T::of(x.into())).collect());
    }
    let tensor =
        Tensor::from_storage(TensorType::new(operand.dtype, shape), bytes).map_err(fault)?;
    Ok((0..tensor.len()).map(|i| T::of(tensor.at(i))).collect())
}

/// A matrix that starts at this element, in a layout that has no negative stride.
pub(super) fn matrix<'a, T>(
    elements: &'a [T],
    start: usize,
    shape: [usize; 2],
    strides: [isize; 2],
) -> ArrayView2<'a, T> {
    let strides = strides.map(|stride| stride as usize);
    ArrayView2::from_shape(shape.strides(strides), &elements[start..])
        .expect("a matrix within its operand")
}

/// Has `make` compute the target's elements as `T` in row-major order, and rounds each once.
pub(super) fn rounding<T: Float>(target: &mut Target, make: impl FnOnce(&mut [T])) {
    if target.dtype == T::DTYPE {
        return target.fill(|bytes| make(cast_slice_mut(bytes)));
    }
    let _scratch = Claim::of::<T>(target.layout.len());
    let mut wide = vec![T::zero(); target.layout.len()];
    make(&mut wide);
    let rounded = Tensor::from_fn::<f64>(target.dtype, [wide.len()], |i| wide[i].into());
    target.write(rounded.as_bytes());
}

/// ndarray chooses the CPU's vector instructions at run time. Its order of summation follows from
/// the depth alone, so halving the rows or the columns changes no bit.
pub(super) fn multiply<T: Float>(a: ArrayView2<T>, b: ArrayView2<T>, mut out: ArrayViewMut2<T>) {
    let ((rows, columns), products) = (out.dim(), out.len().saturating_mul(a.ncols()));
    if T::multiply_quickly(a, b, &mut out) {
        return;
    }
    if products <= MOST_PRODUCTS_AT_ONCE || out.len() == 1 {
        work::spend(products);
        general_mat_mul(T::one(), &a, &b, T::zero(), &mut out);
        // Adding zero turns -0 into +0, as a sum that starts from zero would.
        out.map_inplace(|total| *total = *total + T::zero());
    } else if rows >= columns {
        let (a, out) = (a.split_at(Axis(0), rows / 2), out.split_at(Axis(0), rows / 2));
        multiply(a.0, b, out.0);
        multiply(a.1, b, out.1);
    } else {
        let (b, out) = (b.split_at(Axis(1), columns / 2), out.split_at(Axis(1), columns / 2));
        multiply(a, b.0, out.0);
        multiply(a, b.1, out.1);
    }
}
