//! NumPy's matmul: the last two axes are matrices, and the axes before them broadcast.

use crate::ops::reduce::dot;
use crate::ops::{Access, Call, OpResult, Prepared, ensure};
use crate::tensor::{Layout, Tensor, TensorType, Wide, shape, widened};

pub(super) fn matmul(call: &Call) -> OpResult<Prepared> {
    let (a, b) = (call.input(0), call.input(1));
    let output = TensorType::new(a.dtype, Product::of(a, b)?.shape);
    let prepared = Prepared::single(output, |operands| {
        widened!(operands[0].dtype(), multiply(&operands[0], &operands[1]))
    })?;
    Ok(prepared.with_access(Access::MatMul))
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

pub(in crate::ops) fn multiply<W: Wide>(a: &Tensor, b: &Tensor) -> OpResult<Tensor> {
    let Product { batch, rows, depth, columns, shape } = Product::of(a.ty(), b.ty())?;
    let dtype = a.dtype();
    let mut result = Tensor::zeros(dtype, shape);
    if result.len() == 0 || depth == 0 {
        return Ok(result);
    }
    let matrices = |x: &Tensor| Layout::row_major(batch_of(x.ty())).broadcast(&batch).positions();
    let (mut row, mut b_columns, mut loaded) = (Vec::new(), Vec::new(), None);
    for (matrix, (a_matrix, b_matrix)) in matrices(a).zip(matrices(b)).enumerate() {
        if loaded.replace(b_matrix) != Some(b_matrix) {
            let stored = Layout::row_major(&[depth, columns]);
            let transposed =
                Layout { offset: b_matrix * depth * columns, ..stored.permuted(&[1, 0]) };
            b_columns.clear();
            b_columns.extend(transposed.positions().map(|position| b.at::<W>(position)));
        }
        for i in 0..rows {
            row.clear();
            row.extend((0..depth).map(|k| a.at::<W>((a_matrix * rows + i) * depth + k)));
            for (j, column) in b_columns.chunks(depth).enumerate() {
                let position = (matrix * rows + i) * columns + j;
                result.set_bits(position, dot(dtype, &row, column).encode(dtype));
            }
        }
    }
    Ok(result)
}
