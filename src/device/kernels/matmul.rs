//! MatMul of the rows and columns that an exchange has brought to a tile.

use bytemuck::cast_slice;
use ndarray::{ArrayView2, LinalgScalar};

use super::Tile;
use crate::error::Result;
use crate::plan::View;
use crate::tensor::{DType, Layout, Tensor, TensorType, Wide};

/// A node with more multiplications than this sums in f32, as an accelerator would; a smaller one
/// can afford f64. The whole node decides, so that how it is cut into tasks changes no bit.
const MOST_PRODUCTS_IN_F64: usize = 1 << 22;

pub(super) fn run(
    tile: &mut Tile,
    lhs: &View,
    rhs: &View,
    result: &View,
    whole: &TensorType,
) -> Result<()> {
    let (a, b) = (tile.read_tensor(lhs)?, tile.read_tensor(rhs)?);
    let (dtype, shape) = (tile.dtype(result), &result.layout.shape[..]);
    let sizes = Sizes::of(a.shape(), b.shape(), shape);
    let product = if !dtype.is_float() {
        let products = sizes.batched(&words(&a), &words(&b), wrapping_product);
        Tensor::from_bits(dtype, shape, |i| products[i])
    } else if dtype == DType::F64 || whole.len().saturating_mul(sizes.depth) <= MOST_PRODUCTS_IN_F64
    {
        let products = sizes.batched(&a.widen::<f64>(), &b.widen(), float_product);
        Tensor::from_fn(dtype, shape, |i| products[i])
    } else if dtype == DType::F32 {
        let products =
            sizes.batched::<f32>(cast_slice(a.as_bytes()), cast_slice(b.as_bytes()), float_product);
        Tensor::from_bytes(dtype, shape, cast_slice(&products))?
    } else {
        let products = sizes.batched(&singles(&a), &singles(&b), float_product);
        Tensor::from_bits(dtype, shape, |i| f64::from(products[i]).encode(dtype))
    };
    tile.write_tensor(result, &product)
}

/// Bit patterns: the low bits of a sum of products do not depend on the operands' signs.
fn words(tensor: &Tensor) -> Vec<u64> {
    (0..tensor.len()).map(|i| tensor.bits(i)).collect()
}

fn singles(tensor: &Tensor) -> Vec<f32> {
    (0..tensor.len()).map(|i| tensor.at::<f64>(i) as f32).collect()
}

struct Sizes {
    rows: usize,
    depth: usize,
    columns: usize,
    /// For each matrix of the result, which matrix of each operand.
    batches: [Layout; 2],
}

impl Sizes {
    fn of(a: &[usize], b: &[usize], result: &[usize]) -> Self {
        let matrices = usize::from(a.len() > 1) + usize::from(b.len() > 1);
        let batch = &result[..result.len() - matrices];
        Self {
            rows: if a.len() > 1 { a[a.len() - 2] } else { 1 },
            depth: a[a.len() - 1],
            columns: if b.len() > 1 { b[b.len() - 1] } else { 1 },
            batches: [a, b]
                .map(|own| Layout::row_major(&own[..own.len().saturating_sub(2)]).broadcast(batch)),
        }
    }

    fn batched<T: Copy>(
        &self,
        a: &[T],
        b: &[T],
        multiply: fn(&Self, &[T], &[T], &mut Vec<T>),
    ) -> Vec<T> {
        let (a_len, b_len) = (self.rows * self.depth, self.depth * self.columns);
        let mut products = Vec::with_capacity(self.batches[0].len() * self.rows * self.columns);
        for (i, j) in self.batches[0].positions().zip(self.batches[1].positions()) {
            multiply(self, &a[i * a_len..][..a_len], &b[j * b_len..][..b_len], &mut products);
        }
        products
    }
}

fn float_product<T: LinalgScalar>(sizes: &Sizes, a: &[T], b: &[T], products: &mut Vec<T>) {
    let a = ArrayView2::from_shape((sizes.rows, sizes.depth), a).expect("a whole matrix");
    let b = ArrayView2::from_shape((sizes.depth, sizes.columns), b).expect("a whole matrix");
    // Adding zero turns -0 into +0, as a sum that starts from zero would.
    products.extend(a.dot(&b).iter().map(|&product| product + T::zero()));
}

/// ndarray's integer `dot` is many times slower than this loop.
fn wrapping_product(sizes: &Sizes, a: &[u64], b: &[u64], products: &mut Vec<u64>) {
    for row in 0..sizes.rows {
        let start = products.len();
        products.resize(start + sizes.columns, 0);
        for (inner, &scale) in a[row * sizes.depth..][..sizes.depth].iter().enumerate() {
            for (total, &x) in products[start..].iter_mut().zip(&b[inner * sizes.columns..]) {
                *total = total.wrapping_add(scale.wrapping_mul(x));
            }
        }
    }
}
