//! NumPy's matmul: the last two axes are matrices, and the axes before them broadcast.

use super::rows::Rows;
use crate::ops::{Access, Call, OpResult, Prepared, ensure};
use crate::tensor::{DType, Layout, Tensor, TensorType, Wide, shape, widened};

pub(super) fn matmul(call: &Call) -> OpResult<Prepared> {
    let (a, b) = (call.input(0), call.input(1));
    let Product { shape, depth, .. } = Product::of(a, b)?;
    let output = TensorType::new(a.dtype, shape);
    let prepared = Prepared::single(output, |operands| {
        let dtype = operands[0].dtype();
        widened!(dtype, multiply(&operands[0], &operands[1], dtype))
    })?;
    Ok(prepared.with_access(Access::MatMul).with_terms(depth))
}

/// The extents of `[batch, rows, depth]` times `[batch, depth, columns]`.
pub(in crate::ops) struct Product {
    batch: Vec<usize>,
    rows: usize,
    depth: usize,
    columns: usize,
    /// The result's, which lacks the axis that a vector operand lacks.
    pub(in crate::ops) shape: Vec<usize>,
}

impl Product {
    pub(in crate::ops) fn of(a: &TensorType, b: &TensorType) -> OpResult<Self> {
        ensure!(a.rank() > 0 && b.rank() > 0, "{a} times {b}: an operand has rank 0");
        let depth = a.shape[a.rank() - 1];
        let b_depth = b.shape[b.rank().saturating_sub(2)];
        ensure!(depth == b_depth, "{a} times {b}: the inner extents {depth} and {b_depth} differ");
        let rows = (a.rank() > 1).then(|| a.shape[a.rank() - 2]);
        let columns = (b.rank() > 1).then(|| b.shape[b.rank() - 1]);
        let batch = shape::broadcast(batch_of(a), batch_of(b))?;
        let shape = batch.iter().copied().chain(rows).chain(columns).collect();
        Ok(Self { batch, rows: rows.unwrap_or(1), depth, columns: columns.unwrap_or(1), shape })
    }
}

fn batch_of(ty: &TensorType) -> &[usize] {
    &ty.shape[..ty.rank().saturating_sub(2)]
}

pub(in crate::ops) fn multiply<W: Wide>(a: &Tensor, b: &Tensor, dtype: DType) -> OpResult<Tensor> {
    let Product { batch, rows, depth, columns, shape } = Product::of(a.ty(), b.ty())?;
    let mut result = Tensor::zeros(dtype, shape);
    if result.len() == 0 || depth == 0 {
        return Ok(result);
    }
    let matrices = |x: &Tensor| Layout::row_major(batch_of(x.ty())).broadcast(&batch).positions();
    let (a_rows, b_columns) =
        (Layout::row_major(&[rows, depth]), Layout::row_major(&[depth, columns]).permuted(&[1, 0]));
    let mut writer = result.writer();
    for (matrix, (a_matrix, b_matrix)) in matrices(a).zip(matrices(b)).enumerate() {
        let a = Rows(a, Layout { offset: a_matrix * rows * depth, ..a_rows.clone() });
        let b = Rows(b, Layout { offset: b_matrix * depth * columns, ..b_columns.clone() });
        a.dots(&b, |row, first, products: &[W]| {
            writer.set_run((matrix * rows + row) * columns + first, products);
        });
    }
    Ok(result)
}
