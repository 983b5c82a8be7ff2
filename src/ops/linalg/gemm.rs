//! Rows times a matrix of weights, plus a bias.

use super::gradient;
use super::rows::Rows;
use crate::ops::{self, Call, Idiom, OpResult, Operands, Prepared, ensure, refuse};
use crate::tensor::{Layout, Region, Tensor, TensorType, Wide, shape};

/// The layout of a shape with its last two axes swapped, if it has two and `swap` is set.
fn swapped(shape: &[usize], swap: bool) -> Layout {
    let mut layout = Layout::row_major(shape);
    if let (true, rank @ 2..) = (swap, shape.len()) {
        layout.shape.swap(rank - 2, rank - 1);
        layout.strides.swap(rank - 2, rank - 1);
    }
    layout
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
    let transposes = ["transA", "transB"].map(|name| is_set(call, name));
    let (rows, columns) = (swapped(&a.shape, transposes[0]), swapped(&b.shape, !transposes[1]));
    let Some((&depth, leading)) = rows.shape.split_last() else { refuse!("A has rank 0") };
    let b_depth = columns.shape[1];
    ensure!(depth == b_depth, "{a} times {b}: the inner extents {depth} and {b_depth} differ");
    let output = TensorType::new(a.dtype, [leading, &columns.shape[..1]].concat());
    let c = call.optional_input(2);
    if let Some(c) = c {
        let fits = shape::broadcasts_to(&c.shape, &output.shape);
        ensure!(fits, "C is {c}, which does not broadcast to {output}");
        let may_broadcast = is_set(call, "broadcast") || call.version() >= 7;
        ensure!(
            may_broadcast || c.shape == output.shape,
            "C is {c} and the result is {output}, but broadcast is not set"
        );
    }

    let (dtype, alpha) = (a.dtype, call.float("alpha").unwrap_or(1.0));
    let beta = Some(call.float("beta").unwrap_or(1.0)).filter(|&beta| beta != 0.0 && c.is_some());
    let gemm = Gemm { output: output.clone(), rows, columns, has_bias: beta.is_some() };
    let beta = beta.unwrap_or(0.0);
    let is_whole = |factor: f64| factor.fract() == 0.0 && factor.abs() < 2f64.powi(127);
    let terms = depth + usize::from(gemm.has_bias);
    let idiom = (a.rank() == 2).then_some(Idiom::Gemm(ops::Gemm { transposes, alpha, beta }));
    let prepared = Prepared::single(output, move |operands| {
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
    })?;
    Ok(prepared
        .with_terms(terms)
        .with_idiom(idiom)
        .with_rule(move |tape| gradient::gemm(tape, transposes, alpha, beta)))
}

impl Gemm {
    /// `join` takes an element of the product and its bias, or zero.
    fn run<W: Wide, R: Wide>(&self, operands: &Operands, join: impl Fn(W, W) -> R) -> Tensor {
        let TensorType { dtype, ref shape } = self.output;
        if self.output.len() == 0 {
            return Tensor::zeros(dtype, shape.clone());
        }
        let bias = operands.get(2).filter(|_| self.has_bias);
        let bias = bias.map(|c| (c, Layout::row_major(c.shape()).broadcast(shape)));
        let (mut result, columns) = (Tensor::zeros(dtype, &shape[..]), self.columns.shape[0]);
        let (a, b) =
            (Rows(&operands[0], self.rows.clone()), Rows(&operands[1], self.columns.clone()));
        let (mut writer, leading) = (result.writer(), shape.len() - 1);
        a.dots(&b, |row, first, products: &[W]| {
            let start = bias.as_ref().map(|(c, layout)| {
                let index = shape::unravel(row, &shape[..leading]).into_iter().zip(&layout.strides);
                (
                    c,
                    index.map(|(i, &stride)| i * stride as usize).sum::<usize>(),
                    layout.strides[leading] as usize,
                )
            });
            for (column, &product) in (first..).zip(products) {
                let c = start.map_or(W::ZERO, |(c, start, stride)| c.at(start + column * stride));
                writer.set(row * columns + column, join(product, c));
            }
        });
        result
    }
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
        let mut result = Tensor::zeros(dtype, shape);
        let (rows, groups) = (Layout::row_major(&[tokens, depth]), Region::whole(&columns.shape));
        for (selection, &group) in chosen.iter().enumerate() {
            let (token, group) = (selection / selections, group as usize);
            let row = rows.window(&Region::whole(&rows.shape).with(0, token..token + 1));
            let own = columns.window(&groups.clone().with(0, group..group + 1));
            Rows(&operands[0], row).dots(&Rows(&operands[1], own), |_, first, products: &[f64]| {
                for (j, product) in (first..).zip(products) {
                    let bias = operands.get(3).map_or(0.0, |bias| bias.at(group * width + j));
                    result.set_bits(selection * width + j, (product + bias).encode(dtype));
                }
            });
        }
        Ok(result)
    })
}
