//! Rows times a matrix of weights, plus a bias.

use crate::ops::reduce::dot;
use crate::ops::{Call, OpResult, Operands, Prepared, ensure, refuse};
use crate::tensor::{DType, Layout, Tensor, TensorType, Wide, shape};

/// The layout of a shape with its last two axes swapped, if it has two and `swap` is set.
fn swapped(shape: &[usize], swap: bool) -> Layout {
    let mut layout = Layout::row_major(shape);
    if let (true, rank @ 2..) = (swap, shape.len()) {
        layout.shape.swap(rank - 2, rank - 1);
        layout.strides.swap(rank - 2, rank - 1);
    }
    layout
}

fn gathered<W: Wide>(tensor: &Tensor, layout: &Layout) -> Vec<W> {
    layout.positions().map(|position| tensor.at(position)).collect()
}

fn is_set(call: &Call, name: &str) -> bool {
    call.int(name).is_some_and(|value| value != 0)
}

struct Gemm {
    output: TensorType,
    /// Of A and of B, each with the summed axis last.
    rows: Layout,
    columns: Layout,
    has_bias: bool,
}

pub(super) fn gemm(call: &Call) -> OpResult<Prepared> {
    let (a, b) = (call.input(0), call.input(1));
    ensure!(b.rank() == 2, "B must have rank 2, but is {b}");
    ensure!(
        a.rank() == 2 || call.version() >= 29,
        "A must have rank 2 before opset 29, but is {a}"
    );
    let rows = swapped(&a.shape, is_set(call, "transA"));
    let columns = swapped(&b.shape, !is_set(call, "transB"));
    let Some((&depth, leading)) = rows.shape.split_last() else { refuse!("A has rank 0") };
    let b_depth = columns.shape[1];
    ensure!(depth == b_depth, "{a} times {b}: the inner extents {depth} and {b_depth} differ");
    let output = TensorType::new(a.dtype, [leading, &columns.shape[..1]].concat());
    let c = call.optional_input(2);
    if let Some(c) = c {
        let fits = shape::broadcasts_to(&c.shape, &output.shape);
        ensure!(fits, "C is {c}, which does not broadcast to {output}");
    }

    let (dtype, alpha) = (a.dtype, call.float("alpha").unwrap_or(1.0));
    let beta = Some(call.float("beta").unwrap_or(1.0)).filter(|&beta| beta != 0.0 && c.is_some());
    let gemm = Gemm { output: output.clone(), rows, columns, has_bias: beta.is_some() };
    let beta = beta.unwrap_or(0.0);
    let is_whole = |factor: f64| factor.fract() == 0.0 && factor.abs() < 2f64.powi(127);
    Prepared::single(output, move |operands| {
        Ok(if dtype.is_float() {
            gemm.run(operands, |product: f64, c| alpha * product + beta * c)
        } else if is_whole(alpha) && is_whole(beta) {
            gemm.run(operands, |product: i128, c| {
                product.times(alpha as i128).plus(c.times(beta as i128))
            })
        } else {
            gemm.run(operands, |product: i128, c| {
                alpha * product.rounded(dtype).to_f64() + beta * c.to_f64()
            })
        })
    })
}

impl Gemm {
    /// `join` takes an element of the product and its bias, or zero.
    fn run<W: Wide, R: Wide>(&self, operands: &Operands, join: impl Fn(W, W) -> R) -> Tensor {
        let TensorType { dtype, ref shape } = self.output;
        if self.output.len() == 0 {
            return Tensor::zeros(dtype, shape.clone());
        }
        let a = gathered::<W>(&operands[0], &self.rows);
        let b = gathered::<W>(&operands[1], &self.columns);
        let mut biases = operands.get(2).filter(|_| self.has_bias).map(|c| {
            Layout::row_major(c.shape()).broadcast(shape).positions().map(|i| c.at::<W>(i))
        });
        let (width, depth) = (self.columns.shape[0], self.columns.shape[1]);
        Tensor::from_fn(dtype, shape.clone(), |i| {
            let product = row_dot(dtype, depth, (&a, i / width), (&b, i % width));
            join(product, biases.as_mut().and_then(Iterator::next).unwrap_or(W::ZERO))
        })
    }
}

/// The dot product of two numbered rows of length `depth`.
fn row_dot<W: Wide>(dtype: DType, depth: usize, (a, i): (&[W], usize), (b, j): (&[W], usize)) -> W {
    dot(dtype, &a[i * depth..][..depth], &b[j * depth..][..depth])
}

pub(super) fn grouped_matmul(call: &Call) -> OpResult<Prepared> {
    let (input, weights, indices) = (call.input(0), call.input(1), call.input(2));
    let columns = swapped(&weights.shape, !is_set(call, "transB"));
    let (&[tokens, depth], &[groups, width, weights_depth], &[index_rows, selections]) =
        (&input.shape[..], &columns.shape[..], &indices.shape[..])
    else {
        refuse!("{input}, {weights} and {indices} must have ranks 2, 3 and 2")
    };
    ensure!(
        depth == weights_depth,
        "{input} times {weights}: the inner extents {depth} and {weights_depth} differ"
    );
    ensure!(tokens == index_rows, "group_indices is {indices}, but {input} has {tokens} rows");
    call.expect_shape(3, &[groups, width])?;

    let (dtype, shape) = (input.dtype, [tokens, selections, width]);
    Prepared::single(TensorType::new(dtype, shape), move |operands| {
        let chosen = operands[2].widen::<i128>();
        if let Some(group) = chosen.iter().find(|group| !(0..groups as i128).contains(group)) {
            refuse!("the group index {group} is out of range for {groups} groups");
        }
        let (a, b) = (operands[0].widen::<f64>(), gathered(&operands[1], &columns));
        Ok(Tensor::from_fn(dtype, shape, |i| {
            let column = chosen[i / width] as usize * width + i % width;
            let bias = operands.get(3).map_or(0.0, |bias| bias.at(column));
            row_dot(dtype, depth, (&a, i / width / selections), (&b, column)) + bias
        }))
    })
}
